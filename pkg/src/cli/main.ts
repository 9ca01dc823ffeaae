import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { setLocale } from "../index.js";
import { AUDIT_USAGE } from "./audit/flags.js";
import { audit } from "./audit/index.js";
import { card } from "./card.js";
import { explain } from "./explain.js";
import { pack } from "./pack.js";
import { serve } from "./serve.js";
import { printError } from "./terminal.js";

const USAGE = `Usage:
  bedside [--port N]                 Serve the page on 127.0.0.1
  bedside explain MODEL RECORDS      Print each record's prediction and contributions
      --card FILE       A model card
      --before FILE     A step or a list of names that was saved apart. Repeat it, in order
      --part ID         Where the files leave it open, a part that is used. Repeat it, in order
      --cohort FILE     Explain against these patients, not the training data
      --thorough        With a large cohort: exact values up to 12 features, and smaller errors beyond
      --as-of DATE      Read a record with times up to this date, as 2024-03-31
      --column F=HEADER Feature F is in the column HEADER. May be repeated
      --answer ID=CHOICE Answers a question about the files. May be repeated
      --horizon TIME    Give a survival model's risk by this time
      --outcome COLUMN, --time COLUMN   The cohort's, to estimate a baseline that the model lacks
      --reference F=VALUE An additive model's reference patient has this value. May be repeated
      --ratios          Give an additive model's odds or hazard ratios for every record
      --json            Print JSON, with every digit
      --trees best|all  Which trees of an early-stopped model to use
      --pick NAME       Which model, of a file that holds several
      --lambda VALUE    Where on glmnet's path: a number, or lambda.min
      --in-order        The model has no names: the records' columns are in training order
      --names A,B,C     The model has no names: these columns are its features, in training order
  bedside explain NETWORK FILE...    The same for signals, images, histories, texts or DNA, or a folder of them
      --data FILE       The network's weights, if they are not in a .onnx.data file beside it
      --vocabulary FILE Its vocabulary, tokeniser or tree of codes, if the card lacks it. May be repeated
      --cohort FOLDER   Reference cases, or one file of them, and a table of their outcomes
      --table FILE      That table, if it is not in the folder
      --class NAME      Which output to explain, of a network that has several
      --window N        Which window of a long recording. Default: the highest
      --value NAME=VALUE A further input, such as age. May be repeated
      --rule            Find a rule in the codes' names, for a history (Doctor XAI)
      --firmness        Check how firm the map is
      --marks FILE      Compare the map with an expert's mask or annotations
      --encoder FILE, --decoder FILE   Generate examples on each side of the threshold (ABELE)
      --compare NETWORK, --compare-card FILE   Compare it with another network's. May be repeated
      -o REPORT.html    Write one case's report, with the map drawn on it
      --show-patients   Show other patients in it: the most similar cases, and shapes cut from theirs
      --card, --answer, --json   As above
  bedside card MODEL -o card.json    Write a proposed card, and print what to check in it
      --cohort FILE       Patients, whose values show units, codes and the outcome
      --dictionary FILE   A data dictionary: CSV, xlsx, a list, or REDCap's
      --kind KIND         visits, text or sequence, if a network's files do not show it
      --card FILE         A card to extend. Nothing in it is changed
      --outcome COLUMN, --time COLUMN   The cohort's outcome, and for a survival model its time
      --class CLASS       The model's class that is the outcome
      --label TEXT, --plain TEXT   The outcome for a clinician ("Death"), and after "will" ("die")
      --period TEXT       Within what time, as "30 days"
      --bad, --good       Whether the outcome is bad or good for the patient
      --title TEXT, --time-unit UNIT   The page's title; the unit of a survival model's times
      --horizon TIME      The time by which a survival model's risk is first shown
      --baseline          Estimate a baseline that a survival model lacks, from the cohort
      --recalibrate, --recalibrate-intercept   Correct the risks for the cohort's patients
      --answer ID=CHOICE  Answers one of its questions. May be repeated
      --skip ID           Leaves out one of its proposals. May be repeated
      --force             Replace a card that has been edited
      --before, --part, --pick, --lambda, --trees, --names, --data, --vocabulary, --table   As above
  bedside pack MODEL --card FILE -o OUT.html   Write a hand-over page
      --encoder FILE, --decoder FILE   A network's pair for ABELE, to put in the page
      --cohort FILE         Add an invented reference group like these patients, and validation figures
      --allow-patient-rows  Consent to all that the page would show of single patients
      --before, --part, --pick, --lambda, --trees, --names, --data, --vocabulary, --table   As above
${AUDIT_USAGE}
  bedside COMMAND --language TAG     Word results, reports and figures for a locale, such as es or es-MX
  bedside --help | --version`;

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  const args = await afterSettingLanguage(process.argv.slice(2));
  const [command = "", ...rest] = args;
  if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
  else if (command === "--version") console.log(version());
  else if (command === "explain") await explain(rest);
  else if (command === "audit") await audit(rest);
  else if (command === "card") await card(rest);
  else if (command === "pack") await pack(rest);
  else if (command === "" || command.startsWith("-")) await serve(args);
  else throw new Error(`There is no command "${command}". See bedside --help.`);
} catch (error) {
  printError(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}

/** Every command takes --language. Gives the other arguments. */
async function afterSettingLanguage(args: string[]): Promise<string[]> {
  const options = { language: { type: "string" } } as const;
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flag = tokens.filter((token) => token.kind === "option").find(({ name }) => name === "language");
  if (!flag) return args;
  if (!flag.value) throw new Error("--language needs a tag, such as es or es-MX.");
  await setLocale(flag.value);
  return args.toSpliced(flag.index, flag.inlineValue ? 1 : 2);
}

function version(): string {
  return JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8")).version;
}
