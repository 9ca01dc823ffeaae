import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { chartAsSvg, fileDigest, type Report } from "../../../wasm/core.js";
import { startCore } from "../../core.js";
import { printOf } from "../../figure.js";
import type { ResultOf } from "../../methods.js";
import { type Model, takesItems } from "../../model.js";
import { pair, printNotes, refuseToOverwrite } from "../input.js";
import { naming } from "../read.js";
import { printable, printError } from "../terminal.js";
import { captionsOf, type Figure, figuresOf, resultsOf, tablesOf } from "./contents.js";
import { callsOf, type Flags, figureOptions, networkCallsOf, numberOf, parse, thresholdOf } from "./flags.js";
import { open } from "./open.js";

const REPORT = "report.html";
const NUMBERS = "numbers.json";
const CAPTIONS = "captions.txt";

/**
 * Writes an audit's folder. As on the page, the figures show all that the cohort's holder may see, and the report,
 * which is for passing on, shows no single patient unless that is asked for.
 */
export async function audit(args: string[]): Promise<void> {
  const { values: flags, positionals } = parse(args);
  const [modelPath, cohortPath, ...extra] = positionals;
  const folder = flags.output;
  if (!modelPath || !cohortPath || !folder || extra.length) {
    throw new Error("Give a model, a cohort and a folder to write: bedside audit MODEL COHORT -o FOLDER");
  }
  if (flags["show-patients"] && flags["no-patients"])
    throw new Error("Give --show-patients or --no-patients, not both.");
  await startCore();
  const print = printOf(figureOptions(flags));
  const titles = new Map((flags.title ?? []).map((text) => pair(text, "--title as FIGURE=TEXT")));
  const calls = callsOf(flags);
  const networkCalls = networkCallsOf(flags);
  const settings = {
    outcomes: flags.outcome,
    ...(flags.time !== undefined && { times: flags.time }),
    ...(flags.horizon !== undefined && { horizon: numberOf(flags.horizon, "horizon") }),
    threshold: flags.threshold === undefined ? undefined : thresholdOf(flags.threshold),
    seed: numberOf(flags.seed ?? "0", "seed"),
  };

  const { model, rows, otherModels, hasOutcomes, ...opened } = await open(modelPath, cohortPath, flags);
  printNotes(model.judgedBy(rows));
  const options = {
    ...settings,
    ...opened,
    calls: model.network ? networkCalls : calls,
    ...(otherModels.length > 0 && { otherModels }),
  };
  const forHolder = flags["no-patients"]
    ? undefined
    : model.report("cohort", rows, { ...options, html: flags["show-patients"] });
  if (forHolder) checkAnswered(forHolder, flags);
  const forPublic = flags["show-patients"]
    ? undefined
    : await naming(`${REPORT}, without --show-patients`, () =>
        model.report("cohort", rows, { ...options, audience: "public", html: true }),
      );
  const drawn = withoutRareItems((forHolder ?? forPublic) as Report, forPublic);
  if (!forHolder) checkAnswered(drawn, flags);
  const shared = (forPublic ?? forHolder) as Report;

  const figures = retitled(figuresOf(drawn, flags, model.features), titles);
  const numbers = {
    files: opened.files.map(({ role, name, bytes }) => ({ role, name, digest: fileDigest(bytes) })),
    settings: { ...settings, ...drawn.parts.findLast(({ answer }) => answer.resolved)?.answer.resolved },
    results: forHolder && resultsOf(forHolder, flags),
    figures: figures.map(({ name, chart: { title, caption, summary }, showsPatients }) => ({
      file: `${name}.svg`,
      title,
      caption,
      summary,
      showsPatients,
    })),
    tables: tablesOf(forHolder && flags["show-patients"] ? forHolder : shared, flags),
  };
  const written = new Map([
    [REPORT, shared.html ?? ""],
    [NUMBERS, `${JSON.stringify(numbers, null, 1)}\n`],
    [CAPTIONS, captionsOf(figures)],
  ]);
  for (const { name, chart } of figures) {
    written.set(`${name}.svg`, chartAsSvg(chart, isRetitled(name, titles) ? { ...print, title: null } : print));
  }
  await writeFolder(folder, written);
  const lines = [...summary(folder, figures, flags, model), ...omissions(model, hasOutcomes, drawn, flags)];
  for (const line of lines) console.log(printable(line));
}

/** A figure's labels may be words, and one that few notes have may be a patient's name. */
function withoutRareItems(report: Report, forPublic: Report | undefined): Report {
  const isOfItems = ({ method }: Report["parts"][number]) => method === "itemImportance";
  if (!forPublic) return report;
  const parts = report.parts.flatMap((part) => (isOfItems(part) ? forPublic.parts.filter(isOfItems) : [part]));
  return { ...report, parts };
}

/** A method that failed leaves a warning in the report. One that the flags asked for fails the command. */
function checkAnswered({ parts }: Report, flags: Flags): void {
  const asked = ["subgroups", "comparePeriods", "comparePerformance", "effects", "subject", "ace"];
  if (flags.concept || flags["concept-layer"]) asked.push("tcav");
  const answered = parts.map(({ method }) => method);
  if (flags.concept && !answered.includes("tcav"))
    throw new Error("The cases' table has no column of concepts: yes and no, 1 and 0, or a few words.");
  if (flags["find-concepts"] && !answered.includes("ace"))
    throw new Error("--find-concepts needs 12 or more signals or images.");
  for (const { method, answer } of parts) {
    for (const { kind, body } of answer.blocks) {
      if (kind !== "warning" || answer.resolved) continue;
      if (asked.includes(method)) throw new Error(body);
      printError(`${method} gave nothing. ${body}`);
    }
  }
}

