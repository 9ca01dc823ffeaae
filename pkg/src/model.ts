import type {
  Agreement,
  Anchor,
  Assessment,
  AttributeOptions as AttributeSettings,
  Baseline,
  Call,
  CoreAttribution,
  CoreModel,
  Counterfactual,
  Disclosure,
  Feature,
  Firmness,
  Headline,
  Interval,
  LimeOptions as LimeSettings,
  Link,
  LocalFit,
  Lore,
  NetworkOverview,
  Output,
  Recalibration,
  Report,
  Request,
  Scale,
  Scope,
  Source,
  Workspace,
} from "../wasm/core.js";
import { checkBytes, checkIndex, checkOptions, plainOptions } from "./arguments.js";
import { Audit } from "./audit.js";
import type {
  AnswerTo,
  CaseMethod,
  CasesMethod,
  CohortMethod,
  MethodName,
  OptionsOf,
  PatientMethod,
  ResultOf,
} from "./methods.js";
import type { GivenFile } from "./network/files.js";
import type { CaseOptions, CasesOptions } from "./network/options.js";
import {
  type CohortAudience,
  type CohortOptions,
  type CohortOptionsOf,
  type ComparisonOptions,
  divided,
  type HorizonOptions,
  methodOptions,
  type PatientAudience,
  type PatientOptions,
  type Reference,
  reportOptions,
  signatureOf,
  TABLES,
  typedReference,
  type Vocabulary,
} from "./options.js";
import { type ProposalOptions, type ProposedCard, proposeCard } from "./proposal.js";
import { Records } from "./records.js";
import { type WardList, type WardListOptions, wardList } from "./ward.js";
import { finished, inWorkspace, type Opening, prepareAsPage, withTables } from "./workspace.js";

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

export interface AttributeOptions extends AttributeSettings, Pick<CaseOptions, "background" | "window" | "edits"> {}

/** `values` has the model's own layout, after an axis of cases. `gap` is how far each is from adding up. */
export type InputMap = ReturnType<Workspace["attribute"]>;

/** The core assesses each row alone, and so as row 0. */
function numbered(assessment: Assessment, row: number): Assessment {
  const findings = assessment.findings.map((finding) => (finding.row === null ? finding : { ...finding, row }));
  const sources = assessment.sources.map((source) => ({ ...source, row }));
  return { ...assessment, findings, sources };
}

/** It throws if options were given to a method that the report has no part for. */
function checkReported(report: Report, calls: Call[]): Report {
  for (const [method, options] of calls.flatMap(Object.entries)) {
    const isEmpty = Object.values(options).every((value) => Array.isArray(value) && value.length === 0);
    if (!isEmpty && !report.parts.some((part) => part.method === method)) {
      throw new Error(`This report has no part for ${method}, so its options would be ignored. Ask show for it.`);
    }
  }
  return report;
}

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

