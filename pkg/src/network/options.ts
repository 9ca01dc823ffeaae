// What a network's calls take.

import { type CaseChanges, networkSignatures } from "../../wasm/core.js";
import type { Model } from "../model.js";
import type { CohortOptions, Vocabulary } from "../options.js";
import type { Records } from "../records.js";
import type { GivenFile } from "./files.js";

/** For a network's method of many cases. */
export type CasesOptions = Omit<CohortOptions, "times">;

/** For a network's method of one case. The outcomes are the background's. */
export interface CaseOptions extends CasesOptions {
  /** The reference cases. */
  background?: Records;
  /** Of a long recording, counting from 0. Default: the one with the highest prediction. */
  window?: number;
  /** The network's further inputs, such as age, as they would be typed. */
  edits?: Record<string, string>;
  /** A what-if: edits to a history's codes, or other text or bases in place of the case's own. */
  changes?: CaseChanges;
  /** An expert's mask or annotation file. */
  marks?: GivenFile | GivenFile[];
  /** For `abele`: an ONNX file, with its weights if they are apart. */
  encoder?: GivenFile | GivenFile[];
  decoder?: GivenFile | GivenFile[];
  /** Up to five other networks, which are given the same recordings. */
  rivals?: (Model | { model: Model; name?: string })[];
}

const CASES = ["outcomes", "outcomeValues", "output", "threshold", "seed", "files"];

export const NETWORKS: Vocabulary = {
  signatures: networkSignatures,
  shared: {
    patient: ["background", ...CASES, "window", "edits", "changes", "marks", "encoder", "decoder", "rivals"],
    cohort: CASES,
  },
  comparisons: {},
};
