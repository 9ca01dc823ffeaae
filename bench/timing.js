// How a time is taken. timing.py does the same for the peers.

/**
 * The least time of 3 to 200 runs, or of fewer when they are far over the budget, and the last result.
 * @template Prepared, Result
 * @param {() => Prepared | Promise<Prepared>} prepare It comes before each run, and is not timed.
 * @param {(prepared: Prepared) => Result | Promise<Result>} action
 * @param {number} [budget] In milliseconds.
 */
export async function fastestAfter(prepare, action, budget = 1000) {
  const began = performance.now();
  let ms = Infinity;
  for (let runs = 1; ; runs++) {
    const prepared = await prepare();
    const start = performance.now();
    const result = await action(prepared);
    const end = performance.now();
    ms = Math.min(ms, end - start);
    if (runs === 200 || end - began > budget * (runs < 3 ? 4 : 1)) return { ms, result };
  }
}

/**
 * @template Result
 * @param {() => Result | Promise<Result>} action
 * @param {number} [budget]
 */
export const fastest = (action, budget) => fastestAfter(() => {}, action, budget);

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
