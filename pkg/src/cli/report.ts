// What `bedside explain` prints.

import type { Model } from "../model.js";
import { Records } from "../records.js";
import { columns, printable } from "./terminal.js";

export interface Report {
  model: Model;
  records: Records;
  /** The sound rows of `records`. */
  rows: number[];
  background: Records | undefined;
}

/** Rows are explained and printed a batch at a time, so memory does not grow with the file. */
const VALUES_PER_BATCH = 1_000_000;

function* explained({ model, records, rows, background }: Report) {
  const [outputs, features] = [model.outputs.length, model.features.length];
  const size = Math.ceil(VALUES_PER_BATCH / (outputs * features));
  const span = (index: number) => [index * features, (index + 1) * features] as const;
  for (let first = 0; first < rows.length; first += size) {
    const batch = records.select(rows.slice(first, first + size));
    const predictions = model.predict(batch).values;
    const margins = model.predict(batch, { scale: "margin" }).values;
    const { baseline, values, errors, provenance } = model.shap(batch, { background });
    for (const [i, cells] of batch.toObjects().entries()) {
      const results = model.outputs.map(({ name }, k) => ({
        name,
        prediction: predictions[i * outputs + k] ?? Number.NaN,
        margin: margins[i * outputs + k] ?? Number.NaN,
        baseline: baseline[k] ?? Number.NaN,
        contributions: Array.from(values.subarray(...span(i * outputs + k))),
        errors: errors && Array.from(errors.subarray(...span(i * outputs + k))),
      }));
      yield { row: rows[first + i] ?? 0, cells, results, provenance };
    }
    batch.free();
  }
}

export function printJson(report: Report): void {
  const { model, records } = report;
  const byName = (values: number[]) => Object.fromEntries(model.features.map(({ name }, f) => [name, values[f]]));
  const predicted = model.outputs.map((_, k) => model.headline(0, k).title);
  let started = false;
  for (const { row, cells, results, provenance } of explained(report)) {
    const outputs = results.map((result, k) => ({
      ...result,
      predicted: predicted[k],
      contributions: byName(result.contributions),
      errors: result.errors && byName(result.errors),
    }));
    const opening = () =>
      `{"provenance":${JSON.stringify(provenance)},\n"findings":${JSON.stringify(records.findings)},\n"sources":${JSON.stringify(records.sources)},\n"records":[\n`;
    process.stdout.write(
      (started ? ",\n" : opening()) + JSON.stringify({ row, name: records.name(row), values: cells, outputs }),
    );
    started = true;
  }
  process.stdout.write("\n]}\n");
}

export function printText(report: Report): void {
  const { model, records } = report;
  const dates = new Map(
    records.sources.map(({ row, feature, date }) => [`${row} ${feature}`, date ? `, ${date}` : ""]),
  );
  // The whole file's list is capped, and one row's is not.
  const note = (row: number | null) => {
    const selection = records.select(row === null ? [] : [row]);
    const notices = selection.findings.filter(
      (finding) => finding.severity === "notice" && (finding.row === null) === (row === null),
    );
    selection.free();
    return notices.map(({ message }) => `  Note: ${printable(message)}\n`).join("");
  };
  let method = "";
  for (const { row, results, provenance } of explained(report)) {
    const values = model.core.values(Records.core(records), row);
    for (const [k, { prediction, margin, baseline, contributions, errors }] of results.entries()) {
      const { title, figure } = model.headline(prediction, k);
      const steps = model.features.map((feature, f) => ({
        feature,
        value: (values[f] ?? "") + (dates.get(`${row} ${feature.name}`) ?? ""),
        change: contributions[f] ?? 0,
        error: errors ? ` ± ${errors[f]?.toFixed(4)}` : "",
      }));
      steps.sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
      console.log(printable(`${records.name(row)}. ${title}: ${figure}`));
      console.log(
        columns([
          ["Measure", "Value", "Effect", "Margin"],
          ["Starting point", "", "", signed(baseline)],
          ...steps
            .filter(({ feature }) => feature.kind !== "unused")
            .map(({ feature, value, change, error }) => [
              feature.label ?? feature.name,
              value,
              model.core.effect(k, change),
              signed(change) + error,
            ]),
          ["This patient", "", "", signed(margin)],
        ]),
      );
    }
    console.log(note(row));
    method = provenance.method + (provenance.backgroundRows ? ` against ${provenance.backgroundRows} patients` : "");
    if (!provenance.exact) method += ", an estimate, with standard errors";
  }
  console.log(`${note(null)}Method: ${method}.`);
}

function signed(value: number): string {
  return (value < 0 ? "" : "+") + value.toFixed(4);
}
