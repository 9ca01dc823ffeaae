// The clinician's view, top to bottom.

import { useSignal } from "@preact/signals";
import { type ModelOverview, type Prediction, randomSeed } from "../../pkg/wasm/core.js";
import { Answer, about } from "../answer/Answer";
import { Methods } from "../answer/Methods";
import { provenances } from "../answer/useAnswer";
import { Facts } from "../card/Facts";
import { Check, Threshold } from "../controls";
import { Fold } from "../Fold";
import { ModelChoices } from "../files/ModelChoices";
import { overview } from "../files/state";
import { Values } from "../values/Values";
import { ClassChoice } from "./ClassChoice";
import { Keep } from "./Keep";
import { Result } from "./Result";
import { assessment, request, revise } from "./state";
import { WhatIf } from "./WhatIf";
import { Why } from "./Why";

export function PatientView({ model }: { model: ModelOverview }) {
  const prediction = assessment.value?.prediction;
  return (
    <div class={`patient-view ${overview.value.record || request.value.inCohort ? "" : "unfilled"}`}>
      <div class="answers">
        <ModelChoices model={model} />
        <ClassChoice model={model} />
        <Result model={model} />
        {prediction && <Explanation model={model} prediction={prediction} />}
        <Fold title="About this model" hint={model.facts.warnings?.[0]}>
          <Facts model={model} />
        </Fold>
        {prediction && (
          <>
            <Fold title="Methods and settings">
              <Methods used={[...provenances.value.values()].flat()} />
            </Fold>
            <Keep model={model} prediction={prediction} />
          </>
        )}
      </div>
      <Values key={model.source.digest} fields={model.fields} />
    </div>
  );
}

function Explanation({ model, prediction }: { model: ModelOverview; prediction: Prediction }) {
  const { cohort } = overview.value;
  const threshold = (
    <Threshold
      value={prediction.threshold}
      quantity={model.shownQuantity}
      onChoose={(chosen) => revise({ threshold: chosen })}
    />
  );
  const needs = (what: string) => <p class="guide">{what} a reference cohort to draw samples from.</p>;
  return (
    <>
      <Why model={model} />
      {model.horizon !== null && (
        <section class="card stack" aria-labelledby="time-title">
          <h2 id="time-title">Over time</h2>
          <Answer name="Over time" order={about("survival")} rank={3} />
        </section>
      )}
      {prediction.unrecorded.length > 0 && (
        <section class="card stack" aria-labelledby="unmeasured-title">
          <h2 id="unmeasured-title">Not measured</h2>
          <Answer name="Not measured" order={about("unmeasured")} rank={3} />
        </section>
      )}
      <WhatIf model={model}>
        <Fold inner title="What would cross the threshold?">
          {cohort && threshold}
          {cohort ? <Answer name="Changes" order={about("counterfactuals")} /> : needs("This search needs")}
        </Fold>
      </WhatIf>
      <Fold title="Rules" hint="Anchors and LORE">
        {cohort && threshold}
        {cohort ? <Answer name="Rules" order={about("rules")} /> : needs("Rules need")}
      </Fold>
      <Fold title="How firm is this?" hint={cohort ? "With LIME as a cross-check" : "LIME needs a reference cohort"}>
        {cohort ? <Firmness /> : needs("These checks need")}
      </Fold>
    </>
  );
}

function Firmness() {
  const deterministic = useSignal(false);
  return (
    <>
      <Answer name="Checks" order={about({ firmness: { similar: true } })} rank={6} />
      <section class="stack" aria-labelledby="lime-title">
        <div class="heading">
          <h3 id="lime-title">Cross-check by LIME</h3>
          <div class="row">
            <Check state={deterministic}>Deterministic (DLIME)</Check>
            <button type="button" onClick={() => revise({ seed: randomSeed() })}>
              Sample again
            </button>
          </div>
        </div>
        <Answer name="LIME" order={about({ crossCheck: { deterministic: deterministic.value } })} />
      </section>
    </>
  );
}
