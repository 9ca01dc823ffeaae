// A browser drops the focus when the control that has it goes. This puts it somewhere near instead.

import { useEffect } from "preact/hooks";

const isShown = (element: Element) => element.isConnected && element.getClientRects().length > 0;

/** A part of the page that moves the focus itself has the last word, whether it does so before or after. */
export function useKeptFocus(): void {
  useEffect(() => {
    /** What has the focus, and then the parts of the page that it is in, from the inside out. */
    let trail: HTMLElement[] = [];
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener(
      "focusin",
      ({ target }) => (trail = target instanceof HTMLElement ? trailOf(target) : []),
      options,
    );
    // A click on something that takes no focus gives it up on purpose.
    addEventListener("pointerdown", () => (trail = trail[0] === document.activeElement ? trail : []), options);

    const changes = new MutationObserver(() => {
      const [last, ...around] = trail;
      const { activeElement, body } = document;
      if (!last || isShown(last) || (activeElement !== body && activeElement !== last)) return;
      // An outer page's focus must not be taken by a preview in its frame.
      if (window !== parent && !document.hasFocus()) return;
      land(around.find(isShown) ?? mainPart());
    });
    changes.observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden", "class"] });
    return () => {
      listening.abort();
      changes.disconnect();
    };
  }, []);
}

function trailOf(element: HTMLElement): HTMLElement[] {
  const part = element.parentElement?.closest<HTMLElement>("section:not(.files), dialog");
  return [element, ...(part ? trailOf(part) : [])];
}

function mainPart(): HTMLElement | null {
  return document.querySelector(".result") ?? document.querySelector("main");
}

/** Gives an element the focus without scrolling, whether or not it is a control. */
export function land(part: HTMLElement | null): void {
  if (!part) return;
  if (part.tabIndex < 0) part.tabIndex = -1;
  part.focus({ preventScroll: true });
}
