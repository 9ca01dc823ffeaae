// The changes that the worker has accepted, as far as a new worker needs them to come to the same state.
// What outlasts a file is the core's to say, in src/workspace/change.rs. tests/package/replay.test.js compares the two.

import type { Overview, Slot } from "../../pkg/wasm/core.js";
import { type Rival, rivalOf } from "../files/rivals";
import type { Connection } from "./connection";
import type { Engine } from "./worker";

/** The worker's methods that change what is open. Each gives the new overview. */
export type ChangeName = {
  [Name in keyof Engine]: ReturnType<Engine[Name]> extends Overview ? Name : never;
}[keyof Engine];
/** A method and its arguments: `["change", { horizon: 5 }]`. */
export type Change = { [Name in ChangeName]: [Name, ...Parameters<Engine[Name]>] }[ChangeName];

export function makeChange(connection: Connection, [name, ...values]: Change): Promise<Overview> {
  return connection.call((engine) => (engine[name] as (...values: unknown[]) => Promise<Overview>)(...values));
}

interface Entry {
  change: Change;
  /** A saved result leaves its settings behind, as do the author's predictions, so the next file does not undo it. */
  isLasting: boolean;
}

/** Opening one of these takes nothing from the file that another has just opened. */
const APART: (Slot | undefined)[] = ["record", "cohort", "dictionary"];
/** They outlast the model. */
const TABLES: (Slot | undefined)[] = [...APART, "secondCohort"];

/** The changes whose files joined those already in their slot, as a header's samples do, and so replaced nothing. */
const additions = new WeakSet<Change>();

export class ChangeLog {
  #entries: Entry[] = [];
  /** The slots that hold a file. */
  #filled: Slot[] = [];
  /** A rival's card that does not fit is let in only while the first model is unsettled, so that model must stay. */
  #restsOnModel = false;

  /** `overview` is what the change gave. */
  add(change: Change, overview: Overview): void {
    if (isAddition(change, overview)) additions.add(change);
    const slot = replacedBy(change);
    if (change[0] === "clear") this.#entries = [];
    else if (slot && !/model$/i.test(slot)) this.#dropFile(slot);
    else if (slot === "model" && this.#filled.includes(slot)) this.#dropModel();
    else if (slot && this.#filled.includes(slot)) this.#dropRival(slot);
    this.#entries.push({ change, isLasting: isLasting(change, overview) });
    this.#filled = overview.files.map((file) => file.slot);
    if (change[0] === "clear") this.#restsOnModel = false;
    if (change[0] === "open" && overview.files.some((file) => file.slot === slot && rivalOf(slot) && file.problem)) {
      this.#restsOnModel = true;
    }
  }

  async replay(connection: Connection): Promise<void> {
    for (const { change } of this.#entries) await makeChange(connection, change);
  }

  /** It takes its card and its parts with it, and every choice, answer and match. */
  #dropModel(): void {
    if (this.#restsOnModel) return;
    const stays = ({ change }: Entry) =>
      change[0] === "clear" || TABLES.includes(fileOf(change)) || (rivalNamed(change) && !isAnswer(change));
    // Nothing is then left that one table could have done to another.
    const isReplaced = ({ change }: Entry, later: Entry[]) =>
      TABLES.includes(fileOf(change)) && later.some((other) => replacedBy(other.change) === fileOf(change));
    this.#entries = this.#entries.filter(stays).filter((entry, place, all) => !isReplaced(entry, all.slice(place + 1)));
  }

  #dropRival(model: Slot): void {
    this.#entries = this.#entries.filter(({ change }) => rivalNamed(change) !== rivalOf(model));
  }

  /** Forgets the file that was last opened in `slot`, unless something since may rest on it. */
  #dropFile(slot: Slot): void {
    const isBeside = ({ change }: Entry) =>
      APART.includes(slot) && APART.includes(fileOf(change)) && replacedBy(change) !== slot;
    const place = this.#entries.findLastIndex((entry) => entry.isLasting || !isBeside(entry));
    const last = this.#entries[place];
    if (!last || last.isLasting || replacedBy(last.change) !== slot) return;
    const since = this.#entries.splice(place).filter(({ change }) => fileOf(change) !== slot);
    // The file before it must still be gone for those.
    if (since.length > 0) this.#entries.push({ change: ["change", { close: slot }], isLasting: false }, ...since);
  }
}

/** Whether a change leaves the model and the cohort as they were. */
export function isOfRecordAlone(change: Change, overview: Overview): boolean {
  return fileOf(change) === "record" && !isLasting(change, overview);
}

function isLasting(change: Change, { files, saved, author, network }: Overview): boolean {
  // One that does not fit the open model is not in the overview, but has left its horizon all the same.
  const isUnused = files.some(({ slot, problem }) => slot === "record" && problem !== null);
  const mayBeSaved = saved !== null || (isUnused && !network);
  return (change[1] === "record" && mayBeSaved) || author.hasSettled;
}

function isAddition([name, slot, ...opened]: Change, { files }: Overview): boolean {
  return name === "open" && files.some((file) => file.slot === slot && file.names.length > opened.length);
}

/** The slot that it opens or closes. */
function slotOf([name, what]: Change): Slot | undefined {
  return name === "open" ? what : name === "change" && "close" in what ? what.close : undefined;
}

/** The slot whose file it closes, or takes the place of. Parts add up instead. */
function replacedBy(change: Change): Slot | undefined {
  const slot = slotOf(change);
  return slot && !/before$|^marks$/i.test(slot) && !additions.has(change) ? slot : undefined;
}

/** The same, or the file that it adds to, marks, or sets the date of. None outlasts the slot's next file. */
function fileOf(change: Change): Slot | undefined {
  if (slotOf(change) === "marks" || (change[0] === "change" && "date" in change[1])) return "record";
  return additions.has(change) ? slotOf(change) : replacedBy(change);
}

function isAnswer([name, what]: Change): boolean {
  return name === "change" && ("answer" in what || "askAgain" in what);
}

/** The rival whose files it is about, if any. */
function rivalNamed([name, what]: Change): Rival | undefined {
  if (name !== "change") return name === "open" ? rivalOf(what) : undefined;
  if ("close" in what) return rivalOf(what.close);
  if ("parts" in what) return rivalOf(what.parts.slot);
  if ("closePart" in what) return rivalOf(what.closePart.slot);
  if ("answer" in what) return rivalOf(what.answer.slot);
  return "askAgain" in what ? rivalOf(what.askAgain.slot) : undefined;
}
