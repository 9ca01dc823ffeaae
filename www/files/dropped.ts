// Opens files that were dropped together, each in the slot that its content shows.

import type { Slot } from "../../pkg/wasm/core.js";
import { call, hold, messageOf } from "../engine/bridge";
import { say } from "../words";
import { act, inTurn, refuse } from "./actions";
import { mayReplace, open, openTogether, recognise } from "./state";

interface Dropped {
  model: File | undefined;
  /** Those that go before it. */
  parts: File[];
  card: File | undefined;
  dictionary: File | undefined;
  /** At most two, the smaller first. */
  tables: File[];
}

export async function openDropped(files: File[]): Promise<void> {
  const sorted = await act("files", async () => {
    const dropped = await sortOut(files);
    return { dropped, slots: await slotsOf(dropped) };
  });
  if (!sorted || !(await mayReplace(sorted.slots))) return;
  await inTurn(() => openAll(sorted.dropped)).catch((error) => refuse("files", () => messageOf(error)));
}

async function sortOut(files: File[]): Promise<Dropped> {
  const kinds = new Map<File, Slot | undefined>();
  for (const file of files.toSorted((a, b) => a.size - b.size)) {
    kinds.set(file, await recognise(file).catch((error) => turnAway(file, () => messageOf(error))));
  }
  const first = (slot: Slot, most: number) => {
    const all = [...kinds.keys()].filter((file) => kinds.get(file) === slot);
    for (const file of all.slice(most)) turnAway(file, () => say("files_same_kind"));
    return all.slice(0, most);
  };
  const parts = files.filter((file) => kinds.get(file) === "before");
  const [model, card, dictionary] = (["model", "card", "dictionary"] as const).map((slot) => first(slot, 1)[0]);
  return { model, parts, card, dictionary, tables: first("record", 2) };
}

/** Those whose files would be replaced. */
async function slotsOf({ model, card, tables }: Dropped): Promise<Slot[]> {
  if (model) return ["model"];
  const ofTables = await slotsOfTables(tables);
  return card ? ["card", ...ofTables] : ofTables;
}

async function openAll({ model, parts, card, dictionary, tables }: Dropped): Promise<void> {
  // The other files belong with the model, so they are not opened beside a different one.
  if (!(await openTogether("model", model, parts))) return;
  if (card) await open("card", card);
  if (dictionary) await open("dictionary", dictionary, "files");
  // Only the model that they came with can count their patients.
  const slots = await slotsOfTables(tables);
  for (const [place, table] of tables.entries()) await open(slots[place] ?? "record", table);
}

/** A FHIR bundle of one patient can be larger than a cohort. */
async function slotsOfTables([smaller, larger]: File[]): Promise<Slot[]> {
  if (!smaller) return [];
  const isCohort = (file: File) => hold(file).then((held) => call((engine) => engine.isCohort(held)));
  const isFirstCohort = (await isCohort(smaller)) && !(larger && (await isCohort(larger)));
  const slots: Slot[] = isFirstCohort ? ["cohort", "record"] : ["record", "cohort"];
  return larger ? slots : slots.slice(0, 1);
}

function turnAway({ name }: File, reason: () => string): undefined {
  refuse("files", () => say("files_not_opened", { name, reason: reason() }));
}
