// Keeps the control in use where it is on the screen, while answers come and go above it.

import { type Signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** Where a change is made whose answer may alter the height of what is above. */
const STEADY = ".values .field, .what-if .controls, .plan, .view-choice";

const GAP = 8;
const ROOM_ABOVE = 120;

interface Place {
  control: Element;
  /** From the top of what is seen of its scroller, and from the top of all its contents. */
  seenAt: number;
  depth: number;
}

/** Beside the result, the form scrolls by itself. */
function scrollerOf(control: Element): Element {
  const form = control.closest(".values");
  const isBeside = form && getComputedStyle(form).position === "sticky";
  return (isBeside && form.querySelector(".scroller")) || document.documentElement;
}

/** The form itself has the focus after a jump to it, when the answers above may still be arriving. */
function isHeld(control: Element): boolean {
  return control.matches(".values")
    ? scrollerOf(control) === document.documentElement
    : control.closest(STEADY) !== null;
}

function placeOf(control: Element): Place {
  const scroller = scrollerOf(control);
  const top = scroller === document.documentElement ? 0 : scroller.getBoundingClientRect().top;
  const seenAt = control.getBoundingClientRect().top - top;
  return { control, seenAt, depth: seenAt + scroller.scrollTop };
}

/** What has just been said under a field at the bottom edge, or by the keyboard, would go unread. */
function reveal(remark: Element): void {
  const scroller = scrollerOf(remark);
  const seen = window.visualViewport;
  const screenEnd = seen ? seen.offsetTop + seen.height : innerHeight;
  const end = scroller === document.documentElement ? screenEnd : scroller.getBoundingClientRect().bottom;
  const { top, bottom } = remark.getBoundingClientRect();
  const hidden = bottom + GAP - Math.min(end, screenEnd);
  // The field and the heading must still fit above it, and a reader who has scrolled away is left there.
  if (hidden > 0 && top < screenEnd + GAP) scroller.scrollTop += Math.min(hidden, Math.max(top - ROOM_ABOVE, 0));
}

/** Safari has no scroll anchoring, and the others may anchor on something else. */
export function useSteadyFocus(): void {
  useEffect(() => {
    let last: Place | undefined;
    let lastRemark: Element | null | undefined;
    function hold(): void {
      const control = document.activeElement;
      if (!control || !isHeld(control)) return;
      const { depth } = placeOf(control);
      if (last?.control === control && Math.abs(depth - last.depth) >= 1) {
        const wasSeen = last.seenAt > -control.clientHeight && last.seenAt < innerHeight;
        if (wasSeen) scrollerOf(control).scrollTop = depth - last.seenAt;
      }
      const remark = control.closest(".field")?.querySelector(".remark");
      if (remark && remark !== lastRemark) reveal(remark);
      lastRemark = remark;
      last = placeOf(control);
    }
    function begin(): void {
      last = undefined;
      // The browser has yet to scroll to it.
      setTimeout(hold);
    }
    const resized = new ResizeObserver(hold);
    for (const part of [document.body, ...document.querySelectorAll(".values .entries")]) resized.observe(part);
    addEventListener("scroll", hold, true);
    addEventListener("focusin", begin);
    return () => {
      resized.disconnect();
      removeEventListener("scroll", hold, true);
      removeEventListener("focusin", begin);
    };
  }, []);
}

/** An on-screen keyboard slides the page under what is seen, and would take a sticky heading off the screen with it. */
export function useHeadingInSight(): void {
  useEffect(() => {
    const seen = window.visualViewport;
    function follow(): void {
      const heading = document.querySelector<HTMLElement>(".values-heading");
      if (!seen || !heading) return;
      // Someone who has zoomed in needs the room.
      heading.style.setProperty("--slid", `${seen.scale > 1.01 ? 0 : seen.offsetTop}px`);
      const field = document.activeElement?.closest(".values .field");
      const covered = field ? heading.getBoundingClientRect().bottom - field.getBoundingClientRect().top : 0;
      if (field && covered > 0 && covered < 2 * heading.offsetHeight) scrollerOf(field).scrollTop -= covered;
    }
    for (const type of ["scroll", "resize"]) seen?.addEventListener(type, follow);
    return () => {
      for (const type of ["scroll", "resize"]) seen?.removeEventListener(type, follow);
    };
  }, []);
}

/** Whether any of an element is on the screen, leaving out `margins` at its top and bottom. */
export function useInView(selector: string, margins: string): Signal<boolean> {
  const isInView = useSignal(true);
  useEffect(() => {
    const note = (seen: IntersectionObserverEntry[]) => (isInView.value = seen.at(-1)?.isIntersecting ?? true);
    const observer = new IntersectionObserver(note, { rootMargin: margins });
    for (const target of document.querySelectorAll(selector)) observer.observe(target);
    return () => observer.disconnect();
  }, []);
  return isInView;
}
