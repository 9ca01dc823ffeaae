import { type Card, CoreFiles, CoreModel, isNetwork, type PartChoice, type TreeChoice } from "../wasm/core.js";
import { checkArray, checkBytes, checkOptions } from "./arguments.js";
import { keepLocale, startCore, withCore } from "./core.js";
import { Model } from "./model.js";
import { type GivenFile, named } from "./network/files.js";
import { Network } from "./network/network.js";

export type {
  Agreement,
  Ale,
  Anchor,
  Assembly,
  Assessment,
  Audience,
  Baseline,
  Block,
  Call,
  Card,
  Chart,
  Clause,
  Counterfactual,
  Disclosure,
  Drift,
  Estimate,
  Feature,
  FeatureReversal as Contrary,
  Filter,
  Finding,
  Firmness,
  Headline,
  Importance,
  Interval,
  Link,
  LocalFit,
  Lore,
  NetworkOverview,
  Output,
  Pairs,
  Part,
  PartChoice,
  Proposal,
  Prototypes,
  Provenance,
  Question,
  Ratios,
  Recalibration,
  RecalibrationTrial,
  Reopened,
  Report,
  RuleList,
  Scale,
  Sensitivity,
  ShapDependence,
  Shapes,
  Source,
  Subgroups,
  Surrogate,
  ValueSource,
  WardRow,
  Weight,
} from "../wasm/core.js";
export type { AuditOptions, PartialDependence, Performance } from "./audit.js";
export { chartToSvg, type FigureOptions } from "./figure.js";
export type {
  AnswerTo,
  CaseMethod,
  CasesMethod,
  CohortMethod,
  MethodName,
  OptionsOf,
  PatientMethod,
  ResultOf,
} from "./methods.js";
export type { Model } from "./model.js";
export type {
  AttributeOptions,
  Attribution,
  BaselineOptions,
  InputMap,
  Interactions,
  LimeOptions,
  LocalOptions,
  RecalibrateOptions,
  RecordOptions,
  ReportOptions,
  RuleOptions,
  ShapOptions,
} from "./model-options.js";
export type { GivenFile } from "./network/files.js";
export type { CaseOptions, CasesOptions } from "./network/options.js";
export type {
  CohortOptions,
  CohortOptionsOf,
  ComparisonOptions,
  OtherModel,
  PatientOptions,
  Reference,
} from "./options.js";
export type { ProposalOptions, ProposedCard } from "./proposal.js";
export type { Records } from "./records.js";
export type { WardList, WardListOptions } from "./ward.js";

export interface ModelOptions {
  /** The model card: its parsed JSON, or its file's contents. */
  card?: Card | Uint8Array;
  /** The `.onnx.data` file that holds an ONNX network's weights. If there are several, each needs its name. */
  data?: GivenFile | GivenFile[];
  /** A network's vocabulary, tokeniser or tree of codes, if its card does not have them. */
  vocabulary?: GivenFile | GivenFile[];
  /** Which trees to use when the file is ambiguous about early stopping. See `source.earlyStopping`. */
  trees?: TreeChoice;
  /** Which model, if the file holds several: its name in the workspace, list or dict. See `source.choice`. */
  pick?: string;
  /** Where on glmnet's path: a number or, for `cv.glmnet`, `"lambda.min"`. The default is `"lambda.1se"`. */
  lambda?: number | string;
  /** For a model without names: the records' column for each feature, in the order used for training. */
  featureNames?: string[];
  /** A saved result's file. Its horizon is used and, if it is this model's, its trees, order of columns and class. */
  saved?: Uint8Array;
  /** Steps and lists of names that were saved apart, in order. A file's name can show which column it is for. */
  before?: GivenFile[];
  /** Where the files leave it open: the ids of the parts that are used, in order. See `source.assembly`. */
  parts?: (string | PartChoice)[];
  /** A table with the author's own predictions. If they match, they settle the parts, the trees and the columns' order. */
  predictions?: Uint8Array;
}

const MODEL_OPTIONS: (keyof ModelOptions)[] = [
  "card",
  "data",
  "vocabulary",
  "trees",
  "pick",
  "lambda",
  "featureNames",
  "saved",
  "before",
  "parts",
  "predictions",
];

/** Opens a model file, which is recognised by its content. */
export async function loadModel(bytes: Uint8Array, options: ModelOptions = {}): Promise<Model> {
  const given = checkOptions(options, MODEL_OPTIONS);
  const { card, data = [], vocabulary = [], saved, before = [], parts, predictions, lambda, ...others } = given;
  const choices = { ...others, lambda: lambda?.toString() };
  await startCore();
  const cardFile =
    card === undefined || ArrayBuffer.isView(card) ? card : new TextEncoder().encode(JSON.stringify(card));
  if (isNetwork(checkBytes(bytes, true), cardFile && checkBytes(cardFile))) {
    checkOptions(given, ["card", "data", "vocabulary"]);
    return Network.open({
      name: "",
      model: bytes,
      data: named(data, true),
      card: cardFile,
      vocabulary: named(vocabulary),
    });
  }
  if (given.vocabulary) throw new TypeError("A vocabulary is for a network on visits, text or DNA.");
  const chosen = parts && checkArray(parts, "parts").map((part) => (typeof part === "string" ? { id: part } : part));
  return new Model(
    new CoreModel(
      checkBytes(bytes),
      cardFile,
      saved && checkBytes(saved),
      otherFiles([...checkArray(before, "before"), ...named(data)], predictions),
      { ...choices, parts: chosen },
    ),
  );
}

function otherFiles(before: NonNullable<ModelOptions["before"]>, predictions: Uint8Array | undefined): CoreFiles {
  const parts = named(before);
  const files = new CoreFiles(predictions && checkBytes(predictions));
  for (const { name, bytes } of parts) files.addPart(name, bytes);
  return files;
}

/** Words every later message, number and date for a BCP 47 tag, such as `"en-GB"`. */
export async function setLocale(tag: string): Promise<void> {
  if (typeof tag !== "string") throw new TypeError('Pass a BCP 47 tag, such as "en-GB".');
  await withCore(() => keepLocale(tag));
}
