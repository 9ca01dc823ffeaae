// The card has a unit's UCUM code, and the author reads and types its usual spelling.

import { signal } from "@preact/signals";
import { withCore } from "../../pkg/src/core";
import { unitSpellings } from "../../pkg/wasm/core.js";
import { cardsOpened } from "../files/state";

/** By code. */
export const spellings = signal(new Map<string, string>());

export async function loadSpellings(): Promise<void> {
  if (spellings.value.size === 0) spellings.value = new Map(await withCore(unitSpellings).catch(() => []));
}

export const spelled = (code: string) => spellings.value.get(code) ?? code;

/** Any other text is kept as it is, for the card's check to judge. */
export const coded = (text: string) => [...spellings.value].find(([, spelling]) => spelling === text)?.[0] ?? text;

/** By code, whether the author has said to keep it. One that came in a card or a dictionary is not among them. */
export const typedUnits = signal<ReadonlyMap<string, boolean>>(new Map());
cardsOpened.subscribe(() => {
  typedUnits.value = new Map();
});

export function noteTyped(code: string, isKept = typedUnits.value.get(code) ?? false): void {
  typedUnits.value = new Map(typedUnits.value).set(code, isKept);
}
