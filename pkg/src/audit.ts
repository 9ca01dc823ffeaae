// A model's methods for a cohort. docs/audit.md describes each.

import type {
  Ale,
  Contrary,
  CoreModel,
  Dependence,
  Drift,
  Evaluation,
  Importance,
  Numbers,
  Pairs,
  Prototypes,
  Provenance,
  RuleList,
  Sensitivity,
  Subgroups,
  Surrogate,
} from "../wasm/core.js";
import { checkOptions, optionsAsJson } from "./arguments.js";
import { Records } from "./records.js";

/** A column of the rows' file, or a value for each row. Null and NaN are not known. */
export type Column<T = number | boolean> = string | ArrayLike<T | null>;
type Cell = number | string | null;

export interface AuditOptions {
  /** Default: the card's outcome column, if the rows have it. */
  outcomes?: Column<number | boolean | string>;
  /**
   * What each word or code of the outcomes means: `"event"` or true, `"no event"` or false, `"unknown"` or null,
   * or one of the model's classes. Default: the card's `outcome.values`.
   */
  outcomeValues?: Record<string, string | number | boolean | null>;
  /** For a survival model. */
  times?: Column;
  /** Default: the card's, or else 0.5, or else a round number near the mean prediction. */
  threshold?: number;
  /** Default 0. */
  output?: number;
  /** Default 0. */
  seed?: number;
}

type FigureName =
  | "auroc"
  | "averagePrecision"
  | "brier"
  | "calibrationSlope"
  | "calibrationIntercept"
  | "sensitivity"
  | "specificity"
  | "ppv"
  | "npv"
  | "bias"
  | "cIndex"
  | "mae"
  | "rmse"
  | "r2";

/** Each figure that applies is a plain number here, and has its interval in `figures`. */
export type Performance = Evaluation & Partial<Record<FigureName, number>>;

export interface PartialDependence extends Omit<Dependence, "grid" | "mean" | "ice"> {
  grid: Cell[];
  /** `[grid point]`, on the response scale. */
  mean: Float64Array;
  /** `[row][grid point]` */
  ice: Float64Array;
}

export interface ShapDependence {
  /** The rows that were explained, and the feature's Shapley value in each. */
  rows: number[];
  values: number[];
  /** The feature that it interacts with most. */
  partner: string | null;
  provenance: Provenance;
}

const SHARED: (keyof AuditOptions)[] = ["outcomes", "outcomeValues", "times", "threshold", "output", "seed"];

export abstract class Audit {
  /** @internal */
  abstract get core(): CoreModel;

  evaluate(rows: Records, options: AuditOptions = {}): Performance {
    const found: Evaluation = this.#audit("evaluate", rows, options);
    return { ...Object.fromEntries(Object.entries(found.figures).map(([name, { value }]) => [name, value])), ...found };
  }

  importance(rows: Records, options: AuditOptions = {}): Importance {
    return this.#audit("importance", rows, options);
  }

  /** Morris's screening and Sobol's indices. */
  sensitivity(rows: Records, options: AuditOptions = {}): Sensitivity {
    return this.#audit("sensitivity", rows, options);
  }

  /** Over every row. The default grid is of observed values. */
  partialDependence(
    rows: Records,
    options: AuditOptions & { feature: string; grid?: ArrayLike<Cell> },
  ): PartialDependence {
    const [grid, found] = this.#audit<[Cell[], Dependence]>("partialDependence", rows, options, ["feature", "grid"]);
    return { ...found, grid, mean: Float64Array.from(found.mean), ice: Float64Array.from(found.ice) };
  }

  /** Over every row that has the value. The default is 20 bins. */
  ale(rows: Records, options: AuditOptions & { feature: string; bins?: number }): Ale {
    return this.#audit("ale", rows, options, ["feature", "bins"]);
  }

  shapDependence(rows: Records, options: AuditOptions & { feature: string }): ShapDependence {
    return this.#audit("shapDependence", rows, options, ["feature"]);
  }

  /** The features whose effect runs against the card's expected direction. */
  reversals(rows: Records, options: AuditOptions = {}): Contrary[] {
    return this.#audit("reversals", rows, options);
  }

  /** Interaction strengths and Friedman's H. */
  pairs(rows: Records, options: AuditOptions = {}): Pairs {
    return this.#audit("pairs", rows, options);
  }

  surrogate(rows: Records, options: AuditOptions = {}): Surrogate {
    return this.#audit("surrogate", rows, options);
  }

  ruleList(rows: Records, options: AuditOptions = {}): RuleList {
    return this.#audit("ruleList", rows, options);
  }

  prototypes(rows: Records, options: AuditOptions = {}): Prototypes {
    return this.#audit("prototypes", rows, options);
  }

  /** `by` is a feature, any other column, or each row's group. `numbers` says whether to cut it at its quartiles. */
  subgroups(
    rows: Records,
    options: AuditOptions & { by: Column<string | number | boolean>; numbers?: Numbers },
  ): Subgroups {
    return this.#audit("subgroups", rows, options, ["by", "numbers"]);
  }

  /** The earlier and the later half of the rows, by a column of dates, numbers or labels. */
  periods(rows: Records, options: { by: Column<string | number> }): { name: string; rows: number[] }[] {
    const halves: [string, number[]][] = JSON.parse(
      this.core.periods(Records.core(rows), optionsAsJson(checkOptions(options, ["by"]))),
    );
    return halves.map(([name, members]) => ({ name, rows: members }));
  }

  compareCohorts(
    first: Records,
    second: Records,
    options: AuditOptions & { secondOutcomes?: AuditOptions["outcomes"]; secondTimes?: Column } = {},
  ): Drift {
    const settings = optionsAsJson(checkOptions(options, [...SHARED, "secondOutcomes", "secondTimes"]));
    return JSON.parse(this.core.drift(Records.core(first), this.core, Records.core(second), false, settings));
  }

  /** `otherRows` are the same patients, as the other model read them. `otherClass` is its class for this one's output. */
  compareModels(
    rows: Records,
    other: Audit,
    otherRows: Records,
    options: AuditOptions & { otherClass?: string | number | boolean } = {},
  ): Drift {
    if (!(other instanceof Audit)) throw new TypeError("Pass a model that loadModel returned.");
    const settings = optionsAsJson(checkOptions(options, [...SHARED, "otherClass"]));
    return JSON.parse(this.core.drift(Records.core(rows), other.core, Records.core(otherRows), true, settings));
  }

  #audit<Result>(method: string, rows: Records, options: AuditOptions, own: string[] = []): Result {
    const known = [...SHARED, ...own] as (keyof AuditOptions)[];
    return JSON.parse(this.core.audit(method, Records.core(rows), optionsAsJson(checkOptions(options ?? {}, known))));
  }
}
