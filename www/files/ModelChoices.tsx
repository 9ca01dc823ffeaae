import type { EarlyStopping, ModelOverview, TreeChoice } from "../../pkg/wasm/core.js";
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

function Trees({ used, settled, bestTrees, allTrees }: EarlyStopping) {
  const best = bestTrees === 1 ? "tree" : `${bestTrees} trees`;
  const labels = { best: `Use the best ${best}`, all: `Use all ${allTrees} trees` };
  const offered: TreeChoice[] = settled ? [used === "best" ? "all" : "best"] : ["best", "all"];
  const state =
    used === "best"
      ? `Using the first ${bestTrees} of ${allTrees} trees, up to the best round, as R and the scikit-learn wrapper do.`
      : `Using all ${allTrees} trees, as Python's Booster.predict does.`;
  return (
    <p class="notice choice">
      <span>
        Training stopped early.{" "}
        {settled
          ? state
          : "Which trees does the model's author use? R and the scikit-learn wrapper stop at the best round. Python's Booster.predict uses them all."}
      </span>
      {offered.map((choice) => (
        <button key={choice} type="button" onClick={() => chooseTrees(choice)}>
          {labels[choice]}
        </button>
      ))}
    </p>
  );
}
