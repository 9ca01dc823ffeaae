// The open files, and the ways to change them.

import { batch, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { PACK } from "../../pkg/src/contents";
import type { Answered, Filter, Overview, Slot, TreeChoice } from "../../pkg/wasm/core.js";
import { contents, IS_HAND_OVER } from "../contents";
import { call, messageOf } from "../engine/bridge";
import type { Engine } from "../engine/worker";
import { restart, revise } from "../result/state";
import { view } from "../views";
import { type Example, exampleFile } from "./examples";

/** A model comes first, since the others are read against it. */
const OPENING_ORDER: Slot[] = ["model", "card", "record", "cohort"];

export const overview = signal<Overview>({ files: [], model: null, record: null, cohort: null, answered: [] });
export const refusals = signal<string[]>([]);
export const opening = signal<string | undefined>(undefined);
export const example = signal<Example | undefined>(undefined);

/** The slots that still hold the example's files. */
const fromExample = new Set<Slot>();
let queue = Promise.resolve();

export const openFile = (slot: Slot, file: File) => act(() => open(slot, file));
export const closeFile = (slot: Slot) => act(() => close(slot));
export const clearAll = () => act(clear);
export const chooseTrees = (trees: TreeChoice) => act(() => apply((e) => e.chooseTrees(trees), "same patient"));
/** A threshold and a chosen output belong to one class. */
export const chooseClass = (label?: string) =>
  act(() => apply((e) => e.chooseClass(label), "same patient").then(() => revise({ threshold: null, output: null })));
export const confirmOrder = (columns?: string[]) => act(() => apply((e) => e.confirmOrder(columns), "first patient"));

export const isInUse = (wanted: Slot) => overview.value.files.some(({ slot, problem }) => slot === wanted && !problem);
/** Changes whenever the file in one of these slots does. */
export const digests = (...slots: Slot[]) =>
  overview.value.files
    .filter(({ slot }) => slots.includes(slot))
    .map(({ digest }) => digest)
    .join();

export const chooseDate = (date?: string) => act(() => apply((e) => e.chooseDate(date), "same patient"));
export const matchColumns = (columns: Record<string, string>) =>
  act(() => apply((e) => e.matchColumns(columns), "same patient"));
export const answer = (answered: Answered) => act(() => apply((e) => e.answer(answered), "same patient"));
export const askAgain = (answered: Answered) =>
  act(() => apply((e) => e.askAgain(answered.slot, answered.question.id), "same patient"));
/** A threshold belongs to one horizon. */
export const chooseHorizon = (time: number) =>
  act(() => apply((e) => e.chooseHorizon(time), "same patient").then(() => revise({ threshold: null })));
/** It rejects with the reason, for the control that asked to show. */
export const narrow = (filters: Filter[]) => apply((e) => e.narrow(filters), "same patient");
export const openPasted = (text: string) => openFile("record", new File([text], "Pasted cells"));

export const openExample = (chosen: Example) =>
  act(async () => {
    await clear();
    const files = await Promise.all(
      OPENING_ORDER.map(async (slot) => [slot, await exampleFile(chosen, slot)] as const),
    );
    await apply(
      async (engine) =>
        (await Promise.all(files.map(([slot, file]) => engine.open(slot, file)))).reduce((_, last) => last),
      "first patient",
    );
    for (const slot of OPENING_ORDER) fromExample.add(slot);
    example.value = chosen;
  });

export const openDropped = (files: File[]) =>
  act(async () => {
    const kinds = new Map<File, Slot | undefined>();
    for (const file of files.toSorted((a, b) => a.size - b.size)) {
      kinds.set(file, await call((engine) => engine.recognise(file)).catch((error) => refuse(file, error)));
    }
    const all = (slot: Slot) => [...kinds.keys()].filter((file) => kinds.get(file) === slot);
    const [[model, ...models], [card, ...cards], [table, larger, ...tables]] = [
      all("model"),
      all("card"),
      all("record"),
    ];
    for (const file of [...models, ...cards, ...tables]) {
      refuse(file, new Error("Another of the dropped files is of the same kind. Choose one at a time."));
    }
    // The other files belong with the model, so they are not opened beside a different one.
    if (model && !(await open("model", model))) return;
    if (card) await open("card", card);
    if (!table) return;
    const isCohort = (file: File) => call((engine) => engine.isCohort(file));
    // A FHIR bundle of one patient can be larger than a cohort.
    const isFirstCohort = (await isCohort(table)) && !(larger && (await isCohort(larger)));
    await open(isFirstCohort ? "cohort" : "record", table);
    if (larger) await open(isFirstCohort ? "record" : "cohort", larger);
  });

/** One action at a time, in the order of the user's clicks. */
function act(action: () => Promise<unknown>): Promise<void> {
  queue = queue.then(async () => {
    refusals.value = [];
    await action().catch((error) => {
      refusals.value = [messageOf(error)];
    });
  });
  return queue;
}

async function open(slot: Slot, file: File): Promise<boolean> {
  opening.value = file.name;
  try {
    await apply(
      (engine) => engine.open(slot, file),
      slot === "model" || slot === "record" ? "first patient" : "same patient",
    );
  } catch (error) {
    refuse(file, error);
    return false;
  } finally {
    opening.value = undefined;
  }
  fromExample.delete(slot);
  if (slot === "model") await leaveExample();
  return true;
}

async function close(slot: Slot): Promise<void> {
  await apply((engine) => engine.close(slot), slot === "model" || slot === "record" ? "first patient" : "same patient");
  fromExample.delete(slot);
  if (slot === "model") await leaveExample();
}

async function leaveExample(): Promise<void> {
  example.value = undefined;
  for (const slot of fromExample) await close(slot);
}

async function clear(): Promise<void> {
  const pack = IS_HAND_OVER ? new Uint8Array(await contents(PACK).catch(damaged)) : undefined;
  await apply((engine) => engine.clear(pack), "first patient");
  fromExample.clear();
  view.value = "patient";
  example.value = undefined;
}

async function apply(
  change: (engine: Remote<Engine>) => Promise<Overview>,
  patient: Parameters<typeof restart>[1],
): Promise<void> {
  const next = await call(change);
  batch(() => {
    overview.value = next;
    restart(next.model !== null, patient);
  });
}

function damaged(): never {
  throw new Error("This copy of the page is damaged, so every result is withheld. Get a new one.");
}

function refuse(file: File, error: unknown): undefined {
  refusals.value = [...refusals.value, `${file.name} was not opened. ${messageOf(error)}`];
}
