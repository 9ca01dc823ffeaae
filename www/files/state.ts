// The open files, and the ways to change them.

import { batch, signal, untracked } from "@preact/signals";
import { PACK } from "../../pkg/src/contents";
import type {
  Answered,
  OpenFile,
  OutcomeColumns,
  Overview,
  PartChoice,
  RecalibrationChoice,
  Scaling,
  Slot,
  TreeChoice,
  WorkspaceChange,
} from "../../pkg/wasm/core.js";
import { contents, IS_HAND_OVER } from "../contents";
import { call, change, health, hold, messageOf, rewordedRefusals } from "../engine/bridge";
import type { Change } from "../engine/changes";
import type { FileKind } from "../engine/worker";
import { forgetPatients, restart, revise, reword } from "../result/state";
import { NO_FILES } from "../result/visit";
import { mayDiscard, type Scope } from "../unsaved/state";
import { view } from "../views";
import { allOf, type Label, say } from "../words";
import { readersTag } from "../words/reader";
import { act, type Control, changesInHand, inTurn, refusals, refuse } from "./actions";
import { type Example, exampleFiles } from "./examples";
import { type Rival, rivalOf } from "./rivals";

/** A model comes first, since the others are read against it. */
const OPENING_ORDER: Slot[] = ["model", "card", "record", "cohort"];
/** Where nothing is open, this order reads each file once. */
const QUICKEST_ORDER: Slot[] = ["card", "model", "cohort", "record"];
const ITEM_KINDS = ["visits", "text", "sequence"];
/** The work that goes when a slot's file does. */
const DISCARDED: Partial<Record<Slot, Scope[]>> = {
  model: ["card", "patient", "cohort"],
  card: ["card"],
  record: ["patient", "cohort"],
  cohort: ["cohort"],
};

export type Amender = "answer" | "saved result" | "scaler" | "predictions" | "baseline" | "recalibration";
export type ModelSlot = "model" | `${Rival}Model`;
/** The slot of the files that go before a model. */
function slotBefore(slot: ModelSlot): Slot {
  const rival = rivalOf(slot);
  return rival ? `${rival}Before` : "before";
}

export const overview = signal(NO_FILES);
/** The name of the file that is being opened. */
export const opening = signal<string | undefined>(undefined);
export const example = signal<Example | undefined>(undefined);
/** Counts the times that the card was replaced or closed, other than by an edit. */
export const cardsOpened = signal(0);
/** Set anew whenever the core has written something into the card. */
export const cardAmended = signal<{ by: Amender } | undefined>(undefined);

/** The slots that still hold the example's files. */
const fromExample = new Set<Slot>();

// What the page shows must never be of files that the worker no longer has.
health.subscribe(({ state }) => state === "lost" && act("files", closeAll));

readersTag.subscribe(() => {
  const hasWords = overview.peek() !== NO_FILES || changesInHand.peek() > 0 || refusals.peek().length > 0;
  if (hasWords) void untracked(() => inTurn(followLanguage));
});

/** Nothing changes but the words. A breakdown is told elsewhere. */
async function followLanguage(): Promise<void> {
  const seen = await call((engine) => engine.look()).catch(() => undefined);
  if (!seen) return;
  batch(() => {
    overview.value = seen.overview;
    rewordedRefusals.value = new Map(seen.refusals);
    reword(seen.overview);
  });
}

export const fileIn = (wanted: Slot) => overview.value.files.find(({ slot }) => slot === wanted);
export const isFromExample = (slot: Slot) => example.value !== undefined && fromExample.has(slot);
export const isNetwork = () => overview.value.network !== null;
/** Of a network on visits, text or DNA. */
export const takesItems = () => ITEM_KINDS.includes(overview.value.network?.kind ?? "");
/** One of three messages, by what the model takes. */
export const sayByInput = (table: Label, recording: Label, items: Label) =>
  say(takesItems() ? items : isNetwork() ? recording : table);
