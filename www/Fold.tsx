import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  hint?: string | undefined;
  /** Within a card, it has no frame of its own. */
  inner?: boolean;
  /** Its hint is printed even while it is closed. */
  printed?: boolean;
  children: ComponentChildren;
}

/** By title, so that a fold stays open from one patient to the next. */
const opened = signal<string[]>([]);

/** Its contents exist only while it is open, so nothing is computed for a closed one. */
export function Fold({ title, hint, inner, printed, children }: Props) {
  // Another language gives it another title, and must not close it.
  const lastTitle = useRef(title);
  const open = opened.value.includes(lastTitle.current) || opened.value.includes(title);
  useLayoutEffect(() => {
    const before = lastTitle.current;
    lastTitle.current = title;
    if (before !== title) opened.value = opened.value.map((own) => (own === before ? title : own));
  }, [title]);
  const toggle = (isOpen: boolean) => {
    if (isOpen !== open)
      opened.value = isOpen ? [...opened.value, title] : opened.value.filter((other) => other !== title);
  };
  return (
    <details
      class={`fold ${inner ? "inner" : "card"} ${printed ? "printed" : ""}`}
      aria-label={title}
      open={open}
      onToggle={(event) => toggle(event.currentTarget.open)}
    >
      <summary>
        {title} {hint && <span class="method">{hint}</span>}
      </summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
