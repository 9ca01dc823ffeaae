import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { PRIVATE } from "../private";
import { openPasted, refusals } from "./state";

/** Takes cells copied from a spreadsheet as the patient record. */
export function Paste() {
  const text = useSignal("");
  const fold = useRef<HTMLDetailsElement>(null);
  const use = async () => {
    await openPasted(text.value);
    if (refusals.value.length > 0 || !fold.current) return;
    text.value = "";
    fold.current.open = false;
    fold.current.querySelector("summary")?.focus();
  };
  return (
    <details class="paste" ref={fold}>
      <summary>Paste from a spreadsheet</summary>
      <label for="pasted" class="hint">
        Cells with their headers, or one measure a line
      </label>
      <textarea
        id="pasted"
        rows={4}
        wrap="off"
        {...PRIVATE}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
      />
      <button type="button" onClick={use}>
        Use these cells
      </button>
    </details>
  );
}
