// One place on the screen, whose question keeps changing. Only the latest is answered in full.

import type { Answer, Call, Request } from "../../pkg/wasm/core.js";
import { compute, isRough, recall } from "../engine/jobs";
import { sharpen } from "../engine/pool";

/** A first estimate is held back for so long after the question, since the full answer may be as quick. */
const PATIENCE_MS = 150;

export interface Question {
  job: { request: Request; call: Call };
  rank: number;
  roughFirst: boolean;
  /** It is of a network's map, whose first estimate gets better while the pool works on it. */
  sharpens: boolean;
  /** It is the same for questions that differ only by a slider's position. */
  drag: string | undefined;
  onProgress(done: number): void;
  /** Unless it `isLatest`, the slider has moved on. */
  onAnswer(answer: Answer, isLatest: boolean): void;
  onFailure(error: unknown): void;
}

interface Run {
  question: Question;
  work: AbortController;
  hasAnswered: boolean;
  /** It goes on to its first answer whatever is asked meanwhile. A slider that never rests would otherwise get none. */
  isSpared: boolean;
}

export class Asker {
  #run: Run | undefined;
  /** It waits for a run that is spared. */
  #next: Question | undefined;

  ask(question: Question): void {
    const run = this.#run;
    const isOvertaking =
      !!run && !run.hasAnswered && question.drag !== undefined && question.drag === run.question.drag;
    if (isOvertaking && run.isSpared && !recall(question.job)) this.#next = question;
    else this.#start(question, isOvertaking);
  }

  stop(): void {
    this.#run?.work.abort();
    this.#run = undefined;
    this.#next = undefined;
  }

  #start(question: Question, isSpared: boolean): void {
    this.stop();
    const run = { question, work: new AbortController(), hasAnswered: false, isSpared };
    this.#run = run;
    this.#answer(run).catch((error) => {
      if (run.work.signal.aborted) return;
      run.hasAnswered = true;
      if (this.#next) this.#start(this.#next, true);
      else question.onFailure(error);
    });
  }

  async #answer(run: Run): Promise<void> {
    const { job, rank, roughFirst, sharpens, drag, onProgress, onAnswer } = run.question;
    const { signal } = run.work;
    const asked = performance.now();
    const request = roughFirst ? { ...job.request, rough: true } : job.request;
    const first = await compute({ ...job, request }, { signal, rank, onProgress });
    if (!first || signal.aborted) return;
    run.hasAnswered = true;
    const next = this.#next;
    if (next || !isRough(first)) {
      onAnswer(first, !next);
      if (next) this.#start(next, true);
      return;
    }
    const wait = drag === undefined ? asked + PATIENCE_MS - performance.now() : 0;
    const timer = wait > 0 ? setTimeout(() => signal.aborted || onAnswer(first, true), wait) : undefined;
    if (!timer) onAnswer(first, true);
    const showSharper = async () => {
      const sharper = await compute({ ...job, request }, { signal, rank, onProgress() {} });
      clearTimeout(timer);
      if (sharper && !signal.aborted) onAnswer(sharper, true);
    };
    const finish = async () => {
      if (sharpens) await sharpen(job.request, { signal, rank, onProgress }, showSharper);
      return signal.aborted ? undefined : compute(job, { signal, rank, onProgress });
    };
    const full = await finish().finally(() => clearTimeout(timer));
    if (full && !signal.aborted) onAnswer(full, true);
  }
}
