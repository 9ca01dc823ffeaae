// The one way to a worker.

import { type Remote, wrap } from "comlink";
import { startCore } from "../../pkg/src/core";
import type { Panel, Request } from "../../pkg/wasm/core.js";
import type { Engine, PanelKind } from "./worker";
import EngineWorker from "./worker?worker&inline";

export function startWorker() {
  const worker = new EngineWorker();
  const remote = wrap<Engine>(worker);
  const started = startCore().then(
    (module) => remote.start(module),
    () =>
      Promise.reject(new Error("Bedside cannot run in this browser. Use a current Chrome, Edge, Firefox or Safari.")),
  );
  return { worker, remote, started };
}

/** This one holds the open files. */
const { remote, started } = startWorker();

export async function call<T>(action: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
  await started;
  return action(remote);
}

/** The page asks for each short step, so cancelling is only a matter of not asking again. */
export async function computePanel(
  kind: PanelKind,
  request: Request,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Panel | undefined> {
  const id = await call((engine) => engine.begin(kind, request));
  while (!signal.aborted) {
    const outcome = await remote.step(id);
    if (signal.aborted) break;
    if (typeof outcome !== "number") return outcome;
    onProgress(outcome);
  }
  return undefined;
}

export function messageOf(error: unknown): string {
  const { name, message } = error as Error;
  return name === "RuntimeError"
    ? "Bedside ran out of memory or met a fault of its own. Reload the page, and try a smaller file."
    : message;
}
