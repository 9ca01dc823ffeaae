// The patient's view: a handout that a clinician prepares, or a form that a patient fills in alone.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ModelOverview } from "../../pkg/wasm/core.js";
import { Awaited } from "../answer/Awaited";
import { useMethod } from "../answer/useMethod";
import { call } from "../engine/bridge";
import { Notices } from "../Messages";
import { ClassChoice } from "../result/ClassChoice";
import { isOfFile } from "../result/origin";
import { SavedNotice } from "../result/SavedNotice";
import { assessed, assessment, type Changes, generation, patient } from "../result/state";
import { say } from "../words";
import { language } from "../words/reader";
import { type Contents, EVERYTHING, Handout } from "./Handout";
import { Speaker } from "./language";
import { OwnValues } from "./OwnValues";
import { Prepare, printedIn } from "./Prepare";
import "./patient.css";

export function ForThePatient({ model }: { model: ModelOverview }) {
  const speaker = useSignal<Speaker | undefined>(undefined);
  const { edits, isAnswering } = patient.value;
  const isTyped = !isOfFile.value;
  const answer = assessment.value;
  const hasResult = !!(answer?.prediction ?? answer?.range);
  // Values that a clinician began to type, and that give no result yet, are the patient's to finish.
  const isAlone = isAnswering || (isTyped && (Object.keys(edits).length === 0 || (answer && !hasResult)));
  const chosen = isAlone ? language.value : printedIn.value;
  useEffect(() => {
    void call((engine) => engine.wording(chosen)).then((card) => (speaker.value = new Speaker(chosen, card)));
  }, [chosen, generation.value]);
  const speaking = speaker.value;
  if (model.needsClass) return <ClassChoice model={model} />;
  if (!speaking) return null;
  const sheet = (contents: Contents, scenarios: Changes[]) => (
    <Sheet model={model} speaker={speaking} contents={contents} scenarios={scenarios} />
  );
  return (
    <div class="for-patient stack">
      <SavedNotice />
      {isAlone ? (
        <OwnValues key={generation.value} speaker={speaking}>
          {(typed) => sheet({ ...EVERYTHING, typed }, [])}
        </OwnValues>
      ) : hasResult ? (
        <Prepare key={generation.value} speaker={speaking} isTyped={isTyped}>
          {sheet}
        </Prepare>
      ) : (
        answer && <p class="card">{say("prepare_withheld")}</p>
      )}
    </div>
  );
}

function Sheet({
  scenarios,
  ...shown
}: {
  model: ModelOverview;
  speaker: Speaker;
  contents: Contents;
  scenarios: Changes[];
}) {
  const answer = useMethod("handout", { scenarios }, assessed.value, 1);
  const figures = answer.status === "done" ? answer.answer?.result : undefined;
  return (
    <Awaited name={say("prepare_handout")} pending={answer}>
      {!!figures?.leftOut.length && (
        <div class="unprinted">
          <Notices messages={figures.leftOut} />
        </div>
      )}
      {figures && <Handout {...shown} figures={figures} mostTelling={assessment.value?.range?.mostTelling} />}
    </Awaited>
  );
}
