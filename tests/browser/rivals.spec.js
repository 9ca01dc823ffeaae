// Several models under their own heading, and a survival model's figures at a horizon.

import { expect } from "@playwright/test";
import { fixture } from "../cases.js";
import { button, choose, download, expectAccessible, file, handOver, settled, show, test, unfold } from "./page.js";

const r = JSON.parse(fixture("performance/r.json"));
const FULL = "0.0513*age + 0.8*marker - 3";
const SIMPLE = "0.03*age + 0.4*frail - 2";
const POINTS = "points = (age >= 65) + 2*(marker > 0.5) + frail";
const card = (contents) => file("card.json", JSON.stringify({ format: 1, ...contents }));
const written = (value) => value.toFixed(3).replace("-", "−");

async function openCohort(page, equation, contents) {
  await choose(page, "Model", file("full.txt", equation));
  await choose(page, "Model card", card(contents));
  await choose(page, "Reference cohort", file("cohort.csv", fixture("performance/cohort.csv")));
  await show(page, "Cohort");
}

test("a model with its card and a pasted score are compared, reported and removed", async ({ page }) => {
  await openCohort(page, `risk = plogis(${FULL})`, { outcome: { column: "died" } });
  const compared = await unfold(page, "How do the models compare?");
  await choose(page, "Second model", [file("simple.txt", `risk = plogis(${SIMPLE})`), card({ title: "Simple" })]);
  await compared.getByText("Or paste an equation").click();
  await page.getByLabel("Equation to compare").fill("points = age +");
  await button(page, "Compare this equation").click();
  await expect(compared.getByRole("alert")).toContainText("Line 1");
  await page.getByLabel("Equation to compare").fill(POINTS);
  await page.getByLabel("Its name in the figures").fill("Frailty points");
  await button(page, "Compare this equation").click();

  const gaps = compared.getByRole("table", { name: "Paired differences" });
  await expect(gaps.getByRole("columnheader")).toHaveText([/Difference/, "Simple", "Frailty points"]);
  const intervals = r.binary.delong
    .map((gap) => gap.map(written))
    .map(([gap, low, high]) => `${gap} (${low} to ${high})`);
  await expect(gaps.getByRole("row", { name: /^AUROC/ }).getByRole("cell")).toContainText(intervals);
  await expect(compared.locator("canvas")).toHaveCount(4);
  await expectAccessible(page);
  expect(String(await download(page, page, "Save an audit report"))).toMatch(
    /How do the models compare.*Frailty points/s,
  );

  await button(compared, "Remove simple.txt").click();
  await expect(gaps.getByRole("columnheader")).toHaveText([/Difference/, "Frailty points"]);
});

test("several files chosen at once are several models, up to six in all", async ({ page }) => {
  await openCohort(page, `risk = plogis(${FULL})`, { outcome: { column: "died" } });
  const compared = await unfold(page, "How do the models compare?");
  const files = [1, 2, 3, 4, 5, 6].map((k) => file(`m${k}.txt`, `risk = plogis(${SIMPLE} + 0.${k}*marker)`));
  await choose(page, "Second model", files);
  await expect(compared.getByRole("alert")).toContainText("m6.txt was not opened. At most 6 models");
  await expect(compared.getByRole("table").first().getByRole("columnheader")).toHaveCount(7, { timeout: 30_000 });
  await page.setViewportSize({ width: 390, height: 720 });
  await settled(page);
  await expectAccessible(page);
});

const TIMED = { column: "event", timeColumn: "month" };

test("a survival model is judged at its horizon, also on its hand-over page", async ({ page }, testInfo) => {
  const baseline = { times: [12, 24], survival: [0.8, 0.6], unit: "mo" };
  await openCohort(page, `hazard_ratio = exp(${FULL})`, { outcome: TIMED, baseline });
  const works = await unfold(page, "Does it work here?");
  const [[auroc]] = r.survival.auroc;
  await expect(works.getByRole("row", { name: /^AUROC at 24 months/ })).toContainText(written(auroc));
  await expect(works.locator("canvas")).toHaveCount(4);
  await page.getByLabel("Risk within").selectOption("12");
  await expect(works.getByRole("row", { name: /^Brier score at 12 months/ })).toBeVisible();
  await page.getByLabel("Risk within").selectOption("24");
  await show(page, "Hand over");
  await expect(page.locator(".brief")).toContainText(`AUROC at 24 months${auroc.toFixed(2)}`);
  await expect(page.locator(".brief dt")).toHaveText([/at 24 months$/, "C-index", /at 24 months$/]);
  await handOver(page, testInfo);
  await expect(await unfold(page, "What is this model for?")).toContainText(`AUROC at 24 months ${auroc.toFixed(2)}`);
});

test("a model that only ranks is judged at a horizon that is typed", async ({ page }) => {
  await openCohort(page, `hazard_ratio = exp(${FULL})`, { outcome: TIMED });
  const works = await unfold(page, "Does it work here?");
  await expect(works).toContainText("Choose a horizon");
  const horizon = page.getByLabel("Horizon", { exact: true });
  await horizon.fill("24");
  await horizon.press("Enter");
  await expect(works.getByRole("row", { name: /^AUROC at 24/ })).toContainText(written(r.survival.auroc[0][0]));
  await horizon.fill("730");
  await horizon.press("Enter");
  await expect(works).toContainText("beyond this cohort's follow-up");
  await expect(works.locator("canvas")).toHaveCount(0);
});

test("a published risk is judged and recalibrated at a horizon, and handed over", async ({ page }, testInfo) => {
  test.slow();
  await openCohort(page, `risk = 1 - 0.6^exp(${FULL})`, { outcome: { column: "event" } });
  await page.getByLabel("Time column").selectOption("month");
  await page.getByLabel("Horizon", { exact: true }).fill("24");
  await page.keyboard.press("Tab");
  const works = await unfold(page, "Does it work here?");
  await expect(works.getByRole("row", { name: /AUROC/ })).toContainText(written(r.survival.auroc[0][0]));
  const trial = await unfold(page, "Can its risks be corrected?");
  await expect(trial.getByRole("row", { name: /^Brier/ })).toContainText(written(r.survival.brier[0][0]));
  await button(trial, /^Recalibrate$/).click();
  await expect(trial.getByRole("status").first()).toContainText(`the slope ${written(r.survival.slope[0])}`);

  await handOver(page, testInfo);
  await choose(page, "Patient record", file("patient.csv", "age,marker\n70,0.4"));
  await expect(await unfold(page, "What is this model for?")).toContainText(
    /AUROC.*24 time units.*from 10 held-out folds/,
  );
});
