import type { EarlyStopping, ModelOverview } from "../../pkg/wasm/core.js";
import { Notices } from "../Messages";
import { chooseTrees, confirmOrder, overview } from "./state";

/** What was decided while reading the files, and how to decide otherwise. */
export function ModelChoices({ model }: { model: ModelOverview }) {
  const { earlyStopping, notes } = model.source;
  const { cohort } = overview.value;
  return (
    <>
      {earlyStopping && <Trees {...earlyStopping} />}
      {model.orderConfirmed && (
        <p class="notice choice">
          <span>The columns are in the order that you confirmed.</span>
          <button type="button" onClick={() => confirmOrder()}>
            Change the order
          </button>
        </p>
      )}
      <Notices messages={notes} />
      {cohort?.notice && (
        <details class="notice">
          <summary>{cohort.notice}</summary>
          {cohort.problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </details>
      )}
    </>
  );
}

function Trees({ used, bestTrees, allTrees }: EarlyStopping) {
  return (
    <p class="notice choice">
      <span>
        Training stopped early, and the file does not settle which trees count.{" "}
        {used === "best"
          ? `Using the first ${bestTrees} of ${allTrees} trees, up to the best round, as the scikit-learn wrapper does.`
          : `Using all ${allTrees} trees, as Booster.predict does.`}
      </span>
      <button type="button" onClick={() => chooseTrees(used === "best" ? "all" : "best")}>
        {used === "best" ? `Use all ${allTrees} trees` : `Use the best ${bestTrees} trees`}
      </button>
    </p>
  );
}
