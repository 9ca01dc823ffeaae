// What an audit's folder holds.

import { type Chart, type Feature, type Report, type ReportPart, showsPatients } from "../../../wasm/core.js";
import { slug } from "../../figure.js";
import type { MethodName } from "../../methods.js";
import { type Flags, once } from "./flags.js";
import { withoutPatients } from "./without-patients.js";

export interface Figure {
  /** Of its file, without ".svg". */
  name: string;
  chart: Chart;
  showsPatients: boolean;
}

/** Each part, with the column that it divides the patients by, if it does. */
function withColumns({ parts }: Report, flags: Flags): [ReportPart, string | undefined][] {
  const columns: Partial<Record<MethodName, string[]>> = {
    subgroups: once(flags.group),
    comparePeriods: once(flags.period),
  };
  return parts.map((part) => [part, columns[part.method]?.shift()]);
}

/** The label stands in if it is not one feature's alone. */
function nameOf(label: string, features: readonly Feature[]): string {
  const [own, other] = features.filter((feature) => feature.label === label);
  return own && !other ? own.name : label;
}

/** A concept's examples are whole pictures, traces or passages, which say far more of a patient than a dot does. */
const isWithheld = (method: MethodName, chart: Chart, flags: Flags) =>
  (method === "tcav" || method === "cace") && !flags["show-patients"] && showsPatients(chart);

/** A name says what is drawn, so it stays the same when other figures come and go, or a feature's label changes. */
export function figuresOf(report: Report, flags: Flags, features: readonly Feature[]): Figure[] {
  const figures: Figure[] = [];
  const taken = new Set<string>();
  for (const [{ method, answer }, column = ""] of withColumns(report, flags)) {
    let subject = column;
    for (const { kind, body } of answer.blocks) {
      if (kind === "heading" && method === "effects") subject = nameOf(body, features);
      if (kind !== "chart" || isWithheld(method, body[1], flags)) continue;
      const [family, about, kindOfPlot] = [method.replace(/[A-Z]/g, " $&"), subject, body[0]].map(slug);
      const isRepeated = kindOfPlot?.split("-").includes(family ?? "") && !about;
      const stem = [!isRepeated && family, about, kindOfPlot].filter(Boolean).join("-");
      let name = stem;
      for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
      taken.add(name);
      figures.push({ name, chart: body[1], showsPatients: showsPatients(body[1]) });
    }
  }
  return figures;
}

export function captionsOf(figures: Figure[]): string {
  return figures.map(({ name, chart }) => `${name}.svg\n${chart.title}\n${chart.caption}\n`).join("\n");
}

/** By method, and for one that divides the patients, then by column. */
export function resultsOf(report: Report, flags: Flags): Record<string, unknown> {
  const results: Record<string, unknown> = {};
  for (const [{ method, answer }, column] of withColumns(report, flags)) {
    const result = flags["show-patients"] ? answer.result : withoutPatients(method, answer.result);
    results[method] = column === undefined ? result : { ...(results[method] as object), [column]: result };
  }
  return results;
}

/** As the report words them. */
export function tablesOf(report: Report, flags: Flags) {
  return withColumns(report, flags).flatMap(([{ method, answer }, by]) =>
    answer.blocks.flatMap(({ kind, body }) => {
      if (kind !== "table" && kind !== "chart") return [];
      const { columns, rows } = kind === "table" ? body[1] : body[1].table;
      return [{ method, by, title: kind === "table" ? body[0] : body[1].title, columns, rows }];
    }),
  );
}
