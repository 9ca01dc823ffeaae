import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { type Card, type Confirmation, type Draft, type InputKind, type Slot, Workspace } from "../../wasm/core.js";
import { startCore } from "../core.js";
import type { ModelOptions } from "../index.js";
import { takesItems } from "../model.js";
import { openFiles } from "../network/files.js";
import { printChecklist, proposalsOf } from "./checklist.js";
import {
  cohortPaths,
  MODEL_OPTIONS,
  modelOptions,
  printNotes,
  readModel,
  refuseFlags,
  refuseToOverwrite,
} from "./input.js";
import { beside, holdsFasta, recordingsAt, withNames } from "./network/files.js";
import { naming, readInput } from "./read.js";
import { printTrial } from "./recalibrate.js";

const OPTIONS = {
  ...MODEL_OPTIONS,
  dictionary: { type: "string" },
  kind: { type: "string" },
  output: { type: "string", short: "o" },
  outcome: { type: "string" },
  time: { type: "string" },
  "time-unit": { type: "string" },
  class: { type: "string" },
  label: { type: "string" },
  plain: { type: "string" },
  period: { type: "string" },
  bad: { type: "boolean" },
  good: { type: "boolean" },
  title: { type: "string" },
  horizon: { type: "string" },
  baseline: { type: "boolean" },
  recalibrate: { type: "boolean" },
  "recalibrate-intercept": { type: "boolean" },
  skip: { type: "string", multiple: true },
  force: { type: "boolean" },
} as const;

const KINDS = ["visits", "text", "sequence"];

const parse = (args: string[]) => parseArgs({ args, options: OPTIONS, allowPositionals: true });
type Flags = ReturnType<typeof parse>["values"];

/** Writes a proposed card, and prints what to check in it. */
export async function card(args: string[]): Promise<void> {
  const { values: flags, positionals } = parse(args);
  const [modelPath, ...extra] = positionals;
  if (!modelPath || !flags.output || extra.length) {
    throw new Error("Give a model and a file to write: bedside card MODEL -o card.json");
  }
  if (flags.bad && flags.good) throw new Error("Give --bad or --good, not both.");
  const inputs = [modelPath, flags.card, flags.cohort, flags.dictionary, flags.before, flags.vocabulary].flat();
  await refuseToOverwrite(flags.output, inputs);

  await startCore();
  const options = await modelOptions(flags);
  if (flags.kind && (flags.card || !KINDS.includes(flags.kind))) {
    throw new Error("--kind is visits, text or sequence, and is for a model with no --card.");
  }
  // One-hot bases have the shape of a signal, and no vocabulary to tell them from one.
  const kind = flags.kind ?? (!flags.card && (await holdsFasta(flags.cohort)) ? "sequence" : undefined);
  const begun = kind && encoded({ format: 1, input: { kind: kind as InputKind } });
  if (begun) options.card = begun;
  // The page would ask about what the model's file leaves open. This says which flag settles it.
  const model = await readModel(modelPath, { ...options, vocabulary: flags.card ? options.vocabulary : undefined });
  refuseFlags(model, flags, { tables: ["dictionary", "time", "time-unit", "horizon", "baseline"], networks: [] });
  printNotes(model);
  const workspace = new Workspace();
  await openModel(workspace, modelPath, flags, options);
  await open(workspace, "card", flags.card);
  if (begun) workspace.open("card", "card.json", begun);
  for (const path of flags.vocabulary ?? []) await open(workspace, "vocabulary", path);
  if (model.network && flags.cohort !== undefined) {
    // With no card yet, a model of multi-hot visits looks like one of signals.
    const areItems = takesItems(model) || flags.vocabulary !== undefined;
    const files = withNames(await recordingsAt(cohortPaths(flags.cohort, flags.table), areItems));
    await naming(flags.cohort, () => openFiles(workspace, "cohort", files));
  } else await open(workspace, "cohort", flags.cohort);
  await refuseToOverwrite(flags.output);
  const { left, used } = answerCohort(workspace, flags.answer ?? []);

  const existing = flags.force ? undefined : await readFile(flags.output, "utf8").catch(() => undefined);
  const earlier = existing ? [workspace.draft({}).proposed] : [];
  await open(workspace, "dictionary", flags.dictionary);
  const bare = workspace.draft({});
  const confirmation = { card: withStepOne(workspace, bare.inUse, flags), except: flags.skip ?? [] };
  const { draft, answers } = answered(workspace, confirmation, left);
  draft.proposed = fitted(workspace, draft.proposed, flags);
  const text = `${JSON.stringify(draft.proposed, null, 2)}\n`;
  const problems = workspace.checkCard(encoded(draft.proposed));
  const refusal = problems.find(({ refuses }) => refuses);
  if (refusal) throw new Error(`No card was written. ${refusal.message}`);
  if (existing && isEdited(existing, draft.proposed, [...earlier, bare.proposed])) {
    const advice = "Add --force to replace it, or extend it with --card and write to another file.";
    throw new Error(`${flags.output} has edits or answers that this would lose. ${advice}`);
  }
  const output = flags.output;
  await naming(output, () => writeFile(output, text));
  const settled = new Set([...Object.keys(answers), ...confirmation.except]);
  const next = packCommand(modelPath, { ...flags, answer: used });
  printChecklist({
    path: output,
    draft,
    settled,
    skipped: confirmation.except,
    problems,
    overview: workspace.overview(),
    hasCard: flags.card !== undefined,
    next,
  });
  const interceptOnly = flags["recalibrate-intercept"] ?? false;
  if (flags.recalibrate || interceptOnly) printTrial(workspace, interceptOnly);
}

