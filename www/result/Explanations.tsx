import type { ComponentChildren } from "preact";
import { randomSeed } from "../../pkg/wasm/core.js";
import type { PanelKind } from "../engine/worker";
import { overview } from "../files/state";
import { Alert, Notices } from "../Messages";
import { Plot } from "../plot/Plot";
import { assessment, cancel, panels, revise, shownPanel } from "./state";

export function Explanations() {
  if (!assessment.value?.prediction) return null;
  return (
    <div class="explanations">
      <Explanation kind="reasons" title="Why" method="TreeSHAP" />
      <Explanation kind="crossCheck" title="Cross-check" method="LIME">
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
  children?: ComponentChildren;
}

function Explanation({ kind, title, method, children }: Props) {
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
      {kind === "crossCheck" && !overview.value.cohort && (
        <p class="hint">LIME needs a reference cohort to draw its samples from. Add one above to see it here.</p>
      )}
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
