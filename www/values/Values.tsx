import { useSignal } from "@preact/signals";
import type { Field, ValueSource } from "../../pkg/wasm/core.js";
import { Paste } from "../files/Paste";
import { dropPatient, forgetTypedAnswers, newPatient, overview } from "../files/state";
import { PRIVATE } from "../private";
import { NEW_PATIENT } from "../result/patient";
import { amend, assessment, edit, hasMoreThanEdits, patient, request } from "../result/state";
import { allOf, formatDate, say } from "../words";
import { roundedCell, shownCell, useTypedCell } from "./marks";
import "./values.css";

/** A model with more fields than this gets a search box. */
const MOST_FIELDS = 60;
/** A longer category does not fit beside its label. */
const MOST_CHARACTERS_BESIDE = 8;

export function Values({ fields }: { fields: Field[] }) {
  const search = useSignal("");
  const edits = new Map(Object.entries(request.value.edits));
  const sources = new Map(assessment.value?.sources.map((source) => [source.feature, source]));
  const faulty = new Set(assessment.value?.faulty);
  const wanted = search.value.trim().toLowerCase();
  const matching = fields.filter(({ label }) => label.toLowerCase().includes(wanted));
  const shown = matching.slice(0, MOST_FIELDS);
  const labelOf = (own: number) => fields.find(({ feature }) => feature === own)?.label ?? "";
  // A source with no heading of its own goes with what is worked out from it.
  const groupOf = ({ group, isSource, feature }: Field): string | null => {
    const derived = !group && isSource && fields.find(({ sources }) => sources.includes(feature));
    return derived ? groupOf(derived) : group;
  };
  return (
    <section class="card values" aria-labelledby="values-title">
      <div class="heading">
        <h2 id="values-title">{say("values_title")}</h2>
        {edits.size > 0 && (
          <button type="button" onClick={undoEdits}>
            {say("values_undo")}
          </button>
        )}
      </div>
      <p class="hint">{say("values_hint")}</p>
      <Paste />
      {fields.length > MOST_FIELDS && (
        <label class="search">
          {say("values_search", { count: fields.length })}
          <input
            type="search"
            {...PRIVATE}
            onInput={(event) => {
              search.value = event.currentTarget.value;
            }}
          />
        </label>
      )}
      {[...new Set(shown.map(groupOf))].map((group) => (
        <fieldset key={group} class="fields">
          {group && <legend>{group}</legend>}
          {shown
            .filter((field) => groupOf(field) === group)
            .map((field) => (
              <Value
                key={field.feature}
                field={field}
                text={edits.get(field.name) ?? ownCell(field)}
                madeFrom={allOf(field.sources.map(labelOf))}
                source={sources.get(field.name)}
                edited={edits.has(field.name)}
                faulty={faulty.has(field.feature)}
              />
            ))}
        </fieldset>
      ))}
      {matching.length > MOST_FIELDS && (
        <p class="hint">{say("values_more", { count: matching.length - MOST_FIELDS })}</p>
      )}
    </section>
  );
}

function ownCell(field: Field): string {
  return roundedCell(field, assessment.value?.cells[field.feature] ?? "");
}

/** A patient who was typed is nothing but their edits, so all that was kept for them goes too. */
function undoEdits(): void {
  if (overview.value.record || request.value.inCohort) amend({ edits: {} });
  else if (hasMoreThanEdits.value) void newPatient();
  else void dropPatient();
}

function enter(feature: string, text: string): void {
  edit(feature, text);
  if (patient.value === NEW_PATIENT) void forgetTypedAnswers();
}

interface Props {
  field: Field;
  text: string;
  /** The labels of what it can be worked out from. Empty unless it has a formula. */
  madeFrom: string;
  source: ValueSource | undefined;
  edited: boolean;
  faulty: boolean;
}

function Value({ field, text, madeFrom, source, edited, faulty }: Props) {
  const { name, label, unit, choices, required } = field;
  const id = `value-${field.feature}`;
  const isWide = choices?.some(([, shown]) => shown.length > MOST_CHARACTERS_BESIDE);
  const typed = useTypedCell(field, text);
  // A cell that could not be read is the file's own text.
  const cell = (faulty && !edited) || choices ? text : typed.text;
  const isWorkedOut = assessment.value?.workedOut.includes(field.feature);
  const shared = {
    id,
    // An emptied list shows what was worked out, as an emptied box does by its placeholder.
    value: choices && isWorkedOut && !text ? ownCell(field) : cell,
    "aria-invalid": faulty,
    "aria-describedby": madeFrom ? `${id}-made` : undefined,
  };
  return (
    <div class={`field ${isWide ? "chosen" : ""} ${edited ? "edited" : ""}`}>
      <label for={id}>
        {label} {unit && <span class="unit">{unit}</span>}
      </label>
      {choices ? (
        <select {...shared} autocomplete="off" onChange={(event) => enter(name, event.currentTarget.value)}>
          <option value="">{say("values_unknown")}</option>
          {text !== "" && !choices.some(([cell]) => cell === text) && <option value={text}>{text}</option>}
          {choices.map(([cell, shown]) => (
            <option key={cell} value={cell}>
              {shown}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          {...PRIVATE}
          type="text"
          placeholder={isWorkedOut ? shownCell(field, ownCell(field)) : undefined}
          onInput={(event) => enter(name, typed.read(event.currentTarget.value))}
        />
      )}
      {madeFrom && (
        <p id={`${id}-made`} class="source">
          {say(isWorkedOut ? "values_worked_out" : "values_or_sources", { sources: madeFrom })}
        </p>
      )}
      {source && (
        <p class="source">{[source.date && formatDate(source.date), source.source].filter(Boolean).join(" · ")}</p>
      )}
      {faulty && text === "" && !required && !assessment.value?.range && (
        <button type="button" onClick={() => edit(name, "")}>
          {say("values_not_measured")}
        </button>
      )}
    </div>
  );
}
