// The blocks of compressed data that the build puts in the page. A hand-over page has only some of them.

import { fromDense } from "./engine/dense";

export type BlockName = "script" | "base" | "tables" | "networks" | "authoring" | "examples";

/** Empty if this page lacks it. */
export function block(name: BlockName): Uint8Array {
  const text = document.getElementById(`block-${name}`)?.textContent;
  return text ? fromDense(text) : new Uint8Array();
}
