// What `bedside explain` prints.

import {
  commandHeading,
  commandLabels,
  commandMethod,
  commandNote,
  commandReference,
  type Interval,
  type Provenance,
} from "../../wasm/core.js";
import type { Model } from "../model.js";
import { Records } from "../records.js";
import { columns, printable } from "./terminal.js";

export interface Report {
  model: Model;
  records: Records;
  /** The sound rows of `records`. */
  rows: number[];
  background: Records | undefined;
  reference: Record<string, string>;
  /** Whether to give an additive model's ratios for each row. A lone patient's text has them anyway. */
  ratios: boolean;
  /** Whether a large cohort gets the accuracy of a small one, however long that takes. */
  thorough: boolean;
}

/** One output's prediction, and each feature's contribution to its margin. */
interface Result {
  name: string;
  prediction: number;
  margin: number;
  baseline: number;
  contributions: number[];
  errors: number[] | null;
  interval?: Interval | undefined;
}

interface ExplainedRow {
  row: number;
  cells: Record<string, number | string | null>;
  /** One for each output. */
  results: Result[];
  provenance: Provenance;
}

/** Rows are explained and printed a batch at a time, so memory does not grow with the file. */
const VALUES_PER_BATCH = 1_000_000;
/** Against more patients, enumeration gives way to an estimate, whose cost does not grow with them. */
const LARGEST_SMALL_COHORT = 256;
const MARGIN_PLACES = 4;

function* explained(report: Report): Generator<ExplainedRow> {
  const { model, rows } = report;
  const size = Math.ceil(VALUES_PER_BATCH / (model.outputs.length * model.features.length));
  for (let first = 0; first < rows.length; first += size)
    yield* explainedBatch(report, rows.slice(first, first + size));
}

function* explainedBatch(report: Report, rows: number[]): Generator<ExplainedRow> {
  const { model, records, background, reference, thorough } = report;
  const quick = !thorough && (background?.length ?? 0) > LARGEST_SMALL_COHORT;
  const batch = records.select(rows);
  const predictions = model.predict(batch).values;
  const margins = model.predict(batch, { scale: "margin" }).values;
  const { baseline, values, errors, provenance } = model.shap(batch, { background, reference, quick });
  const intervals = model.intervals(batch);
  const width = model.features.length;
  for (const [place, cells] of batch.toObjects().entries()) {
    const results = model.outputs.map(({ name }, output): Result => {
      const index = place * model.outputs.length + output;
      const own = (all: Float64Array) => Array.from(all.subarray(index * width, (index + 1) * width));
      return {
        name,
        prediction: predictions[index] ?? Number.NaN,
        margin: margins[index] ?? Number.NaN,
        baseline: baseline[output] ?? Number.NaN,
        contributions: own(values),
        errors: errors && own(errors),
        interval: intervals?.[place],
      };
    });
    yield { row: rows[place] ?? 0, cells, results, provenance };
  }
  batch.free();
}

export function printJson(report: Report): void {
  const { model, records } = report;
  const byName = (values: number[]) =>
    Object.fromEntries(model.features.map(({ name }, feature) => [name, values[feature]]));
  const predicted = model.outputs.map((_, output) => model.headline(0, output).title);
  let isFirst = true;
  for (const { row, cells, results, provenance } of explained(report)) {
    const outputs = results.map((result, output) => ({
      ...result,
      predicted: predicted[output],
      contributions: byName(result.contributions),
      errors: result.errors && byName(result.errors),
    }));
    const ratios = report.ratios ? ratiosOf(report, row).result : undefined;
    const before = isFirst ? jsonOpening(records, provenance) : ",\n";
    process.stdout.write(before + JSON.stringify({ row, name: records.name(row), values: cells, outputs, ratios }));
    isFirst = false;
  }
  process.stdout.write("\n]}\n");
}