/** A trained model. Made by `loadModel`. */
export class Model extends Audit {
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
  /** What it takes, if it is a network on a signal or an image. */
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
    if (this.network) throw new Error("That call is for tables. For a signal or an image, use regions or attribute.");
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
    const { background, ...given } = checkOptions(options, [...own, "background", "window", "edits"]);
    const { window, edits = {}, ...settings } = plainOptions(given);
    const request = { window, edits } as Request;
    return this.withRows({ record: rows, cohort: background }, (workspace) => workspace.attribute(request, settings));
  }

  /** For each signal or image, its named regions' shares of the prediction, largest first. */
  regions(cases: Records, options?: CaseOptions): ResultOf<"regions">[] {
    return this.run("regions", cases, options);
  }

  /** For each signal or image, the checks on its map. */
  mapFirmness(cases: Records, options?: CaseOptions): ResultOf<"mapFirmness">[] {
    return this.run("mapFirmness", cases, options);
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

  /** Any method of the page, by name. A patient's gives a result for each row; a cohort's gives one for them all. */
  run<Name extends PatientMethod>(
    name: Name,
    rows: Records,
    options?: PatientOptions & OptionsOf<Name>,
  ): ResultOf<Name>[];
  run<Name extends CaseMethod>(name: Name, cases: Records, options?: CaseOptions & OptionsOf<Name>): ResultOf<Name>[];
  run<Name extends CasesMethod>(name: Name, cases: Records, options?: CasesOptions & OptionsOf<Name>): ResultOf<Name>;
  run<Name extends CohortMethod>(name: Name, rows: Records, options?: CohortOptionsOf<Name>): ResultOf<Name>;
  run(name: MethodName, rows: Records, options?: object): unknown {
    const { settings, call } = methodOptions(this.vocabulary, name, options ?? {});
    return inWorkspace(this, rows, settings, {
      prepare: prepareAsPage,
      ask: (workspace, request) => workspace.compute(request, call),
    });
  }

  /** As `run`, with the sentences, tables and charts that the page shows. */
  show<Name extends PatientMethod>(
    name: Name,
    rows: Records,
    options?: PatientOptions & PatientAudience & OptionsOf<Name>,
  ): AnswerTo<Name>[];
  show<Name extends CaseMethod>(
    name: Name,
    cases: Records,
    options?: CaseOptions & PatientAudience & OptionsOf<Name>,
  ): AnswerTo<Name>[];
  show<Name extends CasesMethod>(
    name: Name,
    cases: Records,
    options?: CasesOptions & CohortAudience & OptionsOf<Name>,
  ): AnswerTo<Name>;
  show<Name extends CohortMethod>(
    name: Name,
    rows: Records,
    options?: CohortOptionsOf<Name> & CohortAudience,
  ): AnswerTo<Name>;
  show(name: MethodName, rows: Records, options?: object): unknown {
    const { settings, call } = methodOptions(this.vocabulary, name, options ?? {}, ["audience"]);
    return inWorkspace(this, rows, settings, {
      prepare: prepareAsPage,
      ask: (workspace, request) => finished(workspace.present(request, call)),
    });
  }

  /** The top of the page for each row: its headline, or the findings that withhold it. */
  assess(rows: Records, options?: PatientOptions & CaseOptions): Assessment[] {
    const { settings } = divided(this.vocabulary, "patient", options ?? {});
    const assessments = inWorkspace(this, rows, settings, {
      prepare(workspace) {
        workspace.adoptCohort();
        finished(workspace.scoreCohort());
      },
      ask: (workspace, request) => workspace.assess(request),
    });
    return (assessments as Assessment[]).map(numbered);
  }

  /** The page's ward list: the rows by risk, each with its figure and top reason, or why it has none. */
  ward(rows: Records, options: WardListOptions = {}): WardList {
    return wardList(this.core, rows, options);
  }

  /** Every method that applies, as the page's reports hold them. `calls` gives options to some. */
  report(
    scope: "patient",
    rows: Records,
    options?: PatientOptions & CaseOptions & PatientAudience & ReportOptions,
  ): Report[];
  report(
    scope: "cohort",
    rows: Records,
    options?: CohortOptions &
      HorizonOptions &
      ComparisonOptions &
      CohortAudience &
      ReportOptions &
      Pick<Request, "leftOut">,
  ): Report;
  report(scope: Scope, rows: Records, options?: object): unknown {
    const { settings, calls, masthead } = reportOptions(this.vocabulary, scope, options ?? {});
    return inWorkspace(this, rows, settings, {
      prepare: prepareAsPage,
      ask: (workspace, request) =>
        checkReported(finished(workspace.report(request, scope, calls, masthead)) as Report, calls),
    });
  }

  /** One estimate for each row. The default scale is "response". */
  lime(rows: Records, options: LimeOptions): LocalFit[] {
    return this.#explain("lime", rows, { ...options, scale: options?.scale ?? "response" });
  }

  /**
   * For each row, up to three plans that the card allows, nearest first. There are none if the search finds no
   * realistic change that gets there, and one with no changes if the row is there already. It uses no random numbers,
   * and can miss a plan.
   */
  counterfactuals(rows: Records, options: LocalOptions & { below?: number; above?: number }): Counterfactual[][] {
    return this.#explain("counterfactuals", rows, options).map(({ plans }) => plans);
  }

  /** For each row, a rule under which the decision is the same at least `precision` of the time: by default 0.95. */
  anchor(rows: Records, options: RuleOptions & { precision?: number }): Anchor[] {
    return this.#explain("anchor", rows, options, ["threshold"]);
  }

  lore(rows: Records, options: RuleOptions): Lore[] {
    return this.#explain("lore", rows, options, ["threshold"]);
  }

  /** For each row, checks on its explanation. */
  firmness(rows: Records, options: LocalOptions): Firmness[] {
    return this.#explain("firmness", rows, options);
  }

  /** Unlike the cohort of `run`, this background may be any chosen few. Its lack of gaps withholds no row. */
  #explain<Name extends PatientMethod>(
    name: Name,
    rows: Records,
    options: LocalOptions & OptionsOf<Name>,
    extraNames: string[] = [],
  ): ResultOf<Name>[] {
    const names = ["background", "seed", "output", ...extraNames, ...signatureOf(this.vocabulary, name).optionNames];
    const given = checkOptions<Record<string, unknown>>({ ...options }, names);
    if (!given.background) throw new Error(`${name} needs a reference cohort. Pass one as the background option.`);
    const { settings, call } = methodOptions(this.vocabulary, name, given);
    return inWorkspace(this, rows, settings, {
      prepare: (workspace) => workspace.checkRecord(),
      ask: (workspace, request) => workspace.compute(request, call),
    }) as ResultOf<Name>[];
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
