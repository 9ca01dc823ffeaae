// How the page shares its worker's time, and which answers it keeps.

import { expect, test } from "vitest";
import { Answers } from "../../www/engine/answers.ts";
import { inTurns, nextOf, WHEN_IDLE } from "../../www/engine/turns.ts";

const STEP = 12;

/** When each of `[rank, cost, arrival]` is done, on a clock that counts only steps. */
function finishes(wanted) {
  const jobs = wanted.map(([rank, cost, arrival = 0]) => ({ rank, cost, arrival, spent: 0, end: undefined }));
  let last;
  for (let now = 0; jobs.some(({ end }) => end === undefined); now += STEP) {
    last = nextOf(
      jobs.filter(({ arrival, end }) => arrival <= now && end === undefined),
      last,
    );
    if (!last) continue;
    last.spent += STEP;
    if (last.spent >= last.cost) last.end = now + STEP - last.arrival;
  }
  return jobs.map(({ end }) => end);
}

test("a cheap job's wait does not depend on what those ahead of it cost", () => {
  const behind = (cost) => finishes([1, 2, 3].map((rank) => [rank, cost]).concat([[1000, 2 * STEP]])).at(-1);
  expect(behind(60_000)).toBe(behind(600));
  expect(behind(60_000)).toBeLessThan(20 * STEP);
});

test("a moved slider has the next steps, whatever is in hand", () => {
  const dear = [1, 2, 3].map((rank) => [rank, 6000]);
  expect(finishes([...dear, [0, STEP, 600], [0.5, 3 * STEP, 600]]).slice(-2)).toEqual([STEP, 4 * STEP]);
});

test("a stream of cheap jobs at most doubles the time of the first in rank", () => {
  const stream = Array.from({ length: 300 }, (_, place) => [1000, STEP, place * STEP]);
  expect(finishes([[1, 1200], ...stream])[0]).toBeLessThanOrEqual(2400);
});

test("work that is done ahead delays nothing", () => {
  const ahead = [WHEN_IDLE, 600];
  expect(finishes([ahead, [1, 1200]])).toEqual([1800, 1200]);
});

test("one step is in hand at a time, and a failure ends only its own job", async () => {
  let inHand = 0;
  const job = (steps, error) => async () => {
    expect(++inHand).toBe(1);
    await new Promise((resolve) => setTimeout(resolve));
    inHand--;
    if (error) throw error;
    return --steps > 0;
  };
  const ends = await Promise.allSettled([inTurns(2, job(3)), inTurns(1, job(3, "fault")), inTurns(3, job(2))]);
  expect(ends.map(({ status, reason }) => reason ?? status)).toEqual(["fulfilled", "fault", "fulfilled"]);
});

test("answers are bounded, and the one that has gone longest without use goes first", () => {
  const answers = new Answers(35);
  const keep = (question, answer = "12345678") => answers.expect(question)(answer, false);
  for (const question of "abc") keep(question);
  answers.recall("a");
  keep("d");
  keep("e", "too large".repeat(4));
  expect([..."abcde"].filter((question) => answers.recall(question))).toEqual(["a", "c", "d"]);
});

test("an answer that was begun before a change is not kept, and only a cohort's outlasts the record", () => {
  const answers = new Answers();
  answers.expect("patient")(1, false);
  answers.expect("cohort")(2, true);
  const late = answers.expect("late");
  answers.forget("patients'");
  late(3, false);
  expect(["patient", "cohort", "late"].map((question) => answers.recall(question))).toEqual([undefined, 2, undefined]);
  answers.forget("all");
  expect(answers.recall("cohort")).toBeUndefined();
});
