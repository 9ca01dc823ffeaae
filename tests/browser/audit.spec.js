// The cohort view's questions, its verdicts on groups, and what its saved report withholds.

import { expect } from "@playwright/test";
import { caseFile, fixture, modelPath } from "../cases.js";
import { csv, treeModel } from "../invented.js";
import { NAMES, patients, TREES } from "../package/planted.js";
import { button, choose, download, expectAccessible, file, settled, show, test, unfold } from "./page.js";

async function open(page, cohort, model = treeModel(NAMES, TREES)) {
  await choose(page, "Model", file("model.txt", model));
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await show(page, "Cohort");
  await page.getByLabel("Outcome column").selectOption("y");
}

async function divide(page, column) {
  const groups = await unfold(page, "For whom does it fail?");
  await page.getByLabel("Divide the patients by").selectOption(column);
  return groups;
}

/** With the text of its plots. */
async function report(page) {
  const html = String(await download(page, page, "Save an audit report"));
  return html.replace(/data:image\/svg\+xml,([^"]*)/g, (_, svg) =>
    [...decodeURIComponent(svg).matchAll(/>([^<]+)</g)].map(([, text]) => text.trim()).join(" "),
  );
}

test("outcomes in words are asked about once, and stop nothing else", async ({ page }) => {
  const cohort = patients(400, 1);
  await open(
    page,
    cohort.map((patient) => ({ ...patient, y: patient.y ? "Died" : "Survived" })),
  );
  await expect(page.getByRole("region", { name: "What does it rely on?" }).getByRole("img")).toHaveCount(2);
  await expectAccessible(page);
  await button(page.getByRole("alert").filter({ hasText: '"Died"' }), "class 1").click();
  await button(page.getByRole("alert").filter({ hasText: '"Survived"' }), "class 0").click();
  const works = await unfold(page, "Does it work here?");
  await expect(works).toContainText(`of whom ${cohort.filter(({ y }) => y).length} had it`);
  await expect(page.getByRole("alert")).toHaveCount(0);
  const saved = await report(page);
  expect(saved).toContain("ROC curve: probability of class 1, against the column &quot;y&quot;");
  expect(saved).not.toContain("could not be worked out");
});

test("there is a tick only if every group was checked", async ({ page }) => {
  const cohort = patients(1500, 2).map((patient, row) => ({ ...patient, ward: row < 15 ? "Annex" : patient.site }));
  await open(page, cohort);
  const groups = await divide(page, "site");
  await expect(groups.locator(".verdict.passed")).toContainText("Every group passes");
  await page.getByLabel("Divide the patients by").selectOption("ward");
  await expect(groups).toContainText("1 of 4 groups could not be checked: Annex.");
  await expect(groups.locator(".verdict")).toHaveCount(0);
});

test("a model that predicts a time has a C-index", async ({ page }) => {
  const own = (name) => file(name, fixture(`faults/evaluate-aft/${name}`));
  await choose(page, "Model", own("model.json"));
  await choose(page, "Reference cohort", own("record.csv"));
  await show(page, "Cohort");
  await page.getByLabel("Outcome column").selectOption("event");
  await page.getByLabel("Time column").selectOption("days");
  const works = await unfold(page, "Does it work here?");
  await expect(works.getByRole("row", { name: /^C-index/ })).toContainText("0.849");
});

test("a second model's class is asked for", async ({ page }) => {
  const [names, ...lines] = String(caseFile("lightgbm-pickle", "background.csv")).trim().split("\n");
  const cohort = [`${names},x`, ...lines.map((line, row) => `${line},${row % 2}`)].join("\n");
  await choose(page, "Model", modelPath("lightgbm-pickle"));
  await choose(page, "Reference cohort", file("cohort.csv", cohort));
  await show(page, "Cohort");
  const changed = await unfold(page, "How do the models compare?");
  await choose(page, "Second model", file("second.txt", treeModel(["x"], [["x", 0.5, 1, -1]])));
  await expect(changed.getByRole("alert")).toContainText("is the first model's class died?");
  await button(changed.getByRole("alert"), "0").click();
  await unfold(page, "How does the second model differ?");
  await expect(changed).toContainText("class died is compared with the second's probability of class 0");
});

test("a card that does not fit the second model says why", async ({ page }) => {
  const sex = { categories: { 0: { label: "female" }, 1: { label: "male" } } };
  await choose(page, "Model", file("first.txt", treeModel(["sex"], [["sex", 0.5, 1, -1]])));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, features: { sex } })));
  await choose(page, "Reference cohort", file("cohort.csv", caseFile("lightgbm-pickle", "background.csv")));
  await show(page, "Cohort");
  const changed = await unfold(page, "How do the models compare?");
  await choose(page, "Second model", modelPath("lightgbm-pickle"));
  await expect(changed).toContainText(/used without the card.*"sex" has no category "0"/);
});

test("a second model takes the columns that were matched by hand", async ({ page }) => {
  const model = file("model.txt", treeModel(["age", "cholesterol"], [["cholesterol", 50, -1, 1]]));
  const cohort = patients(100, 1).map(({ a, b }) => ({ age: a, cholestrl: b }));
  await choose(page, "Model", model);
  await choose(page, "Patient record", file("record.csv", csv(cohort.slice(0, 1))));
  await page.getByLabel("Column for cholesterol").selectOption("cholestrl");
  await button(page, /^Match$/).click();
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await show(page, "Cohort");
  const changed = await unfold(page, "How do the models compare?");
  await choose(page, "Second model", model);
  await unfold(page, "How does the second model differ?");
  await expect(changed).toContainText("rank correlation of 1.00");
});

test("an aggregate report has no record number and no small count", async ({ page }) => {
  const cohort = patients(600, 1).map((patient, row) => ({
    ...patient,
    d: 5550000 + 7 * row,
    rec: 7770000 + row,
    site: row < 3 ? "Island" : row < 100 ? "Day surgery" : patient.site,
    y: row < 100 ? Number(row === 50) : patient.y,
  }));
  await open(page, cohort, treeModel(NAMES, [...TREES, ["d", 5552000, -1, 1]]));
  const groups = await divide(page, "rec");
  await expect(groups).toContainText("7770");
  await unfold(page, "Has anything changed?");
  await page.getByLabel("Compare earlier with later, by").selectOption("rec");
  await settled(page);
  expect(await report(page)).not.toMatch(/7,?770,?\d{3}|5,?55\d,?\d{3}/);

  await page.getByLabel("Divide the patients by").selectOption("site");
  await expect(groups).toContainText(/Day surgery: the probability is too high \(\d+% predicted, 1\.0% observed\)/);
  const saved = await report(page);
  expect(saved).toMatch(/Day surgery: the probability is too high[.;]/);
  expect(saved).not.toContain("Island");
});

test("under ten patients give no aggregate report", async ({ page }) => {
  await open(page, patients(9, 1));
  await button(page, "Save an audit report").click();
  await expect(page.getByRole("alert")).toContainText("any report describes single patients");
});
