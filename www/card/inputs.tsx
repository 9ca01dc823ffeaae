// The editor's controls. Each is bound to one place in the card, and an empty one removes its key.

import { PRIVATE } from "../private";
import { type Path, setValue, valueAt } from "./state";

interface Props {
  label: string;
  path: Path;
  example?: string;
}

const suggestion = (example?: string) => example && `e.g. ${example}`;

export function Text({ label, path, example }: Props) {
  return (
    <label>
      {label}
      <input
        type="text"
        {...PRIVATE}
        placeholder={suggestion(example)}
        defaultValue={String(valueAt(path) ?? "")}
        onInput={(event) => setValue(path, event.currentTarget.value.trim() || undefined)}
      />
    </label>
  );
}

export function Amount({ label, path, example }: Props) {
  return (
    <label>
      {label}
      <input
        type="number"
        step="any"
        placeholder={suggestion(example)}
        defaultValue={String(valueAt(path) ?? "")}
        onInput={({ currentTarget: input }) => setValue(path, input.value ? input.valueAsNumber : undefined)}
      />
    </label>
  );
}

/** One item a line. */
export function Lines({ label, path, example, numeric }: Props & { numeric?: boolean }) {
  const items = (valueAt(path) ?? []) as unknown[];
  const change = (text: string) => {
    const lines = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    setValue(path, lines.length === 0 ? undefined : numeric ? lines.map(Number) : lines);
  };
  return (
    <label>
      <span>
        {label} <span class="hint">one a line</span>
      </span>
      <textarea
        rows={Math.min(6, items.length + 1)}
        {...PRIVATE}
        placeholder={suggestion(example)}
        defaultValue={items.join("\n")}
        onInput={(event) => change(event.currentTarget.value)}
      />
    </label>
  );
}

export function Range({ label, path }: Props) {
  const ends = (valueAt(path) ?? [null, null]) as (number | null)[];
  const change = (end: number, input: HTMLInputElement) => {
    const next = ends.with(end, input.value ? input.valueAsNumber : null);
    setValue(path, next.some((value) => value !== null) ? next : undefined);
  };
  return (
    <fieldset class="range">
      <legend>{label}</legend>
      {["lowest", "highest"].map((name, end) => (
        <input
          key={name}
          type="number"
          step="any"
          aria-label={`${label}, ${name}`}
          placeholder={name}
          defaultValue={String(ends[end] ?? "")}
          onInput={(event) => change(end, event.currentTarget)}
        />
      ))}
    </fieldset>
  );
}

/** The first choice is the one that leaves the key out. */
export function Choice({ label, path, choices }: Props & { choices: [unknown, string][] }) {
  return (
    <label>
      {label}
      <select onChange={(event) => setValue(path, choices[event.currentTarget.selectedIndex]?.[0])}>
        {choices.map(([value, text]) => (
          <option key={text} selected={value === valueAt(path)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
