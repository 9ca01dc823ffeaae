// The cohort view. tests/package checks its figures against outside implementations.

import { expect } from "@playwright/test";
import { loadModel } from "bedside";
import { caseFile, casePath, examplePath, modelFile, modelPath, root } from "../cases.js";
import { csv, treeModel } from "../invented.js";
import { openExample as throughApi } from "../package/example.js";
import { NAMES, patients, TREES } from "../package/planted.js";
import {
  choose,
  download,
  file,
  fold,
  openExample,
  percent,
  result,
  settled,
  show,
  test,
  unfold,
  unfoldAll,
} from "./page.js";

const reliance = (page) => page.getByRole("region", { name: "What does it rely on?" });
const withInterval = ({ value, low, high }, places) =>
  `${value.toFixed(places)} (${low.toFixed(places)} to ${high.toFixed(places)})`;

test("every question is answered, with the API's figures", async ({ page }) => {
  const { model, cohort } = await throughApi("support2");
  await openExample(page);
  await show(page, "Cohort");
  await expect(reliance(page).getByRole("img")).toHaveCount(2);
  await unfoldAll(page);
  await page.getByLabel("Divide the patients by").selectOption("sex");
  await choose(page, "Second model", examplePath("model.json"));
  await expect(await unfold(page, "How does the second model differ?")).toContainText("rank correlation of 1.00");
  await settled(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(fold(page, "Can it be said simply?")).toContainText(
    `R² ${model.surrogate(cohort).r2.toFixed(2)} on held-out`,
  );
  const works = fold(page, "Does it work here?");
  await expect(works).toContainText("flatter");
  await expect(works.getByRole("row", { name: /^AUROC/ })).toContainText(
    withInterval(model.evaluate(cohort).figures.auroc, 3),
  );
  await page.getByLabel("Move the threshold").fill("30");
  await expect(works.getByRole("row", { name: /^Sensitivity/ })).toContainText(
    percent(model.evaluate(cohort, { threshold: 0.3 }).sensitivity),
  );
  const groups = fold(page, "For whom does it fail?").getByRole("table", { name: "Groups", exact: true });
  for (const [place, { figures }] of model.subgroups(cohort, { by: "sex" }).groups.entries()) {
    await expect(groups.getByRole("row").nth(1 + place)).toContainText(withInterval(figures.auroc, 2));
  }
});

test("a click on a patient in a plot opens the clinician's view", async ({ page }) => {
  const { model, cohort } = await throughApi("support2");
  await openExample(page);
  await show(page, "Cohort");
  const beeswarm = reliance(page).getByRole("img").nth(1);
  await beeswarm.press("ArrowDown");
  await page.locator(".pointed").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(".pointed").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  const row = Number((await page.getByRole("tooltip").textContent()).match(/Row ([\d,]+)/)[1].replace(",", ""));
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(result(page)).toContainText(`Row ${row}`);
  await expect(result(page)).toContainText(`${percent(model.predict(cohort).values[row - 1])}Risk`);
});

test("a planted bias and a planted drift are shown, and the report names no patient unless asked", async ({ page }) => {
  const marked = (rows) => file("cohort.csv", csv(rows.map((row, i) => ({ id: `SECRET${i}`, ...row }))));
  await choose(page, "Model", file("model.txt", treeModel(NAMES, TREES)));
  await choose(page, "Reference cohort", marked(patients(2000, 1, ({ site }) => (site === "East" ? 1.5 : 0))));
  await show(page, "Cohort");
  await page.getByLabel("Outcome column").selectOption("y");
  const groups = await unfold(page, "For whom does it fail?");
  await page.getByLabel("Divide the patients by").selectOption("site");
  await expect(groups.locator(".verdict")).toContainText("It fails in 1 of 3 groups");
  await expect(groups).toContainText("East: the probability is too low");
  const changed = await unfold(page, "Has anything changed?");
  await choose(page, "Second cohort", marked(patients(1000, 2).map((row) => ({ ...row, b: row.b + 20 }))));
  await expect(changed.getByRole("row").nth(1)).toContainText(/^b\d/);
  await expect(changed).toContainText("Taken whole, the patients differ");

  const report = decodeURI(
    String(await download(page, page, "Save an audit report")).replace(/%(?![0-9A-F]{2})/g, "%25"),
  );
  expect(report).toMatch(
    /rely on.*feature act.*said simply.*work here.*does it fail.*second cohort differ.*<h2>Methods.*seed 0/s,
  );
  expect(report).not.toMatch(/SECRET|Row \d|<script/);
  await page.getByLabel("Show single patients").check();
  expect(String(await download(page, page, "Save an audit report"))).toContain("SECRET");
});

test("a question that a small cohort cannot answer does not stop its report", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(NAMES, TREES)));
  await choose(page, "Reference cohort", file("cohort.csv", csv(patients(25, 1))));
  await show(page, "Cohort");
  expect(String(await download(page, page, "Save an audit report"))).toMatch(
    /said simply.*could not be worked out.*Methods/s,
  );
});

