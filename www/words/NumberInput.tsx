// A box for a bare number. A browser's own follows the system's locale, and may drop a comma: 1,2 becomes 12.

import { useSignal } from "@preact/signals";
import type { InputHTMLAttributes, RefObject, TargetedEvent, TargetedInputEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PRIVATE } from "../private";
import { say } from ".";
import { readersTag } from "./reader";
import { cellOf, numberOf, readings, shownAs } from "./typed";

interface Limits {
  min?: number | undefined;
  max?: number | undefined;
}

interface Props extends Limits, Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "min" | "max" | "type" | "role"> {
  /** Only a new one rewrites the box: any other redraw would undo what is being typed. NaN leaves the box as it is. */
  value: number | null | undefined;
}

/** Undefined if the box is empty, and NaN if it has no one number. */
export function numberIn({ value }: HTMLInputElement): number | undefined {
  return value.trim() === "" ? undefined : numberOf(value, readersTag.peek());
}

/** Writes a number into a box, as the reader would. */
export function showNumber(input: HTMLInputElement, value: number | null | undefined): void {
  input.value = shownAs(String(value ?? ""), readersTag.peek());
  input.setCustomValidity("");
}

function faultOf(input: HTMLInputElement, { min = -Infinity, max = Infinity }: Limits): string {
  const number = numberIn(input);
  if (number === undefined) return "";
  const [whole, decimal = ""] = readings(input.value, readersTag.peek()) ?? [];
  if (whole) return say("number_ambiguous", { whole, decimal });
  if (Number.isNaN(number)) return say("number_unread");
  if (number < min) return say("number_too_low", { min });
  return number > max ? say("number_too_high", { max }) : "";
}

/** When the language changes, the number in a box keeps its meaning and takes the new marks. */
export function useReadersMarks(
  box: RefObject<HTMLInputElement | null>,
  onRewritten?: (input: HTMLInputElement) => void,
): void {
  const tag = readersTag.value;
  const typedUnder = useRef(tag);
  useLayoutEffect(() => {
    const before = typedUnder.current;
    typedUnder.current = tag;
    if (!box.current || before === tag) return;
    box.current.value = shownAs(cellOf(box.current.value, before), tag);
    onRewritten?.(box.current);
  }, [tag]);
}

/** `onChange` is called only for what is empty or within its limits. The browser says what is wrong with the rest. */
export function NumberInput({ value, min, max, onInput, onChange, ...others }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const isFaulty = useSignal(false);
  const check = (input: HTMLInputElement) => {
    const fault = faultOf(input, { min, max });
    input.setCustomValidity(fault);
    isFaulty.value = fault !== "";
  };

  useReadersMarks(box, check);
  useLayoutEffect(() => {
    if (!box.current || Number.isNaN(value)) return;
    if (numberIn(box.current) !== (value ?? undefined)) showNumber(box.current, value);
    check(box.current);
  }, [value]);

  const type = (event: TargetedInputEvent<HTMLInputElement>) => {
    check(event.currentTarget);
    onInput?.(event);
  };
  const settle = (event: TargetedEvent<HTMLInputElement>) => {
    check(event.currentTarget);
    if (event.currentTarget.reportValidity()) onChange?.(event);
  };
  // A phone's decimal pad has no minus sign.
  const inputMode = min !== undefined && min >= 0 ? "decimal" : undefined;
  return (
    <input
      type="text"
      ref={box}
      inputMode={inputMode}
      {...PRIVATE}
      {...others}
      {...(isFaulty.value && { "aria-invalid": true })}
      onInput={type}
      onChange={settle}
    />
  );
}
