// Labels in one row, each as near its mark as the others allow.

export interface Wish {
  /** Where its middle would be. */
  at: number;
  width: number;
}

/** The left edge of each, in a row of `room`. They must be in order. Undefined if they cannot all fit. */
export function spread(wishes: Wish[], room: number, gap: number): number[] | undefined {
  // Neighbours that would touch become one run, which stands where its members would on average.
  const runs: { offsets: number[]; width: number; pull: number }[] = [];
  const leftOf = ({ offsets, width, pull }: (typeof runs)[number]) =>
    Math.max(0, Math.min(pull / offsets.length, room - width));
  for (const { at, width } of wishes) {
    let run = { offsets: [0], width, pull: at - width / 2 };
    for (let last = runs.at(-1); last && leftOf(last) + last.width + gap > leftOf(run); last = runs.at(-1)) {
      const shift = last.width + gap;
      run = {
        offsets: [...last.offsets, ...run.offsets.map((offset) => offset + shift)],
        width: shift + run.width,
        pull: last.pull + run.pull - shift * run.offsets.length,
      };
      runs.pop();
    }
    if (run.width > room) return undefined;
    runs.push(run);
  }
  return runs.flatMap((run) => run.offsets.map((offset) => leftOf(run) + offset));
}
