import type { ModelOverview } from "../pkg/wasm/core.js";
import { Misfit } from "./card/Misfit";
import { Steps } from "./card/Steps";
import { CohortView } from "./cohort/CohortView";
import { IS_HAND_OVER } from "./contents";
import { ColumnOrder } from "./files/ColumnOrder";
import { useFileDrop } from "./files/drop";
import { EXAMPLES } from "./files/examples";
import { Files } from "./files/Files";
import { awaitedParts, Parts } from "./files/Parts";
import { Refusal } from "./files/Refusal";
import { clearAll, example, newPatient, openExample, overview } from "./files/state";
import { landmark } from "./hand-over/previewed";
import { ForThePatient } from "./patient/ForThePatient";
import { Who } from "./patient/Who";
import { PatientView } from "./result/PatientView";
import { Status } from "./Status";
import { UnsavedDialog } from "./unsaved/UnsavedDialog";
import { VIEWS, type View, view } from "./views";
import { say } from "./words";

const BODIES = {
  patient: PatientView,
  handout: ForThePatient,
  cohort: CohortView,
  card: Steps,
  handOver: Steps,
};

const TITLES = {
  patient: IS_HAND_OVER ? "view_clinician" : "view_patient",
  handout: "view_handout",
  cohort: "view_cohort",
  card: "view_card",
  handOver: "view_hand_over",
} as const;

export function App() {
  const dropping = useFileDrop();
  const { files, model, unordered } = overview.value;
  const awaited = awaitedParts("model");
  // The parts may give a model its names. If they cannot go together without, those are asked for first.
  const asksOrder = unordered && (!awaited || awaited.assembly.problems.length > 0);
  const isWelcome = !model && !IS_HAND_OVER;
  const shown = model && offered(model).includes(view.value) ? view.value : "patient";
  const Body = BODIES[shown];
  return (
    <div class={`page ${isWelcome ? "welcome" : "working"} ${dropping ? "dropping" : ""}`}>
      <header {...landmark()} class={IS_HAND_OVER ? undefined : "short-title"}>
        <h1>{(IS_HAND_OVER && model?.title) || say("app_name")}</h1>
        <p class="promise">{say("app_promise")}</p>
        {model && (
          <button type="button" onClick={newPatient}>
            {say("patient_new")}
          </button>
        )}
        {(files.length > 0 || model) && (
          <button type="button" onClick={clearAll}>
            {say("app_clear")}
          </button>
        )}
      </header>
      <main {...landmark()}>
        <Status />
        <Who />
        {isWelcome && (
          <div class="introduction">
            <h2>{say("app_introduction_title")}</h2>
            <p>{say("app_introduction")}</p>
          </div>
        )}
        {(IS_HAND_OVER && !model) || shown === "handout" ? <Refusal at="files" /> : <Files />}
        {isWelcome && <Examples />}
        <Parts slot="model" />
        {model && asksOrder && (
          <ColumnOrder key={`${model.source.digest}${unordered.columns}`} features={model.features} {...unordered} />
        )}
        {model && !unordered && !awaited && (
          <>
            <Views model={model} shown={shown} />
            {Body !== Steps && <Misfit />}
            <Body key={model.source.digest} model={model} />
          </>
        )}
      </main>
      <footer {...landmark()}>
        <p>{say("app_caution")}</p>
        {example.value && <p>{example.value.credit}</p>}
      </footer>
      <UnsavedDialog />
    </div>
  );
}

function offered(model: ModelOverview): View[] {
  const views: readonly View[] = IS_HAND_OVER ? ["patient", "handout"] : VIEWS;
  return views.filter((name) => name !== "handout" || model.patientView);
}

function Views({ model, shown }: { model: ModelOverview; shown: View }) {
  const views = offered(model);
  return (
    views.length > 1 && (
      <nav class="views" {...landmark(say("view_all"))}>
        {views.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={shown === name ? "page" : undefined}
            onClick={() => (view.value = name)}
          >
            {say(TITLES[name])}
          </button>
        ))}
      </nav>
    )
  );
}

function Examples() {
  return (
    <section class="examples" aria-labelledby="examples-title">
      <h3 id="examples-title">{say("app_examples")}</h3>
      {EXAMPLES.map((chosen) => (
        <button key={chosen.name} type="button" class="primary" onClick={() => openExample(chosen)}>
          {chosen.name} <span class="unseen">{say("app_example")}</span> <small>{chosen.about}</small>
        </button>
      ))}
    </section>
  );
}
