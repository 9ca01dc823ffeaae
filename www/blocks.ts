// The blocks of compressed data that the build puts in the page. A hand-over page has only some of them.

import { ZSTDDecoder } from "zstddec";
import { fromDense } from "./engine/dense";

export type BlockName = "messages" | "base" | "tables" | "networks" | "authoring" | "examples";

/** Empty if this page lacks it. */
export function block(name: BlockName): Uint8Array {
  const text = document.getElementById(`block-${name}`)?.textContent;
  return text ? fromDense(text) : new Uint8Array();
}

/** Zstandard makes every page a fifth smaller than gzip would. */
export async function unzstdBlocks(names: BlockName[]): Promise<Uint8Array<ArrayBuffer>[]> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return names.map(block).map((bytes) => (bytes.length > 0 ? decoder.decode(bytes) : bytes) as Uint8Array<ArrayBuffer>);
}
