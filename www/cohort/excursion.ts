// From a plot of the cohort to one of its patients, and back to the same place.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { overview } from "../files/state";
import { showCohortPatient } from "../result/state";
import { view } from "../views";
import { cohortRequest } from "./state";

/** Where the cohort view was left, and how tall the page then was. */
let left: { scrolled: number; height: number } | undefined;

export const hasLeftCohortView = () => left !== undefined;

/** From the cohort view, the patient is shown for the class that was plotted. */
export function openCohortPatient(row: number): void {
  const isFromCohortView = view.value === "cohort";
  const height = document.querySelector(".cohort")?.clientHeight ?? 0;
  left = isFromCohortView ? { scrolled: scrollY, height } : undefined;
  showCohortPatient(row, isFromCohortView ? (cohortRequest().output ?? overview.value.cohort?.output) : undefined);
  if (isFromCohortView) scrollTo(0, 0);
}

/** The view fills as its answers arrive, so its old height is held until the user next acts in it. */
export function useReturn(frame: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !left) return;
    element.style.minHeight = `${left.height}px`;
    element.style.overflowAnchor = "none";
    scrollTo(0, left.scrolled);
    left = undefined;
    for (const action of ["click", "change"])
      element.addEventListener(action, () => element.removeAttribute("style"), { once: true });
  }, [frame]);
}
