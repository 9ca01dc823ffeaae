// The clinician's view, top to bottom.

import type { ModelOverview } from "../../pkg/wasm/core.js";
import { Methods } from "../answer/Methods";
import { Sections } from "../answer/Sections";
import { Facts } from "../card/Facts";
import { Invitation } from "../card/Invitation";
import { Fold } from "../Fold";
import { FileNotes } from "../files/Files";
import { ModelChoices } from "../files/ModelChoices";
import { overview } from "../files/state";
import { CASE_CONTROLS } from "../network/controls";
import { TypedText } from "../network/text/TypedText";
import { Values } from "../values/Values";
import { isBeside } from "../ward/state";
import { WardList } from "../ward/WardList";
import { say } from "../words";
import { ClassChoice } from "./ClassChoice";
import { PATIENT_CONTROLS } from "./controls";
import { Keep } from "./Keep";
import { isOfFile } from "./origin";
import { Result } from "./Result";
import { SaveAll } from "./SaveAll";
import { assessed, assessment, request } from "./state";

/** A label of more characters takes several lines, in the form and among the main reasons. */
const LONG_LABEL = 36;

export function PatientView({ model }: { model: ModelOverview }) {
  const prediction = assessment.value?.prediction;
  const { record, cohort, network } = overview.value;
  const { inCohort } = request.value;
  const isUnfilled = !isOfFile.value;
  const outline = prediction?.outline ?? assessment.value?.outlineWhileWithheld;
  const patients = record ? record.patients - record.earlierVisits : 0;
  const ward = patients > 1 && !inCohort && !network && <WardList patients={patients} />;
  const wardBeside = isBeside.value && ward;
  // A network's further inputs, such as age, belong to a recording.
  const hasForm = !network || (model.fields.length > 0 && (!isUnfilled || request.value.changes !== undefined));
  const values = hasForm && <Values key={model.source.digest} fields={model.fields} />;
  const controls = network ? CASE_CONTROLS : PATIENT_CONTROLS;
  const offersAll = record && record.patients > 1 && !inCohort && !network && (cohort || !model.needsCohort);
  const answers = (
    <div key="answers" class="answers">
      <Result model={model} />
      <ClassChoice model={model} />
      <ModelChoices model={model} />
      <FileNotes />
      {!wardBeside && ward}
      {outline && <Sections outline={outline} request={assessed.value} controls={controls} />}
      <TypedText />
      <Fold title={say("view_about_model")} hint={model.facts.warnings?.[0]} printed={!!model.facts.warnings?.length}>
        <Facts model={model} />
      </Fold>
      {prediction && (
        <>
          <Fold title={say("view_methods")} hint={say("view_methods_hint")}>
            <Methods />
          </Fold>
          <Keep model={model} />
        </>
      )}
      {offersAll && <SaveAll />}
      <Invitation />
    </div>
  );
  const labels = model.fields.some(({ label }) => label.length > LONG_LABEL) ? "long-labels" : "";
  const layout = hasForm ? `${isUnfilled ? "unfilled" : ""} ${wardBeside ? "with-ward" : ""}` : "formless";
  return (
    <div class={`patient-view ${labels} ${layout}`}>
      {wardBeside}
      {isUnfilled ? [values, answers] : [answers, values]}
    </div>
  );
}
