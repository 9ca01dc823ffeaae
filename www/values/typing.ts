// "1" on the way to "120" is not a mistake. What would be said against it waits, and the last result stays, marked stale.

import type { Assessment, Finding } from "../../pkg/wasm/core.js";

const PAUSE_MS = 900;
const LONG_PAUSE_MS = 3000;
/** Long enough for the focus to arrive, and for a click to land, before anything moves. */
const LEAVING_MS = 40;
/** A digit or two, or a number that stops at its mark. */
const BARELY_BEGUN = /^[-−+]?(\d{0,2}|\d*[.,])$/;

interface Keystroke {
  feature: number;
  text: string;
  time: number;
  /** Aborted by the next keystroke, or by leaving the box. */
  latest: AbortController;
}

let last: Keystroke | undefined;
let isPointerDown = false;

addEventListener("pointerdown", () => (isPointerDown = true), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isPointerDown = false), true);

export function noteKeystroke(feature: number, text: string): void {
  last?.latest.abort();
  last = { feature, text: text.trim(), time: performance.now(), latest: new AbortController() };
}

/** The value is as its author meant it. */
export function noteFinished(): void {
  const finished = last;
  const finish = () => setTimeout(() => finished?.latest.abort(), LEAVING_MS);
  if (isPointerDown) addEventListener("pointerup", finish, { once: true });
  else finish();
}

/** Resolves when `answer` may take the place of `shown`. */
export async function unlessHalfTyped(answer: Assessment, shown: Assessment | undefined): Promise<void> {
  if (!last || last.latest.signal.aborted || !shown) return;
  const { feature, text, time, latest } = last;
  const said = new Set(shown.findings.map(({ message }) => message));
  const isAgainstIt = ({ message, inForm }: Finding) =>
    !said.has(message) && (!inForm?.isGap || inForm.features.includes(feature));
  const objections = answer.findings.filter(isAgainstIt);
  if (objections.length === 0 && (answer.prediction || !shown.prediction)) return;
  const isRefused = objections.some(({ severity, inForm }) => severity === "blocking" && !inForm?.isGap);
  const pause = isRefused && BARELY_BEGUN.test(text) ? LONG_PAUSE_MS : PAUSE_MS;
  await new Promise((resolve) => {
    setTimeout(resolve, time + pause - performance.now());
    latest.signal.addEventListener("abort", resolve);
  });
}
