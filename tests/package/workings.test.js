// The table of methods and settings.

import { expect, test } from "vitest";
import { loadModel } from "../../pkg/dist/index.js";
import { exampleFile } from "../cases.js";

test("estimated bars give their largest standard error, however small it is", async () => {
  const model = await loadModel(exampleFile("model.json"), { card: exampleFile("card.json") });
  const background = model.readRecords(exampleFile("cohort.csv"));
  const [{ result, workings }] = model.show("reasons", model.readRecords(exampleFile("patient.csv")), { background });
  const points = Number((100 * Math.max(...Object.values(result.errors))).toPrecision(2));
  expect(points).toBeGreaterThan(0);
  const [[question, , accuracy]] = workings.table.rows;
  expect([question, accuracy]).toEqual(["Why", `Estimate. The largest standard error of a bar is ${points} points.`]);
});
