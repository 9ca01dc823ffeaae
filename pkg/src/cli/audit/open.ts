// The models and the cohort of an audit.

import { basename } from "node:path";
import { type FileRole, fileDigest, type Request } from "../../../wasm/core.js";
import type { Model, RecordOptions, Records } from "../../index.js";
import type { ResultOf } from "../../methods.js";
import type { OtherModel, SourceFile } from "../../options.js";
import {
  answers,
  cohortPaths,
  howToAnswer,
  howToOrder,
  modelOptions,
  orderOfColumns,
  outputOf,
  pair,
  readCases,
  readModel,
  readRecords,
  refuseFlags,
  soundRows,
} from "../input.js";
import { readInput } from "../read.js";
import { printError } from "../terminal.js";
import { type Flags, FOR_NETWORKS, FOR_TABLES, numberOf } from "./flags.js";
import { nameOf, openRival, readForRival, rivalsOf } from "./rivals.js";

export interface Opened {
  model: Model;
  /** The cohort's sound rows. */
  rows: Records;
  leftOut: number;
  hasOutcomes: boolean;
  /** The chosen class. */
  output: number | undefined;
  otherModels: OtherModel[];
  files: SourceFile[];
}

export async function open(modelPath: string, cohortPath: string, flags: Flags): Promise<Opened> {
  const columns = Object.fromEntries((flags.column ?? []).map((text) => pair(text, "--column as FEATURE=HEADER")));
  const reading: RecordOptions = { columns, answers: answers(flags.answer) };
  const options = await modelOptions({ ...flags, cohort: cohortPath });
  if (flags["in-order"]) await orderOfColumns(modelPath, options, () => readInput(cohortPath), reading.answers);
  const loaded = await readModel(modelPath, options);
  refuseFlags(loaded, flags, { tables: FOR_TABLES, networks: FOR_NETWORKS });
  const { cohort, records } = await openCohort(loaded, cohortPath, flags, reading);
  if (records.unorderedColumns) throw new Error(howToOrder(records));
  const sound = soundRows(records, cohortPath);
  // An answer could bring rows back, and so change every number.
  if (records.questions.length > 0) throw new Error(`${cohortPath}: nothing was written, since a question is open.`);
  if (sound.length === 0) throw new Error(`${cohortPath}: the cohort has no row that can be used.`);
  const leftOut = records.length - sound.length;
  if (leftOut > 0) printError(`${cohortPath}: left out ${leftOut} of ${records.length} rows.`);
  const rows = records.select(sound);
  const output = outputOf(loaded, flags.class);
  const request = { output, outcomes: flags.outcome, times: flags.time };
  const hasOutcomes = checkOutcomes(loaded, rows, request, cohortPath);
  if (!hasOutcomes && (flags.outcome || flags.compare)) {
    throw new Error("The cohort's outcomes are needed: --outcome COLUMN, and for a survival model --time COLUMN.");
  }

  const named: [FileRole, string | undefined][] = [
    ["model", modelPath],
    ...(flags.before ?? []).map((path): [FileRole, string] => ["step", path]),
    ["card", flags.card],
    ["cohort", cohortPath],
  ];
  const otherModels = [];
  for (const rival of rivalsOf(flags)) {
    const { path, before, card, otherClass } = rival;
    const model = await openRival(rival, loaded, options.card as Uint8Array | undefined);
    const own = await readForRival(model, path, cohort, reading);
    otherModels.push({ model, rows: own.select(sound), name: nameOf(model, path), otherClass });
    named.push(...[path, ...before, card].map((file): [FileRole, string | undefined] => ["compared", file]));
  }
  const files = [];
  for (const [role, path] of named) {
    if (path === undefined) continue;
    files.push({ role, name: basename(path), bytes: role === "cohort" ? cohort.bytes : (await readInput(path)).bytes });
  }
  return {
    model: atHorizon(loaded, rows, flags),
    rows,
    leftOut,
    hasOutcomes,
    output,
    otherModels,
    files,
  };
}

/** A network's cohort is several files, whose digest is that of them all. */
async function openCohort(model: Model, path: string, flags: Flags, reading: RecordOptions) {
  if (model.network) {
    const { cases, files } = await readCases(model, cohortPaths(path, flags.table), reading);
    const digests = Buffer.from(files.map(({ bytes }) => fileDigest(bytes)).join("\n"));
    const cohort = { path, bytes: files.length === 1 && files[0] ? files[0].bytes : digests };
    return { cohort, records: cases };
  }
  const cohort = await readInput(path);
  return { cohort, records: await readRecords(model, cohort, reading) };
}

/** The page goes on without outcomes that it cannot read. A script must not. It says whether there are any. */
function checkOutcomes(model: Model, rows: Records, request: Request, path: string): boolean {
  const { outcomeProblem, unknownOutcomes } = model.withRows(
    { cohort: rows },
    (workspace) => workspace.compute(request, { subject: {} }) as ResultOf<"subject">,
  );
  if (!outcomeProblem) return unknownOutcomes !== null;
  const { reason, questions } = outcomeProblem;
  if (questions.length === 0) throw new Error(`${path}: ${reason}`);
  for (const question of questions) printError(`${path}: ${question.text} ${howToAnswer(question)}`);
  throw new Error(`${path}: nothing was written, since a question is open.`);
}

/** A model with no baseline gets one from the cohort, as in `explain`. */
function atHorizon(model: Model, rows: Records, { horizon, outcome, time }: Flags): Model {
  const wanted = horizon === undefined ? undefined : numberOf(horizon, "horizon");
  if (model.followUp !== null) return model.atHorizon(wanted);
  if (wanted === undefined || model.outputs[0]?.quantity !== "hazardRatio") return model;
  const withCurve = model.withBaseline(rows, { outcomes: outcome, times: time }).atHorizon(wanted);
  printError("The model has no baseline, so one was estimated from this cohort. That flatters its calibration here.");
  return withCurve;
}
