// The core's wasm. The page's build puts www/engine/bytes.ts in this module's place.

import gzippedBase64 from "../wasm/bytes.js";
import { unpacked } from "./contents.js";

export const coreBytes = (): Promise<BufferSource> => unpacked(gzippedBase64);
