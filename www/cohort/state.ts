// What the cohort view has been asked. It outlasts a visit to a patient.

import { signal } from "@preact/signals";
import type { Enquiry, ModelOverview } from "../../pkg/wasm/core.js";
import { digests, overview } from "../files/state";

interface Choices {
  output: number;
  /** An empty column is none. Undefined is the card's. */
  outcome?: string;
  time?: string;
  threshold: number | null;
  feature: string;
  group: string;
  period: string;
}

const FIRST: Choices = { output: 0, threshold: null, feature: "", group: "", period: "" };
const chosen = signal({ basis: "", ...FIRST });

const basis = () => digests("model", "card", "cohort");

/** They belong to one model and one cohort. */
export const choices = (): Choices => (chosen.value.basis === basis() ? chosen.value : FIRST);

export function choose(change: Partial<Choices>): void {
  chosen.value = { ...choices(), ...change, basis: basis() };
}

export function enquiry(model: ModelOverview, marks = true): Enquiry {
  const [cardOutcome, cardTime] = overview.value.cohort?.outcomeColumns ?? [];
  const { output, threshold, outcome = cardOutcome, time = cardTime } = choices();
  const isTimed = isSurvival(model);
  return {
    output,
    threshold,
    marks,
    outcome: (isTimed && !time ? null : outcome) || null,
    time: (isTimed && time) || null,
  };
}

export const isSurvival = ({ quantity, horizon }: ModelOverview) =>
  quantity === "hazardRatio" || quantity === "time" || horizon !== null;
