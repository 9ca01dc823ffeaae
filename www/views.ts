import { signal } from "@preact/signals";

export const VIEWS = {
  patient: "Patient",
  handout: "For the patient",
  cohort: "Cohort",
  card: "Edit the card",
  handOver: "Hand over",
} as const;
export type View = keyof typeof VIEWS;
export const view = signal<View>("patient");
