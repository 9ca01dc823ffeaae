// Opens files that were dropped together, each in the slot that its content shows.

import type { Slot } from "../../pkg/wasm/core.js";
import { IS_HAND_OVER } from "../contents";
import { call, hold, messageOf } from "../engine/bridge";
import type { FileKind } from "../engine/worker";
import { annotationsAmong, MOST_RECORD_CASES, sortCases } from "../network/cases";
import { say } from "../words";
import { act, inTurn, refuse } from "./actions";
import { fileIn, mayReplace, open, openTogether, overview, recognise, takesItems } from "./state";

interface Dropped {
  /** With a network's weights, if they were saved apart. */
  model: File[];
  /** Those that go before it. */
  parts: File[];
  card: File[];
  dictionary: File[];
  vocabulary: File[];
  /** The smallest first. */
  tables: File[];
  recordings: File[];
  marks: File[];
  /** The input that they were dropped on. */
  onto: string | undefined;
}

type Placed = [Slot, File[]][];

export async function openDropped(files: File[], onto?: string): Promise<void> {
  const sorted = await act("files", async () => {
    const marks = onto === "cohort" ? [] : annotationsAmong(files, fileIn("record")?.names ?? []);
    const dropped = { ...(await sortOut(files.filter((file) => !marks.includes(file)))), marks, onto };
    return { dropped, slots: await slotsOf(dropped) };
  });
  if (!sorted || !(await mayReplace(sorted.slots))) return;
  await inTurn(() => openAll(sorted.dropped)).catch((error) => refuse("files", () => messageOf(error)));
}

async function sortOut(files: File[]): Promise<Omit<Dropped, "marks" | "onto">> {
  const kinds = new Map<File, FileKind | undefined>();
  for (const file of files.toSorted((a, b) => a.size - b.size)) {
    kinds.set(file, await recognise(file).catch((error) => turnAway(file, () => messageOf(error))));
  }
  const all = (kind: FileKind, among = files) => among.filter((file) => kinds.get(file) === kind);
  const bySize = (kind: FileKind) => all(kind, [...kinds.keys()]);
  const first = (kind: FileKind) => {
    for (const file of bySize(kind).slice(1)) turnAway(file, () => say("files_same_kind"));
    return bySize(kind).slice(0, 1);
  };
  return {
    model: [...first("model"), ...all("weights")],
    parts: all("before"),
    card: first("card"),
    dictionary: first("dictionary"),
    vocabulary: all("vocabulary"),
    tables: bySize("record"),
    recordings: all("recording"),
  };
}

/** Those whose files would be replaced. */
async function slotsOf(dropped: Dropped): Promise<Slot[]> {
  if (dropped.model.length > 0) return ["model"];
  const ofPatients = (await placePatients(dropped)).map(([slot]) => slot);
  return dropped.card.length > 0 ? ["card", ...ofPatients] : ofPatients;
}

async function openAll(dropped: Dropped): Promise<void> {
  const { model, parts, card, dictionary, vocabulary, tables, marks } = dropped;
  // The other files belong with the model, so they are not opened beside a different one.
  if (!(await openTogether("model", model, parts))) return;
  if (card.length > 0) await open("card", card);
  if (vocabulary.length > 0) await open("vocabulary", vocabulary);
  if (dictionary.length > 0) await open("dictionary", dictionary, "files");
  // Only the model that they came with can count their patients.
  const placed = await placePatients(dropped);
  const used = new Set(placed.flatMap(([, files]) => files));
  for (const table of tables) if (!used.has(table)) turnAway(table, () => say("files_same_kind"));
  for (const [slot, files] of placed) await open(slot, files);
  if (marks.length > 0) await open("marks", marks, "files");
}

async function placePatients({ tables, recordings, model, onto }: Dropped): Promise<Placed> {
  if (recordings.length === 0 && !overview.value.network) return placeTables(tables);
  const aim = IS_HAND_OVER ? "record" : model.length === 0 && onto;
  const isAimed = aim === "record" || aim === "cohort";
  if (!isAimed && takesItems() && recordings.length === 0) return placeWritten(tables);
  const bySlot = isAimed ? { [aim]: [...recordings, ...tables] } : await sortCases(recordings, tables);
  return (Object.entries(bySlot) as Placed).filter(([, files]) => files.length > 0);
}

const isCohort = (file: File) => hold(file).then((held) => call((engine) => engine.isCohort(held)));

/** Histories, texts and sequences may be many to a file, or have a file each. */
async function placeWritten(files: File[]): Promise<Placed> {
  if (files.length > MOST_RECORD_CASES) return [["cohort", files]];
  const areMany = await Promise.all(files.map(isCohort));
  const placed: Placed = [
    ["record", files.filter((_, place) => !areMany[place])],
    ["cohort", files.filter((_, place) => areMany[place])],
  ];
  return placed.filter(([, own]) => own.length > 0);
}

/** A FHIR bundle of one patient can be larger than a cohort. */
async function placeTables([smaller, larger]: File[]): Promise<Placed> {
  if (!smaller) return [];
  const isFirstCohort = (await isCohort(smaller)) && !(larger && (await isCohort(larger)));
  const first: Placed = [[isFirstCohort ? "cohort" : "record", [smaller]]];
  return larger ? [...first, [isFirstCohort ? "record" : "cohort", [larger]]] : first;
}

function turnAway({ name }: File, reason: () => string): undefined {
  refuse("files", () => say("files_not_opened", { name, reason: reason() }));
}
