// The models that an audit compares with the first.

import { basename } from "node:path";
import type { RecordOptions, Records } from "../../index.js";
import { Model } from "../../model.js";
import { modelOptions, pair, readModel, readRecords, soundRows } from "../input.js";
import { type Input, naming } from "../read.js";
import { printError } from "../terminal.js";
import type { Flags } from "./flags.js";

const OWN_FLAGS = ["compare-card", "compare-before", "compare-names", "compare-class"] as const;

interface Rival {
  path: string;
  card: string | undefined;
  before: string[];
  names: string | undefined;
  otherClass: string | undefined;
}

/** A flag names its model by the path or by the file's name, and need not if there is only one. */
export function rivalsOf(flags: Pick<Flags, "compare" | (typeof OWN_FLAGS)[number]>): Rival[] {
  const paths = flags.compare ?? [];
  const stray = OWN_FLAGS.find((flag) => flags[flag] && paths.length === 0);
  if (stray) throw new Error(`--${stray} must go with --compare.`);
  const given = (flag: (typeof OWN_FLAGS)[number], path: string) =>
    (flags[flag] ?? []).flatMap((text) => {
      const isBare = paths.length === 1 && !text.includes("=");
      const [name, value] = isBare ? [path, text] : pair(text, `--${flag} as MODEL=VALUE`);
      const owners = paths.includes(name) ? [name] : paths.filter((own) => basename(own) === name);
      if (owners.length !== 1)
        throw new Error(`--${flag} must name one of the models of --compare, and not "${name}".`);
      return owners[0] === path ? [value] : [];
    });
  return paths.map((path) => ({
    path,
    card: given("compare-card", path).at(-1),
    before: given("compare-before", path),
    names: given("compare-names", path).at(-1),
    otherClass: given("compare-class", path).at(-1),
  }));
}

/** As on the page. */
export const nameOf = (model: Model, path: string) => model.core.title() ?? basename(path);

/** With no card of its own, it takes what the first model's says of its features. */
export async function openRival(rival: Rival, first: Model, firstCard: Uint8Array | undefined): Promise<Model> {
  const { path, card, before, names } = rival;
  const model = await readModel(path, await modelOptions({ card, before, names }));
  if (first.network) return model;
  if (!model.source.named && names === undefined) {
    throw new Error(`${path} does not name its features. List them in training order: --compare-names ${path}=A,B,C`);
  }
  if (card !== undefined || !firstCard) return model;
  try {
    return new Model(model.core.asRivalOf(first.core, firstCard));
  } catch (error) {
    printError(`${path} is used without the card, which does not fit it. ${(error as Error).message}`);
    return model;
  }
}

export async function readForRival(model: Model, path: string, cohort: Input, first: RecordOptions): Promise<Records> {
  const isOwn = ([feature]: [string, string]) => model.features.some(({ name }) => name === feature);
  const columns = Object.fromEntries(Object.entries(first.columns ?? {}).filter(isOwn));
  // A column of the author's predictions is the first model's.
  const answers = { ...first.answers, predictions: "other" };
  const records = await naming(path, () => readRecords(model, cohort, { columns, answers }));
  const place = `${cohort.path}, for ${path}`;
  const sound = soundRows(records, place).length;
  if (records.questions.length > 0) throw new Error(`${place}: nothing was written, since a question is open.`);
  if (sound === 0) throw new Error(`${place}: the cohort has no row that can be used.`);
  if (sound < records.length) printError(`${place}: the comparison leaves those rows out, for every model.`);
  return records;
}
