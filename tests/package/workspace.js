// The page's workspace, without a browser.

import { Workspace } from "../../pkg/wasm/core.js";
import { bytes } from "../cases.js";

export const REQUEST = { row: 0, inCohort: false, edits: {}, output: 0, threshold: null, seed: 0 };

/** With `size` patients in every leaf. */
export const withLeaves = (file, size) =>
  bytes(new TextDecoder().decode(file).replace(/leaf_count=.*/g, (line) => line.replace(/\d+/g, size)));

/** As if it had been trained with class weights. */
export const weighted = (file) =>
  bytes(
    new TextDecoder()
      .decode(file)
      .replace("end of trees", "end of trees\n\nparameters:\n[is_unbalance: 1]\nend of parameters\n"),
  );

export function opened(files) {
  const workspace = new Workspace();
  for (const [slot, contents] of Object.entries(files)) workspace.open(slot, slot, contents);
  return workspace;
}

export function finished(work) {
  for (;;) {
    const step = work.step();
    if (typeof step !== "number") return step;
  }
}
