import type {
  Agreement,
  Baseline,
  CoreModel,
  Disclosure,
  Feature,
  Headline,
  Interval,
  Link,
  NetworkOverview,
  Output,
  Recalibration,
  Request,
  Scale,
  Source,
  Workspace,
} from "../wasm/core.js";
import { checkBytes, checkIndex, checkOptions, plainOptions } from "./arguments.js";
import { Explainer } from "./explainer.js";
import type {
  AttributeOptions,
  Attribution,
  BaselineOptions,
  InputMap,
  Interactions,
  RecalibrateOptions,
  RecordOptions,
  ShapOptions,
} from "./model-options.js";
import type { GivenFile } from "./network/files.js";
import { divided, TABLES, typedReference, type Vocabulary } from "./options.js";
import { type ProposalOptions, type ProposedCard, proposeCard } from "./proposal.js";
import { Records } from "./records.js";
import { type WardList, type WardListOptions, wardList } from "./ward.js";
import { type Opening, withTables } from "./workspace.js";

type NetworkFacts = ReturnType<Workspace["networkInfo"]> & { network: NetworkOverview | null };

function factsOf(core: CoreModel): NetworkFacts {
  return {
    outputs: core.outputs(),
    link: core.link(),
    source: core.source(),
    agreement: core.agreement(),
    network: null,
  };
}

/** Whether it is a network on visits, text or DNA. */
export function takesItems({ network }: Model): boolean {
  return ["visits", "text", "sequence"].includes(network?.kind ?? "");
}

/** A trained model. Made by `loadModel`. */
export class Model extends Explainer {
  /** In input order. */
  readonly features: readonly Feature[];
  readonly outputs: readonly Output[];
  /** How margins become predictions. */
  readonly link: Link;
  readonly source: Source;
  /** How it compares with the card's cases of the author's own predictions, if it has any. */
  readonly agreement: Agreement | undefined;
  /** The latest time that `atHorizon` takes. Null without a baseline. */
  readonly followUp: number | null;
  /** The time by which it gives the risk, once `atHorizon` has set one. */
  readonly horizon: number | null;
  /** What it takes, if it is a network on a signal, an image, visits, text or DNA. */
  readonly network: NetworkOverview | null;
  #live: CoreModel | undefined;

  /** @internal */
  constructor(made: CoreModel | NetworkFacts) {
    super();
    const [core, facts] = "network" in made ? [undefined, made] : [made, factsOf(made)];
    this.#live = core;
    this.features = core?.features() ?? [];
    this.outputs = facts.outputs;
    this.link = facts.link;
    this.source = facts.source;
    this.agreement = facts.agreement ?? undefined;
    this.followUp = core?.followUp() ?? null;
    this.horizon = core?.horizon() ?? null;
    this.network = facts.network;
  }

