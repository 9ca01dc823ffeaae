// Explains every patient in the record or the cohort, spread over a worker for each core.

import { transfer } from "comlink";
import { call, startWorker } from "./bridge";

/** Each worker holds its own copy of the model. */
const MOST_WORKERS = 8;
/** Painting each share's progress would take a core from the workers. */
const PROGRESS_STEPS = 25;

/** The CSV, or undefined if `signal` aborts first. */
export async function explainAll(
  ofCohort: boolean,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Blob | undefined> {
  const { id, shares, header, ...brief } = await call((engine) => engine.beginExport(ofCohort));
  const workers = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS, shares) },
    startWorker,
  );
  const parts: Blob[] = [];
  let [next, done] = [0, 0];

  // Two shares are in hand for each worker, so that it never waits for the page.
  const feed = async ({ remote }: (typeof workers)[number]) => {
    while (next < shares && !signal.aborted) {
      const share = next++;
      const rows = await call((engine) => engine.exportRows(id, share));
      const numbers = await remote.explain(transfer(rows, [rows.buffer]));
      parts[share] = await call((engine) => engine.exportLines(id, share, transfer(numbers, [numbers.buffer])));
      onProgress(Math.floor((PROGRESS_STEPS * ++done) / shares) / PROGRESS_STEPS);
    }
  };
  const finished = workers.map(async (worker) => {
    await worker.started;
    await worker.remote.becomeHelper(brief);
    await Promise.all([feed(worker), feed(worker)]);
  });
  try {
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    if (!signal.aborted) await Promise.race([Promise.all(finished), aborted]);
    // Excel needs the byte-order mark to read UTF-8.
    return signal.aborted ? undefined : new Blob(["\ufeff", header, ...parts], { type: "text/csv" });
  } finally {
    for (const { worker } of workers) worker.terminate();
  }
}
