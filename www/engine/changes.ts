// Every change that the worker has accepted since the page was cleared, so that a new worker can be given the same.

import type { Overview, Slot } from "../../pkg/wasm/core.js";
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

export class ChangeLog {
  #changes: Change[] = [];
  /** A saved result leaves its settings behind, as do the author's predictions, so the next file does not take its place. */
  #isLastLasting = false;

  /** `overview` is what the change gave. */
  add(change: Change, overview: Overview): void {
    const last = this.#changes.at(-1);
    if (change[0] === "clear") this.#changes = [];
    else if (last && supersedes(change, last) && !this.#isLastLasting) this.#changes.pop();
    this.#isLastLasting = (change[1] === "record" && overview.saved !== null) || overview.author.hasSettled;
    this.#changes.push(change);
  }

  async replay(connection: Connection): Promise<void> {
    for (const change of this.#changes) await makeChange(connection, change);
  }
}

/** Steps add up, and a model closes its predecessor's card and steps. */
const isCumulative = (slot: Slot) => /(model|before)$/i.test(slot);

/** Any other file takes the place of the one before it. */
function supersedes(change: Change, last: Change): boolean {
  return change[0] === "open" && last[0] === "open" && change[1] === last[1] && !isCumulative(change[1]);
}
