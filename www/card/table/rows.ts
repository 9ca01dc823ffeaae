// The table's rows, and which of them are shown.

import { computed, signal } from "@preact/signals";
import type { FeatureCard, Field, Proposal } from "../../../pkg/wasm/core.js";
import { cardsOpened, overview } from "../../files/state";
import { problemsAt } from "../Problems";
import { featureOf } from "../paths";
import { isAsking, isUnconfirmed, offers, replaced, shownAt } from "../proposals";
import { card, draft, valueAt } from "../state";
import { staleTranslations } from "../translations";

/** More would make each keystroke slow, and the way to the page's end long. */
export const ROWS_A_PAGE = 50;
/** The keys that have a column. The others are in the row that opens. */
export const CELL_KEYS = ["label", "unit", "possible", "change"];

export interface Input {
  /** Its key in the card's `features`. */
  name: string;
  proposal: Proposal | undefined;
  field: Field | undefined;
}

/** An input, or an offer to reshape some. */
export type Line = Input | { offer: Proposal };
export type Kind = "amount" | "yesOrNo" | "category" | "group";

export const search = signal("");
/** Those that were to be checked when that was asked for. A row does not vanish as it is mended. */
export const singledOut = signal<ReadonlySet<string> | undefined>(undefined);
export const page = signal(0);
export const openRows = signal<ReadonlySet<string>>(new Set());
cardsOpened.subscribe(() => {
  showAll();
  openRows.value = new Set();
});

function showAll(): void {
  search.value = "";
  singledOut.value = undefined;
  page.value = 0;
}

/** In the model's order. The draft is of the card in use, so an entry that does not fit yet is added to it. */
export const inputs = computed((): Input[] => {
  const fields = new Map(overview.value.model?.fields.map((field) => [field.name, field]));
  const entries = Object.entries(card.value?.features ?? {});
  const columnsOf = ([name, { oneHot = {}, column }]: [string, FeatureCard]) =>
    [...Object.values(oneHot), column].filter((own) => own !== name);
  const taken = new Set(entries.flatMap(columnsOf));
  const drafted = new Map(draft.value?.features.map((own) => [own.name, own]));
  const names = new Set([...drafted.keys(), ...entries.map(([name]) => name)]);
  const input = (name: string) => ({ name, proposal: drafted.get(name), field: fields.get(name) });
  return [...names].filter((name) => !taken.has(name)).map(input);
});

/** An offer stands in place of the first input that it replaces, or under the one that it is about. */
export const lines = computed((): Line[] => {
  const offersAt = new Map<string, Proposal[]>();
  for (const offer of offers.value) {
    for (const key of [...offer.replaces, offer.name]) offersAt.set(key, [...(offersAt.get(key) ?? []), offer]);
  }
  const unplaced = new Set(offers.value);
  const placed = inputs.value.flatMap((input): Line[] => {
    const id = input.proposal?.id ?? "";
    const here = [id, input.name].flatMap((key) => offersAt.get(key) ?? []).filter((own) => unplaced.delete(own));
    return [...(replaced.value.has(id) ? [] : [input]), ...here.map((offer) => ({ offer }))];
  });
  return [...placed, ...[...unplaced].map((offer) => ({ offer }))];
});

export const nameOf = (line: Line) => ("offer" in line ? line.offer.name : line.name);

export const hasStaleTranslation = (name: string) =>
  staleTranslations.value.some(({ path }) => featureOf(path) === name);

export function needsChecking(line: Line): boolean {
  const proposal = "offer" in line ? line.offer : line.proposal;
  const isInDoubt = (own: Proposal) =>
    isAsking(own) || (isUnconfirmed(own) && (own.certainty === "unsure" || own.certainty === "unknown"));
  const name = nameOf(line);
  return (proposal && isInDoubt(proposal)) || problemsAt(["features", name]).length > 0 || hasStaleTranslation(name);
}

export const matching = computed(() => {
  const wanted = search.value.trim().toLowerCase();
  const words = (line: Line) =>
    "offer" in line
      ? [line.offer.name, ...line.offer.replaces.map((id) => id.slice(id.indexOf(":") + 1))]
      : [line.name, String(shownAt(["features", line.name, "label"]) ?? "")];
  // A row that is being typed in stays, though its label no longer matches.
  const isWanted = (line: Line) =>
    !wanted || nameOf(line) === focusedRow() || words(line).some((own) => own.toLowerCase().includes(wanted));
  return lines.value.filter((line) => (singledOut.value?.has(nameOf(line)) ?? true) && isWanted(line));
});

const focusedRow = () => document.activeElement?.closest<HTMLElement>("[data-input]")?.dataset.input;

export function setOpen(name: string, isOpen: boolean): void {
  const others = [...openRows.value].filter((other) => other !== name);
  openRows.value = new Set(isOpen ? [...others, name] : others);
}

/** Turns to an input's page, and opens its row unless `key` has a column. */
export function reveal(name: string, key = ""): void {
  if (!matching.value.some((line) => nameOf(line) === name)) showAll();
  const place = matching.value.findIndex((line) => nameOf(line) === name);
  page.value = Math.floor(Math.max(0, place) / ROWS_A_PAGE);
  if (!CELL_KEYS.includes(key)) setOpen(name, true);
}

export function kindOf({ name, field }: Input): Kind {
  const has = (key: string) => shownAt(["features", name, key]) !== undefined;
  if (has("oneHot")) return "group";
  if (has("categories") || field?.isNumeric === false) return "category";
  return has("yesOrNo") || has("conditions") ? "yesOrNo" : "amount";
}

/** By the model's label or number for each. */
export function categoriesOf({ name, field, proposal }: Input): string[] {
  const keys = (value: unknown) => Object.keys(value ?? {});
  const oneHot = valueAt(["features", name, "oneHot"]);
  if (oneHot) return keys(oneHot);
  const ofModel = field?.isNumeric === false ? (field.choices?.map(([cell]) => cell) ?? proposal?.codes ?? []) : [];
  return [...new Set([...ofModel, ...keys(shownAt(["features", name, "categories"]))])];
}
