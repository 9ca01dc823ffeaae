// Work that is spread over a worker for each core: every patient's explanation, or one case's map.

import { transfer } from "comlink";
import { type Crash, CrashError } from "../../pkg/src/instance";
import type { Request } from "../../pkg/wasm/core.js";
import { say } from "../words";
import { withWorker } from "./bridge";
import { Connection } from "./connection";
import type { Watch } from "./jobs";

/** Each worker holds its own copy of the model. */
const MOST_WORKERS = 8;
/** For all the pool's copies of a network. Each takes several times its size, with its gradients. */
const MOST_NETWORK_BYTES = 256 * 2 ** 20;
/** Less work than this is over before a pool has started. */
const LEAST_SHARED_MILLISECONDS = 1000;
/** Painting each batch's progress would take a core from the workers. */
const PROGRESS_STEPS = 25;
/** Excel needs it to read UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/** The CSV, or undefined if `signal` aborts first. Each call has new workers, so none outlasts a crash. */
export function explainAll(
  ofCohort: boolean,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Blob | undefined> {
  return withWorker(async (holder) => {
    const { id, batches, header, ...setup } = await holder.call((engine) => engine.beginExport(ofCohort));
    const parts: Blob[] = [];
    let nextBatch = 0;
    let batchesDone = 0;

    async function feed(worker: Connection): Promise<void> {
      while (nextBatch < batches) {
        const batch = nextBatch++;
        const rows = (await holder.call((engine) => engine.exportRows(id, batch))) ?? filesChanged();
        const numbers = await worker.call((engine) => engine.explain(moved(rows)));
        parts[batch] = (await holder.call((engine) => engine.exportLines(id, batch, moved(numbers)))) ?? filesChanged();
        batchesDone++;
        onProgress(Math.floor((PROGRESS_STEPS * batchesDone) / batches) / PROGRESS_STEPS);
      }
    }

    async function join(starting: Promise<Connection>): Promise<void> {
      const worker = await starting;
      await worker.call((engine) => engine.joinPool(setup));
      // Two batches are in hand for each worker, so that it never waits for the page.
      await Promise.all([feed(worker), feed(worker)]);
    }

    await inPool(batches, signal, (workers) => Promise.all(workers.map(join)));
    return signal.aborted ? undefined : new Blob([BYTE_ORDER_MARK, header, ...parts], { type: "text/csv" });
  });
}

/**
 * Takes the gradients that a case's map lacks, a round at a time. The core chooses their positions and adds them in its
 * own order, so the number of workers changes no digit. A map that is cheap is left to the worker that holds the files.
 */
export function sharpen(request: Request, { signal, onProgress }: Watch, onRound: () => Promise<void>): Promise<void> {
  return withWorker(async (holder) => {
    const { id, milliseconds } = await holder.call((engine) => engine.beginPath(request));
    const nextRound = () => holder.call((engine) => engine.nextPositions(id));

    async function feed(joined: Promise<Connection>, positions: number[]): Promise<void> {
      const worker = await joined;
      const position = positions.shift();
      if (position === undefined) return;
      const gradient = await worker.call((engine) => engine.gradientAt(position));
      const done = await holder.call((engine) => engine.acceptGradient(id, position, moved(gradient)));
      if (!signal.aborted) onProgress(done);
      await feed(joined, positions);
    }

    async function walk(workers: Promise<Connection>[], setup: Uint8Array): Promise<void> {
      const joined = workers.map(async (starting) => {
        const worker = await starting;
        await worker.call((engine) => engine.joinPath(setup));
        return worker;
      });
      const feedAll = (positions: number[]) => Promise.all(joined.map((worker) => feed(worker, positions)));
      await nextRound().then(feedAll);
      // The last round's map is drawn while the workers take the next.
      for (let round = await nextRound(); round.length > 0; round = await nextRound()) {
        await Promise.all([feedAll(round), onRound()]);
      }
    }

    try {
      if (milliseconds < LEAST_SHARED_MILLISECONDS) return;
      const setup = await holder.call((engine) => engine.pathSetup(id));
      const most = Math.max(1, Math.floor(MOST_NETWORK_BYTES / setup.length));
      await inPool(most, signal, (workers) => walk(workers, setup));
    } finally {
      holder.call((engine) => engine.endPath(id)).catch(() => {});
    }
  });
}

/** Gives `work` up to `most` workers, until it has finished, one of them crashes, or `signal` aborts. */
async function inPool(
  most: number,
  signal: AbortSignal,
  work: (workers: Promise<Connection>[]) => Promise<unknown>,
): Promise<void> {
  if (signal.aborted) return;
  const size = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS, most);
  let workers: Promise<Connection>[] = [];
  try {
    await new Promise((resolve, reject) => {
      const onCrash = (crash: Crash) => reject(new CrashError(crash));
      workers = Array.from({ length: size }, () => Connection.start(onCrash));
      work(workers).then(resolve, reject);
      signal.addEventListener("abort", resolve);
    });
  } finally {
    void Promise.allSettled(workers.map(async (worker) => (await worker).stop()));
  }
}

const moved = <T extends ArrayBufferView>(view: T) => transfer(view, [view.buffer]);

function filesChanged(): never {
  throw new Error(say("engine_files_changed"));
}
