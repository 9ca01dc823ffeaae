// Chooses whom an additive model compares the patient with, when there is no cohort.

import { useRef } from "preact/hooks";
import type { Field } from "../../../pkg/wasm/core.js";
import { PRIVATE } from "../../private";
import { shownCell, typedCell } from "../../values/marks";
import { say } from "../../words";
import { useReadersMarks } from "../../words/NumberInput";
import { type Changes, revise } from "../state";

interface Props {
  fields: Field[];
  /** Each feature's cell until one is typed, or null for its training means. */
  usual: Record<string, string | null>;
  typed: Changes;
}

export function ReferencePatient({ fields, usual, typed }: Props) {
  const offered = fields.filter(({ name }) => Object.hasOwn(usual, name));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const cells = offered.map((field) => [field.name, typedCell(field, String(form.get(`${field.feature}`)).trim())]);
    revise({ reference: Object.fromEntries(cells.filter(([, cell]) => cell)) });
  }

  return (
    <form key={JSON.stringify(typed)} class="stack reference" onSubmit={submit}>
      <p class="guide">{say("reference_guide")}</p>
      <div class="reference-values">
        {offered.map((field) => (
          <Value
            key={field.name}
            field={field}
            usual={usual[field.name] ?? null}
            typed={Object.hasOwn(typed, field.name) ? (typed[field.name] ?? "") : ""}
          />
        ))}
      </div>
      <div class="row">
        <button type="submit">{say("reference_apply")}</button>
        {Object.keys(typed).length > 0 && (
          <button type="button" onClick={() => revise({ reference: {} })}>
            {say("reference_undo")}
          </button>
        )}
      </div>
    </form>
  );
}

function Value({ field, usual, typed }: { field: Field; usual: string | null; typed: string }) {
  const { feature, label, unit, choices } = field;
  const named = choices?.find(([cell]) => cell === usual)?.[1];
  const otherwise = usual === null ? say("reference_average") : (named ?? shownCell(field, usual));
  const box = useRef<HTMLInputElement>(null);
  // A new default would rewrite the box a second time.
  const first = useRef(shownCell(field, typed));
  useReadersMarks(box);
  const common = { name: `${feature}`, "aria-label": say("reference_field", { label }) };
  return (
    <div>
      <span>
        {label} {unit && <span class="hint">{unit}</span>}
      </span>
      {choices ? (
        <select {...common}>
          <option value="">{otherwise}</option>
          {choices.map(([cell, name]) => (
            <option key={cell} value={cell} selected={cell === typed} hidden={cell === usual}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <input {...common} type="text" {...PRIVATE} placeholder={otherwise} ref={box} defaultValue={first.current} />
      )}
    </div>
  );
}
