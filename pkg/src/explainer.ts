// The page's methods, as a model's calls.

import type {
  Anchor,
  Assessment,
  Call,
  Counterfactual,
  Firmness,
  LocalFit,
  Lore,
  Report,
  Request,
  Scope,
  Workspace,
} from "../wasm/core.js";
import { checkOptions } from "./arguments.js";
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
import type { LimeOptions, LocalOptions, ReportOptions, RuleOptions } from "./model-options.js";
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
  reportOptions,
  signatureOf,
  type Vocabulary,
} from "./options.js";
import type { Records } from "./records.js";
import { finished, inWorkspace, type Opening, prepareAsPage } from "./workspace.js";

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

export abstract class Explainer extends Audit {
  /** @internal */
  abstract get vocabulary(): Vocabulary;

  /** @internal */
  abstract withRows<T>(opening: Opening, use: (workspace: Workspace) => T): T;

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

  /** For each signal or image, its named regions' shares of the prediction, largest first. */
  regions(cases: Records, options?: CaseOptions): ResultOf<"regions">[] {
    return this.run("regions", cases, options);
  }

  /** For each signal or image, the checks on its map. */
  mapFirmness(cases: Records, options?: CaseOptions): ResultOf<"mapFirmness">[] {
    return this.run("mapFirmness", cases, options);
  }

  /** Whether a network relies on the concepts that the cases are examples of, with their ConceptSHAP. */
  tcav(cases: Records, options?: CasesOptions & OptionsOf<"tcav">): ResultOf<"tcav"> {
    return this.run("tcav", cases, options);
  }

  /** Each concept's effect, from pairs of cases that differ in it alone. */
  cace(cases: Records, options?: CasesOptions & OptionsOf<"cace">): ResultOf<"cace"> {
    return this.run("cace", cases, options);
  }

  /** The concepts that recur in signals or images, with their ConceptSHAP. */
  ace(cases: Records, options?: CasesOptions & OptionsOf<"ace">): ResultOf<"ace"> {
    return this.run("ace", cases, options);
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
}