const isRetitled = (name: string, titles: Map<string, string>) => titles.has(name) || titles.has(`${name}.svg`);

function retitled(figures: Figure[], titles: Map<string, string>): Figure[] {
  const names = figures.map(({ name }) => name);
  const unknown = [...titles.keys()].find((name) => !names.includes(name.replace(/\.svg$/, "")));
  if (unknown !== undefined) throw new Error(`There is no figure "${unknown}". The figures are: ${names.join(", ")}.`);
  return figures.map(({ name, chart, ...rest }) => {
    const title = titles.get(name) ?? titles.get(`${name}.svg`) ?? chart.title;
    return { ...rest, name, chart: { ...chart, title } };
  });
}

/** The figures that the folder's last audit listed go, so that none is taken for this one's. Other files stay. */
async function writeFolder(folder: string, files: Map<string, string>): Promise<void> {
  const stale = (await lastFigures(folder)).filter((name) => !files.has(name));
  for (const name of [...files.keys(), ...stale]) await refuseToOverwrite(join(folder, name));
  await naming(folder, async () => {
    await mkdir(folder, { recursive: true });
    for (const name of stale) await rm(join(folder, name), { force: true });
    for (const [name, text] of files) await writeFile(join(folder, name), text);
  });
}

async function lastFigures(folder: string): Promise<string[]> {
  try {
    const { figures } = JSON.parse(await readFile(join(folder, NUMBERS), "utf8")) as { figures: { file: string }[] };
    return figures.map(({ file }) => file).filter((file) => file.endsWith(".svg") && basename(file) === file);
  } catch {
    return [];
  }
}

/** What was written, and who may see it. */
function summary(folder: string, figures: Figure[], flags: Flags, { network }: Model): string[] {
  const lines = [`Wrote ${REPORT}, ${NUMBERS}, ${CAPTIONS} and ${figures.length} figures in ${folder}:`];
  lines.push(...figures.map(({ name, showsPatients }) => `  ${name}.svg${showsPatients ? " *" : ""}`));
  if (figures.some(({ showsPatients }) => showsPatients))
    lines.push(`* Each ${network ? "dot, picture or trace" : "dot or thin line"} is one patient, with no name.`);
  if (flags["show-patients"]) {
    lines.push(`${REPORT} and ${NUMBERS} show single patients too.`);
  } else if (flags["no-patients"]) {
    lines.push(
      `Nothing rests on under ten patients. So ${network ? "" : "there is no beeswarm or SHAP dependence plot, "}curves have coarser steps,`,
      `and ${NUMBERS} has only the report's tables. For the full figures and results, leave out --no-patients.`,
    );
  } else {
    lines.push(
      `${REPORT} shows nothing that rests on under ten patients: ${network ? "" : "it has no beeswarm, and "}its curves have coarser steps.`,
      `The figures are complete. ${NUMBERS} has the full results, less each patient's own values and groups of under ten.`,
      "--show-patients puts everything in every file, and --no-patients holds every file to the report's rule.",
    );
  }
  return lines;
}

/** What else could have been drawn, and how to get it. */
function omissions(model: Model, hasOutcomes: boolean, { parts }: Report, flags: Flags): string[] {
  const lines = [];
  if (!hasOutcomes) {
    lines.push(
      model.network
        ? `There are no figures of performance. They need ${takesItems(model) ? "" : "a table beside the recordings, and "}--outcome COLUMN.`
        : "There are no figures of performance. They need --outcome COLUMN, and for a survival model --time COLUMN.",
    );
  } else if (!parts.some(({ method }) => method === "evaluate")) {
    lines.push("There are no figures of performance, since under ten patients have one of the outcomes.");
  } else if (model.outputs[0]?.quantity === "hazardRatio") {
    lines.push("Only the ranking was judged. For the ROC, calibration and decision curves, add --horizon TIME.");
  }
  const hasExamples = parts.some(({ method }) => method === "tcav" || method === "cace");
  if (parts.some(({ method }) => method === "itemImportance") && !flags["show-patients"])
    lines.push("Codes, words and bases that under ten patients have are in no file. For them, add --show-patients.");
  if (hasExamples && !flags["show-patients"]) lines.push("For each concept's examples, add --show-patients.");
  const reliance = parts.find(({ method }) => method === "reliance")?.answer.result as ResultOf<"reliance"> | undefined;
  if (reliance && reliance.beeswarm.lines.length < reliance.features.length) {
    lines.push(
      `The beeswarm has the ${reliance.beeswarm.lines.length} strongest features. For them all, add --full-beeswarm.`,
    );
  } else if (reliance && !flags["full-beeswarm"] && reliance.beeswarm.rows.length < reliance.patients) {
    lines.push(`The beeswarm has ${reliance.beeswarm.rows.length} of the patients. For them all, add --full-beeswarm.`);
  }
  return lines;
}
