// Actions on the open files take turns, and a refusal is kept for the control that caused it.

import { signal } from "@preact/signals";
import type { Slot } from "../../pkg/wasm/core.js";
import { messageOf } from "../engine/bridge";
import type { Rival } from "./rivals";

/** Where a refusal is shown. "files" is under the row of file inputs. */
export type Control =
  | "files"
  | `${Rival}Model`
  | "rival equation"
  | "secondCohort"
  | "paste"
  | "equation"
  | "order"
  | "trees"
  | "pick"
  | "class"
  | "horizon"
  | "baseline"
  | "recalibration"
  | "date"
  | "answers"
  | "scaler"
  | "predictions"
  | "dictionary"
  | "marks"
  | "encoder"
  | "decoder"
  | `card ${string}`
  | `parts ${Slot}`
  | `matches ${Slot}`
  | `question ${Slot} ${string}`;

/** Those of the last action. */
export const refusals = signal<{ control: Control; message: string }[]>([]);
/** The actions that have begun or are waiting to. */
export const changesInHand = signal(0);

let queue: Promise<unknown> = Promise.resolve();

/** One action at a time, in the order of the user's clicks. */
export function inTurn<T>(action: () => Promise<T>): Promise<T> {
  changesInHand.value++;
  const done = queue.then(action).finally(() => changesInHand.value--);
  queue = done.catch(() => {});
  return done;
}

/** An action whose failure is shown beside `control`. It then gives undefined. */
export function act<T>(control: Control, action: () => Promise<T>): Promise<T | undefined> {
  return inTurn(() => {
    refusals.value = [];
    return action().catch((error) => refuse(control, () => messageOf(error)));
  });
}

/** `word` is called whenever it is shown, so that it follows the language. */
export function refuse(control: Control, word: () => string): undefined {
  refusals.value = [
    ...refusals.value,
    {
      control,
      get message() {
        return word();
      },
    },
  ];
}
