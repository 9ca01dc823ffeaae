// The top of the clinician's view: the headline, and then what is wrong with the patient's record.

import type { ModelOverview } from "../../pkg/wasm/core.js";
import { hasLeftCohortView } from "../cohort/excursion";
import { messageOf } from "../engine/bridge";
import { ColumnMatch } from "../files/ColumnMatch";
import { isNetwork, overview } from "../files/state";
import { Notices } from "../Messages";
import { Scoring } from "../network/Scoring";
import { WindowChoice } from "../network/WindowChoice";
import { Findings, NextValue, NoResult } from "../values/Findings";
import { generalRemarks, isUntouched } from "../values/remarks";
import { view } from "../views";
import { OtherVisit } from "../ward/OtherVisit";
import { say } from "../words";
import { UsualThreshold } from "./controls/Threshold";
import { DateChoice } from "./DateChoice";
import { Headline, SmallPrint } from "./Headline";
import { HorizonChoice } from "./HorizonChoice";
import { MainReasons } from "./MainReasons";
import { patientName } from "./name";
import { Outputs } from "./Outputs";
import { PatientFinder, PatientPicker } from "./PatientPicker";
import "./result.css";
import { isOfFile } from "./origin";
import { SavedNotice } from "./SavedNotice";
import { assessment, isStale, leaveCohortPatient, patient, request, unusedEdits } from "./state";

export function Result({ model }: { model: ModelOverview }) {
  const { inCohort, edits } = request.value;
  const record = inCohort ? null : overview.value.record;
  const isEdited = Object.keys(edits).length > 0 || patient.value.text !== undefined;
  const { prediction, range, findings = [] } = assessment.value ?? {};
  const outcome = prediction ?? range;
  // A figure is never shown without its notices, though those about typed values also stand by their fields.
  const remarks = (outcome && !isUntouched.value ? findings : generalRemarks.value).filter(
    ({ severity, question }) => severity === "notice" && !question,
  );
  const notices = [...noLongerInUse(), ...remarks.map(({ message }) => message), ...model.source.notes];
  return (
    <>
      {inCohort && <CohortPatient />}
      {record && record.patients > 1 && <PatientPicker record={record} />}
      {record?.names && isNetwork() && <PatientFinder names={record.names} />}
      <SavedNotice />
      <section id="result" class="card result" aria-label={say("result_title")} aria-busy={isStale.value} tabIndex={-1}>
        {!isUntouched.value && <Whose isEdited={isEdited && isOfFile.value} />}
        {isStale.value && <p class="stale">{say("result_stale")}</p>}
        <OtherVisit />
        <Scoring />
        <div class="at-a-glance">
          <div class="figures" aria-live="polite" aria-atomic="true">
            {outcome && <Headline outcome={outcome} />}
            <NoResult />
          </div>
          {prediction && <MainReasons {...prediction} />}
        </div>
        {outcome && <Cautions messages={notices} />}
        {prediction && prediction.outputs.length > 1 && <Outputs {...prediction} />}
        <WindowChoice />
        <NextValue />
        <UsualThreshold />
        <HorizonChoice model={model} />
        {prediction && model.isSurvival && model.lacksBaseline && model.horizon === null && (
          <p class="guide unprinted">{say("result_no_baseline")}</p>
        )}
        {outcome && <SmallPrint outcome={outcome} />}
      </section>
      <Findings />
      {!outcome && <Notices messages={notices} />}
      {record && <ColumnMatch record={record} />}
      {record?.asOf && <DateChoice asOf={record.asOf} />}
    </>
  );
}

/** What the user had entered for this patient, and a change of files has left with no place. */
function noLongerInUse(): string[] {
  const { filtersLost } = patient.value;
  const reason = filtersLost ? messageOf(filtersLost) : undefined;
  const edits = unusedEdits.value.map(([feature, text]) => say("result_edit_unused", { feature, text }));
  return reason ? [say("result_filters_lost", { reason }), ...edits] : edits;
}

/** The bar shows the name. It is here too for those who come straight to this region. */
function Whose({ isEdited }: { isEdited: boolean }) {
  return (
    <p class="whose">
      <span class="unseen">{isEdited ? `${patientName.value} · ` : patientName.value}</span>
      {isEdited && <span class="edited">{say("result_edited")}</span>}
    </p>
  );
}

/** What bears on how the figure is read. The count tells of any that are past the end of the screen. */
function Cautions({ messages }: { messages: string[] }) {
  if (messages.length === 0) return null;
  return (
    <div class="cautions figures">
      <h3>{say("result_cautions", { count: messages.length })}</h3>
      <Notices messages={messages} />
    </div>
  );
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
