import { useSignal } from "@preact/signals";
import type { Field } from "../../pkg/wasm/core.js";
import { assessment, edit, request, revise } from "../result/state";
import "./values.css";

/** A model with more fields than this gets a search box. */
const MOST_FIELDS = 60;
/** Patient values stay out of autofill and away from spelling services. */
const PRIVATE = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

export function Values({ fields }: { fields: Field[] }) {
  const search = useSignal("");
  const edits = new Map(request.value.edits);
  const faulty = new Set(assessment.value?.faulty);
  const wanted = search.value.trim().toLowerCase();
  const matching = fields.filter(({ label }) => label.toLowerCase().includes(wanted));
  return (
    <section class="card values" aria-labelledby="values-title">
      <div class="heading">
        <h2 id="values-title">Values</h2>
        {edits.size > 0 && (
          <button type="button" onClick={() => revise({ edits: [] })}>
            Undo edits
          </button>
        )}
      </div>
      <p class="hint">Change one to see the effect. Leave it empty if it was not measured.</p>
      {fields.length > MOST_FIELDS && (
        <label class="search">
          Find among {fields.length.toLocaleString("en")} measures
          <input
            type="search"
            {...PRIVATE}
            onInput={(event) => {
              search.value = event.currentTarget.value;
            }}
          />
        </label>
      )}
      <div class="fields">
        {matching.slice(0, MOST_FIELDS).map((field) => (
          <Value
            key={field.feature}
            field={field}
            text={edits.get(field.feature) ?? assessment.value?.cells[field.feature] ?? ""}
            edited={edits.has(field.feature)}
            faulty={faulty.has(field.feature)}
          />
        ))}
      </div>
      {matching.length > MOST_FIELDS && <p class="hint">Search to reach the other {matching.length - MOST_FIELDS}.</p>}
    </section>
  );
}

interface Props {
  field: Field;
  text: string;
  edited: boolean;
  faulty: boolean;
}

function Value({ field: { feature: index, label, unit, choices, required }, text, edited, faulty }: Props) {
  const id = `value-${index}`;
  const shared = { id, value: text, "aria-invalid": faulty };
  return (
    <div class={`field ${choices ? "chosen" : ""} ${edited ? "edited" : ""}`}>
      <label for={id}>
        {label} {unit && <span class="unit">{unit}</span>}
      </label>
      {choices ? (
        <select {...shared} autocomplete="off" onChange={(event) => edit(index, event.currentTarget.value)}>
          <option value="">Not recorded</option>
          {[...(text === "" || choices.includes(text) ? [] : [text]), ...choices].map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </select>
      ) : (
        <input {...shared} {...PRIVATE} type="text" onInput={(event) => edit(index, event.currentTarget.value)} />
      )}
      {faulty && text === "" && !required && (
        <button type="button" onClick={() => edit(index, "")}>
          It was not measured
        </button>
      )}
    </div>
  );
}
