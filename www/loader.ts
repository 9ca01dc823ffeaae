// The only script of the page that is not compressed. It runs the rest, which the policy allows by its hash.
// The browser's own decoder is asynchronous, and would let the notice for old browsers show meanwhile.

import { inflateSync } from "fflate";
import { block } from "./blocks";

const script = document.createElement("script");
script.textContent = new TextDecoder().decode(inflateSync(block("script")));
document.head.append(script);