export const isInUse = (slot: Slot) => fileIn(slot)?.problem === null;
/** Changes whenever the file in one of these slots does, or the way that its parts go together. */
export const digests = (...slots: Slot[]) =>
  JSON.stringify(slots.map(fileIn).map((file) => file && [file.digest, arrangementOf(file), filesBefore(file.slot)]));
const arrangementOf = ({ parts }: OpenFile) =>
  parts && [parts.choices, parts.assembly.parts, parts.assembly.isConfirmed];
export const filesBefore = (slot: Slot) =>
  overview.value.files.filter((file) => isModelSlot(slot) && file.slot === slotBefore(slot));
export const isModelSlot = (slot: Slot): slot is ModelSlot => slot === "model" || slot.endsWith("Model");
/** Those to compare with have their inputs in the cohort view, a dictionary has its own in the editor, and marks theirs in a fold. */
export function controlOf(slot: Slot): Control {
  const rival = rivalOf(slot);
  if (rival) return `${rival}Model`;
  if (slot === "encoder" || slot === "decoder") return slot;
  return slot === "secondCohort" || slot === "dictionary" || slot === "marks" ? slot : "files";
}

export const openFile = (slot: Slot, ...files: File[]) => replacing([slot], controlOf(slot), () => open(slot, files));
/** For a model's own input, which also takes the files that go before it. */
export const openModelFiles = (slot: ModelSlot, files: File[]) =>
  replacing([slot], controlOf(slot), async () => {
    opening.value = files[0]?.name;
    const kinds = await Promise.all(files.map((file) => recognise(file).catch(() => "model")));
    opening.value = undefined;
    const isPart = (_: File, place: number) => kinds[place] === "before";
    const weights = files.filter((_, place) => kinds[place] === "weights");
    const [model, ...others] = files.filter((file, place) => !isPart(file, place) && !weights.includes(file));
    for (const { name } of others)
      refuse(controlOf(slot), () => say("files_not_opened", { name, reason: say("files_same_kind") }));
    await openTogether(slot, model ? [model, ...weights] : weights, files.filter(isPart));
  });
export const openParts = (slot: ModelSlot, files: File[]) => act(controlOf(slot), () => openTogether(slot, [], files));
export const closePart = (slot: ModelSlot, place: number) =>
  act(`parts ${slot}`, () => decide({ closePart: { slot, place } }));
export const chooseParts = (slot: ModelSlot, choices: PartChoice[], confirmed: boolean) =>
  act(`parts ${slot}`, () => decide({ parts: { slot, choices, confirmed } }));
export const typeScaler = (scaler: Record<string, Scaling>) =>
  act("scaler", () => amending("scaler", decide({ scaler })));
export const choosePredictionColumn = (predictionColumn: string) =>
  act("predictions", () => amending("predictions", decide({ predictionColumn })));
export const closeFile = (slot: Slot) => replacing([slot], controlOf(slot), () => close(slot));
export const clearAll = () => replacing(OPENING_ORDER, "files", clear);
/** Gives whether the cells were opened. */
export const openPasted = (text: string) =>
  replacing(["record"], "paste", () => open("record", [new File([text], say("paste_name"))], "paste"));

export const chooseModel = (pick: string) => act("pick", () => decide({ pick }));
export const chooseLambda = (lambda: string) => act("pick", () => decide({ lambda }));
/** Gives whether it was opened. */
export const openEquation = (text: string) =>
  replacing(["model"], "equation", () => open("model", [new File([text], say("equation_name"))], "equation"));

export const chooseTrees = (trees: TreeChoice) => act("trees", () => decide({ trees }));
export const confirmOrder = (order: string[] | null) => act("order", () => decide({ order }));
export const chooseHorizon = (horizon: number) => act("horizon", () => decide({ horizon }));
export const chooseBaseline = (baseline: OutcomeColumns | null) =>
  act("baseline", () => amending("baseline", decide({ baseline })));
export const chooseRecalibration = (recalibration: RecalibrationChoice | null) =>
  act("recalibration", () => amending("recalibration", decide({ recalibration })));
