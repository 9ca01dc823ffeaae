// Zstandard makes every page a fifth smaller than gzip would.

import { ZSTDDecoder } from "zstddec";
import { type BlockName, block } from "./blocks";

export async function unzstdBlocks(names: BlockName[]): Promise<Uint8Array<ArrayBuffer>[]> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return names.map(block).map((bytes) => (bytes.length > 0 ? decoder.decode(bytes) : bytes) as Uint8Array<ArrayBuffer>);
}
