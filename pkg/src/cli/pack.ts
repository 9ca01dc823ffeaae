import { readFile, stat, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { packLabel } from "../../wasm/core.js";
import { handOverPage } from "../contents.js";
import { startCore } from "../core.js";
import { loadModel } from "../index.js";
import { Records } from "../records.js";
import { cohort, fromFile, MODEL_OPTIONS, printNotes, treeChoice } from "./input.js";
import { printable } from "./terminal.js";

const OPTIONS = {
  ...MODEL_OPTIONS,
  output: { type: "string", short: "o" },
  "allow-patient-rows": { type: "boolean", default: false },
} as const;

/** Writes a hand-over page, and prints its facts label. */
export async function pack(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [modelPath, ...extra] = positionals;
  if (!modelPath || !flags.card || !flags.output || extra.length)
    throw new Error("Give a model, a card and a file to write: bedside pack MODEL --card FILE -o OUT.html");
  await refuseToOverwrite(flags.output, [modelPath, flags.card, flags.cohort]);

  await startCore();
  const options = {
    card: await fromFile(flags.card, (bytes) => bytes),
    trees: treeChoice(flags.trees),
    featureNames: flags.names?.split(","),
  };
  const model = await fromFile(modelPath, (bytes) => loadModel(bytes, options));
  printNotes(model);
  const rows =
    flags.cohort === undefined
      ? undefined
      : cohort(await fromFile(flags.cohort, (bytes) => model.readRecords(bytes)), flags.cohort);
  const allowed = flags["allow-patient-rows"];
  let contents: Uint8Array;
  try {
    contents = rows ? model.core.packWith(Records.core(rows), allowed) : model.core.pack(allowed);
  } catch (error) {
    throw new Error((error as Error).message.replace("allow that.", "allow that, with --allow-patient-rows."));
  }
  const label = packLabel(contents);
  const page = await handOverPage(await readFile(new URL("../bedside.html", import.meta.url), "utf8"), contents);
  await writeFile(flags.output, page);
  console.log(
    [`Wrote ${flags.output} (${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB).`, ...label].map(printable).join("\n"),
  );
}

async function refuseToOverwrite(output: string, inputs: (string | undefined)[]): Promise<void> {
  const identity = (path = "") =>
    stat(path).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const [written, ...read] = await Promise.all([output, ...inputs].map(identity));
  if (written && read.includes(written)) throw new Error(`${output} is one of the inputs. Write to another file.`);
}
