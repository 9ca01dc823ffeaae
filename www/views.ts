import { signal } from "@preact/signals";

export const VIEWS = { patient: "Patient", card: "Edit the card" } as const;
export type View = keyof typeof VIEWS;
export const view = signal<View>("patient");
