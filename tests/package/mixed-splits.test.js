// Trees whose splits read several features. The reference cases have their numbers.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { caseFile, expectedOf, gap, modelFile } from "../cases.js";

async function opened(name) {
  const model = await loadModel(modelFile(name));
  const read = (file) => model.readRecords(caseFile(name, file), { unchecked: true });
  return { model, rows: read("rows.csv"), background: read("background.csv") };
}

const CASES = ["catboost-ctr-combinations-json", "catboost-ctr-combinations-cbm"];
const RULE = "following a split on several features only when all are known";

test.each(CASES)("%s says which game it solves", async (name) => {
  const { model, rows, background } = await opened(name);
  expect(model.shap(rows).provenance.method).toBe(`path-dependent TreeSHAP, ${RULE}`);
  expect(model.interactions(rows).provenance.method).toBe(`TreeSHAP interactions, ${RULE}`);
  expect(model.shap(rows, { background }).provenance.method).toBe("interventional TreeSHAP");
});

test("combined CTRs have reasons and pairs without a cohort, and a cohort's plots with one", async () => {
  const { model, background } = await opened(CASES[0]);
  const patient = background.select([0]);
  for (const method of ["reasons", "synergy"]) expect(model.show(method, patient)[0].blocks).not.toEqual([]);
  expect(JSON.stringify(model.run("reliance", background))).toContain(RULE);
  expect(model.report("cohort", background).parts.length).toBeGreaterThan(3);
});

test.each(CASES)("%s: values against one row at a time average to those against all", async (name) => {
  const { model, rows, background } = await opened(name);
  const each = Array.from({ length: background.length }, (_, row) => background.select([row]));
  const values = each.map((other) => model.shap(rows, { background: other }).values);
  const mean = values[0].map((_, place) => values.reduce((sum, own) => sum + own[place], 0) / values.length);
  const { interventional, tolerance } = expectedOf(name);
  expect(gap(mean, interventional.values)).toBeLessThanOrEqual(tolerance);
});
