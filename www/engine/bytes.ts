// The core's wasm, as the page carries it: a base, and the patches that scripts/wasm/parts.js cut out of it.
// Zstandard makes every hand-over page a fifth smaller than gzip would.

import { ZSTDDecoder } from "zstddec";
import { fromDense } from "./dense";

function restore(core: Uint8Array, patch: Uint8Array): void {
  if (patch.length === 0) return;
  const header = new DataView(patch.buffer, patch.byteOffset);
  const number = (index: number) => header.getUint32(4 * index, true);
  let from = 4 * (1 + 2 * number(0));
  let to = 0;
  for (let run = 0; run < number(0); run++) {
    const length = number(2 + 2 * run);
    to += number(1 + 2 * run);
    core.set(patch.subarray(from, from + length), to);
    from += length;
    to += length;
  }
}

export async function coreBytes(): Promise<BufferSource> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  /** Empty if this page has no such part. */
  const part = (name: string) => {
    const text = document.getElementById(`core-${name}`)?.textContent;
    return text ? decoder.decode(fromDense(text)) : new Uint8Array();
  };
  const core = part("base");
  restore(core, part("networks"));
  restore(core, part("authoring"));
  return core as Uint8Array<ArrayBuffer>;
}
