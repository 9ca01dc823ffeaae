// Small controls that several views share.

import type { ComponentChildren } from "preact";
import type { Quantity } from "../pkg/wasm/core.js";
import { say } from "./words";
import { NumberInput, numberIn } from "./words/NumberInput";

export function Check({ state, children }: { state: { value: boolean }; children: ComponentChildren }) {
  return (
    <label class="check">
      <input type="checkbox" checked={state.value} onChange={(event) => (state.value = event.currentTarget.checked)} />
      {children}
    </label>
  );
}

interface PickProps {
  label: string;
  value: string;
  /** Each a value and its text. */
  choices: [string, string][];
  onPick(value: string): void;
}

export function Pick({ label, value, choices, onPick }: PickProps) {
  return (
    <label class="row">
      {label}
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ThresholdProps {
  value: number | null;
  quantity: Quantity;
  /** Null goes back to the card's. */
  onChoose(threshold: number | null): void;
}

/** Without the stray digits that scaling leaves: 0.07 × 100 is 7.000000000000001. */
const tidied = (value: number) => Number(value.toPrecision(12));

/** A probability is typed in percent. */
export function Threshold({ value, quantity, onChoose }: ThresholdProps) {
  const isPercent = quantity === "probability";
  const scale = isPercent ? 100 : 1;
  const choose = (typed: number | undefined) => onChoose(typed === undefined ? null : tidied(typed / scale));
  return (
    <label class="row threshold">
      {say("app_threshold", { isPercent })}
      <NumberInput
        value={value === null ? null : tidied(value * scale)}
        {...(isPercent && { min: 0, max: 100 })}
        onChange={(event) => choose(numberIn(event.currentTarget))}
      />
    </label>
  );
}
