import type { ComponentChildren } from "preact";
import { type ModelOverview, randomSeed } from "../../pkg/wasm/core.js";
import type { PanelKind } from "../engine/worker";
import { overview } from "../files/state";
import { Alert, Notices } from "../Messages";
import { Plot } from "../plot/Plot";
import { assessment, cancel, panels, revise, shownPanel } from "./state";

const LIME_NEEDS = "LIME needs a reference cohort to draw its samples from. Add one above to see it here.";

export function Explanations({ model }: { model: ModelOverview }) {
  if (!assessment.value?.prediction) return null;
  return (
    <div class="explanations">
      <Explanation kind="reasons" title="Why" method={model.method} withoutCohort={model.needsCohort} />
      <Explanation kind="crossCheck" title="Cross-check" method="LIME" withoutCohort={LIME_NEEDS}>
        <button type="button" onClick={() => revise({ seed: randomSeed() })}>
          Sample again
        </button>
      </Explanation>
    </div>
  );
}

interface Props {
  kind: PanelKind;
  title: string;
  method: string;
  /** What to say when there is no cohort, if one is needed. */
  withoutCohort: string | null;
  children?: ComponentChildren;
}

function Explanation({ kind, title, method, withoutCohort, children }: Props) {
  const state = panels[kind].value;
  const panel = shownPanel(state);
  const working = state.status === "working";
  return (
    <section class="card explanation" aria-labelledby={`${kind}-title`}>
      <div class="heading">
        <h2 id={`${kind}-title`}>
          {title} <span class="method">{method}</span>
        </h2>
        {working && (
          <div class="progress">
            <progress aria-label={`${method} progress`} value={state.progress} />
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          </div>
        )}
      </div>
      {withoutCohort && !overview.value.cohort && <p class="guide">{withoutCohort}</p>}
      {state.status === "failed" && <Alert messages={[state.message]} />}
      {state.status === "cancelled" && (
        <p class="choice">
          <span>Cancelled.</span>
          <button type="button" onClick={() => revise({})}>
            Compute again
          </button>
        </p>
      )}
      {panel && (
        <div class="panel" aria-busy={working}>
          <p class="guide">{panel.guide}</p>
          <Notices messages={panel.warnings} />
          <Plot chart={panel.chart} name={method}>
            {children}
          </Plot>
          {panel.notes.map((note) => (
            <p key={note} class="hint">
              {note}
            </p>
          ))}
        </div>
      )}
    </section>
  );
}
