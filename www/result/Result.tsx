// The top of the clinician's view: who the patient is, what is wrong with their record, and the headline.

import type { ModelOverview, Prediction, PredictionRange, Severity } from "../../pkg/wasm/core.js";
import { hasLeftCohortView } from "../cohort/excursion";
import { ColumnMatch } from "../files/ColumnMatch";
import { overview } from "../files/state";
import { Notices } from "../Messages";
import { Findings, NextValue, NoResult } from "../values/Findings";
import { view } from "../views";
import { say } from "../words";
import { UsualThreshold } from "./controls/Threshold";
import { DateChoice } from "./DateChoice";
import { HorizonChoice } from "./HorizonChoice";
import { PatientPicker } from "./PatientPicker";
import "./result.css";
import { SavedNotice } from "./SavedNotice";
import { assessment, isStale, leaveCohortPatient, patient, request, revise, unusedEdits } from "./state";

export function Result({ model }: { model: ModelOverview }) {
  const { inCohort, edits } = request.value;
  const record = inCohort ? null : overview.value.record;
  const isEdited = Object.keys(edits).length > 0;
  const isUntouched = !record && !inCohort && !isEdited;
  const findings = isUntouched ? [] : (assessment.value?.findings ?? []);
  const said = (wanted: Severity) =>
    findings.filter(({ severity, question }) => severity === wanted && !question).map(({ message }) => message);
  const { prediction, range } = assessment.value ?? {};
  return (
    <>
      {inCohort && <CohortPatient />}
      {record && record.patients > 1 && <PatientPicker record={record} />}
      {record?.asOf && <DateChoice asOf={record.asOf} />}
      <SavedNotice />
      <Findings />
      {record && <ColumnMatch record={record} />}
      <Notices messages={[...noLongerInUse(), ...said("notice")]} />
      <section id="result" class="card result" aria-label={say("result_title")} aria-busy={isStale.value} tabIndex={-1}>
        <p class="about">{about(model, isEdited)}</p>
        {isStale.value && <p class="stale">{say("result_stale")}</p>}
        <div class="figures" aria-live="polite" aria-atomic="true">
          {prediction && <Headline {...prediction} />}
          {range && <Range {...range} />}
          <NoResult />
        </div>
        {prediction && prediction.outputs.length > 1 && <Outputs {...prediction} />}
        <NextValue />
        <UsualThreshold />
        <HorizonChoice model={model} />
        {prediction && model.isSurvival && model.lacksBaseline && model.horizon === null && (
          <p class="guide unprinted">{say("result_no_baseline")}</p>
        )}
      </section>
    </>
  );
}

/** What the user had entered for this patient, and a change of files has left with no place. */
function noLongerInUse(): string[] {
  const reason = patient.value.filtersLost;
  const edits = unusedEdits.value.map(([feature, text]) => say("result_edit_unused", { feature, text }));
  return reason ? [say("result_filters_lost", { reason }), ...edits] : edits;
}

function about({ title }: ModelOverview, isEdited: boolean): string {
  const name = assessment.value?.name;
  const who = name ? [name, isEdited && say("result_edited")] : [isEdited && say("result_typed")];
  return [...who, title].filter(Boolean).join(" · ");
}

function CohortPatient() {
  return (
    <p class="notice choice">
      <span>{say("result_from_cohort")}</span>
      {hasLeftCohortView() && (
        <button type="button" onClick={() => (view.value = "cohort")}>
          {say("result_back_to_cohort")}
        </button>
      )}
      <button type="button" onClick={leaveCohortPatient}>
        {say("result_leave_cohort")}
      </button>
    </p>
  );
}

function Headline({ headline, confidence, trackRecord }: Prediction) {
  return (
    <div class="headline">
      <p class="figure">{headline.figure}</p>
      <div>
        <h2>{headline.title}</h2>
        <p>
          {headline.sentence} {headline.threshold}
        </p>
        {confidence && <p class="guide">{confidence}</p>}
        {trackRecord && <p class="guide">{trackRecord}</p>}
      </div>
    </div>
  );
}

function Range({ headline }: PredictionRange) {
  return (
    <div class="ranged">
      <h2>{headline.title}</h2>
      <p class="figure">{headline.figure}</p>
      <p>{headline.sentence}</p>
    </div>
  );
}

function Outputs({ output, outputs }: Prediction) {
  return (
    <fieldset class="outputs figures">
      <legend>{say("result_outputs")}</legend>
      {outputs.map(([name, figure], index) => (
        <label key={name}>
          <input
            type="radio"
            name="output"
            checked={index === (request.value.output ?? output)}
            onChange={() => revise({ output: index })}
          />
          {name} <strong>{figure}</strong>
        </label>
      ))}
    </fieldset>
  );
}
