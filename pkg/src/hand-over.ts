// A page around one model.

import { packIsNetwork } from "../wasm/core.js";
import { PACK, PATIENT, packed, withContents } from "./contents.js";
import { withCore } from "./core.js";

/** `page` as a hand-over page. The examples go, since one of them has real patients' rows. */
export async function handOverPage(page: string, pack: Uint8Array, previewed?: string): Promise<string> {
  const isNetwork = await withCore(() => packIsNetwork(pack));
  const lean = ["examples", "authoring", isNetwork ? "tables" : "networks"].reduce(withoutBlock, page);
  const files = { [PACK]: await packed(pack as Uint8Array<ArrayBuffer>) };
  return withContents(lean, previewed === undefined ? files : { ...files, [PATIENT]: await packed(previewed) });
}

/** See www/blocks.ts. The page's script has these words too, but never at the start of a line. */
function withoutBlock(page: string, name: string): string {
  return page.replace(new RegExp(`^( *<script id="block-${name}" type="text/plain">)[^<]+`, "m"), "$1");
}
