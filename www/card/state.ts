// The card being edited. It outlasts a visit to another view, but not its model.

import { signal } from "@preact/signals";
import type { Card, Draft } from "../../pkg/wasm/core.js";
import { call, messageOf } from "../engine/bridge";
import { digests, openFile, refusals } from "../files/state";
import { save } from "../save";

/** The keys that lead from a card to one of its values. */
export type Path = (string | number)[];

export const draft = signal<Draft | undefined>(undefined);
export const outcome = signal<{ failed: boolean; message: string } | undefined>(undefined);

/** The files that unsaved edits belong to. */
let edited: string | undefined;

const basis = () => digests("model", "card");

export async function startDraft(): Promise<void> {
  if (edited !== basis()) [draft.value, outcome.value] = [undefined, undefined];
  try {
    const fresh = await call((engine) => engine.draft());
    // Edits are kept, but what a cohort shows is always that of the cohort now open.
    draft.value = { ...fresh, card: (edited === basis() && draft.value?.card) || fresh.card };
  } catch (error) {
    outcome.value = { failed: true, message: messageOf(error) };
  }
}

export function valueAt(path: Path): unknown {
  return path.reduce<unknown>((part, key) => own(part, key), draft.value?.card);
}

export function setValue(path: Path, value: unknown): void {
  if (!draft.value) return;
  edited = basis();
  outcome.value = undefined;
  draft.value = { ...draft.value, card: withValue(draft.value.card, path, value) as Card };
}

type OneHot = Record<string, string | null>;

/** The category of a one-hot group that has no column. */
export function droppedOf(oneHot: OneHot): string | undefined {
  return Object.keys(oneHot).find((category) => oneHot[category] === null);
}

/** Names a group's category that has no column. With no name, it has none. */
export function setDropped(name: string, category: string | undefined): void {
  const oneHot = valueAt(["features", name, "oneHot"]) as OneHot;
  if (category !== undefined && Object.hasOwn(oneHot, category)) return;
  const old = droppedOf(oneHot);
  const languages = Object.keys(draft.value?.card.translations ?? {});
  const owners = [[], ...languages.map((language) => ["translations", language])];
  if (old !== undefined) {
    setValue(["features", name, "oneHot", old], undefined);
    for (const categories of owners.map((owner) => [...owner, "features", name, "categories"])) {
      const described = valueAt([...categories, old]);
      if (described === undefined) continue;
      setValue([...categories, old], undefined);
      if (category !== undefined) setValue([...categories, category], described);
    }
  }
  if (category !== undefined) setValue(["features", name, "oneHot", category], null);
}

/** Makes the proposed one-hot columns one feature. */
export function group(name: string, oneHot: OneHot): void {
  for (const column of Object.values(oneHot)) if (column !== null) setValue(["features", column], undefined);
  setValue(["features", name], { label: name, oneHot });
}

/** Opens the card as a chosen file would be, so that only a card that fits is ever saved. */
export async function applyCard(andSave: boolean): Promise<void> {
  const file = new File([`${JSON.stringify(draft.value?.card, null, 2)}\n`], "card.json", { type: "application/json" });
  await openFile("card", file);
  const [refusal] = refusals.value;
  refusals.value = [];
  edited = basis();
  outcome.value = {
    failed: refusal !== undefined,
    message: refusal ?? `The card is in use${andSave ? ", and saved" : ""}.`,
  };
  if (andSave && !refusal) save(file, file.name);
}

function own(part: unknown, key: string | number): unknown {
  return part && Object.hasOwn(part, key) ? (part as Record<string, unknown>)[key] : undefined;
}

function withValue(part: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(own(part, key), rest, value);
  if (typeof key === "number") return (part as unknown[]).with(key, inner);
  const { [key]: _, ...others } = (part ?? {}) as Record<string, unknown>;
  return inner === undefined ? others : { ...(part as object), [key]: inner };
}
