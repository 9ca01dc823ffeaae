// The core's wasm, as the page carries it: a base, and the patches that scripts/wasm/parts.js cut out of it.

import { unzstdBlocks } from "../zstd";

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
  const [core = new Uint8Array(), ...patches] = await unzstdBlocks(["base", "tables", "networks", "authoring"]);
  for (const patch of patches) restore(core, patch);
  return core;
}
