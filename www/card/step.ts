// Which of the author's three steps is shown. The third is a view of its own.

import { computed, signal } from "@preact/signals";
import { cardsOpened } from "../files/state";
import { view } from "../views";

export const STEPS = ["outcome", "inputs", "handOver"] as const;
export type Step = (typeof STEPS)[number];

const lastEdited = signal<Step>("outcome");
cardsOpened.subscribe(() => {
  lastEdited.value = "outcome";
});

export const step = computed(() => (view.value === "handOver" ? "handOver" : lastEdited.value));

export function goTo(next: Step): void {
  if (next !== "handOver") lastEdited.value = next;
  view.value = next === "handOver" ? "handOver" : "card";
}
