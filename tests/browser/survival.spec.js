// Survival models whose baseline is in their file, or comes from a cohort.

import { expect } from "@playwright/test";
import { casePath, expectedOf, fixture, modelPath } from "../cases.js";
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
  why,
} from "./page.js";

async function enterHorizon(page, time) {
  await page.getByLabel("Risk within").fill(String(time));
  await page.getByLabel("Risk within").press("Enter");
}

test("a forest gives the risk by any time within follow-up, and a saved result keeps that time", async ({ page }) => {
  const { horizons } = expectedOf("sksurv-forest");
  const { time, risk } = horizons[1];
  const rows = casePath("sksurv-forest", "rows.csv");
  await choose(page, "Model", modelPath("sksurv-forest"));
  await choose(page, "Patient record", rows);
  await expect(result(page)).toContainText("No file says whether they are days");
  await enterHorizon(page, time);
  await expect(result(page)).toContainText(`${percent(risk[0])}Probability of the event within ${time} time units`);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(new RegExp(percent(risk[0])));
  await expect((await unfold(page, "What about sooner, or later?")).getByRole("img")).toBeVisible();
  await expectAccessible(page);

  const saved = await download(page, page, "Save as JSON");
  await enterHorizon(page, horizons.at(-1).time + 1);
  await expect(page.getByRole("alert")).toContainText("within follow-up");
  await expect(page.getByLabel("Risk within")).toHaveValue(String(time));
  await enterHorizon(page, horizons.at(-1).time);
  await expect(figure(page)).toHaveText(percent(horizons.at(-1).risk[0]));
  await choose(page, "Patient record", file("saved.json", saved));
  await expect(page.getByLabel("Risk within")).toHaveValue(String(time));
  await expect(figure(page)).toHaveText(percent(risk[0]));
});

test("a hand-over page opens at the horizon that its author chose", async ({ page }, testInfo) => {
  const { time, risk } = expectedOf("sksurv-forest").horizons[1];
  await choose(page, "Model", modelPath("sksurv-forest"));
  await expect(page.getByLabel("Risk within")).not.toHaveValue(String(time));
  await enterHorizon(page, time);
  await show(page, "Hand over");
  await expect(page.getByText("will not know whether its times are days")).toBeVisible();
  await handOver(page, testInfo);
  await choose(page, "Patient record", casePath("sksurv-forest", "rows.csv"));
  await expect(result(page)).toContainText(`${percent(risk[0])}Probability of the event within ${time} time units`);
});

test("a score gets a baseline from a cohort, which the page says and the card keeps", async ({ page }) => {
  const { risks } = JSON.parse(fixture("survival/expected.json")).models["svm.joblib"];
  const cohort = file("cohort.csv", fixture("survival/cohort.csv"));
  await choose(page, "Model", file("svm.joblib", fixture("survival/svm.joblib")));
  await choose(page, "Patient record", cohort);
  await expect(result(page)).toContainText("estimate a baseline");
  await choose(page, "Reference cohort", cohort);
  await show(page, "Cohort");
  await button(page, "Estimate a baseline").click();
  await expect(page.getByRole("alert")).toContainText("which of the cohort's columns");
  await page.getByLabel("Outcome column").selectOption("died");
  await page.getByLabel("Time column").selectOption("days");
  await button(page, "Estimate a baseline").click();
  await expect(await unfold(page, "Does it work here?")).toContainText("are bound to match them");

  await show(page, "Patient");
  await enterHorizon(page, 365);
  await expect(result(page)).toContainText(`${percent(risks[2][0])}Probability of the event within 365 time units`);
  await expect(result(page)).toContainText("estimated from a cohort of 200 patients");
  await expect(button(why(page), /^Exact/)).toHaveText("Exact, as hazards");

  await show(page, "Edit the card");
  const card = JSON.parse(await download(page, page, "Save the card"));
  expect(card).toMatchObject({ outcome: { timeColumn: "days" }, baseline: { fromCohort: { patients: 200 } } });
  await show(page, "Cohort");
  await button(page, "Remove the baseline").click();
  await show(page, "Patient");
  await expect(result(page)).toContainText("estimate a baseline");
});
