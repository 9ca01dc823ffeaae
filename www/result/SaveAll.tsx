import { Task } from "../answer/Task";
import type { Watch } from "../engine/jobs";
import { explainAll } from "../engine/pool";
import { overview } from "../files/state";
import { save } from "../save";
import { say } from "../words";

/** Saves every patient's prediction and contributions, as the file has them: without edits or filters. */
export function SaveAll({ ofCohort = false }: { ofCohort?: boolean }) {
  const run = async ({ signal, onProgress }: Watch) => {
    const table = await explainAll(ofCohort, signal, onProgress);
    if (table) save(table, "bedside-results.csv");
  };
  return <Task outlastsView label={say("picker_save_all")} basis={overview.value} run={run} />;
}
