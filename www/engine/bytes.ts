// The core's wasm, as the page carries it. Zstandard makes every hand-over page a fifth smaller than gzip would.

import { decompress } from "fzstd";
import { fromBase64 } from "../../pkg/src/contents";

export async function coreBytes(): Promise<BufferSource> {
  return decompress(fromBase64(document.getElementById("core")?.textContent ?? "")) as Uint8Array<ArrayBuffer>;
}
