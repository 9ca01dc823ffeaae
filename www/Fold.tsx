import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  hint?: string | undefined;
  children: ComponentChildren;
}

/** Its contents exist only while it is open, so nothing is computed for a closed one. */
export function Fold({ title, hint, children }: Props) {
  const open = useSignal(false);
  return (
    <details
      class="card fold"
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        {title} {hint && <span class="method">{hint}</span>}
      </summary>
      {open.value && <div class="stack">{children}</div>}
    </details>
  );
}
