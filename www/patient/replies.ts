// Between a patient's replies and the cells that the core reads.

import type { Prompt } from "../../pkg/wasm/core.js";
import type { Reply } from "../result/patient";
import { cellOf, readings, shownAs } from "../words/typed";

const BARE_NUMBER = /^[\d\s.,+−-]+$/;

export const isAsked = ({ sources }: Prompt) => sources.length === 0;

export const hasOwnUnit = ({ text }: Reply) => !BARE_NUMBER.test(text.normalize("NFKC"));

/** From a cell that a clinician typed, or that the core suggests. */
export function replyOf({ units, choices }: Prompt, cell: string, tag: string): Reply {
  if (choices) return { text: choices.some(([own]) => own === cell) ? cell : "", tag, unit: 0, isUnknown: false };
  const unit = units.findIndex((own) => cell.endsWith(` ${own}`));
  const amount = unit < 0 ? cell : cell.slice(0, -(units[unit] ?? "").length).trim();
  return { text: shownAs(amount, tag), tag, unit: Math.max(unit, 0), isUnknown: false, isUnitSure: unit >= 0 };
}

/** Each way to read a reply that has two. */
export function readingsOf({ choices }: Prompt, { text, tag, isUnknown }: Reply): [string, string] | undefined {
  return isUnknown || choices ? undefined : readings(text, tag);
}

/** The model's own unit is left unsaid until the patient is sure of it, so that the input check can doubt it. */
export function cellFor(question: Prompt, reply: Reply): string {
  if (reply.isUnknown || !reply.text.trim() || readingsOf(question, reply)) return "";
  if (question.choices) return reply.text;
  const isStated = (reply.unit > 0 || reply.isUnitSure) && !hasOwnUnit(reply);
  return `${cellOf(reply.text.trim(), reply.tag)} ${(isStated && question.units[reply.unit]) || ""}`.trim();
}
