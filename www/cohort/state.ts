// What the cohort view has been asked. It outlasts a visit to a patient.

import { signal } from "@preact/signals";
import type { Numbers, OutcomeColumns, Request } from "../../pkg/wasm/core.js";
import { cardsOpened, digests, overview } from "../files/state";

interface Choices {
  /** What is left out of it is the workspace's to settle. An empty column is none. */
  request: { output?: number; threshold?: number | null; outcomes?: string; times?: string; horizon?: number | null };
  /** Empty for the strongest. */
  feature: string;
  /** The columns that give the groups and the periods. Empty until they are chosen. */
  group: string;
  period: string;
  /** How to take the group column's numbers. Null leaves it to the evidence. */
  numbers: Numbers | null;
  /** A recalibration keeps the model's slope. */
  interceptOnly: boolean;
  /** Every patient and feature, in the beeswarm. */
  drawsAll: boolean;
  /** For the nomogram. An empty box has none. */
  furtherHorizons: (number | undefined)[];
  /** The column that gives a network's concepts. Empty for all that plainly do. */
  concept: string;
  /** How many concepts to find. Null until they have been looked for. */
  conceptCount: number | null;
}

const FIRST: Choices = {
  request: {},
  feature: "",
  group: "",
  period: "",
  numbers: null,
  interceptOnly: false,
  drawsAll: false,
  furtherHorizons: [],
  concept: "",
  conceptCount: null,
};
const chosen = signal({ basis: "", ...FIRST });

// Not the card's digest, which an answer about an outcome changes.
const basis = () => [digests("model", "cohort"), cardsOpened.value].join();

/** They belong to one model and one cohort. */
export const choices = (): Choices => (chosen.value.basis === basis() ? chosen.value : FIRST);

export function choose(change: Partial<Choices>): void {
  chosen.value = { ...choices(), ...change, basis: basis() };
}

export const cohortRequest = (): Request => choices().request;

export function revise(change: Choices["request"]): void {
  choose({ request: { ...choices().request, ...change } });
}

/** A network's labels commonly have a column each, which then goes with its label. */
export function chooseOutput(output: number): void {
  const { model, cohort, network } = overview.value;
  const name = model?.outputNames[output]?.toLowerCase();
  const outcomes = network && cohort?.columns.find((column) => column.toLowerCase() === name);
  revise(outcomes ? { output, outcomes } : { output });
}

/** Those that were chosen, or else the card's. */
export function outcomeColumns(): OutcomeColumns {
  const { cohort } = overview.value;
  const [cardOutcome, cardTime] = cohort?.outcomeColumns ?? [];
  const { outcomes = cardOutcome, times = cardTime } = choices().request;
  return { outcome: outcomes || null, time: (cohort?.offersTimes && times) || null };
}
