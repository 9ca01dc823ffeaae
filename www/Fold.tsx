import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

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
  const open = opened.value.includes(title);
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
