// What a model's own calls take and give.

import type {
  AttributeOptions as AttributeSettings,
  Call,
  CoreAttribution,
  LimeOptions as LimeSettings,
  Scale,
  Workspace,
} from "../wasm/core.js";
import type { CaseOptions } from "./network/options.js";
import type { CohortOptions, Reference } from "./options.js";
import type { Records } from "./records.js";

export interface RecordOptions {
  /** Accept what the training library accepts, such as an all-missing row, and treat it as that library does. */
  unchecked?: boolean;
  /** An ISO date, for records that carry times. A table of one patient a line has none. */
  asOf?: string;
  /** For features whose column has another name: `{ crea: "Cr" }`. */
  columns?: Record<string, string>;
  /** For the `question` of a finding: its `id`, and the `value` of a choice. */
  answers?: Record<string, string>;
  /** The input check compares each row with these patients. */
  cohort?: Records;
}

export interface ShapOptions {
  /** Used whole, for interventional values. Without it, those of trees are path-dependent. */
  background?: Records;
  /** For an additive model with no background: a reference patient's values, in place of its own. */
  reference?: Reference;
  /** Default "margin". */
  scale?: Scale;
  /** Only an estimate uses it. */
  seed?: number;
  /** An estimate in place of a slow enumeration, and errors up to twice as large against a large background. */
  quick?: boolean;
}

export interface LimeOptions extends LocalOptions, LimeSettings {}

export interface LocalOptions {
  /** The cohort that values are drawn from. */
  background: Records;
  /** Default 0. */
  seed?: number;
  /** Default: the likeliest class, or else the first output. */
  output?: number;
}

export interface RuleOptions extends LocalOptions {
  /** The decision is whether the prediction is at or above it. Default: as the page's. */
  threshold?: number;
}

export type BaselineOptions = Pick<CohortOptions, "outcomes" | "outcomeValues" | "times">;

export interface RecalibrateOptions extends BaselineOptions {
  /** Keep the slope at 1, and correct only the level of risk. */
  interceptOnly?: boolean;
  /** With `times`, for a model that gives one risk, such as a published equation: the time that it is by. */
  horizon?: number;
}

export interface ReportOptions {
  /** Methods with their own options, as `{ subgroups: { by: "sex" } }`. The others have their defaults. */
  calls?: Call[];
  /** Whether the report also has its `html`: the page's saved report, with no date. */
  html?: boolean;
}

/** `baseline` is `[output]` and `values` is `[row][output][feature]`. An estimate has standard `errors`, laid out like `values`. */
export interface Attribution extends CoreAttribution {
  exact: boolean;
}

/** `values` is `[row][output][feature][feature]`. */
export type Interactions = Omit<CoreAttribution, "errors">;

export interface AttributeOptions
  extends AttributeSettings,
    Pick<CaseOptions, "background" | "window" | "edits" | "changes"> {}

/** `values` has the model's own layout, after an axis of cases. `gap` is how far each is from adding up. */
export type InputMap = ReturnType<Workspace["attribute"]>;
