// The model card as the editor shows it. There is one card: each edit is put to use, or is shown not to fit.

import { batch, signal, untracked } from "@preact/signals";
import type { Card, CardProblem, Draft, Overview } from "../../pkg/wasm/core.js";
import { call, isBreakdown, messageOf } from "../engine/bridge";
import { type Amender, cardAmended, cardsOpened, chooseClass, overview, reviseCard } from "../files/state";
import { type Path, rebased, valueIn, withValue } from "./paths";

/** Using a card reads the model and the cohort again, so it waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 400;
export const FILE_NAME = "card.json";
const CLASS: Path = ["outcome", "class"];
/** Where the core writes into the card. */
const AMENDED: Record<Amender, Path[]> = {
  answer: [
    ["outcome", "column"],
    ["outcome", "values"],
  ],
  "saved result": [CLASS],
  baseline: [["outcome", "column"], ["outcome", "timeColumn"], ["baseline"], ["recalibration"]],
  recalibration: [["outcome", "column"], ["outcome", "timeColumn"], ["recalibration"]],
  scaler: [["scaler"]],
  predictions: [["authorPredictions", "column"]],
};

export type Fit =
  | { state: "untouched" | "checking" | "inUse" }
  /** After a breakdown nothing is known against the edit, though it is not in use. */
  | { state: "misfit"; message: string; isBreakdown: boolean };

type Opener = Parameters<Parameters<typeof reviseCard>[0]>[0];

/** What the author has typed or confirmed. A proposal is no part of it. */
export const card = signal<Card | undefined>(undefined);
/** What is proposed for the card in use. */
export const draft = signal<Draft | undefined>(undefined);
/** Why there is no draft. */
export const draftFailure = signal<string | undefined>(undefined);
export const fit = signal<Fit>({ state: "untouched" });
/** Those of the card as it was last checked. */
export const problems = signal<CardProblem[]>([]);
export const wasSaved = signal(false);

/** The card as it was opened or last saved. */
const savedText = signal<string | undefined>(undefined);
export const isClassUnsaved = signal(false);
export const areWordsUnsaved = signal(false);
/** A typed scaler, an estimated baseline, or the column of the author's predictions. */
const isSettingUnsaved = signal(false);
/** What undoing a misfit goes back to. */
let lastFitting: Card | undefined;
let pause: ReturnType<typeof setTimeout> | undefined;
let drafting: { of: Overview; done: Promise<void> } | undefined;
let declined: ReadonlySet<string> = new Set();

// Edits belong to the card that they were made to.
cardsOpened.subscribe(() => {
  clearTimeout(pause);
  drafting = undefined;
  batch(() => {
    card.value = undefined;
    draft.value = undefined;
    problems.value = [];
    fit.value = { state: "untouched" };
    markSaved(undefined);
  });
});

cardAmended.subscribe((amendment) => {
  if (!amendment) return;
  if (amendment.by === "answer") areWordsUnsaved.value = true;
  else if (amendment.by !== "saved result") isSettingUnsaved.value = true;
  void adopt(AMENDED[amendment.by]);
});

/** `text` is the card as it was saved, if it has been. */
export function markSaved(text: string | undefined): void {
  batch(() => {
    savedText.value = text;
    wasSaved.value = text !== undefined;
    isClassUnsaved.value = false;
    areWordsUnsaved.value = false;
    isSettingUnsaved.value = false;
  });
}

export function hasUnsavedEdits(): boolean {
  return isSettingUnsaved.value || (fit.value.state !== "untouched" && textOf(card.value) !== savedText.value);
}

export function isUnsaved(): boolean {
  return hasUnsavedEdits() || isClassUnsaved.value || areWordsUnsaved.value;
}

export function isRefused(): boolean {
  return fit.value.state === "misfit" && !fit.value.isBreakdown;
}

/** Edits are kept, but what is proposed always rests on the files now open. */
export function refreshDraft(): Promise<void> {
  if (drafting?.of === overview.value) return drafting.done;
  const done: Promise<void> = call((engine) => engine.draft([...declined])).then(
    (fresh) => (drafting?.done === done ? batch(() => show(fresh)) : drafting?.done),
    (error) => {
      if (drafting?.done !== done) return;
      drafting = undefined;
      draftFailure.value = messageOf(error);
    },
  );
  drafting = { of: overview.value, done };
  return done;
}

/** Nothing is proposed that rests on what was declined. */
export function draftWithout(ids: ReadonlySet<string>): void {
  if (ids === declined) return;
  declined = ids;
  if (!draft.peek()) return;
  drafting = undefined;
  void untracked(refreshDraft);
}