export const chooseDate = (date: string | null) => act("date", () => decide({ date }));
export const matchColumn = (feature: string, column: string) =>
  act("matches record", () => decide({ match: { feature, column } }));
export const undoMatches = (slot: Slot) => act(`matches ${slot}`, () => decide({ unmatch: slot }));
export const answer = (answered: Answered) =>
  act(`question ${answered.slot} ${answered.question.id}`, () => amending("answer", decide({ answer: answered })));
export const askAgain = (answered: Answered) =>
  act("answers", () => amending("answer", decide({ askAgain: answered })));

/** Gives whether the class was accepted. A threshold and a chosen output belong to one class. */
export const chooseClass = (label?: string) =>
  act("class", async () => {
    await decide({ class: label ?? null });
    revise({ threshold: null, output: null });
    return true;
  });

/** For the card's editor, which is given a way to open its card once the earlier actions are done. */
export const reviseCard = (action: (open: (bytes: Uint8Array, name: string) => Promise<void>) => Promise<void>) =>
  inTurn(() =>
    action((bytes, unnamed) =>
      apply(["open", "card", { name: fileIn("card")?.name ?? unnamed, bytes }], "same patient"),
    ),
  );

export async function newPatient(): Promise<void> {
  if (await mayDiscard("patient", "cohort")) await dropPatient();
}

/** The record goes, with all that was typed, kept or answered. The model, the card and the cohort stay. */
export async function dropPatient(): Promise<void> {
  forgetPatients();
  if (view.value !== "handout") view.value = "patient";
  fromExample.delete("record");
  await act("files", () => decide({ close: "record" }));
}

/** What was answered about a typed patient's values is not true of the next one's. */
export async function forgetTypedAnswers(): Promise<void> {
  const isAnswered = overview.value.answered.some(({ slot }) => slot === "record");
  if (isAnswered && !fileIn("record")) await act("answers", () => decide({ close: "record" }));
}

export const openExample = (chosen: Example) =>
  replacing(OPENING_ORDER, "files", async () => {
    const held = async (slot: Slot) => openingOf(slot, await exampleFiles(chosen, slot));
    const slots = QUICKEST_ORDER.filter((slot) => chosen.files[slot]);
    const [changes] = await Promise.all([Promise.all(slots.map(held)), clear()]);
    const overviews = await Promise.all(changes.map((opening) => change(...opening)));
    show(overviews.at(-1) ?? overview.value, "first patient");
    for (const slot of slots) fromExample.add(slot);
    example.value = chosen;
  });

/** Whether the user lets go of the work that belongs to these slots' files. */
export function mayReplace(slots: Slot[]): Promise<boolean> {
  return mayDiscard(...slots.flatMap((slot) => DISCARDED[slot] ?? []));
}

/** It asks before it takes its turn, since saving needs a turn too. */
async function replacing<T>(slots: Slot[], control: Control, action: () => Promise<T>): Promise<T | undefined> {
  return (await mayReplace(slots)) ? act(control, action) : undefined;
}

/** "100.hea and 100.dat", or "a.png and 12 more". */
export function nameOfAll(names: string[]): string {
  const [name = "", ...others] = names;
  return others.length > 1 ? say("files_and_more", { name, count: others.length }) : allOf(names);
}

const nameOfFiles = (files: File[]) => nameOfAll(files.map(({ name }) => name));

async function openingOf(slot: Slot, files: File[]): Promise<Change> {
  return ["open", slot, ...(await Promise.all(files.map(hold)))] as Change;
}

/** For an action that has its turn. `files` belong together, and most often are one. Gives whether they were opened. */
export async function open(slot: Slot, files: File[], control = controlOf(slot)): Promise<boolean> {
  opening.value = nameOfFiles(files);
  try {
    const opened = apply(await openingOf(slot, files), whoseAfter(slot));
    await (slot === "record" ? amending("saved result", opened) : opened);
  } catch (error) {
    refuse(control, () => notOpened(files, error));
    await settleRefused(slot, control);
    return false;
  } finally {
    opening.value = undefined;
  }
  await afterReplacing(slot);
  return true;
}

