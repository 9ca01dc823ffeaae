// What is proposed, and has yet to be confirmed. It is shown in the card's empty places, and takes no effect.

import { computed, signal } from "@preact/signals";
import type { Card, Proposal } from "../../pkg/wasm/core.js";
import { cardsOpened } from "../files/state";
import { featureOf, keyOf, type Path, someValue, valueIn, withValue } from "./paths";
import { draft, draftWithout, valueAt } from "./state";

export interface Rejected {
  /** The proposals that the author has declined. */
  declined: ReadonlySet<string>;
  /** By a proposal's id, the question that they have answered. Another may follow from the answer. */
  answered: ReadonlyMap<string, string | undefined>;
  /** The places that they have emptied, by `keyOf`. */
  emptied: ReadonlyMap<string, Path>;
}

const NOTHING: Rejected = { declined: new Set(), answered: new Map(), emptied: new Map() };

/** What must not be proposed again, though the card lacks it. */
export const rejected = signal(NOTHING);
cardsOpened.subscribe(() => {
  rejected.value = NOTHING;
});

rejected.subscribe(({ declined }) => draftWithout(declined));

export function reject(change: Partial<Rejected>): void {
  rejected.value = { ...rejected.value, ...change };
}

export function markAnswered(id: string, question: string | undefined): void {
  reject({ answered: new Map(rejected.value.answered).set(id, question) });
}

export function markDeclined(ids: string[]): void {
  reject({ declined: new Set([...rejected.value.declined, ...ids]) });
}

export function markEmptied(path: Path): void {
  reject({ emptied: new Map(rejected.value.emptied).set(keyOf(path), path) });
}

/** Lets the places that pass the test be proposed again. */
export function unmarkEmptied(test: (path: Path) => boolean): void {
  reject({ emptied: new Map([...rejected.value.emptied].filter(([, path]) => !test(path))) });
}

function isOpen(path: Path): boolean {
  const { emptied } = rejected.value;
  const isEmptied = () => path.some((_, end) => emptied.has(keyOf(path.slice(0, end + 1))));
  return valueAt(path) === undefined && (emptied.size === 0 || !isEmptied());
}

/** `after`, without what it has put in places that the author had emptied in `before`. */
export function withoutEmptied(after: Card, before: Card): Card {
  const isRefilled = (path: Path) => valueIn(before, path) === undefined && valueIn(after, path) !== undefined;
  const refilled = [...rejected.value.emptied.values()].filter(isRefilled);
  return refilled.reduce((so, path) => withValue(so, path, undefined) as Card, after);
}

const isStanding = ({ id, isPending }: Proposal) => isPending && !rejected.value.declined.has(id);

export const isAsking = (own: Proposal) =>
  isStanding(own) && own.question !== null && rejected.value.answered.get(own.id) !== own.question.text;

/** Whether confirming it would add to the card. A list such as the rules is added to, and so is never full. */
export const isUnconfirmed = (own: Proposal) =>
  isStanding(own) && (own.gives.rules !== undefined || someValue(own.gives, isOpen));

export const isWaiting = (own: Proposal) => isAsking(own) || isUnconfirmed(own);

export const ofOutcome = computed(() => draft.value?.outcome.filter(isWaiting) ?? []);
/** Groups and derived inputs, which change the table's rows. */
export const offers = computed(() =>
  [...(draft.value?.groups ?? []), ...(draft.value?.derived ?? [])].filter(isWaiting),
);
/** The rows that an offer stands in for, by their proposals' ids. */
export const replaced = computed(() => new Set(offers.value.filter(isUnconfirmed).flatMap(({ replaces }) => replaces)));
export const ofRules = computed(() => draft.value?.rules.filter(isWaiting) ?? []);
/** How a network's recordings are prepared. */
const ofPreparation = computed(() => draft.value?.input.filter(isWaiting) ?? []);
export const ofInputs = computed(() => [
  ...ofPreparation.value,
  ...(draft.value?.features.filter((own) => !replaced.value.has(own.id) && isWaiting(own)) ?? []),
  ...offers.value,
  ...ofRules.value,
]);

const byFeature = computed(() => new Map(draft.value?.features.filter(isStanding).map((own) => [own.name, own])));

export function proposedAt(path: Path): unknown {
  if (!isOpen(path)) return undefined;
  const name = featureOf(path);
  const sources = name === undefined ? [...ofOutcome.value, ...ofPreparation.value] : [byFeature.value.get(name)];
  return sources.map((own) => valueIn(own?.gives, path)).find((value) => value !== undefined);
}

/** The card's value, or else the proposed one. */
export const shownAt = (path: Path): unknown => valueAt(path) ?? proposedAt(path);

export const isWithin = (name: string) => (path: Path) => featureOf(path) === name;