async function open(workspace: Workspace, slot: Slot, path: string | undefined): Promise<void> {
  if (path === undefined) return;
  const { bytes } = await readInput(path);
  await naming(path, () => workspace.open(slot, basename(path), bytes));
}

async function openModel(workspace: Workspace, path: string, flags: Flags, options: ModelOptions): Promise<void> {
  const { pick, lambda } = flags;
  const { parts, trees, featureNames } = options;
  const file = await readInput(path);
  const data = flags.data === undefined ? await beside(file) : [await readInput(flags.data)];
  await naming(path, () => openFiles(workspace, "model", withNames([file, ...data])));
  for (const step of flags.before ?? []) await open(workspace, "before", step);
  if (pick !== undefined) workspace.change({ pick });
  if (lambda !== undefined) workspace.change({ lambda });
  const choices = parts ?? workspace.overview().files.find(({ slot }) => slot === "model")?.parts?.choices;
  // With no --part, the author's own predictions in the cohort may yet choose others.
  if (choices && (parts || !flags.cohort || (await isPlain(path, options)))) {
    workspace.change({
      parts: {
        slot: "model",
        choices: choices.map((own) => (typeof own === "string" ? { id: own } : own)),
        confirmed: true,
      },
    });
  }
  if (trees) workspace.change({ trees });
  if (featureNames) workspace.change({ order: [...featureNames] });
}

/** Whether a model's parts go together with nothing to settle it. */
function isPlain(path: string, options: ModelOptions): Promise<boolean> {
  return readModel(path, { ...options, predictions: undefined }).then(
    () => true,
    () => false,
  );
}

/** A question's id and its choices may both hold `=`, so an answer is matched with the ids that there are. */
const choiceIn = (flag: string, id: string) => (flag.startsWith(`${id}=`) ? flag.slice(id.length + 1) : undefined);

/** Takes the answers that are about the cohort's file. */
function answerCohort(workspace: Workspace, flags: string[]): { left: string[]; used: string[] } {
  const questions = workspace.overview().files.find(({ slot }) => slot === "cohort")?.questions ?? [];
  for (const question of questions) {
    const flag = flags.find((flag) => choiceIn(flag, question.id) !== undefined);
    if (flag === undefined) continue;
    const choice = question.choices.find(({ value }) => value === choiceIn(flag, question.id));
    if (!choice)
      throw new Error(`Answer ${question.id} with ${question.choices.map(({ value }) => value).join(" or ")}.`);
    workspace.change({ answer: { slot: "cohort", question, choice } });
    const { left, used } = answerCohort(
      workspace,
      flags.filter((other) => other !== flag),
    );
    return { left, used: [flag, ...used] };
  }
  return { left: flags, used: [] };
}

/** One answer may raise the question that the next is for. */
function answered(workspace: Workspace, confirmation: Confirmation, flags: string[]) {
  const answers: Record<string, string> = {};
  let left = flags;
  for (;;) {
    const draft: Draft = workspace.draft({ ...confirmation, answers });
    const all = proposalsOf(draft);
    const asked = all.filter(({ question }) => question).map(({ id }) => id);
    const id = asked.find((id) => left.some((flag) => choiceIn(flag, id) !== undefined));
    if (id !== undefined) {
      for (const flag of left) answers[id] = choiceIn(flag, id) ?? answers[id] ?? "";
      left = left.filter((flag) => choiceIn(flag, id) === undefined);
      continue;
    }
    if (left.length > 0) {
      const known = asked.length > 0 ? `The questions are ${asked.join(", ")}.` : "There is none.";
      throw new Error(`--answer ${left[0]} answers no question. ${known} Write an answer as ID=CHOICE.`);
    }
    const stray = confirmation.except?.find((skipped) => all.every(({ id }) => id !== skipped));
    if (stray !== undefined) throw new Error(`--skip ${stray} names no proposal. Give an id such as feature:age.`);
    return { draft, answers };
  }
}

