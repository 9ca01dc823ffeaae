// Opening a command's files.

import { stat } from "node:fs/promises";
import { isNetwork, type PartChoice, type TreeChoice } from "../../wasm/core.js";
import { loadModel, type Model, type ModelOptions, type Question, type RecordOptions, type Records } from "../index.js";
import { takesItems } from "../model.js";
import { Cases } from "../network/cases.js";
import { beside, recordingsAt, withNames } from "./network/files.js";
import { type Input, naming, pathsRead, readInput } from "./read.js";
import { inQuotes, printError } from "./terminal.js";

const MOST_MESSAGES = 50;

export const MODEL_OPTIONS = {
  card: { type: "string" },
  data: { type: "string" },
  vocabulary: { type: "string", multiple: true },
  cohort: { type: "string" },
  table: { type: "string" },
  trees: { type: "string" },
  pick: { type: "string" },
  lambda: { type: "string" },
  names: { type: "string" },
  before: { type: "string", multiple: true },
  part: { type: "string", multiple: true },
  answer: { type: "string", multiple: true },
} as const;

interface ModelFlags {
  card?: string;
  data?: string;
  vocabulary?: string[];
  cohort?: string;
  trees?: string;
  pick?: string;
  lambda?: string;
  names?: string;
  before?: string[];
  part?: string[];
}

export async function modelOptions(flags: ModelFlags): Promise<ModelOptions> {
  const before = await Promise.all((flags.before ?? []).map(readInput));
  // A fault of the model's is told before one of the cohort's.
  const cohort = flags.cohort === undefined ? undefined : await readInput(flags.cohort).catch(() => undefined);
  return {
    card: flags.card === undefined ? undefined : (await readInput(flags.card)).bytes,
    trees: treeChoice(flags.trees),
    pick: flags.pick,
    lambda: flags.lambda,
    featureNames: flags.names?.split(","),
    data: flags.data === undefined ? undefined : withNames([await readInput(flags.data)]),
    vocabulary: flags.vocabulary && withNames(await Promise.all(flags.vocabulary.map(readInput))),
    before: flags.before && withNames(before),
    parts: flags.part?.map(partChoice),
    predictions: cohort?.bytes,
  };
}

/** `scaler`, or `before1=age,sbp` for a step that does not name its columns. */
function partChoice(flag: string): PartChoice {
  const [, id = flag, columns] = flag.match(/^(.+?)=(.*)$/s) ?? [];
  return columns === undefined ? { id } : { id, columns: columns.split(",").filter(Boolean) };
}

function treeChoice(flag: string | undefined): TreeChoice | undefined {
  if (flag === undefined || flag === "best" || flag === "all") return flag;
  throw new Error("--trees is best or all.");
}

export function answers(flags: string[] = []): Record<string, string> {
  const entry = (text: string) => {
    const [, id, choice] = text.match(/^(.+)=([^=]+)$/s) ?? [];
    if (!id || !choice) throw new Error("Write --answer as ID=CHOICE.");
    return [id, choice];
  };
  return Object.fromEntries(flags.map(entry));
}

export async function readModel(path: string, options: ModelOptions): Promise<Model> {
  const file = await readInput(path);
  const { card, vocabulary, data = withNames(await beside(file)) } = options;
  return naming(path, () => {
    // The command refuses a table's flags by their own names.
    const own = isNetwork(file.bytes, card as Uint8Array | undefined) ? { card, vocabulary } : options;
    return loadModel(file.bytes, { ...own, data });
  });
}

/** A network's cases, and the files that they are from. */
export async function readCases(model: Model, paths: string[], { answers, cohort }: RecordOptions) {
  const files = await recordingsAt(paths, takesItems(model));
  return { files, cases: await naming(paths[0] ?? "", () => model.readRecords(withNames(files), { answers, cohort })) };
}

/** A network's cohort may have its table apart. */
export const cohortPaths = (path: string, table: string | undefined) => (table === undefined ? [path] : [path, table]);

export function readRecords(model: Model, { path, bytes }: Input, options: RecordOptions): Promise<Records> {
  return naming(path, () => model.readRecords(bytes, options));
}

/** Its sound rows, if there is a cohort. */
export async function readCohort(
  model: Model,
  { cohort: path, table }: { cohort?: string; table?: string },
  options: RecordOptions,
): Promise<Records | undefined> {
  if (path === undefined && table !== undefined) throw new Error("--table goes with --cohort.");
  if (path === undefined) return undefined;
  const records = model.network
    ? (await readCases(model, cohortPaths(path, table), options)).cases
    : await readRecords(model, await readInput(path), options);
  const rows = soundRows(records, path);
  if (rows.length === 0) throw new Error(`${path}: the cohort has no row that can be used.`);
  const leftOut = records.length - rows.length;
  if (leftOut > 0) printError(`${path}: left out ${leftOut} of ${records.length} rows.`);
  return records.select(rows);
}

