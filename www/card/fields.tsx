// The editor's controls. Each is bound to one place in the card, and an empty one removes its key.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PRIVATE } from "../private";
import { say } from "../words";
import { NumberInput, numberIn } from "../words/NumberInput";
import { readersTag } from "../words/reader";
import { cellOf, numberOf, shownAs } from "../words/typed";
import { enter } from "./entering";
import "./fields.css";
import { Problems, problemsAt, problemsId } from "./Problems";
import type { Path } from "./paths";
import { proposedAt, shownAt } from "./proposals";
import { coded, noteTyped, spelled } from "./units";

const MOST_ROWS = 6;
/** Elements that `Steps` has once, for every field to refer to. */
export const UNITS_ID = "common-units";
export const PROPOSED_ID = "is-proposed";

export interface FieldProps {
  label: string;
  path: Path;
  example?: string | undefined;
  /** In a table its label is only spoken, and its problems are told elsewhere in its row. */
  inCell?: boolean;
  /** In place of entering the value at `path`. */
  onEnter?(value: unknown): void;
}

const suggestion = (example?: string) => example && say("card_example", { example });
const enterAt = ({ path, onEnter }: FieldProps, value: unknown) => (onEnter ? onEnter(value) : enter(path, value));

/** What is not a number must fail the card's check, and not pass for empty. */
function entryIn(input: HTMLInputElement): number | "?" | undefined {
  const number = numberIn(input);
  return Number.isNaN(number) ? "?" : number;
}

const asNumber = (entry: unknown) => (entry === undefined || entry === null ? undefined : Number(entry));

/** Shows `text`, unless the field already says the same: rewriting it would undo what is being typed. */
function useShown<Field extends { value: string }>(text: string, saysIt: (field: Field) => boolean) {
  const field = useRef<Field>(null);
  useLayoutEffect(() => {
    if (field.current && !saysIt(field.current)) field.current.value = text;
  }, [text]);
  return field;
}

/** How a control shows that its value is only proposed, or is at fault. */
export function marks({ label, path, inCell }: FieldProps) {
  const found = problemsAt(path);
  const isProposed = proposedAt(path) !== undefined;
  return {
    class: [isProposed && "proposed", found.length > 0 && "doubted"].filter(Boolean).join(" ") || undefined,
    "aria-label": inCell ? label : undefined,
    "aria-invalid": found.some(({ refuses }) => refuses) || undefined,
    "aria-describedby":
      [isProposed && PROPOSED_ID, found.length > 0 && problemsId(path)].filter(Boolean).join(" ") || undefined,
  };
}

function Framed({ label, path, inCell, hint, children }: FieldProps & { hint?: string; children: ComponentChildren }) {
  if (inCell) return <>{children}</>;
  return (
    <div class="entry">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is its child. */}
      <label>
        <span>
          {label} {hint && <span class="hint">{hint}</span>}
        </span>
        {children}
      </label>
      <Problems at={path} />
    </div>
  );
}

export function Text(props: FieldProps & { lang?: string }) {
  const text = String(shownAt(props.path) ?? "");
  const field = useShown<HTMLInputElement>(text, ({ value }) => value.trim() === text);
  return (
    <Framed {...props}>
      <input
        type="text"
        ref={field}
        lang={props.lang}
        {...PRIVATE}
        {...marks(props)}
        placeholder={suggestion(props.example)}
        onInput={(event) => enterAt(props, event.currentTarget.value.trim() || undefined)}
      />
    </Framed>
  );
}

/** For a text whose halves mean nothing, or that renames something. It is entered on leaving the field. */
export function Phrase(props: FieldProps & { text: string; onEnter(value: string | undefined): void }) {
  const field = useShown<HTMLInputElement>(props.text, ({ value }) => value.trim() === props.text);
  return (
    <Framed {...props}>
      <input
        type="text"
        ref={field}
        {...PRIVATE}
        {...marks(props)}
        placeholder={suggestion(props.example)}
        onChange={(event) => props.onEnter(event.currentTarget.value.trim() || undefined)}
      />
    </Framed>
  );
}

