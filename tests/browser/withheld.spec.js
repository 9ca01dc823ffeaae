// Questions and ranges, where a single number would be wrong.

import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { loadModel } from "bedside";
import { exampleFile, fixture } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { pack } from "./packed.js";
import { button, choose, expectAccessible, file, openExample, percent, result, show, test, why } from "./page.js";

const PATIENT = { age: 67, sbp: 141, crea: 1.3, base_excess: -3.5, fio2: 0.4 };
const WOMAN = { sex: "Female", age: 60, sbp: 130, dbp: 80, chol: 230, bmi: 26 };

/** The woman's lowest and highest risk over the central 90% of the cohort's values of one measure. */
async function riskRange(measure) {
  const model = await loadModel(exampleFile("model.json", "coronary"), { card: exampleFile("card.json", "coronary") });
  const cohort = model.readRecords(exampleFile("cohort.csv", "coronary")).toObjects();
  const values = cohort.map((row) => row[measure]).filter((value) => value !== null);
  values.sort((a, b) => a - b);
  // The example's risk only rises with each measure.
  const ends = [0.05, 0.95].map((share) => ({ ...WOMAN, [measure]: values[Math.ceil(share * values.length) - 1] }));
  return Array.from(model.predict(model.readRecords(csv(ends))).values);
}

test("a model without its scaler gives no number, and says why", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await choose(page, "Model", file("model.joblib", fixture("scale/forest-standard.joblib")));
  await choose(page, "Patient record", file("patient.csv", csv([PATIENT])));
  await expect(page.getByRole("alert")).toContainText("A scaler is probably missing");
  await expect(result(page)).not.toContainText("%");
  await expectAccessible(page);
});

test("a cohort that shows a missing scaler withholds a patient like its own", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["urea"], ramp("urea", -2.1, 2.3, 0.5))));
  await choose(page, "Patient record", file("patient.csv", csv([{ urea: 6 }])));
  await expect(result(page)).toContainText("%");
  await choose(page, "Reference cohort", file("cohort.csv", csv(times(40, (row) => ({ urea: 3 + row / 7 })))));
  await expect(result(page)).toContainText("Withheld");
});

test("an absurd value is confirmed once, and the answer ends with its file", async ({ page }) => {
  const old = csv([{ ...PATIENT, age: 650 }]);
  await choose(page, "Model", file("model.joblib", fixture("scale/forest-raw.joblib")));
  await choose(page, "Patient record", file("first.csv", old));
  await expect(result(page)).toContainText("Withheld");
  await button(page, "650 is right").click();
  await expect(result(page)).toContainText("%");
  await page.getByText("You answered: 650 is right").click();
  await button(page, "Ask again").click();
  await button(page, "650 is right").click();
  await expect(result(page)).toContainText("%");
  await choose(page, "Patient record", file("second.csv", old));
  await expect(result(page)).toContainText("Withheld");
});

test("a question about the cohort can be answered", async ({ page }) => {
  const rows = Array.from({ length: 40 }, (_, row) => ({ age: 40 + row, sbp: 110 + row, lactate: -999 }));
  await choose(page, "Model", file("model.json", fixture("faults/sentinel/model.json")));
  await choose(page, "Reference cohort", file("cohort.csv", csv(rows)));
  await button(page, "Yes, -999 means not measured").click();
  await expect(page.getByRole("region", { name: "Files" })).toContainText("40 patients");
});

test("a blood pressure that is missing gets a range, and no reasons", async ({ page }) => {
  await openExample(page, "Coronary risk");
  await choose(page, "Patient record", file("woman.csv", csv([{ ...WOMAN, sbp: null }])));
  const [low, high] = await riskRange("sbp");
  await expect(result(page)).toContainText(`${(100 * low).toFixed(1)}% to ${percent(high)}`);
  await expect(why(page)).toHaveCount(0);
  await expectAccessible(page);
});

test("with no cohort, a yes/no column that is missing ranges over 0 and 1", async ({ page }) => {
  // LightGBM parts 0 from 1 just above 0.
  const model = treeModel(["age", "sbp", "smoker"], [["smoker", 1e-35, -1, 1]]);
  const card = { format: 1, features: { smoker: { missingInTraining: false } } };
  await choose(page, "Model", file("model.txt", model));
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await choose(page, "Patient record", file("patient.csv", csv([{ age: 60, sbp: 130, smoker: null }])));
  await expect(result(page)).toContainText("27% to 73%");
  await expect(result(page)).toContainText("smoker from 0 to 1.");
  await expect(button(page, "It was not measured")).toHaveCount(0);
});

test("a patient who does not know her cholesterol gets a range", async ({ page }, testInfo) => {
  await page.goto(pathToFileURL(pack(testInfo)).href);
  await show(page, "For the patient");
  await page.getByRole("radio", { name: "Female" }).check();
  const answers = { Age: WOMAN.age, "top number": WOMAN.sbp, "bottom number": WOMAN.dbp, "Weight for": WOMAN.bmi };
  for (const [name, value] of Object.entries(answers)) await page.getByRole("textbox", { name }).fill(String(value));
  await page.getByRole("group", { name: "Cholesterol" }).getByLabel("I don't know").check();
  await button(page, "Next").click();
  await button(page, "Yes, show me").click();
  await expect(page.getByRole("article")).toContainText(/Out of 100 people.*from \d+ to \d+ will get heart disease/);
  const [, ...told] = (await page.getByRole("article").textContent()).match(/from (\d+) to (\d+) will/);
  // The page's invented group stands in for the cohort.
  for (const [end, risk] of (await riskRange("chol")).entries()) {
    expect(Math.abs(told[end] - 100 * risk)).toBeLessThan(1.5);
  }
  await expect(page.getByRole("img", { name: `People like you: ${told[0]} to ${told[1]} in 100` })).toBeVisible();
});