function notOpened(files: File[], error: unknown): string {
  const named = { name: nameOfFiles(files), reason: messageOf(error) };
  return say(files.length > 1 ? "files_none_opened" : "files_not_opened", named);
}

/** A hand-over page opens only records, and has no readers to know a model by. */
export async function recognise(file: File): Promise<FileKind> {
  if (IS_HAND_OVER) return "record";
  const held = await hold(file);
  return call((engine) => engine.recognise(held));
}

/**
 * For an action that has its turn. Nothing is shown until all are open, since the model alone would give a wrong
 * number. Gives whether the model was opened, if there is one.
 */
export async function openTogether(slot: ModelSlot, model: File[], parts: File[]): Promise<boolean> {
  const hasModel = model.length > 0;
  if (hasModel && parts.length === 0) return open(slot, model);
  let last: Overview | undefined;
  const opened = async (place: Slot, files: File[]) => {
    opening.value = nameOfFiles(files);
    try {
      last = await change(...(await openingOf(place, files)));
      return true;
    } catch (error) {
      refuse(controlOf(slot), () => notOpened(files, error));
      return false;
    } finally {
      opening.value = undefined;
    }
  };
  if (hasModel && !(await opened(slot, model))) {
    await settleRefused(slot, controlOf(slot));
    return false;
  }
  for (const part of parts) await opened(slotBefore(slot), [part]);
  if (last) show(last, hasModel ? whoseAfter(slot) : "same patient");
  if (hasModel) await afterReplacing(slot);
  return true;
}

/** What is on screen must not pass for the refused file's. */
async function settleRefused(slot: Slot, control: Control): Promise<void> {
  const name = fileIn(slot)?.name;
  // A hand-over page's cohort is its own, and nobody opened it.
  if (name === undefined || (IS_HAND_OVER && slot === "cohort")) return;
  // A comparison with a second file stands right under its input, and does not name it.
  const isClosed = controlOf(slot) !== "files" && slot !== "dictionary";
  if (isClosed) await close(slot);
  refuse(control, () => say(isClosed ? "files_was_closed" : "files_still_open", { name }));
}

async function close(slot: Slot): Promise<void> {
  await apply(["change", { close: slot }], whoseAfter(slot));
  await afterReplacing(slot);
}

/** An example's other files go with its model. */
async function afterReplacing(slot: Slot): Promise<void> {
  fromExample.delete(slot);
  if (slot === "model" || slot === "card") cardsOpened.value++;
  if (slot !== "model") return;
  example.value = undefined;
  for (const other of fromExample) await close(other);
}

async function clear(): Promise<void> {
  await closeAll();
  cardsOpened.value++;
}

/** The edits to the card are still there to be saved. */
async function closeAll(): Promise<void> {
  const pack = IS_HAND_OVER ? new Uint8Array(await contents(PACK).catch(damaged)) : undefined;
  await apply(["clear", pack], "first patient");
  fromExample.clear();
  view.value = "patient";
  example.value = undefined;
}

function damaged(): never {
  throw new Error(say("files_page_damaged"));
}

type Whose = Parameters<typeof restart>[1];

const whoseAfter = (slot: Slot): Whose => (DISCARDED[slot]?.includes("patient") ? "first patient" : "same patient");

const decide = (decision: WorkspaceChange) => apply(["change", decision], "same patient");

async function amending(by: Amender, inHand: Promise<void>): Promise<void> {
  const before = digests("card");
  await inHand;
  if (digests("card") !== before) cardAmended.value = { by };
}

async function apply(wanted: Change, whose: Whose): Promise<void> {
  show(await change(...wanted), whose);
}

function show(next: Overview, whose: Whose): void {
  batch(() => {
    overview.value = next;
    restart(next, whose);
  });
}
