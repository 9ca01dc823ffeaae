// One field of the form, with what there is to say of its value.

import { useSignal } from "@preact/signals";
import type { Field, Finding, ValueSource } from "../../pkg/wasm/core.js";
import { OpenQuestion } from "../files/Questions";
import { forgetTypedAnswers } from "../files/state";
import { PRIVATE } from "../private";
import { NEW_PATIENT } from "../result/patient";
import { assessment, edit, patient, request } from "../result/state";
import { formatDate, say } from "../words";
import { fieldId, goToField, visited } from "./Jump";
import { shownCell, useTypedCell } from "./marks";
import { isBesideField, isBlocking } from "./remarks";
import { roundedCell } from "./rounded";
import { noteFinished, noteKeystroke } from "./typing";

/** A longer category does not fit beside its label. */
const MOST_CHARACTERS_BESIDE = 8;
/** The choice that turns a list of 0 and 1 back into a box. */
const ANOTHER = "another";

/** A finding, and the field that it stands under. It may be about others too. */
export interface Remark {
  id: string;
  finding: Finding;
  under: number | undefined;
}

interface Props {
  field: Field;
  /** What was typed over the patient's own value. */
  typed: string | undefined;
  /** The labels of what it can be worked out from. Empty unless it has a formula. */
  madeFrom: string;
  source: ValueSource | undefined;
  remarks: Remark[];
  /** There is no single figure while it is empty. */
  isAwaited: boolean;
}

function enter(feature: string, text: string): void {
  edit(feature, text);
  if (patient.value === NEW_PATIENT) void forgetTypedAnswers();
}

export function Value({ field, typed, madeFrom, source, remarks, isAwaited }: Props) {
  const { feature, name, label, unit, required } = field;
  const id = fieldId(feature);
  const own = roundedCell(field, assessment.value?.cells[feature] ?? "");
  const text = typed ?? own;
  const wantsBox = useSignal(false);
  const choices = field.choices ?? (wantsBox.value ? null : field.likelyChoices);
  const isWide = field.choices?.some(([, shown]) => shown.length > MOST_CHARACTERS_BESIDE);
  const faults = remarks.map(({ finding }) => finding).filter(isBlocking);
  const isUnread = faults.some((fault) => !isBesideField(fault));
  const isWorkedOut = assessment.value?.workedOut.includes(feature);
  const emptiness = isAwaited && !assessment.value?.range ? say("form_needed") : say("form_unknown");
  const shared = {
    id,
    "aria-invalid": faults.length > 0,
    "aria-describedby":
      [...remarks.map(({ id }) => id), madeFrom && `${id}-made`].filter(Boolean).join(" ") || undefined,
    onFocus: () => (visited.value = feature),
  };

  const box = useTypedCell(field, text);
  function type(written: string): void {
    noteKeystroke(feature, written);
    enter(name, box.read(written));
  }

  function choose(cell: string): void {
    if (field.choices || cell !== ANOTHER) {
      enter(name, cell);
      return;
    }
    wantsBox.value = true;
    setTimeout(() => document.getElementById(id)?.focus());
  }

  return (
    <div class={`field ${isWide ? "chosen" : ""} ${typed === undefined ? "" : "edited"}`}>
      <label for={id}>
        {label} {unit && <span class="unit">{unit}</span>}
      </label>
      {choices ? (
        <select
          {...shared}
          // An emptied list shows what was worked out, as an emptied box does by its placeholder.
          value={isWorkedOut && !text ? own : text}
          autocomplete="off"
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">{emptiness}</option>
          {text !== "" && !choices.some(([cell]) => cell === text) && <option value={text}>{text}</option>}
          {choices.map(([cell, shown]) => (
            <option key={cell} value={cell}>
              {shown}
            </option>
          ))}
          {!field.choices && <option value={ANOTHER}>{say("form_another_number")}</option>}
        </select>
      ) : (
        <input
          {...shared}
          {...PRIVATE}
          type="text"
          // A cell that could not be read is the file's own text.
          value={isUnread && typed === undefined ? text : box.text}
          // A keypad has no letters for a unit, and may have no minus sign.
          inputMode={field.isNumeric && field.isUnsigned && field.otherUnits.length === 0 ? "decimal" : "text"}
          enterKeyHint="next"
          placeholder={isWorkedOut ? shownCell(field, own) : isAwaited ? emptiness : undefined}
          onInput={(event) => type(event.currentTarget.value)}
          onBlur={noteFinished}
          onKeyDown={moveOnAtEnter}
        />
      )}
      {remarks
        .filter(({ under }) => under === feature)
        .map((remark) => (
          <Said key={remark.id} {...remark} feature={feature} />
        ))}
      {madeFrom && (
        <p id={`${id}-made`} class="source">
          {say(isWorkedOut ? "form_worked_out" : "form_or_sources", { sources: madeFrom })}
        </p>
      )}
      {source && (
        <p class="source">{[source.date && formatDate(source.date), source.source].filter(Boolean).join(" · ")}</p>
      )}
      {isUnread && text === "" && typed === undefined && !required && (
        <button
          type="button"
          onClick={() => {
            edit(name, "");
            goToField(feature);
          }}
        >
          {say("form_not_measured")}
        </button>
      )}
    </div>
  );
}

function moveOnAtEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.isComposing) return;
  const controls = [...document.querySelectorAll<HTMLElement>(".values .field > :is(input, select)")];
  noteFinished();
  // A list would take the same key as its own.
  event.preventDefault();
  controls[controls.indexOf(event.target as HTMLElement) + 1]?.focus();
}

/** A file's problem is announced with the file's others, so only a typed value's is an alert here. */
function Said({ id, finding, feature }: Remark & { feature: number }) {
  const { question, row, inForm } = finding;
  const sentence = row === null ? say("form_not_in_file") : (inForm?.sentence ?? "");
  const isTyped = isBesideField(finding);
  if (question && isTyped) {
    const slot = request.value.inCohort ? "cohort" : "record";
    const leave = ({ target }: Event) => target instanceof HTMLButtonElement && goToField(feature);
    return (
      <div id={id} class="remark" onClickCapture={leave}>
        <OpenQuestion slot={slot} question={question} message={finding.message} />
      </div>
    );
  }
  const isFault = isBlocking(finding);
  return (
    <p id={id} class={`remark ${isFault ? "fault" : "doubt"}`} role={isFault && isTyped ? "alert" : undefined}>
      {isTyped && isFault ? finding.message : sentence}
    </p>
  );
}