export function printNotes({ source: { earlyStopping, notes } }: Model): void {
  for (const note of notes) printError(note);
  if (!earlyStopping?.settled) return;
  const { used, bestTrees, allTrees } = earlyStopping;
  printError(
    used === "best"
      ? `Training stopped early. Using the first ${bestTrees} of ${allTrees} trees; --trees all uses every one.`
      : `Training stopped early. Using all ${allTrees} trees; --trees best uses the first ${bestTrees}.`,
  );
}

export function soundRows(records: Records, path: string): number[] {
  const blocking = records.findings.filter(({ severity }) => severity === "blocking");
  // A table's messages give their own line. Recordings are files of their own.
  const place = (row: number | null) =>
    records instanceof Cases && records.length > 1 && row !== null ? records.name(row) : path;
  for (const { row, message } of blocking.slice(0, MOST_MESSAGES)) printError(`${place(row)}: ${message}`);
  if (blocking.length > MOST_MESSAGES) {
    printError(`${path}: and more problems. In all, ${records.length - records.soundRows.length} rows are withheld.`);
  }
  if (records.agreement?.matches) printError(`${path}: ${records.agreement.message}`);
  for (const question of records.questions) printError(howToAnswer(question));
  return records.soundRows;
}

export function howToAnswer({ id, choices }: Question): string {
  const ways = choices.map(({ value, label }) => `--answer ${inQuotes(`${id}=${value}`)} (${label})`);
  return `To answer, add ${ways.join(" or ")}.`;
}

/** For `--in-order`: the table's columns become the features' names in `options`. */
export async function orderOfColumns(
  modelPath: string,
  options: ModelOptions,
  table: () => Promise<Input>,
  given: RecordOptions["answers"],
): Promise<void> {
  // The user has said what the author's predictions might otherwise settle.
  options.predictions = undefined;
  const bare = await readModel(modelPath, { ...options, card: undefined });
  if (bare.source.named) {
    throw new Error("This model names its features, so columns are matched by name. Leave out --in-order.");
  }
  options.featureNames = (await readRecords(bare, await table(), { answers: given })).unorderedColumns;
}

export function howToOrder({ findings, saved }: Records): string {
  const reason = findings.find(({ severity }) => severity === "blocking")?.message;
  const advice = saved
    ? "This saved result does not record their order: list them with --names."
    : "Add --in-order if they are in training order, or list them with --names.";
  return `${reason} ${advice}`;
}

export function pair(text: string, usage: string): [string, string] {
  const [, feature, value] = text.match(/^(.+?)=(.+)$/) ?? [];
  if (!feature || !value) throw new Error(`Write ${usage}.`);
  return [feature, value];
}

/** It guards `inputs`, and every file that has been read so far. */
export async function refuseToOverwrite(output: string, inputs: (string | undefined)[] = []): Promise<void> {
  const identity = (path = "") =>
    stat(path).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const written = await identity(output);
  if (!written) return;
  const read = await Promise.all([...inputs, ...pathsRead].map(identity));
  if (read.includes(written)) throw new Error(`${output} is one of the inputs. Write to another file.`);
}

export function outputOf(model: Model, name: string | undefined): number | undefined {
  if (name === undefined) return undefined;
  const names = model.outputs.map((output) => output.name);
  const place = model.outputs.findIndex(
    (own) => [name, `class ${name}`].includes(own.name) || own.name.endsWith(` (${name})`),
  );
  if (place >= 0) return place;
  const listed = [...names.slice(0, MOST_MESSAGES), ...(names.length > MOST_MESSAGES ? ["…"] : [])].join(", ");
  const advice = names.length === 1 ? " For the other class of two, set outcome.class in a card." : "";
  throw new Error(`The model has no output "${name}". It has: ${listed}.${advice}`);
}

/** A flag that would do nothing is an error. */
export function refuseFlags(model: Model, flags: object, only: { tables: string[]; networks: string[] }): void {
  const forTables = ["before", "part", "pick", "lambda", "trees", "names", "column", "in-order", ...only.tables];
  const stray = (model.network ? forTables : ["table", ...only.networks]).find((flag) => flag in flags);
  const kind = model.network ? "a model that reads a table" : "a network on a signal, an image, visits, text or DNA";
  if (stray) throw new Error(`--${stray} is only for ${kind}.`);
}
