// Which job the worker takes its next step in. Nothing says what a job will cost, so it is judged by what it has cost.

/** The first in rank has the worker to itself for so long. That is enough for a first answer. */
const HEAD_START_MS = 60;

/** The rank of work that no one is waiting for yet. It has a turn only when there is no other. */
export const WHEN_IDLE = Number.POSITIVE_INFINITY;

export interface Turn {
  /** The lowest is the most wanted. */
  rank: number;
  /** The milliseconds that its steps have taken. */
  spent: number;
}

/**
 * The first in rank takes every other turn, so it is never more than twice as slow as it would be alone. The rest go to
 * whichever job has cost least so far, so a cheap one is soon done, whatever its rank.
 */
export function nextOf<Job extends Turn>(jobs: Job[], last: Job | undefined): Job | undefined {
  const [first, ...others] = jobs.toSorted((a, b) => a.rank - b.rank || a.spent - b.spent);
  if (!first || first !== last || first.spent < HEAD_START_MS) return first;
  return others.reduce((least, job) => (job.rank !== WHEN_IDLE && job.spent < least.spent ? job : least), first);
}

interface Waiting extends Turn {
  /** It gives whether there is more to do, and never rejects. */
  step(): Promise<boolean>;
}

const waiting = new Set<Waiting>();
let isRunning = false;

/** Takes `step` in its turns, until it gives false or fails. One step is in hand at a time, so new work waits for no more. */
export function inTurns(rank: number, step: () => Promise<boolean>): Promise<void> {
  return new Promise((resolve, reject) => {
    const settled = async () => {
      try {
        if (await step()) return true;
        resolve();
      } catch (error) {
        reject(error);
      }
      return false;
    };
    waiting.add({ rank, spent: 0, step: settled });
    if (!isRunning) void run();
  });
}

async function run(): Promise<void> {
  isRunning = true;
  for (let job = nextOf([...waiting], undefined); job; job = nextOf([...waiting], job)) {
    const start = performance.now();
    if (!(await job.step())) waiting.delete(job);
    job.spent += performance.now() - start;
  }
  isRunning = false;
}
