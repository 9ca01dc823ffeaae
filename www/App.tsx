import type { ModelOverview } from "../pkg/wasm/core.js";
import { CardEditor } from "./card/CardEditor";
import { CohortView } from "./cohort/CohortView";
import { IS_HAND_OVER } from "./contents";
import { ColumnOrder } from "./files/ColumnOrder";
import { useFileDrop } from "./files/drop";
import { EXAMPLES } from "./files/examples";
import { Files } from "./files/Files";
import { clearAll, example, openExample, overview, refusals } from "./files/state";
import { HandOver } from "./hand-over/HandOver";
import { Alert, CAUTION } from "./Messages";
import { ForThePatient } from "./patient/ForThePatient";
import { PatientView } from "./result/PatientView";
import { VIEWS, type View, view } from "./views";

const BODIES = {
  patient: PatientView,
  handout: ForThePatient,
  cohort: CohortView,
  card: CardEditor,
  handOver: HandOver,
};

export function App() {
  const dropping = useFileDrop();
  const { files, model, record } = overview.value;
  const unordered = record?.unorderedColumns;
  const isWelcome = !model && !IS_HAND_OVER;
  const shown = model && offered(model).includes(view.value) ? view.value : "patient";
  const Body = BODIES[shown];
  return (
    <div class={`page ${isWelcome ? "welcome" : "working"} ${dropping ? "dropping" : ""}`}>
      <header>
        <h1>{(IS_HAND_OVER && model?.title) || "Bedside"}</h1>
        <p class="promise">Computed on this device</p>
        {(files.length > 0 || model) && (
          <button type="button" onClick={clearAll}>
            Clear
          </button>
        )}
      </header>
      <main>
        {isWelcome && (
          <div class="introduction">
            <h2>See why a model predicts what it does for one patient</h2>
            <p>Choose a trained model and a patient record, or drop them here. Nothing leaves this device.</p>
          </div>
        )}
        {IS_HAND_OVER && !model ? <Alert messages={refusals.value} /> : shown !== "handout" && <Files />}
        {isWelcome && <Examples />}
        {model && unordered && (
          <ColumnOrder key={`${model.source.digest}${unordered}`} features={model.features} columns={unordered} />
        )}
        {model && !unordered && (
          <>
            <Views model={model} shown={shown} />
            <Body key={model.source.digest} model={model} />
          </>
        )}
      </main>
      <footer>
        <p>{CAUTION}</p>
        {example.value && <p>{example.value.credit}</p>}
      </footer>
    </div>
  );
}

function offered(model: ModelOverview): View[] {
  const views: View[] = IS_HAND_OVER ? ["patient", "handout"] : (Object.keys(VIEWS) as View[]);
  return views.filter((name) => name !== "handout" || model.patientView);
}

function Views({ model, shown }: { model: ModelOverview; shown: View }) {
  const views = offered(model);
  return (
    views.length > 1 && (
      <nav class="views" aria-label="Views">
        {views.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={shown === name ? "page" : undefined}
            onClick={() => (view.value = name)}
          >
            {name === "patient" && IS_HAND_OVER ? "For the clinician" : VIEWS[name]}
          </button>
        ))}
      </nav>
    )
  );
}

function Examples() {
  return (
    <section class="examples" aria-labelledby="examples-title">
      <h3 id="examples-title">Or try an example</h3>
      {EXAMPLES.map((chosen) => (
        <button key={chosen.name} type="button" class="primary" onClick={() => openExample(chosen)}>
          {chosen.name} <span class="unseen">example:</span> <small>{chosen.about}</small>
        </button>
      ))}
    </section>
  );
}
