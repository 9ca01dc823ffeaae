import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { messageOf } from "../engine/bridge";
import { explainAll } from "../engine/pool";
import { overview } from "../files/state";
import { Alert } from "../Messages";
import { save } from "../save";

/** Saves every patient's prediction and contributions, as the file has them: without edits. */
export function SaveAll() {
  const progress = useSignal<number | undefined>(undefined);
  const failure = useSignal<string[]>([]);
  const work = useRef<AbortController | undefined>(undefined);
  // The results would no longer be those of the open files.
  useEffect(() => () => work.current?.abort(), [overview.value]);

  const start = async () => {
    work.current = new AbortController();
    const { signal } = work.current;
    [progress.value, failure.value] = [0, []];
    try {
      const table = await explainAll(signal, (done) => {
        if (!signal.aborted) progress.value = done;
      });
      if (table) save(table, "bedside-results.csv");
    } catch (error) {
      if (!signal.aborted) failure.value = [messageOf(error)];
    } finally {
      progress.value = undefined;
    }
  };
  const busy = progress.value !== undefined;
  return (
    <>
      <div class="save-all">
        {busy && <progress aria-label="Explaining every patient" value={progress.value} />}
        <button type="button" onClick={busy ? () => work.current?.abort() : start}>
          {busy ? "Stop" : "Save all as CSV"}
        </button>
      </div>
      <Alert messages={failure.value} />
    </>
  );
}
