import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { packLabel, type Review } from "../../wasm/core.js";
import { startCore } from "../core.js";
import { handOverPage } from "../hand-over.js";
import { finished } from "../workspace.js";
import {
  answers,
  howToAnswer,
  MODEL_OPTIONS,
  modelOptions,
  printNotes,
  readCohort,
  readModel,
  refuseFlags,
  refuseToOverwrite,
} from "./input.js";
import { PAIR_OPTIONS, readPair } from "./network/files.js";
import { printable, printError } from "./terminal.js";

const OPTIONS = {
  ...MODEL_OPTIONS,
  ...PAIR_OPTIONS,
  output: { type: "string", short: "o" },
  "allow-patient-rows": { type: "boolean", default: false },
} as const;

/** Writes a hand-over page, and prints its facts label. */
export async function pack(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [modelPath, ...extra] = positionals;
  if (!modelPath || !flags.card || !flags.output || extra.length) {
    throw new Error("Give a model, a card and a file to write: bedside pack MODEL --card FILE -o OUT.html");
  }
  await refuseToOverwrite(flags.output, [
    modelPath,
    flags.card,
    flags.cohort,
    flags.encoder,
    flags.decoder,
    ...(flags.before ?? []),
  ]);

  await startCore();
  const model = await readModel(modelPath, await modelOptions(flags));
  refuseFlags(model, flags, { tables: [], networks: Object.keys(PAIR_OPTIONS) });
  const rows = await readCohort(model, flags, { answers: answers(flags.answer) });
  await refuseToOverwrite(flags.output);
  printNotes(rows ? model.judgedBy(rows) : model);
  const contents = model.withRows({ cohort: rows, companions: { ...(await readPair(flags)) } }, (workspace) => {
    const consent = consentTo(workspace.review(), flags["allow-patient-rows"]);
    return finished(workspace.pack(consent)) as Uint8Array;
  });
  const label = packLabel(contents);
  const page = await handOverPage(await readFile(new URL("../bedside.html", import.meta.url), "utf8"), contents);
  await writeFile(flags.output, page);
  const megabytes = (Buffer.byteLength(page) / 1e6).toFixed(1);
  for (const line of [`Wrote ${flags.output} (${megabytes} MB).`, ...label]) console.log(printable(line));
}

/** It throws with all that stands in the way, so that one run shows everything to mend. */
function consentTo({ obstacles, questions, disclosures, key }: Review, isAllowed: boolean): string | undefined {
  const reasons = [...obstacles, ...questions.map((question) => `${question.text} ${howToAnswer(question)}`)];
  if (disclosures.length > 0 && !isAllowed) {
    const held = disclosures.map(({ message }) => `The page would hold ${message}.`).join(" ");
    reasons.push(`${held} To allow that, pass --allow-patient-rows.`);
  }
  const last = reasons.pop();
  if (last === undefined) return isAllowed ? key : undefined;
  for (const reason of reasons) printError(reason);
  throw new Error(last);
}
