import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Panel } from "../../pkg/wasm/core.js";
import { compute, messageOf, type Watch } from "../engine/bridge";
import type { Order } from "../engine/worker";
import { Alert } from "../Messages";

interface Props {
  label: string;
  /** If this changes, the work is stopped: its result would no longer be that of the screen. */
  basis: unknown;
  primary?: boolean;
  run(watch: Watch): Promise<void>;
}

/** A button for long work, which becomes its Stop button. */
export function Task({ label, basis, primary, run }: Props) {
  const progress = useSignal<number | undefined>(undefined);
  const failure = useSignal<string[]>([]);
  const work = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => work.current?.abort(), [basis]);

  const start = async () => {
    work.current = new AbortController();
    const { signal } = work.current;
    [progress.value, failure.value] = [0, []];
    try {
      await run({
        signal,
        rank: 4,
        onProgress(done) {
          if (!signal.aborted) progress.value = done;
        },
      });
    } catch (error) {
      if (!signal.aborted) failure.value = [messageOf(error)];
    } finally {
      progress.value = undefined;
    }
  };
  const busy = progress.value !== undefined;
  return (
    <>
      <div class="task">
        <button
          type="button"
          class={primary && !busy ? "primary" : undefined}
          onClick={busy ? () => work.current?.abort() : start}
        >
          {busy ? "Stop" : label}
        </button>
        {busy && <progress aria-label={`Progress: ${label}`} value={progress.value} />}
      </div>
      <Alert messages={failure.value} />
    </>
  );
}

/** Each order's panel, under its title. It throws if the work is stopped, or if one fails and there is no `instead`. */
export async function computeAll(orders: [string, Order][], watch: Watch, instead?: Panel): Promise<[string, Panel][]> {
  const panels: [string, Panel][] = [];
  for (const [title, order] of orders) {
    const panel = await compute(order, {
      ...watch,
      onProgress: (done) => watch.onProgress((panels.length + done) / orders.length),
    }).catch((error) => instead ?? Promise.reject(error));
    if (!panel) throw new Error("Stopped.");
    panels.push([title, panel]);
  }
  return panels;
}
