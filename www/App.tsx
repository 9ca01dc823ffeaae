import { useLayoutEffect } from "preact/hooks";
import { Misfit } from "./card/Misfit";
import { Steps } from "./card/Steps";
import { CohortView } from "./cohort/CohortView";
import { IS_HAND_OVER } from "./contents";
import { ColumnOrder } from "./files/ColumnOrder";
import { useFileDrop } from "./files/drop";
import { FileNotes, Files } from "./files/Files";
import { awaitedParts, Parts } from "./files/Parts";
import { Refusal } from "./files/Refusal";
import { example, overview } from "./files/state";
import { Bar } from "./frame/Bar";
import { useKeptFocus } from "./frame/focus";
import { offeredViews, Views } from "./frame/Views";
import { Examples, Introduction } from "./frame/Welcome";
import { landmark } from "./hand-over/previewed";
import { ForThePatient } from "./patient/ForThePatient";
import { Who } from "./patient/Who";
import { PatientView } from "./result/PatientView";
import { Status } from "./Status";
import { UnsavedDialog } from "./unsaved/UnsavedDialog";
import { view } from "./views";
import { say } from "./words";
import { TranslationNote } from "./words/LanguageSwitch";

const BODIES = {
  patient: PatientView,
  handout: ForThePatient,
  cohort: CohortView,
  card: Steps,
  handOver: Steps,
};

export function App() {
  const dropping = useFileDrop();
  useKeptFocus();
  const { model, unordered } = overview.value;
  const awaited = awaitedParts("model");
  // The parts may give a model its names. If they cannot go together without, those are asked for first.
  const asksOrder = unordered && (!awaited || awaited.assembly.problems.length > 0);
  const isWelcome = !model && !IS_HAND_OVER;
  const isReady = !!model && !unordered && !awaited;
  const shown = model && offeredViews(model).includes(view.value) ? view.value : "patient";
  const Body = BODIES[shown];
  const hasFiles = (model || !IS_HAND_OVER) && shown !== "handout";
  // An example is chosen, or the files are cleared, some way down the page.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [isWelcome]);
  return (
    <div class={`page ${isWelcome ? "welcome" : "working"} ${dropping ? "dropping" : ""}`}>
      <Bar isReady={isReady} />
      <main {...landmark()}>
        <Status />
        <Who />
        {isReady && <Views model={model} shown={shown} />}
        <TranslationNote />
        {isWelcome && <Introduction />}
        {hasFiles ? <Files over={isReady ? shown : undefined} /> : <Refusal at="files" />}
        {hasFiles && !(isReady && shown === "patient") && <FileNotes />}
        {isWelcome && <Examples />}
        <Parts slot="model" />
        {model && asksOrder && (
          <ColumnOrder key={`${model.source.digest}${unordered.columns}`} features={model.features} {...unordered} />
        )}
        {isReady && (
          <>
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
