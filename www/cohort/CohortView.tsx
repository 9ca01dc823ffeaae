// The cohort view, arranged by question.

import { useSignal } from "@preact/signals";
import type { CohortOverview, ModelOverview, Numbers, Topic } from "../../pkg/wasm/core.js";
import { Answer, Answered } from "../answer/Answer";
import { Task } from "../answer/Task";
import { useAnswer } from "../answer/useAnswer";
import { Check, Pick, Threshold } from "../controls";
import { Fold } from "../Fold";
import { FileSlot } from "../files/Files";
import { isInUse, overview } from "../files/state";
import { SaveAll } from "../result/SaveAll";
import { saveAudit } from "./audit";
import "./cohort.css";
import { OutcomePicks, others } from "./OutcomePicks";
import { choices, choose, enquiry, isSurvival } from "./state";

export function CohortView({ model }: { model: ModelOverview }) {
  const { cohort } = overview.value;
  const marks = useSignal(false);
  if (!cohort)
    return (
      <p class="card">
        Choose a reference cohort above to audit the model on it. With a column of outcomes, this also shows how well it
        works.
      </p>
    );
  const [asked, chosen] = [enquiry(model), choices()];
  const ask = (name: string, topic: Topic, rank?: number) => (
    <Answer name={name} order={{ enquiry: asked, topic }} rank={rank} />
  );
  const features = model.fields.map(({ name, label }): [string, string] => [name, label]);
  const columns: [string, string][] = [["", "Choose a column"], ...others(cohort), ...features];
  return (
    <div class="stack cohort">
      <Settings model={model} cohort={cohort} />
      {ask("What is predicted", "subject", 0)}
      <section class="card stack" aria-labelledby="reliance-title">
        <h2 id="reliance-title">What does it rely on?</h2>
        {ask("SHAP importance", "reliance", 1)}
        <Fold inner title="Do other measures agree?" hint="Permutation, ablation, splits">
          {ask("Other measures", "importance")}
        </Fold>
        <Fold inner title="How sensitive is it to each input?" hint="Sobol and Morris">
          {ask("Sensitivity", "sensitivity")}
        </Fold>
      </section>
      <Fold title="How does each feature act?">
        {ask("Expected directions", "contrary", 6)}
        <Pick
          label="Feature"
          value={chosen.feature}
          choices={[["", "The strongest"], ...features]}
          onPick={(feature) => choose({ feature })}
        />
        {ask("Effect", { effect: chosen.feature || null })}
        <Fold inner title="Which features act together?">
          {ask("Interactions", "pairs")}
        </Fold>
      </Fold>
      <Fold title="Can it be said simply?">
        {ask("Surrogate tree", "surrogate")}
        {ask("Rule list", "ruleList", 6)}
        {ask("Representative patients", "prototypes", 7)}
      </Fold>
      <Fold title="Does it work here?">
        {asked.outcome ? (
          ask("Performance", "performance")
        ) : (
          <p class="guide">Choose the cohort's outcome column above{isSurvival(model) && ", and its time column"}.</p>
        )}
        {asked.outcome && !asked.time && ["probability", "score", "class"].includes(model.quantity) && (
          <AtThreshold model={model} />
        )}
      </Fold>
      <Fold title="For whom does it fail?">
        <Pick
          label="Divide the patients by"
          value={chosen.group}
          choices={columns}
          onPick={(group) => choose({ group, numbers: null })}
        />
        {chosen.group && <Groups key={chosen.group} model={model} column={chosen.group} />}
      </Fold>
      <Fold title="Has anything changed?">
        <Pick
          label="Compare earlier with later, by"
          value={chosen.period}
          choices={columns}
          onPick={(period) => choose({ period })}
        />
        {chosen.period && ask("Periods", { periods: chosen.period })}
        <FileSlot slot="secondCohort" label="Second cohort" hint="Other patients, under the same model" />
        {isInUse("secondCohort") && ask("Two cohorts", "secondCohort")}
        <FileSlot slot="secondModel" label="Second model" hint="Another model, on the same patients" />
        {isInUse("secondModel") && ask("Two models", "secondModel")}
      </Fold>
      <div class="row">
        <Task
          label="Save an audit report"
          basis={JSON.stringify([asked, chosen, overview.value.files])}
          run={(watch) => saveAudit(model, marks.value, watch)}
        />
        <Check state={marks}>Show single patients in it</Check>
        <SaveAll ofCohort />
      </div>
    </div>
  );
}

function Settings({ model, cohort }: { model: ModelOverview; cohort: CohortOverview }) {
  const { output } = choices();
  return (
    <>
      {cohort.synthetic && (
        <p class="notice">These patients are invented. They show how the model behaves, but not how well it works.</p>
      )}
      <div class="row settings">
        {model.outputs.length > 1 && (
          <Pick
            label="Output"
            value={String(output)}
            choices={model.outputs.map((name, place) => [String(place), name])}
            onPick={(place) => choose({ output: Number(place) })}
          />
        )}
        <OutcomePicks model={model} cohort={cohort} />
      </div>
    </>
  );
}

function Groups({ model, column }: { model: ModelOverview; column: string }) {
  const answer = useAnswer({ enquiry: enquiry(model), topic: { groups: column } }, 5);
  const numbers: Numbers | null = choices().numbers ?? JSON.parse(answer.panel?.data ?? "null");
  return (
    <>
      {numbers && (
        <Pick
          label="Its numbers are"
          value={numbers}
          choices={[
            ["amounts", "Amounts, cut into quarters"],
            ["codes", "Codes, each a group"],
          ]}
          onPick={(chosen) => choose({ numbers: chosen as Numbers })}
        />
      )}
      <Answered name="Groups" answer={answer} />
    </>
  );
}

function AtThreshold({ model }: { model: ModelOverview }) {
  const answer = useAnswer({ enquiry: enquiry(model), topic: "atThreshold" }, 6);
  const value: number | null = choices().threshold ?? JSON.parse(answer.panel?.data ?? "null");
  return (
    <>
      <div class="row settings">
        <Threshold value={value} quantity={model.shownQuantity} onChoose={(threshold) => choose({ threshold })} />
        {model.quantity === "probability" && (
          <input
            type="range"
            aria-label="Move the threshold"
            min={1}
            max={99}
            value={100 * (value ?? 0.5)}
            onInput={(event) => choose({ threshold: event.currentTarget.valueAsNumber / 100 })}
          />
        )}
      </div>
      <Answered name="At the threshold" answer={answer} />
    </>
  );
}
