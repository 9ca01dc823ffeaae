// The models and the cohort of an audit.

import { basename } from "node:path";
import type { FileRole, Request } from "../../../wasm/core.js";
import type { Model, RecordOptions, Records } from "../../index.js";
import type { ResultOf } from "../../methods.js";
import type { OtherModel, SourceFile } from "../../options.js";
import { withCohort } from "../../workspace.js";
import {
  answers,
  howToAnswer,
  howToOrder,
  modelOptions,
  orderOfColumns,
  pair,
  readInput,
  readModel,
  readRecords,
  soundRows,
} from "../input.js";
import { printError } from "../terminal.js";
import { type Flags, numberOf } from "./flags.js";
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
  paths: string[];
}

export async function open(modelPath: string, cohortPath: string, flags: Flags): Promise<Opened> {
  const columns = Object.fromEntries((flags.column ?? []).map((text) => pair(text, "--column as FEATURE=HEADER")));
  const reading: RecordOptions = { columns, answers: answers(flags.answer) };
  const options = await modelOptions({ ...flags, cohort: cohortPath });
  if (flags["in-order"]) await orderOfColumns(modelPath, options, () => readInput(cohortPath), reading.answers);
  const loaded = await readModel(modelPath, options);
  const cohort = await readInput(cohortPath);
  const records = await readRecords(loaded, cohort, reading);
  if (records.unorderedColumns) throw new Error(howToOrder(records));
  const sound = soundRows(records, cohortPath);
  // An answer could bring rows back, and so change every number.
  if (records.questions.length > 0) throw new Error(`${cohortPath}: nothing was written, since a question is open.`);
  if (sound.length === 0) throw new Error(`${cohortPath}: the cohort has no row that can be used.`);
  const leftOut = records.length - sound.length;
  if (leftOut > 0) printError(`${cohortPath}: left out ${leftOut} of ${records.length} rows.`);
  const rows = records.select(sound);
  const output = outputOf(loaded, flags.class);
  const hasOutcomes = checkOutcomes(loaded, rows, { output, outcomes: flags.outcome, times: flags.time }, cohortPath);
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
  const paths = [];
  for (const [role, path] of named) {
    if (path === undefined) continue;
    paths.push(path);
    files.push({ role, name: basename(path), bytes: role === "cohort" ? cohort.bytes : (await readInput(path)).bytes });
  }
  return { model: atHorizon(loaded, rows, flags), rows, leftOut, hasOutcomes, output, otherModels, files, paths };
}

function outputOf(model: Model, name: string | undefined): number | undefined {
  if (name === undefined) return undefined;
  const names = model.outputs.map((output) => output.name);
  const place = names.findIndex((own) => own === name || own === `class ${name}`);
  if (place >= 0) return place;
  const advice = names.length === 1 ? " For the other class of two, set outcome.class in a card." : "";
  throw new Error(`The model has no output "${name}". It has: ${names.join(", ")}.${advice}`);
}

/** The page goes on without outcomes that it cannot read. A script must not. It says whether there are any. */
function checkOutcomes(model: Model, rows: Records, request: Request, path: string): boolean {
  const { outcomeProblem, unknownOutcomes } = withCohort(
    model.core,
    rows,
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
