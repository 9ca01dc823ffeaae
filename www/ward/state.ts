// Which part of the ward list is wanted, and where the list stands on the page.

import { batch, computed, signal } from "@preact/signals";
import type { WardSort } from "../../pkg/wasm/core.js";
import { visits } from "../result/state";

export const PAGE_ROWS = 10;

interface Browsing {
  sort: WardSort;
  withheldOnly: boolean;
  allVisits: boolean;
  /** Counting from 0. */
  page: number;
  /** It matters only under the result. Beside it, the list is always open. */
  isOpen: boolean;
}

const AT_FIRST: Browsing = { sort: "risk", withheldOnly: false, allVisits: false, page: 0, isOpen: true };
const chosen = signal({ ...AT_FIRST, visit: 0 });

/** It lasts for as long as the record file does. */
export const browsing = computed((): Browsing => (chosen.value.visit === visits.value ? chosen.value : AT_FIRST));

export function browse(change: Partial<Browsing>): void {
  chosen.value = { ...browsing.value, ...change, visit: visits.value };
}

const wide = matchMedia("(width >= 78rem)");
/** Whether the screen has room for the list in a column of its own. */
export const isBeside = signal(wide.matches);

export const listControls = () => [
  ...document.querySelectorAll<HTMLElement>(".ward-contents :is(button, input):not(.ward-progress *)"),
];
/** The list is made anew in its other place, as when a tablet is turned. This is which control had the focus. */
export const carriedFocus = signal<number | undefined>(undefined);

wide.addEventListener("change", ({ matches }) =>
  batch(() => {
    if (document.activeElement?.closest(".ward")) {
      carriedFocus.value = listControls().indexOf(document.activeElement as HTMLElement);
      browse({ isOpen: true });
    }
    isBeside.value = matches;
  }),
);
