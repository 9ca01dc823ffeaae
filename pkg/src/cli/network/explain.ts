// `bedside explain` for a network's cases.

import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { type Block, commandHeading, type Prediction } from "../../../wasm/core.js";
import type { CaseMethod, CaseOptions, Model, Records } from "../../index.js";
import { takesItems } from "../../model.js";
import type { PatientAudience } from "../../options.js";
import { openRival, rivalsOf } from "../audit/rivals.js";
import type { Flags } from "../explain.js";
import { answers, outputOf, pair, printNotes, readCases, readCohort, refuseToOverwrite, soundRows } from "../input.js";
import { naming, readInput } from "../read.js";
import { notes } from "../report.js";
import { columns, printable, wrapped } from "../terminal.js";
import { readPair, withNames } from "./files.js";

const MOST_REGIONS = 10;
/** A model of the next visit's codes has hundreds. */
const MOST_OUTPUTS = 20;

/** Explains every sound case. A withheld one is named on standard error, and fails the command. */
export async function explainCases(model: Model, paths: string[], flags: Flags): Promise<void> {
  const reading = { answers: answers(flags.answer) };
  const background = await readCohort(model, flags, reading);
  const { cases } = await readCases(model, paths, { ...reading, cohort: background });
  printNotes(model);
  const stray =
    takesItems(model) &&
    (["marks", "window", "compare", "encoder", "decoder"] as const).find((flag) => flags[flag] !== undefined);
  if (stray) throw new Error(`--${stray} is only for a network on a signal or an image.`);
  if (flags["show-patients"] && !(flags.output && background))
    throw new Error("--show-patients puts reference cases in a report, so it needs --cohort and -o.");
  const options = { ...(await caseOptions(model, flags)), background };
  const forOne = (["output", "marks", "value", "window"] as const).find((flag) => flags[flag] !== undefined);
  if (forOne && cases.length > 1) throw new Error(`--${forOne} is for one case, and there are ${cases.length}.`);
  if (flags.output) await refuseToOverwrite(flags.output);

  // Typed values may be what a case lacked, and then the methods say what is still wrong.
  const rows = flags.value ? [0] : soundRows(cases, paths[0] ?? "");
  if (rows.length < cases.length) process.exitCode = 1;
  const own = takesItems(model)
    ? { itemReasons: true, itemFirmness: flags.firmness }
    : { regions: true, abele: flags.encoder, mapFirmness: flags.firmness };
  const wanted = { ...own, doctorXai: flags.rule, marks: flags.marks, mapSpread: flags.compare };
  const methods = Object.entries(wanted).flatMap(([method, isWanted]) => (isWanted ? [method as CaseMethod] : []));
  const audience = flags["show-patients"] ? "holder" : "record";
  const records = [];
  for (const row of rows) {
    const one = cases.select([row]);
    const explained = explain(model, one, methods, options);
    if (flags.json) records.push({ row, name: cases.name(row), ...asData(model, explained) });
    else printCase(cases.name(row), explained, notes(cases, row));
    if (flags.output) await writeReport(flags.output, model, one, { ...options, audience });
    one.free();
  }
  if (flags.json && records.length > 0) console.log(JSON.stringify({ findings: cases.findings, records }));
}

async function caseOptions(model: Model, flags: Flags): Promise<CaseOptions> {
  const rivals = [];
  for (const rival of rivalsOf(flags)) {
    rivals.push({ model: await openRival(rival, model, undefined), name: basename(rival.path) });
  }
  const window = flags.window === undefined ? undefined : Number(flags.window) - 1;
  if (window !== undefined && !(Number.isInteger(window) && window >= 0)) throw new Error("--window counts from 1.");
  return {
    output: outputOf(model, flags.class),
    window,
    edits: Object.fromEntries((flags.value ?? []).map((text) => pair(text, "--value as INPUT=VALUE"))),
    marks: flags.marks === undefined ? undefined : withNames([await readInput(flags.marks)]),
    ...(await readPair(flags)),
    rivals,
  };
}

function explain(model: Model, one: Records, methods: CaseMethod[], options: CaseOptions) {
  const answersTo = (method: CaseMethod) => model.show(method, one, options).map((answer) => ({ method, ...answer }));
  // These throw with the reason if the case is withheld.
  const answers = methods.flatMap(answersTo);
  const [assessment] = model.assess(one, options);
  const prediction = assessment?.prediction as Prediction;
  const entries = prediction.outline.sections.flatMap((section) => section.entries);
  // A further input is compared with its average among the reference cases.
  if (options.background && entries.some(({ method }) => method === "furtherInputs"))
    answers.push(...answersTo("furtherInputs"));
  return { answers, prediction, windows: assessment?.windows ?? null };
}

type Explained = ReturnType<typeof explain>;

function asData(model: Model, { answers, prediction: { output, value, headline }, windows }: Explained) {
  return {
    output: model.outputs[output]?.name,
    predicted: headline.title,
    prediction: value,
    windows,
    ...Object.fromEntries(answers.map(({ method, result }) => [method, result])),
  };
}

function printCase(name: string, { answers, prediction, windows }: Explained, notices: string): void {
  console.log(printable(commandHeading(name, prediction.headline.title, prediction.headline.figure)));
  if (windows) console.log(indented(windows.sentence));
  const { outputs, ranked } = prediction;
  const highest = ranked.slice(0, MOST_OUTPUTS).flatMap((place) => outputs.slice(place, place + 1));
  if (outputs.length > 1) console.log(columns(outputs.length > MOST_OUTPUTS ? [...highest, ["…"]] : outputs));
  for (const { method, blocks } of answers) {
    const bars = ["regions", "itemReasons", "furtherInputs"].includes(method)
      ? blocks.find(({ kind }) => kind === "chart")
      : undefined;
    console.log(blocks.flatMap((block) => linesOf(block, block === bars)).join("\n"));
  }
  console.log(notices);
}

const indented = (text: string) => wrapped(text, "  ", "  ");

function linesOf(block: Block, isBars: boolean): string[] {
  switch (block.kind) {
    case "text":
    case "hint":
    case "warning":
      return [indented(block.body)];
    case "list":
      return [indented(block.body[0]), ...block.body[1].map((item) => wrapped(item, "  - ", "    "))];
    case "verdict":
      return [
        wrapped(block.body.title, block.body.passed ? "  ✓ " : "  ! ", "    "),
        wrapped(block.body.detail, "    ", "    "),
      ];
    case "table":
      return [columns([block.body[1].columns, ...block.body[1].rows])];
    case "chart":
      return isBars ? [columns([block.body[1].table.columns, ...shortened(block.body[1].table.rows)])] : [];
    default:
      return [];
  }
}

/** The first and last rows are the baseline and the patient. The JSON has every region. */
const shortened = (rows: string[][]) =>
  rows.length > MOST_REGIONS + 3 ? [...rows.slice(0, MOST_REGIONS + 1), ["…"], ...rows.slice(-1)] : rows;

async function writeReport(path: string, model: Model, one: Records, options: CaseOptions & PatientAudience) {
  const [report] = model.report("patient", one, { ...options, html: true });
  await naming(path, () => writeFile(path, report?.html ?? ""));
}
