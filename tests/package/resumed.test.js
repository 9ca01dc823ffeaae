// A model's work on a cohort outlives a call. No answer may depend on what was asked before it.

import { expect, test } from "vitest";
import { openExample } from "./example.js";

const older = [{ feature: "age", relation: "over", value: "70" }];
const CALLS = [
  ({ model, cohort }) => model.evaluate(cohort),
  ({ model, cohort }) => model.evaluate(cohort, { seed: 1, threshold: 0.2 }),
  ({ model, cohort }) => model.run("reliance", cohort),
  ({ model, cohort }) => model.run("reliance", cohort, { seed: 1 }),
  ({ model, patient, cohort }) => model.run("reasons", patient, { background: cohort, filters: older }),
  ({ model, patient, cohort }) => model.run("reasons", patient, { background: cohort }),
  ({ model, patient, cohort }) => model.assess(patient, { background: cohort, filters: older }),
  ({ model, patient, cohort }) => model.shap(patient, { background: cohort }),
];

test("a call gives what it gives alone, whatever came before", async () => {
  const shared = await openExample("support2");
  for (const call of CALLS) call(shared);
  for (const call of CALLS) expect(call(shared)).toEqual(call(await openExample("support2")));
});

test("records that take the place of freed ones have their own results", async () => {
  const { model, cohort } = await openExample("support2");
  const aurocs = [0, 100, 200].map((first) => {
    const part = cohort.select(Array.from({ length: 100 }, (_, row) => first + row));
    const { auroc } = model.evaluate(part);
    part.free();
    return auroc;
  });
  expect(new Set(aurocs).size).toBe(3);
});
