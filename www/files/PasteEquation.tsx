import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { PRIVATE } from "../private";
import { say } from "../words";
import { type Control, refusals } from "./actions";
import { Refusal } from "./Refusal";
import { fileIn, openEquation, overview } from "./state";

/** Kept while another view is shown, so that an open equation can be corrected. */
const text = signal("");

// It goes when the files are cleared.
overview.subscribe(({ files }) => {
  if (files.length === 0) text.value = "";
});

/** Takes a typed or pasted equation as the model. It gives way to a model from a file. */
export function PasteEquation() {
  const model = fileIn("model");
  if (model && model.name !== say("equation_name")) return null;
  return (
    <EquationFold
      control="equation"
      title={say(model ? "equation_edit" : "equation_paste")}
      label={say("equation_label")}
      action={say("equation_use")}
      text={text}
      onUse={() => openEquation(text.value)}
    />
  );
}

interface FoldProps {
  control: Control;
  title: string;
  /** The box's. */
  label: string;
  /** The button's. */
  action: string;
  text: Signal<string>;
  /** Gives whether it was opened. */
  onUse(): Promise<boolean | undefined>;
  children?: ComponentChildren;
}

export function EquationFold({ control, title, label, action, text, onUse, children }: FoldProps) {
  const fold = useRef<HTMLDetailsElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const hint = useId();
  const use = async () => {
    if (!(await onUse())) return selectFault(box.current, control);
    if (!fold.current) return;
    fold.current.open = false;
    fold.current.querySelector("summary")?.focus();
  };
  return (
    <details class="paste equation" ref={fold}>
      <summary>{title}</summary>
      <p id={hint} class="hint">
        {say("equation_hint")}
      </p>
      <textarea
        ref={box}
        rows={7}
        aria-label={label}
        aria-describedby={hint}
        placeholder={say("equation_sample")}
        {...PRIVATE}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      {children}
      <Refusal at={control} />
      <button type="button" disabled={text.value.trim() === ""} onClick={use}>
        {action}
      </button>
    </details>
  );
}

/** Long lines wrap in the box, so a refusal's line and column are hard to find by eye. */
function selectFault(box: HTMLTextAreaElement | null, at: Control): void {
  const refusal = refusals.value.find(({ control }) => control === at);
  const [, line, column] = refusal?.message.match(/Line (\d+), column (\d+):/) ?? [];
  if (!box || !line) return;
  const lines = box.value.split("\n").slice(0, Number(line));
  const before = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("");
  const start = [...lines, before].join("\n").length;
  const [word = ""] = box.value.slice(start).match(/^("[^"\n]*"|[\p{L}\d_.]+|.)/u) ?? [];
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start + word.length);
}