/** A flag beats the card, and one that is mistyped stops the command. */
function withStepOne(workspace: Workspace, inUse: Card, flags: Flags): Card {
  const given = {
    column: flags.outcome,
    timeColumn: flags.time,
    class: flags.class,
    label: flags.label,
    plain: flags.plain,
    horizon: flags.period,
    adverse: flags.bad ?? (flags.good ? false : undefined),
  };
  const outcome = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const unit = flags["time-unit"];
  const card = {
    ...inUse,
    ...(flags.title !== undefined && { title: flags.title }),
    ...(unit !== undefined && { baseline: { ...inUse.baseline, unit } }),
    outcome: { ...inUse.outcome, ...outcome },
  };
  const keys = [
    ...Object.keys(outcome).map((key) => `outcome.${key}`),
    ...(unit === undefined ? [] : ["baseline.unit"]),
  ];
  const problems = workspace.checkCard(encoded(card));
  const problem = problems.find(({ key, refuses }) => refuses || keys.includes(key));
  if (problem) throw new Error(problem.message);
  return card;
}

const encoded = (card: Card) => new TextEncoder().encode(JSON.stringify(card));

/** With the baseline or the recalibration that the flags ask for, from the cohort as the card reads it. */
function fitted(workspace: Workspace, proposed: Card, flags: Flags): Card {
  const interceptOnly = flags["recalibrate-intercept"] ?? false;
  const recalibrates = flags.recalibrate || interceptOnly;
  const horizon = horizonOf(flags);
  const { model } = workspace.overview();
  // A model that gives one risk has no baseline, so its recalibration keeps the horizon.
  const isKept = horizon === undefined || (recalibrates && model?.quantity === "probability" && !model.isSurvival);
  const card = isKept ? proposed : { ...proposed, baseline: { ...proposed.baseline, horizon } };
  if (!flags.baseline && !recalibrates) return card;
  const columns = { outcome: card.outcome?.column ?? null, time: card.outcome?.timeColumn ?? null };
  if (!flags.cohort || !columns.outcome) throw new Error("To fit on a cohort, give --cohort and --outcome COLUMN.");
  workspace.open("card", "card.json", encoded(card));
  if (flags.baseline) workspace.change({ baseline: columns });
  if (recalibrates) workspace.change({ recalibration: { columns, interceptOnly, horizon } });
  return workspace.draft({}).inUse;
}

function horizonOf(flags: Flags): number | undefined {
  if (flags.horizon === undefined) return undefined;
  const horizon = Number(flags.horizon);
  if (!Number.isFinite(horizon))
    throw new Error('--horizon is a number, in the model\'s unit of time. For words such as "30 days", use --period.');
  return horizon;
}

/** Each value of a card, by its path. */
function leaves(value: unknown, path = ""): [string, string][] {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return [[path, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}/${JSON.stringify(key)}`));
}

/** Whether a file says anything, or leaves anything out, that neither the new card nor a bare proposal does. */
function isEdited(text: string, written: Card, proposed: Card[]): boolean {
  let own: Map<string, string>;
  try {
    own = new Map(leaves(JSON.parse(text)));
  } catch {
    return true;
  }
  const cards = [written, ...proposed].map((card) => new Map(leaves(card)));
  const isAdded = [...own].some(([path, value]) => cards.every((card) => card.get(path) !== value));
  const isRemoved = leaves(written).some(([path]) => !own.has(path) && cards.every((card) => card.has(path)));
  return isAdded || isRemoved;
}

/** With the flags that `bedside pack` needs to read the same model and cohort. */
function packCommand(modelPath: string, flags: Flags): string[] {
  const carried = [
    "data",
    "vocabulary",
    "before",
    "part",
    "pick",
    "lambda",
    "trees",
    "names",
    "cohort",
    "table",
    "answer",
  ] as const;
  const given = carried.flatMap((name) => [flags[name] ?? []].flat().flatMap((value) => [`--${name}`, value]));
  return ["bedside", "pack", modelPath, "--card", flags.output ?? "", ...given, "-o", "page.html"];
}
