// A translation is true of one original. When that changes, the translation leaves the card until it is checked.

import { computed, signal } from "@preact/signals";
import { cardsOpened } from "../files/state";
import { ENGLISH } from "../words/locale";
import { OFFERED } from "../words/reader";
import { featureOf, keyOf, type Path } from "./paths";
import { markEmptied, shownAt, unmarkEmptied } from "./proposals";
import { card, setValue, valueAt } from "./state";

export interface Stale {
  path: Path;
  text: string;
  /** What it was a translation of. */
  original: string;
  /** If not, it had only been proposed. */
  wasInCard: boolean;
}

const setAside = signal<ReadonlyMap<string, Stale>>(new Map());
cardsOpened.subscribe(() => {
  setAside.value = new Map();
});

/** Those that were in the card, and whose places are still there and empty. */
export const staleTranslations = computed(() =>
  [...setAside.value.values()].filter(({ path, wasInCard }) => {
    const name = featureOf(path);
    return wasInCard && valueAt(path) === undefined && (name === undefined || valueAt(["features", name]));
  }),
);
export const staleAt = (path: Path) => (valueAt(path) === undefined ? setAside.value.get(keyOf(path)) : undefined);

/** The language of the card's own words. */
export const writtenIn = () => card.value?.language?.trim().split(/[-_]/)[0]?.toLowerCase() || ENGLISH;

/** Each a code and a name: the page's other languages, and any that the card has. */
export function languages(): [string, string][] {
  const ofCard = Object.keys(card.value?.translations ?? {}).map((code): [string, string] => [code, code]);
  const ofHandout = OFFERED.filter(([code]) => code !== writtenIn() || valueAt(["translations", code]));
  return [...new Map([...ofCard, ...ofHandout])];
}

/** Where a language has the translation of the text at `path`, and all the texts that it stands for. */
function translationOf(path: Path): { within: Path; originals: Path[] } | undefined {
  const [section, first = "", key, category = "", inner] = path;
  const sibling = (own: string) => [...path.slice(0, -1), own];
  const own = (...within: Path) => ({ within, originals: [path] });
  // It is filed under its original, so it cannot outlast that.
  const byOriginal = (list: string) => ({ within: [list, String(shownAt(path))], originals: [] });
  if (section === "title") return own("title");
  if (section === "outcome" && first === "label") return own("label");
  if (section === "outcome" && first === "plain") {
    return { within: ["outcome"], originals: [sibling("label"), sibling("plain")] };
  }
  if (section === "thresholds" && key === "label") return byOriginal("thresholds");
  if (section === "facts" && first === "warnings") return key === undefined ? undefined : byOriginal("warnings");
  if (section === "outcome" && first === "horizon") return own("horizon");
  if (section === "facts" && first !== "version") return own(first);
  if (section === "rules" && key === "message") return own("rules", String(valueAt(sibling("require"))));
  if (section !== "features") return undefined;
  if (key === "plain") {
    return { within: ["features", first, "plain"], originals: [sibling("label"), sibling("plain")] };
  }
  if (key === "label" || key === "help" || key === "group") return own("features", first, key);
  return key === "categories" && inner === "label" ? own("features", first, "categories", category) : undefined;
}

export function translatedPath(language: string, original: Path): Path {
  return ["translations", language, ...(translationOf(original)?.within ?? [])];
}

/** Makes the `change` to the text at `path`. Its translations are set aside, or come back if it is as it was. */
export function followOriginal(path: Path, change: () => void): void {
  // The everyday words stand for the label too.
  const hasPlain = path.at(-1) === "label" && (path[0] === "outcome" || (path[0] === "features" && path.length === 3));
  const followers = (hasPlain ? [path, path.with(-1, "plain")] : [path]).map((own) => ({ own, before: reading(own) }));
  change();
  for (const { own, before } of followers) follow(own, before, reading(own));
}

function reading(path: Path): string {
  const originals = translationOf(path)?.originals ?? [];
  return originals.map((own) => String(shownAt(own) ?? "").toLowerCase()).join("\n");
}

function follow(path: Path, before: string, now: string): void {
  if (now === before) return;
  for (const [language] of languages()) {
    const place = translatedPath(language, path);
    const text = shownAt(place);
    const stale = staleAt(place);
    if (typeof text === "string") putAside({ path: place, text, original: before, wasInCard: valueAt(place) === text });
    else if (stale?.original === now) restore(stale);
  }
}

function putAside(stale: Stale): void {
  setAside.value = new Map(setAside.value).set(keyOf(stale.path), stale);
  markEmptied(stale.path);
  if (stale.wasInCard) setValue(stale.path, undefined);
}

function restore({ path, text, wasInCard }: Stale): void {
  settleStale(path);
  unmarkEmptied((other) => keyOf(other) === keyOf(path));
  if (wasInCard) setValue(path, text);
}

/** The translation at `path` has been typed anew, kept or given up. */
export function settleStale(path: Path): void {
  if (setAside.value.has(keyOf(path)))
    setAside.value = new Map([...setAside.value].filter(([key]) => key !== keyOf(path)));
}
