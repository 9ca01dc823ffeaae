// The page's catalogues, compressed. The browser's own decoder is asynchronous, and the first screen needs them at once.

import { inflateSync } from "fflate";
import { block } from "../blocks";

export const FILES: Record<string, string> = JSON.parse(new TextDecoder().decode(inflateSync(block("messages"))));