function jsonOpening({ findings, sources }: Records, provenance: Provenance): string {
  const members = Object.entries({ provenance, findings, sources });
  return `{${members.map(([key, value]) => `"${key}":${JSON.stringify(value)},\n`).join("")}"records":[\n`;
}

export function printText(report: Report): void {
  const { model, records } = report;
  const dates = new Map(records.sources.map(({ row, feature, date }) => [`${row} ${feature}`, date]));
  let method = "";
  for (const { row, results, provenance } of explained(report)) {
    const values = model.core.values(Records.core(records), row);
    const dated = model.features.map(({ name }, feature) =>
      [values[feature], dates.get(`${row} ${name}`)].filter(Boolean).join(", "),
    );
    for (const [output, result] of results.entries()) {
      const { title, figure } = model.headline(result.prediction, output);
      console.log(printable(commandHeading(records.name(row), title, figure)));
      const confidence = result.interval && model.core.confidence(result.interval);
      if (confidence) console.log(`  ${confidence}`);
      console.log(columns(contributionTable(model, output, result, dated)));
    }
    if (report.ratios || (report.rows.length === 1 && offersRatios(report, row))) printRatios(report, row);
    console.log(notes(records, row));
    method ||= methodOf(provenance);
  }
  console.log(notes(records, null) + method);
}

function methodOf({ method, backgroundRows, exact, reference }: Provenance): string {
  const against = reference && printable(commandReference(reference.name, reference.arbitrary.length));
  return [commandMethod(method, backgroundRows ?? 0, exact), against].filter(Boolean).join(" ");
}

function withRow<T>({ records }: Report, row: number, use: (patient: Records) => T[]): T {
  const patient = records.select([row]);
  const [answer] = use(patient);
  patient.free();
  return answer as T;
}

function offersRatios(report: Report, row: number): boolean {
  const { prediction } = withRow(report, row, (patient) => report.model.assess(patient));
  return prediction?.outline.sections.some(({ entries }) => entries.some(({ method }) => method === "ratios")) ?? false;
}

function ratiosOf(report: Report, row: number) {
  const { model, background, reference } = report;
  return withRow(report, row, (patient) => model.show("ratios", patient, { background, reference }));
}

function printRatios(report: Report, row: number): void {
  console.log();
  for (const block of ratiosOf(report, row).blocks) {
    if (block.kind === "table") console.log(columns([block.body[1].columns, ...block.body[1].rows]));
    else if (block.kind === "guide" || block.kind === "hint") console.log(`  ${printable(block.body)}`);
  }
}

/** From the baseline to the patient's margin, the largest contribution first. */
function contributionTable(model: Model, output: number, result: Result, values: string[]): string[][] {
  const steps = model.features
    .map((feature, place) => ({ feature, place, contribution: result.contributions[place] ?? 0 }))
    .filter(({ feature }) => feature.kind !== "unused" && !feature.isSource)
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  const lines = steps.map(({ feature, place, contribution }) => {
    const error = result.errors ? ` ± ${result.errors[place]?.toFixed(MARGIN_PLACES)}` : "";
    const effect = model.core.effect(output, contribution);
    return [feature.label ?? feature.name, values[place] ?? "", effect, signed(contribution) + error];
  });
  const labels = commandLabels();
  return [
    labels.headings,
    [labels.baseline, "", "", signed(result.baseline)],
    ...lines,
    [labels.patient, "", "", signed(result.margin)],
  ];
}

/** The notices about one row, or about the whole file. The file's list of findings is capped, and a selection's is not. */
export function notes(records: Records, row: number | null): string {
  const isOfFile = row === null;
  const selection = records.select(isOfFile ? [] : [row]);
  const notices = selection.findings.filter(
    (finding) => finding.severity === "notice" && (finding.row === null) === isOfFile,
  );
  selection.free();
  return notices.map(({ message }) => `  ${printable(commandNote(message))}\n`).join("");
}

function signed(value: number): string {
  return (value < 0 ? "" : "+") + value.toFixed(MARGIN_PLACES);
}
