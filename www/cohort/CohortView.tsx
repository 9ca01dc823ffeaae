// The cohort view, arranged by question.

import { useSignal } from "@preact/signals";
import type { CohortOverview, ModelOverview } from "../../pkg/wasm/core.js";
import { type Controls, Sections } from "../answer/Sections";
import { Task } from "../answer/Task";
import { Check, Pick } from "../controls";
import { PredictionPick } from "../files/Author";
import { isFromExample, isNetwork, overview, sayByInput } from "../files/state";
import { Alert } from "../Messages";
import { SaveAll } from "../result/SaveAll";
import { say } from "../words";
import { saveAudit } from "./audit";
import { BaselineChoice } from "./BaselineChoice";
import "./cohort.css";
import { useRef } from "preact/hooks";
import { AtThreshold } from "./controls/AtThreshold";
import { FoundConcepts, GivenConcepts, PairedConcepts } from "./controls/Concepts";
import { Effects } from "./controls/Effects";
import { Groups } from "./controls/Groups";
import { Nomogram } from "./controls/Nomogram";
import { Periods } from "./controls/Periods";
import { Recalibration, RecalibrationInUse } from "./controls/Recalibration";
import { Reliance } from "./controls/Reliance";
import { Rivals } from "./controls/Rivals";
import { SecondCohortSlot } from "./controls/SecondCohortSlot";
import { useReturn } from "./excursion";
import { HorizonPick } from "./HorizonPick";
import { OutcomePicks } from "./OutcomePicks";
import { choices, chooseOutput, cohortRequest, outcomeColumns } from "./state";
import { useOutline } from "./useOutline";

const CONTROLS: Controls = {
  methods: {
    reliance: Reliance,
    nomogram: Nomogram,
    effects: Effects,
    atThreshold: AtThreshold,
    recalibration: Recalibration,
    subgroups: Groups,
    comparePeriods: Periods,
    tcav: GivenConcepts,
    cace: PairedConcepts,
    ace: FoundConcepts,
  },
  prompts: { recalibration: RecalibrationInUse, compareCohorts: SecondCohortSlot, comparePerformance: Rivals },
};

interface Props {
  model: ModelOverview;
  cohort: CohortOverview;
}

export function CohortView({ model }: { model: ModelOverview }) {
  const { cohort } = overview.value;
  const frame = useRef<HTMLDivElement>(null);
  useReturn(frame);
  if (!cohort) return <p class="card">{sayByInput("cohort_absent", "network_cohort_absent", "items_cohort_absent")}</p>;
  const isInvented = cohort.synthetic || (isNetwork() && isFromExample("cohort"));
  const isTimed = cohort.suggestsTimes || outcomeColumns().time !== null;
  return (
    <div class="stack cohort" ref={frame}>
      {/* All of a network's sections are folded. */}
      {isNetwork() && <h2 class="unseen">{say("view_cohort")}</h2>}
      {isInvented && <p class="notice">{say("cohort_invented")}</p>}
      <Settings model={model} cohort={cohort} />
      {model.lacksBaseline && isTimed && !cohort.synthetic && <BaselineChoice model={model} />}
      <Answers />
    </div>
  );
}

function Settings({ model, cohort }: Props) {
  return (
    <div class="row settings">
      {model.outputs.length > 1 && (
        <Pick
          label={say("cohort_output")}
          value={String(cohortRequest().output ?? cohort.output)}
          choices={model.outputNames.map((name, place) => [String(place), name])}
          onPick={(place) => chooseOutput(Number(place))}
        />
      )}
      <OutcomePicks cohort={cohort} />
      <HorizonPick model={model} />
      <PredictionPick />
    </div>
  );
}

function Answers() {
  const { last, failure, progress } = useOutline(cohortRequest());
  const showsPatients = useSignal(false);
  return (
    <>
      {failure && <Alert messages={[failure]} />}
      {progress !== undefined && !last && (
        <label class="card row">
          {say("network_scoring_cases")} <progress value={progress} />
        </label>
      )}
      {last ? <Sections {...last} controls={CONTROLS} /> : <div class="panel" aria-busy={!failure} />}
      <div class="row">
        <Task
          label={say("cohort_save_report")}
          basis={JSON.stringify([choices(), overview.value.files])}
          run={(watch) => saveAudit(showsPatients.value ? "holder" : "public", watch)}
        />
        <Check state={showsPatients}>{say("cohort_show_patients")}</Check>
        {!isNetwork() && <SaveAll ofCohort />}
      </div>
    </>
  );
}
