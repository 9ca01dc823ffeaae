// Long work. The page asks for each short step, so cancelling is only a matter of not asking again.

import type { Answer } from "../../pkg/wasm/core.js";
import { answers, withWorker } from "./bridge";
import type { Connection } from "./connection";
import { inTurns } from "./turns";
import type { JobRequest } from "./worker";

/** Painting the progress of every step would keep the worker waiting. */
const PROGRESS_STEPS = 50;

export interface Watch {
  signal: AbortSignal;
  onProgress(done: number): void;
  /** The lowest in hand has most of the worker's time. See turns.ts. */
  rank: number;
}

export const isRough = (answer: Answer) => answer.provenance.some(({ rough }) => rough);

/** Undefined for what is saved, which is dated and asked for once. A final answer serves a rough request too. */
function questionOf(job: JobRequest): string | undefined {
  if (typeof job === "string" || !("call" in job || "ward" in job || "mainReasons" in job)) return undefined;
  return JSON.stringify({ ...job, request: { ...job.request, rough: undefined } });
}

/** What `compute` would give at once, if anything. */
export function recall<Result = Answer>(job: JobRequest): Result | undefined {
  const question = questionOf(job);
  return question === undefined ? undefined : (answers.recall(question) as Result | undefined);
}

/** It gives undefined if `watch.signal` aborts first. */
export async function compute<Result = Answer>(job: JobRequest, watch: Watch): Promise<Result | undefined> {
  return recall<Result>(job) ?? ((await withWorker((worker) => stepThrough(worker, job, watch))) as Result | undefined);
}

async function stepThrough(worker: Connection, job: JobRequest, watch: Watch): Promise<unknown> {
  const question = questionOf(job);
  const keep = question === undefined ? undefined : answers.expect(question);
  const { id, isOfCohort } = await worker.call((engine) => engine.begin(job));
  let result: unknown;
  try {
    await inTurns(watch.rank, async () => {
      if (watch.signal.aborted) return false;
      const outcome = await worker.call((engine) => engine.step(id));
      if (typeof outcome !== "number") result = outcome;
      else if (!watch.signal.aborted) watch.onProgress(Math.ceil(PROGRESS_STEPS * outcome) / PROGRESS_STEPS);
      return typeof outcome === "number";
    });
  } finally {
    // A worker that has ended has nothing left to free.
    worker.call((engine) => engine.end(id)).catch(() => {});
  }
  if (result && !(typeof job === "object" && "call" in job && isRough(result as Answer))) keep?.(result, isOfCohort);
  return watch.signal.aborted ? undefined : result;
}