  /** @internal */
  get core(): CoreModel {
    if (this.network) {
      const instead = takesItems(this) ? 'this network, use run("itemReasons")' : "a signal or an image, use regions";
      throw new Error(`That call is for tables. For ${instead} or attribute.`);
    }
    if (!this.#live) throw new Error("This model has been freed.");
    return this.#live;
  }

  /** @internal */
  get vocabulary(): Vocabulary {
    return TABLES;
  }

  /** @internal */
  withRows<T>(opening: Opening, use: (workspace: Workspace) => T): T {
    return withTables(this.core, opening, use);
  }

  /** @internal Gives a workspace the cohort that it drafts a card from. */
  survey(workspace: Workspace, cohort: Uint8Array | Records): void {
    if (cohort instanceof Records) workspace.surveyRecords(Records.core(cohort));
    else workspace.surveyFile(checkBytes(cohort));
  }

  /** A table is one file. A network also takes files that belong together, as `[header, samples]`. */
  readRecords(files: GivenFile | GivenFile[], options: RecordOptions = {}): Records {
    const bytes = files as Uint8Array;
    const { cohort, ...reading } = checkOptions(options, ["unchecked", "asOf", "columns", "answers", "cohort"]);
    const core = cohort
      ? this.core.readRecordsAgainst(checkBytes(bytes), reading, Records.core(cohort))
      : this.core.readRecords(checkBytes(bytes), reading);
    return new Records(core, this.features);
  }

  /** A card from the features' names and values, with the evidence. `cohort` need not pass the input check yet. */
  proposeCard(cohort?: Uint8Array | Records, options: ProposalOptions = {}): ProposedCard {
    return proposeCard(this, cohort, options);
  }

  /** `values` is `[row][output]`. The default scale is "response". */
  predict(rows: Records, options: { scale?: Scale } = {}): { values: Float64Array; scale: Scale } {
    const { scale = "response" } = checkOptions(options, ["scale"]);
    return { values: this.withRows({ record: rows }, (workspace) => workspace.predict(scale)), scale };
  }

  /** Shapley values, which lead from `baseline` to each row's prediction. */
  shap(rows: Records, options: ShapOptions = {}): Attribution {
    const given = checkOptions(options, ["background", "reference", "scale", "seed", "quick"]);
    const { background, reference = {}, scale = "margin", seed = 0, quick = false } = given;
    if (typeof quick !== "boolean") throw new TypeError("quick must be true or false.");
    const request = { seed: checkIndex(seed, 2 ** 32, "seed"), reference: typedReference(reference) };
    const result = withTables(this.core, { record: rows, cohort: background }, (workspace) =>
      workspace.shap(scale, request, quick),
    );
    return { ...result, exact: result.provenance.exact };
  }

  /** What each value of a network's input adds to one output's margin. The default method is "integratedGradients". */
  attribute(rows: Records, options: AttributeOptions = {}): InputMap {
    const own = ["method", "output", "baseline", "steps", "layer", "seed", "rule"] as const;
    const { background, ...given } = checkOptions(options, [...own, "background", "window", "edits", "changes"]);
    const { window, edits = {}, changes = {}, ...settings } = plainOptions(given);
    const request = { window, edits, changes } as Request;
    return this.withRows({ record: rows, cohort: background }, (workspace) => workspace.attribute(request, settings));
  }

  /** Each row's 95% confidence interval, or null if the file lacks the covariance. The default scale is "response". */
  intervals(rows: Records, options: { scale?: Scale } = {}): Interval[] | null {
    const { scale = "response" } = checkOptions(options, ["scale"]);
    return withTables(this.core, { record: rows }, (workspace) => workspace.intervals(scale));
  }

  /** Path-dependent, on the margin scale. A pair's effect is halved between its two cells. */
  interactions(rows: Records, options: Record<string, never> = {}): Interactions {
    checkOptions(options, []);
    return withTables(this.core, { record: rows }, (workspace) => workspace.interactions());
  }

  /** The page's ward list: the rows by risk, each with its figure and top reason, or why it has none. */
  ward(rows: Records, options: WardListOptions = {}): WardList {
    return wardList(this.core, rows, options);
  }

  /** A survival model's risk by a time within its follow-up, as a model. It takes the same records. */
  atHorizon(time?: number): Model {
    if (time !== undefined && typeof time !== "number") throw new TypeError("A horizon must be a number.");
    return new Model(this.core.atHorizon(time));
  }

  /** Breslow's baseline from a cohort with outcomes and times, for the card's `baseline`. */
  estimateBaseline(cohort: Records, options: BaselineOptions = {}): Baseline {
    const { request } = divided(
      this.vocabulary,
      "cohort",
      checkOptions(options, ["outcomes", "outcomeValues", "times"]),
    ).settings;
    return withTables(this.core, { cohort }, (workspace) => workspace.estimateBaseline(request));
  }

  /** The same model with that baseline, so that `atHorizon` gives a risk. It takes the same records. */
  withBaseline(cohort: Records, options: BaselineOptions = {}): Model {
    return new Model(this.core.withBaseline(this.estimateBaseline(cohort, options)));
  }

  /**
   * The card's `recalibration` that fits a cohort's outcomes: for the original model, even if this one's card already
   * has one. `run("recalibration", cohort)` judges it on held-out patients.
   */
  recalibrate(cohort: Records, options: RecalibrateOptions = {}): Recalibration {
    const given = checkOptions(options, ["outcomes", "outcomeValues", "times", "horizon", "interceptOnly"]);
    const { interceptOnly = false, ...columns } = given;
    if (typeof interceptOnly !== "boolean") throw new TypeError("interceptOnly must be true or false.");
    const { request } = divided(this.vocabulary, "cohort", columns).settings;
    return this.withRows({ cohort }, (workspace) => workspace.recalibrate(request, interceptOnly));
  }

  /**
   * The same model. If it was trained with class weights or resampling, and the outcomes in the card's column of
   * `cohort` bear its scores out, it words them as probabilities.
   */
  judgedBy(cohort: Records): Model {
    return new Model(this.core.judgedBy(Records.core(cohort)));
  }

  /** A CSV of 1,000 invented patients who resemble `cohort`. It is not a formal privacy guarantee. */
  synthesise(cohort: Records, options: { seed?: number } = {}): string {
    const { seed = 0 } = checkOptions(options, ["seed"]);
    return this.core.synthesise(Records.core(cohort), checkIndex(seed, 2 ** 32, "seed"));
  }

  /** What a hand-over page would show of single patients. A `cohort` also shows which categories are rare. */
  disclosures(cohort?: Records): Disclosure[] {
    return this.withRows({ cohort }, (workspace) => workspace.review().disclosures);
  }

  /** A prediction on the response scale, in the page's words. */
  headline(prediction: number, output = 0): Headline {
    return this.core.headline(checkIndex(output, this.outputs.length, "output"), prediction);
  }

  /** Releases the memory now, rather than when the garbage collector runs. */
  free(): void {
    this.#live?.free();
    this.#live = undefined;
  }
}