test("a classifier whose card names a time column has the package's figures", async ({ page }) => {
  const trees = treeModel(NAMES, TREES);
  const card = { format: 1, outcome: { column: "y", timeColumn: "days" } };
  const cohort = csv(patients(400, 1).map((patient, row) => ({ ...patient, days: 1 + row })));
  const model = await loadModel(trees, { card });
  const { figures } = model.evaluate(model.readRecords(cohort));
  await choose(page, "Model", file("model.txt", trees));
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await choose(page, "Reference cohort", file("cohort.csv", cohort));
  await show(page, "Cohort");
  const works = await unfold(page, "Does it work here?");
  await expect(works.getByRole("row", { name: /^AUROC/ })).toContainText(withInterval(figures.auroc, 3));
  await expect(works).not.toContainText("C-index");
  await expect(page.getByLabel("Time column")).toHaveCount(0);
});

test("a click in one class's plot opens that class, and the way back keeps the place", async ({ page }) => {
  const name = "xgboost-multiclass";
  await page.setViewportSize({ width: 1000, height: 500 });
  await choose(page, "Model", modelPath(name));
  await choose(page, "Reference cohort", casePath(name, "background.csv"));
  await show(page, "Cohort");
  const model = await loadModel(modelFile(name));
  const { values } = model.predict(model.readRecords(caseFile(name, "background.csv")));
  const beeswarm = reliance(page).getByRole("img").nth(1);
  for (const [output, label] of model.outputs.map(({ name }) => name).entries()) {
    await page.getByLabel("Output").selectOption(String(output));
    await expect(beeswarm).toHaveAccessibleName(new RegExp(label));
    await beeswarm.press("ArrowDown");
    const row = Number((await page.getByRole("tooltip").textContent()).match(/Row (\d+)/)[1]);
    await page.evaluate(() => scrollTo(0, 300));
    await page.keyboard.press("Enter");
    await expect(result(page)).toContainText(
      `${percent(values[(row - 1) * model.outputs.length + output])}Probability of ${label}`,
    );
    await page.getByRole("button", { name: "Back to the cohort" }).click();
    await expect(beeswarm).toBeVisible();
    expect(await page.evaluate(() => scrollY)).toBe(300);
  }
});

test("a Cox model's nomogram gives the risk by each time that is asked for", async ({ page }) => {
  await choose(page, "Model", `${root}tests/fixtures/nomogram/cph.rds`);
  await choose(page, "Reference cohort", `${root}tests/fixtures/nomogram/cohort.csv`);
  await show(page, "Cohort");
  await page.getByLabel("Draw every feature and patient").check();
  await unfold(page, "Can it be said simply?");
  const nomogram = await unfold(page, "Can it be added up by hand?");
  await nomogram.getByLabel("Also by time").fill("36");
  await page.keyboard.press("Tab");
  await expect
    .poll(async () => String(await download(page, nomogram, "Save SVG")))
    .toMatch(/Total points[\s\S]*20[\s\S]*36/);
});
