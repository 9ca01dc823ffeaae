import { readFileSync } from "node:fs";
import { AUDIT_USAGE } from "./audit/flags.js";
import { audit } from "./audit/index.js";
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
  bedside pack MODEL --card FILE -o OUT.html   Write a hand-over page
      --cohort FILE         Add an invented reference group like these patients, and validation figures
      --allow-patient-rows  Consent to all that the page would show of single patients
      --before, --part, --pick, --lambda, --trees, --names   As above
${AUDIT_USAGE}
  bedside --help | --version`;

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const args = process.argv.slice(2);
const [command = "", ...rest] = args;
try {
  if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
  else if (command === "--version") console.log(version());
  else if (command === "explain") await explain(rest);
  else if (command === "audit") await audit(rest);
  else if (command === "pack") await pack(rest);
  else if (command === "" || command.startsWith("-")) await serve(args);
  else throw new Error(`There is no command "${command}". See bedside --help.`);
} catch (error) {
  printError(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}

function version(): string {
  return JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8")).version;
}
