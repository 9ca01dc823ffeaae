// Saving the card, and the last touch before it is saved or handed over.

import type { CardProblem } from "../../pkg/wasm/core.js";
import { refusals, refuse } from "../files/actions";
import { cardsOpened } from "../files/state";
import { save } from "../save";
import { trackUnsaved } from "../unsaved/state";
import { say } from "../words";
import { lead } from "./Misfit";
import { isUnkeptUnit, pathOf } from "./Problems";
import { ofInputs, proposedAt } from "./proposals";
import {
  applyEdits,
  areWordsUnsaved,
  card,
  FILE_NAME,
  hasUnsavedEdits,
  isClassUnsaved,
  isRefused,
  markSaved,
  problems,
  refreshDraft,
  refreshProblems,
  setValue,
  textOf,
  valueAt,
} from "./state";

let wasEditorOpened = false;
/** The labels that came into the card unconfirmed, by feature. */
const unconfirmedLabels = new Map<string, unknown>();
cardsOpened.subscribe(() => {
  wasEditorOpened = false;
  unconfirmedLabels.clear();
});

const saving = {
  get label() {
    return say("card_save");
  },
  isPossible: () => !isRefused() && !problems.value.some(isUnkeptUnit),
  run: saveCard,
};
for (const what of [
  () => (hasUnsavedEdits() ? say("card_unsaved_edits") : undefined),
  () => (isClassUnsaved.value ? say("card_unsaved_class") : undefined),
  () => (areWordsUnsaved.value ? say("card_unsaved_words") : undefined),
]) {
  trackUnsaved({ scope: "card", save: saving, what });
}

export function noteEditorOpened(): void {
  wasEditorOpened = true;
}

/** Puts the edits to use. A drafted name changes no number, so it comes along unless something contradicts it. */
export async function settleCard(): Promise<void> {
  await applyEdits();
  await refreshDraft();
  if (!wasEditorOpened || isRefused()) return;
  const sure = ofInputs.value.filter(({ certainty, question }) => certainty !== "unsure" || question);
  const labels = sure.map(({ name }) => [name, proposedAt(["features", name, "label"])] as const);
  for (const [name, label] of labels.filter(([, label]) => label !== undefined)) {
    unconfirmedLabels.set(name, label);
    setValue(["features", name, "label"], label);
  }
  await applyEdits();
}

/** So that a dictionary's names can take their place. */
export function withdrawUnconfirmedLabels(): void {
  for (const [name, label] of unconfirmedLabels) {
    if (valueAt(["features", name, "label"]) === label) setValue(["features", name, "label"], undefined);
  }
  unconfirmedLabels.clear();
}

/** The first that holds back the card as it now is. */
export async function unkeptUnit(): Promise<CardProblem | undefined> {
  await refreshProblems();
  return problems.value.find(isUnkeptUnit);
}

/** Gives whether it was saved. A card that was refused is not. */
export async function saveCard(): Promise<boolean> {
  await settleCard();
  const unit = await unkeptUnit();
  if (!card.value || isRefused()) return false;
  refusals.value = refusals.value.filter(({ control }) => control !== "card bar");
  if (unit) {
    refuse("card bar", () => say("card_unkept_unit"));
    lead(pathOf(unit));
    return false;
  }
  const text = textOf(card.value);
  save(new Blob([text], { type: "application/json" }), FILE_NAME);
  markSaved(text);
  return true;
}
