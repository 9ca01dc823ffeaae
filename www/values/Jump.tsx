// Ways between the result and the form, which a phone cannot show together.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { land } from "../frame/focus";

/** The field that was last gone to. It stays in a long form that would otherwise leave it out. */
export const visited = signal<number | undefined>(undefined);

export const fieldId = (feature: number) => `value-${feature}`;

/** Shows an element from its top, and gives it the focus whether or not it is a control. */
export function goTo(id: string, block: ScrollLogicalPosition = "start"): void {
  const target = document.getElementById(id);
  land(target);
  target?.scrollIntoView({ block });
}

export function goToField(feature: number): void {
  visited.value = feature;
  const go = () => goTo(fieldId(feature), "center");
  // A phone opens its keyboard only during the tap.
  if (document.getElementById(fieldId(feature))) go();
  else setTimeout(go);
}

interface Props {
  class?: string;
  /** An element's id. */
  to: string;
  onJump?(): void;
  children: ComponentChildren;
}

/** A link within the page that leaves the address, and so the browser's history, alone. */
export function Jump({ to, onJump = () => goTo(to), ...props }: Props) {
  const jump = (event: Event) => {
    event.preventDefault();
    onJump();
  };
  return <a {...props} href={`#${to}`} onClick={jump} />;
}
