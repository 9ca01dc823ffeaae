import type { CohortOverview, ModelOverview } from "../../pkg/wasm/core.js";
import { Pick } from "../controls";
import { choices, choose, mayBeTimed } from "./state";

export const others = (cohort: CohortOverview) => cohort.columns.map((name): [string, string] => [name, name]);

/** One choice serves the cohort view and Hand over. */
export function OutcomePicks({ model, cohort }: { model: ModelOverview; cohort: CohortOverview }) {
  const { outcome = cohort.outcomeColumns[0], time = cohort.outcomeColumns[1] } = choices();
  const columns: [string, string][] = [["", "None"], ...others(cohort)];
  return (
    <>
      <Pick label="Outcome column" value={outcome ?? ""} choices={columns} onPick={(outcome) => choose({ outcome })} />
      {mayBeTimed(model) && (
        <Pick label="Time column" value={time ?? ""} choices={columns} onPick={(time) => choose({ time })} />
      )}
    </>
  );
}