function show(fresh: Draft): void {
  draftFailure.value = undefined;
  draft.value = fresh;
  if (card.value && fit.value.state !== "untouched") return;
  // A decision can be taken back only while the card is the one that it left.
  if (textOf(card.value) !== textOf(fresh.inUse)) card.value = fresh.inUse;
  lastFitting = card.value;
  savedText.value = textOf(fresh.inUse);
}

/** Looks for what is wrong with the card, or only looks it. */
export async function refreshProblems(): Promise<void> {
  const checked = card.value;
  const found = checked ? await problemsOf(checked) : [];
  if (card.value === checked) problems.value = found;
}

const problemsOf = (own: Card) => call((engine) => engine.checkCard(bytesOf(own))).catch((): CardProblem[] => []);

export function valueAt(path: Path): unknown {
  return valueIn(card.value, path);
}

export function setValue(path: Path, value: unknown): void {
  edit(withValue(card.value, path, value) as Card);
}

export function undoMisfit(): void {
  if (!lastFitting) return;
  edit(lastFitting);
  void applyEdits();
}

/** Nothing can be said of a network's input or scores without the input's kind, which its shape shows. */
function withKind(next: Card): Card {
  const kind = next.input?.kind ?? draft.value?.proposed.input?.kind ?? overview.value.network?.kind;
  if (!kind || !(next.input || next.outputs)) return next;
  // A card with no scaling means none, which the author has not said. Codes and words are never scaled.
  const input = next.input?.kind ? next.input : { kind, scaling: "unknown" as const, ...next.input };
  const { scaling, ...unscaled } = input;
  return { ...next, input: hasItems(kind) && scaling === "unknown" ? unscaled : input };
}

export const hasItems = (kind: string) => kind !== "signal" && kind !== "image";

export function edit(next: Card): void {
  if (!card.value) return;
  batch(() => {
    card.value = withKind(next);
    fit.value = { state: "checking" };
  });
  clearTimeout(pause);
  pause = setTimeout(applyEdits, PAUSE_MILLISECONDS);
}

/** Puts the edits to use without waiting for a pause. They are opened as a file would be, and checked in the same way. */
export function applyEdits(): Promise<void> {
  return reviseCard(putToUse);
}

async function putToUse(open: Opener): Promise<void> {
  const edited = card.value;
  if (!edited || fit.value.state !== "checking") return;
  const verdict = await open(bytesOf(edited), FILE_NAME).then(fitOfOpenCard, misfit);
  if (verdict.state === "inUse") lastFitting = edited;
  const found = verdict.state === "misfit" ? await problemsOf(edited) : undefined;
  if (card.value !== edited) return;
  batch(() => {
    problems.value = found ?? problems.value.filter(({ refuses }) => !refuses);
    fit.value = verdict;
  });
}

/**
 * Has the core make the next card, in one turn, so that no Save comes between. It starts from the card that is shown,
 * or from the last that fitted. Whatever has been typed since is kept. It rejects with the core's refusal.
 */
export function rework(from: "shown" | "fitting", make: (before: Card) => Promise<Card>): Promise<void> {
  return reviseCard(async (open) => {
    await putToUse(open);
    await refreshDraft();
    const before = card.value && from === "fitting" ? lastFitting : card.value;
    const after = before && (await make(before));
    if (after === before) return;
    if (from === "fitting" && card.value !== before) lastFitting = after;
    edit(rebased(before, card.value, after) as Card);
    await putToUse(open);
    await refreshDraft();
  });
}

/** A model that awaits an answer opens a card that it cannot use. */
function fitOfOpenCard(): Fit {
  const problem = overview.value.files.find(({ slot }) => slot === "card")?.problem;
  return problem ? { state: "misfit", message: problem, isBreakdown: false } : { state: "inUse" };
}

function misfit(error: unknown): Fit {
  return { state: "misfit", message: messageOf(error), isBreakdown: isBreakdown(error) };
}

/** Which of the model's classes is the outcome. The card keeps the answer, and undefined takes it back. */
export async function chooseOutcomeClass(label?: string): Promise<void> {
  if (!(await chooseClass(label))) return;
  isClassUnsaved.value = label !== undefined;
  await adopt([CLASS]);
}

/** Takes what the core has written in the card into the editor, beside any edits. */
async function adopt(paths: Path[]): Promise<void> {
  if (!card.value) return;
  if (fit.value.state === "untouched") return refreshDraft();
  const written = (await call((engine) => engine.draft())).inUse;
  const amended = (own: Card) => paths.reduce((so, path) => withValue(so, path, valueIn(written, path)) as Card, own);
  if (!card.value) return;
  lastFitting &&= amended(lastFitting);
  edit(amended(card.value));
  await applyEdits();
}

export function textOf(own: Card | undefined): string {
  return `${JSON.stringify(own, null, 2)}\n`;
}

export const bytesOf = (own: Card) => new TextEncoder().encode(textOf(own));