export function Unit(props: FieldProps) {
  const code = String(shownAt(props.path) ?? "");
  // "m" on the way to "mg/dL" is a code, and must not be rewritten as its spelling.
  const isTyping = (own: HTMLInputElement) => own === document.activeElement && coded(own.value.trim()) === code;
  const field = useShown<HTMLInputElement>(spelled(code), isTyping);
  const change = (next: string) => {
    noteTyped(next);
    enterAt(props, next || undefined);
  };
  return (
    <Framed {...props}>
      <input
        type="text"
        ref={field}
        list={UNITS_ID}
        {...PRIVATE}
        {...marks(props)}
        placeholder={suggestion(props.example)}
        onInput={(event) => change(coded(event.currentTarget.value.trim()))}
      />
    </Framed>
  );
}

/** Without the stray digits that scaling leaves: 0.07 × 100 is 7.000000000000001. */
const scaled = (value: unknown, by: number) =>
  typeof value === "number" && by !== 1 ? Number((value * by).toPrecision(12)) : value;

export function Amount(props: FieldProps & { inPercent?: boolean }) {
  const scale = props.inPercent ? 100 : 1;
  const shown = scaled(shownAt(props.path), scale);
  return (
    <Framed {...props}>
      <NumberInput
        value={asNumber(shown)}
        {...marks(props)}
        placeholder={suggestion(props.example)}
        onInput={(event) => enterAt(props, scaled(entryIn(event.currentTarget), 1 / scale))}
      />
    </Framed>
  );
}

/** One item a line. */
export function Lines(props: FieldProps & { numeric?: boolean }) {
  const items = (shownAt(props.path) ?? []) as unknown[];
  const tag = readersTag.value;
  const numberOrCell = (line: string) => (Number.isNaN(numberOf(line, tag)) ? cellOf(line, tag) : numberOf(line, tag));
  const itemsIn = (text: string) => {
    const lines = text.split("\n").flatMap((line) => line.trim() || []);
    return props.numeric ? lines.map(numberOrCell) : lines;
  };
  const textOf = (own: unknown[]) => own.map((item) => (props.numeric ? shownAs(String(item), tag) : item)).join("\n");
  const text = textOf(items);
  const isTyping = (own: HTMLTextAreaElement) => own === document.activeElement && textOf(itemsIn(own.value)) === text;
  const field = useShown<HTMLTextAreaElement>(text, isTyping);
  const change = (next: unknown[]) => enterAt(props, next.length > 0 ? next : undefined);
  return (
    <Framed {...props} hint={say("card_one_a_line")}>
      <textarea
        ref={field}
        rows={Math.min(MOST_ROWS, Math.max(1, items.length))}
        {...PRIVATE}
        {...marks(props)}
        onInput={(event) => change(itemsIn(event.currentTarget.value))}
      />
    </Framed>
  );
}

export function Range(props: FieldProps) {
  const ends = (
    <div class="range">
      <End {...props} place={0} />
      <span aria-hidden="true">–</span>
      <End {...props} place={1} />
    </div>
  );
  if (props.inCell) return ends;
  return (
    <fieldset class="entry">
      <legend>{props.label}</legend>
      {ends}
      <Problems at={props.path} />
    </fieldset>
  );
}

function End(props: FieldProps & { place: 0 | 1 }) {
  const { label, path, place } = props;
  const ends = (shownAt(path) ?? [null, null]) as unknown[];
  const change = (input: HTMLInputElement) => {
    const next = ends.with(place, entryIn(input) ?? null);
    enterAt(props, next.some((value) => value !== null) ? next : undefined);
  };
  const end = say(place === 0 ? "card_lowest" : "card_highest");
  return (
    <NumberInput
      value={asNumber(ends[place])}
      {...marks(props)}
      aria-label={say("card_range_end", { label, end })}
      placeholder={end}
      onInput={(event) => change(event.currentTarget)}
    />
  );
}

/** Each a value and its text. The first is the one that leaves the key out. */
export type Choices = [unknown, string][];

export function Choice(props: FieldProps & { choices: Choices; value?: unknown }) {
  const value = props.value ?? shownAt(props.path);
  // A card may have a value that is not on offer.
  const choices: Choices = props.choices.some(([own]) => own === value)
    ? props.choices
    : [...props.choices, [value, String(value)]];
  return (
    <Framed {...props}>
      <select {...marks(props)} onChange={(event) => enterAt(props, choices[event.currentTarget.selectedIndex]?.[0])}>
        {choices.map(([own, text]) => (
          <option key={String(own)} selected={own === value}>
            {text}
          </option>
        ))}
      </select>
    </Framed>
  );
}
