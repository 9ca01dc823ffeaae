import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Watch } from "../engine/jobs";
import { RunningTask } from "../engine/tasks";
import { Alert } from "../Messages";
import { say } from "../words";

interface Props {
  label: string;
  /** If this changes, the work is stopped: its result would no longer be that of the screen. */
  basis: unknown;
  primary?: boolean;
  /** It goes on in another view. `run` must then notice for itself if the open files change. */
  outlastsView?: boolean;
  run(watch: Watch): Promise<void>;
}

/** A button for long work, which becomes its Stop button. */
export function Task({ label, basis, primary, outlastsView, run }: Props) {
  const task = useSignal<RunningTask | undefined>(undefined);
  useEffect(() => task.value?.leave("stop"), [basis]);
  useEffect(() => () => task.value?.leave(outlastsView ? "go on" : "stop"), []);

  const start = () => (task.value = new RunningTask(label, run));
  const state = task.value?.state.value;
  const busy = state === "working";
  return (
    <>
      <div class="task">
        <button
          type="button"
          class={primary && !busy ? "primary" : undefined}
          onClick={busy ? () => task.value?.stop() : start}
        >
          {busy ? say("answer_stop") : label}
        </button>
        {busy && <progress aria-label={say("answer_progress", { name: label })} value={task.value?.progress.value} />}
      </div>
      <Alert messages={task.value && state === "failed" ? [task.value.message] : []} />
    </>
  );
}
