// A model's methods for a cohort, by their own names. docs/audit.md describes each.

import type {
  Ale,
  CohortDrift,
  CoreModel,
  Dependence,
  Evaluation,
  FeatureReversal,
  FigureName,
  Importance,
  ModelDrift,
  Pairs,
  PerformanceComparison,
  Period,
  Prototypes,
  RuleList,
  Sensitivity,
  ShapDependence,
  Subgroups,
  Surrogate,
} from "../wasm/core.js";
import type { CohortMethod, OptionsOf, ResultOf } from "./methods.js";
import type { CohortOptions, CohortOptionsOf, HorizonOptions, OtherModel, SecondCohortOptions } from "./options.js";
import type { Records } from "./records.js";

export type AuditOptions = CohortOptions & HorizonOptions;

/** A method's options, of which some must be given. */
type Options<Name extends CohortMethod, Needed extends keyof OptionsOf<Name> = never> = AuditOptions &
  OptionsOf<Name> &
  Required<Pick<OptionsOf<Name>, Needed>>;

/** Each figure that applies is a plain number here, and has its interval in `figures`. */
export type Performance = Evaluation & Partial<Record<FigureName, number>>;

export interface PartialDependence extends Omit<Dependence, "mean" | "ice"> {
  /** `[grid point]`, on the response scale. */
  mean: Float64Array;
  /** `[row][grid point]` */
  ice: Float64Array;
}

export abstract class Audit {
  /** @internal */
  abstract get core(): CoreModel;

  abstract run<Name extends CohortMethod>(name: Name, rows: Records, options?: CohortOptionsOf<Name>): ResultOf<Name>;

  evaluate(rows: Records, options?: AuditOptions): Performance {
    const found = this.run("evaluate", rows, options);
    const values = Object.entries(found.figures).map(([name, { value }]) => [name, value]);
    return { ...Object.fromEntries(values), ...found };
  }

  importance(rows: Records, options?: AuditOptions): Importance {
    return this.run("importance", rows, options);
  }

  /** Morris's screening and Sobol's indices. */
  sensitivity(rows: Records, options?: AuditOptions): Sensitivity {
    return this.run("sensitivity", rows, options);
  }

  /** Over every row. The default grid is of observed values. */
  partialDependence(rows: Records, options: Options<"partialDependence", "feature">): PartialDependence {
    const found = this.run("partialDependence", rows, options);
    return { ...found, mean: Float64Array.from(found.mean), ice: Float64Array.from(found.ice) };
  }

  /** Over every row that has the value. The default is 20 bins. */
  ale(rows: Records, options: Options<"ale", "feature">): Ale {
    return this.run("ale", rows, options);
  }

  shapDependence(rows: Records, options: Options<"shapDependence", "feature">): ShapDependence {
    return this.run("shapDependence", rows, options);
  }

  /** The features whose effect runs against the card's expected direction. */
  reversals(rows: Records, options?: AuditOptions): FeatureReversal[] {
    return this.run("reversals", rows, options).reversals;
  }

  /** Interaction strengths and Friedman's H. */
  pairs(rows: Records, options?: AuditOptions): Pairs {
    return this.run("pairs", rows, options);
  }

  surrogate(rows: Records, options?: AuditOptions): Surrogate {
    return this.run("surrogate", rows, options);
  }

  ruleList(rows: Records, options?: AuditOptions): RuleList {
    return this.run("ruleList", rows, options);
  }

  prototypes(rows: Records, options?: AuditOptions): Prototypes {
    return this.run("prototypes", rows, options);
  }

  /** It throws if the card's outcome column cannot be read, where `run` gives the groups unchecked. */
  subgroups(rows: Records, options: Options<"subgroups", "by">): Subgroups {
    const found = this.run("subgroups", rows, options);
    if (found.outcomeProblem) throw new Error(found.outcomeProblem);
    return found;
  }

  /** The earlier and the later half of the rows, by a column of dates, numbers or labels. */
  periods(rows: Records, options: Options<"periods", "by">): Period[] {
    return this.run("periods", rows, options);
  }

  compareCohorts(
    first: Records,
    second: Records,
    options?: AuditOptions & Omit<SecondCohortOptions, "secondCohort">,
  ): CohortDrift {
    return this.run("compareCohorts", first, { ...options, secondCohort: second });
  }

  /** This model and up to five others on the same patients, with each one's paired gaps from this one. */
  comparePerformance(
    rows: Records,
    others: OtherModel[],
    options?: Options<"comparePerformance">,
  ): PerformanceComparison {
    return this.run("comparePerformance", rows, { ...options, otherModels: others });
  }

  /** `otherRows` are the same patients, as the other model read them. `otherClass` is its class for this one's output. */
  compareModels(rows: Records, other: Audit, otherRows: Records, options?: Options<"compareModels">): ModelDrift {
    return this.run("compareModels", rows, { ...options, secondModel: { model: other, rows: otherRows } });
  }
}
