// Recalibrating on the page, and all that then names it.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { root } from "../cases.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  figure,
  file,
  handOver,
  percent,
  result,
  show,
  test,
  unfold,
} from "./page.js";

const path = (name) => `${root}tests/fixtures/recalibration/${name}`;
const expected = JSON.parse(readFileSync(path("expected.json")));
const [HEADER, FIRST] = String(readFileSync(path("cohort.csv"))).split("\n");
const PATIENT = file("patient.csv", `${HEADER}\n${FIRST}`);
const OWN = { label: "Death", plain: "die", adverse: true };

async function openTrial(page, model, card) {
  await choose(page, "Model", path(model));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, ...card })));
  await choose(page, "Reference cohort", path("cohort.csv"));
  await choose(page, "Patient record", PATIENT);
  await expect(result(page)).toBeVisible();
  await show(page, "Cohort");
  await unfold(page, "Does it work here?");
  return unfold(page, "Can its risks be corrected?");
}

test("a model with class weights becomes a risk, which is named wherever it is shown", async ({ page }, testInfo) => {
  test.slow();
  const risk = `${(100 * expected.lines.weighted.risks[0]).toFixed(1)}%`;
  const translations = { es: { outcome: "morirán" } };
  const trial = await openTrial(page, "weighted.pkl", { outcome: { ...OWN, column: "died" }, translations });
  await expect(trial).toContainText("Recalibrating helps");
  await expect(trial.getByRole("img")).toBeVisible();
  await button(trial, /^Recalibrate$/).click();
  await expect(trial.getByRole("status").first()).toContainText("recalibrated to a cohort of 300 patients");
  await expectAccessible(page);

  await show(page, "Patient");
  await expect(result(page)).toContainText(`${risk}Risk of death (recalibrated)`);
  expect(String(await download(page, page, "Save a report"))).toMatch(/\(recalibrated\).*the intercept is/s);
  const saved = await download(page, page, "Save as JSON");
  expect(JSON.parse(saved).recalibration.slope).toBeCloseTo(expected.lines.weighted.line[1], 7);
  await button(page, "Prepare the handout").click();
  await expect(page.getByRole("main")).toContainText("has been adjusted (recalibrated)");
  await page.getByLabel("Print in").selectOption("es");
  await expect(page.getByRole("main")).toContainText("se ha ajustado (recalibrado)");

  await handOver(page, testInfo);
  await choose(page, "Patient record", file("saved.json", saved));
  await expect(result(page)).toContainText(`${risk}Risk of death (recalibrated)`);
  await expect(await unfold(page, "What is this model for?")).toContainText(/the intercept is.*from 10 held-out folds/);
});

test("a Cox model's recalibration is taken back, and a result that was saved with it says so", async ({ page }) => {
  test.slow();
  const outcome = { ...OWN, column: "event", timeColumn: "days" };
  const trial = await openTrial(page, "cox.rds", { outcome, baseline: { unit: "d", horizon: 730 } });
  await trial.getByLabel("What to correct").selectOption("The baseline alone");
  await button(trial, /^Recalibrate$/).click();
  await expect(trial).toContainText("Save the model card to keep it");
  await show(page, "Patient");
  await expect(figure(page)).toHaveText(percent(expected.coxes.cox.level.risks[0]));
  const saved = await download(page, page, "Save as JSON");

  await show(page, "Cohort");
  await button(trial, "Remove the recalibration").click();
  await expect(trial).not.toContainText("Save the model card to keep it");
  await show(page, "Patient");
  await expect(result(page)).not.toContainText("recalibrated");
  await choose(page, "Patient record", file("saved.json", saved));
  await expect(page.getByRole("main")).toContainText("It was saved with the model recalibrated");
});
