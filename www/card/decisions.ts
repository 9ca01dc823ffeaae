// What the author does with one click: confirm, answer, decline, or reshape the card. The last can be undone.

import { batch, signal } from "@preact/signals";
import type { Card, Proposal, ProposalChoice, Reshape } from "../../pkg/wasm/core.js";
import { call, messageOf } from "../engine/bridge";
import { refusals, refuse } from "../files/actions";
import { valueIn, withValue } from "./paths";
import {
  isUnconfirmed,
  isWithin,
  markAnswered,
  markDeclined,
  offers,
  type Rejected,
  reject,
  rejected,
  unmarkEmptied,
  withoutEmptied,
} from "./proposals";
import { applyEdits, bytesOf, card, draft, edit, isRefused, rework } from "./state";

interface Decision {
  before: Card;
  after: Card | undefined;
  rejected: Rejected;
}

const last = signal<Decision | undefined>(undefined);

const declined = () => [...rejected.value.declined];

/** Only until the next edit, which undoing would drop. */
export const canUndo = () => last.value !== undefined && last.value.after === card.value;

export function undo(): void {
  const decision = last.value;
  if (!decision || !canUndo()) return;
  batch(() => {
    rejected.value = decision.rejected;
    last.value = undefined;
    if (decision.before !== decision.after) edit(decision.before);
  });
  void applyEdits();
}

/** Gives whether it was done. If not, the reason is shown at `place`. */
async function decide(place: string, ...[from, make]: Parameters<typeof rework>): Promise<boolean> {
  const kept = rejected.value;
  refusals.value = [];
  try {
    await rework(from, async (before) => {
      const after = await make(before);
      if (after !== before) last.value = { before, after, rejected: kept };
      return after;
    });
    return true;
  } catch (error) {
    refuse(`card ${place}`, () => messageOf(error));
    return false;
  }
}

/** Gives whether the card is then in use. */
export async function confirm(chosen: () => Proposal[]): Promise<boolean> {
  const isDone = await decide("bar", "fitting", async (before) => {
    const only = chosen().flatMap((own) => (isUnconfirmed(own) ? [own.id] : []));
    if (only.length === 0) return before;
    return withoutEmptied(await call((engine) => engine.confirmed({ card: before, only, except: declined() })), before);
  });
  return isDone && !isRefused();
}

export async function answer({ id, question }: Proposal, choice: ProposalChoice): Promise<void> {
  await decide("bar", "fitting", async (before) => {
    const confirmation = { card: before, only: [], except: declined(), answers: { [id]: choice.id } };
    const after = await call((engine) => engine.confirmed(confirmation));
    unmarkEmptied((path) => valueIn(choice.gives, path) !== undefined);
    markAnswered(id, question?.text);
    return withoutEmptied(after, before);
  });
}

export function decline(ids: string[]): void {
  if (card.value) last.value = { before: card.value, after: card.value, rejected: rejected.value };
  markDeclined(ids);
}

export function restoreDeclined(): void {
  reject({ declined: new Set() });
}

/** Whatever an edit by hand takes apart would be offered again at once, and so is declined. */
export async function reshape(place: string, change: Reshape): Promise<boolean> {
  const offered = new Set(offers.value.map(({ id }) => id));
  // The formula that it replaces may be the very thing that the card is refused for.
  const given = (before: Card) =>
    "formula" in change ? (withValue(before, ["features", change.formula.name, "formula"], undefined) as Card) : before;
  const isDone = await decide(place, "shown", (before) =>
    call((engine) => engine.reshaped(bytesOf(given(before)), change)),
  );
  const fresh = offers.value.filter(({ id }) => !offered.has(id) && !("group" in change));
  markDeclined(fresh.map(({ id }) => id));
  return isDone;
}

/** Takes back all that was said of an input, so that it is proposed afresh. */
export async function startAgain(name: string): Promise<void> {
  if (!(await reshape(name, { forget: name }))) return;
  const id = draft.value?.features.find((own) => own.name === name)?.id ?? "";
  reject({ declined: new Set([...rejected.value.declined].filter((other) => other !== id)) });
  markAnswered(id, undefined);
  unmarkEmptied(isWithin(name));
}
