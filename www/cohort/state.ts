// What the cohort view has been asked. It outlasts a visit to a patient.

import { signal } from "@preact/signals";
import type { Enquiry, ModelOverview, Numbers } from "../../pkg/wasm/core.js";
import { digests, overview } from "../files/state";

interface Choices {
  output: number;
  /** An empty column is none. Undefined is the card's. */
  outcome?: string;
  time?: string;
  threshold: number | null;
  feature: string;
  group: string;
  /** How to take the group column's numbers. Null leaves it to the evidence. */
  numbers: Numbers | null;
  period: string;
}

const FIRST: Choices = { output: 0, threshold: null, feature: "", group: "", numbers: null, period: "" };
const chosen = signal({ basis: "", ...FIRST });

const basis = () => digests("model", "card", "cohort");

/** They belong to one model and one cohort. */
export const choices = (): Choices => (chosen.value.basis === basis() ? chosen.value : FIRST);

export function choose(change: Partial<Choices>): void {
  chosen.value = { ...choices(), ...change, basis: basis() };
}

export function enquiry(model: ModelOverview, marks = true): Enquiry {
  const [cardOutcome, cardTime] = overview.value.cohort?.outcomeColumns ?? [];
  const { output, threshold, numbers, outcome = cardOutcome, time = cardTime } = choices();
  return {
    output,
    threshold,
    marks,
    numbers,
    outcome: (isSurvival(model) && !time ? null : outcome) || null,
    time: (mayBeTimed(model) && time) || null,
  };
}

export const isSurvival = ({ quantity, horizon }: ModelOverview) =>
  ["hazardRatio", "time", "logTime"].includes(quantity) || horizon !== null;

/** A score with no class may be a Cox model's. */
export const mayBeTimed = (model: ModelOverview) =>
  isSurvival(model) || (model.quantity === "score" && model.outputs[0] === model.quantity);
