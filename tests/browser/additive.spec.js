// An additive model with no cohort: its reference, its ratios, its shapes and its interval.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { loadModel } from "../../pkg/dist/index.js";
import { caseFile, expectedOf, modelFile, modelPath, root } from "../cases.js";
import { csv } from "../invented.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  expectContributions,
  field,
  file,
  fold,
  PAGE_FILE,
  percent,
  result,
  test,
  unfold,
  why,
} from "./page.js";

const NAME = "statsmodels-glm-formula";
const expected = expectedOf(NAME);
const INTERVAL = `95% confidence interval: ${expected.interval[0].map(percent).join(" to ")}.`;

async function firstPatient() {
  const model = await loadModel(modelFile(NAME));
  const rows = model.readRecords(caseFile(NAME, "rows.csv")).select([0]);
  return { model, rows, record: file("patient.csv", csv(rows.toObjects())) };
}

test("it explains itself, and a reference patient comes back with a saved result", async ({ page }) => {
  const { model, rows, record } = await firstPatient();
  await choose(page, "Model", modelPath(NAME));
  await choose(page, "Patient record", record);
  await expect(result(page)).toContainText(INTERVAL);
  await expect(why(page)).toContainText("the patients that the model was trained on");
  await expectContributions(page, expected.features, expected.path_dependent.values[0][0]);

  await unfold(page, "Compared with");
  await field(page, "Reference patient's age").fill("fifty");
  await button(page, "Compare").click();
  await expect(why(page)).toContainText("In the reference patient:");
  await field(page, "Reference patient's age").fill("50");
  await button(page, "Compare").click();
  await expect(why(page)).toContainText("a reference patient (age 50;");
  await expectContributions(page, expected.features, model.shap(rows, { reference: { age: 50 } }).values);

  await unfold(page, "How much does each value count?");
  await expect(fold(page, "How much does each value count?")).toContainText(
    "62.2 against 50, with crea 14.6 and sex male",
  );
  await unfold(page, "How does each measure act across its range?");
  await expect(fold(page, "How does each measure act across its range?").getByRole("img")).toHaveCount(5);
  await expectAccessible(page);

  const saved = await download(page, page, "Save as JSON");
  await page.goto(pathToFileURL(PAGE_FILE).href);
  await choose(page, "Model", modelPath(NAME));
  await choose(page, "Patient record", file("saved.json", saved));
  await expect(why(page)).toContainText("a reference patient (age 50;");
});

test("a hand-over page keeps the means and the interval", async ({ page }, testInfo) => {
  mkdirSync(testInfo.outputDir, { recursive: true });
  const [card, packed] = ["card.json", "packed.html"].map((name) => testInfo.outputPath(name));
  writeFileSync(card, JSON.stringify({ format: 1, outcome: { label: "Death", class: 1 }, patientView: false }));
  execFileSync(process.execPath, [`${root}pkg/bedside.js`, "pack", modelPath(NAME), "--card", card, "-o", packed]);
  await page.goto(pathToFileURL(packed).href);
  await choose(page, "Patient record", (await firstPatient()).record);
  await expect(result(page)).toContainText(INTERVAL);
  await expectContributions(page, expected.features, expected.path_dependent.values[0][0]);
});
