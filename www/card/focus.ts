// A button that has done its work often goes, and must not take the keyboard's place in the page with it.

const drawn = () => new Promise((resolve) => setTimeout(resolve));

/** Does `action`. If the focus has then been lost, it goes to the row of the input called `name`, or else near by. */
export async function keepingFocus(action: () => unknown, name?: string): Promise<void> {
  const around: HTMLElement[] = [];
  for (let own = document.activeElement?.parentElement; own; own = own.parentElement) around.push(own);
  await action();
  await drawn();
  // The page itself may have put it on the part around, for want of anything nearer.
  if (!document.activeElement?.matches("body, main, section, dialog")) return;
  const row = name === undefined ? null : document.querySelector(`[data-input="${CSS.escape(name)}"]`);
  const near = [row, ...around].map((own) => own?.isConnected && own.querySelector<HTMLElement>("button, input"));
  near.find((own): own is HTMLElement => Boolean(own))?.focus({ preventScroll: true });
}

/** On the first of these that there is, once the page shows it. */
export async function focusOn(...selectors: string[]): Promise<void> {
  await drawn();
  const found = selectors.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  found?.focus({ preventScroll: true });
  found?.scrollIntoView({ block: "center" });
}
