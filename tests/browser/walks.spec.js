// From a bare model to a clinic's page, with the author's actions counted. tests/fixtures/authoring has the files.

import { expect } from "@playwright/test";
import { carried, fixture } from "../cases.js";
import { cell, row } from "./authoring.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  figure,
  file,
  openSaved,
  percent,
  result,
  show,
  test,
  why,
} from "./page.js";

const own = (name) => file(name, fixture(`authoring/${name}`));

/** Each file that is chosen, click, or field that is typed in is one action. */
function author(page) {
  const actions = [];
  const count = (what, done) => actions.push(what) && done;
  return {
    actions,
    choose: (label, name) => count(name, choose(page, label, own(name))),
    click: (name, scope = page) => count(String(name), button(scope, name).click()),
    type: (label, text) => count(text, page.getByLabel(label, { exact: true }).fill(text)),
    async save() {
      await button(page, "Save the hand-over page").waitFor();
      for (const consent of await page.getByRole("checkbox").all()) await count("consent", consent.check());
      return count("save", download(page, page, "Save the hand-over page"));
    },
  };
}

async function enter(page, typed, chosen) {
  const values = page.getByRole("region", { name: "Values" });
  for (const [label, text] of typed) await values.getByRole("textbox", { name: label }).fill(String(text));
  for (const [label, text] of chosen) await values.getByRole("combobox", { name: label }).selectOption({ label: text });
}

test("a bare Python model of 16 features becomes a clinic's page", async ({ page }, testInfo) => {
  const { actions, ...does } = author(page);
  await does.choose("Model", "ward.joblib");
  await does.choose("Reference cohort", "ward.csv");
  await does.click("Describe it in three steps");
  await expect(page.getByRole("radio", { name: /^died \d+% of the cohort/ })).toBeChecked();
  await expect(page.getByLabel("Outcome", { exact: true })).toHaveValue("Death");
  await does.type("Within", "30 days");
  await expectAccessible(page);
  await does.click("Confirm and continue");

  await expect(cell(page, "Unit", "creatinine")).toHaveValue("µmol/L");
  await expect(row(page, "creatinine")).toContainText(/median \d+/i);
  await expectAccessible(page);
  await does.click("0 is female, 1 is male", row(page, "sex"));
  await does.click("Enter it as it is");
  await does.click(/^calcium/i, row(page, "ca"));
  await expect(page.locator(".asked")).toHaveCount(0);
  await does.click("Confirm and continue");

  await expect(page.getByRole("region", { name: /your own predictions/ })).toContainText("Yes, for all 300 patients");
  await expect(page.getByRole("region", { name: /How well/ })).toContainText(/AUROC0\.[78]\d/);
  await expect(page.locator(".loose-ends")).toHaveCount(0);
  const preview = page.frameLocator("iframe");
  await expect(result(preview)).toContainText(/\d%Risk of death within 30 days/, { timeout: 60_000 });
  await expect(preview.locator(".file-name")).toHaveText("Invented patient");
  await expectAccessible(page);
  const html = await does.save();
  expect(actions).toHaveLength(10);
  expect(Object.keys(carried(String(html)))).toEqual(["pack"]);

  await openSaved(page, testInfo, html);
  const { values, risk } = JSON.parse(fixture("authoring/ward.json"));
  const labels = {
    age: /^Age years/,
    bmi: /^Body.mass index kg\/m²/,
    sbp: /^Systolic.* mmHg/,
    dbp: /^Diastolic.* mmHg/,
    heart_rate: /^Heart rate/,
    resp_rate: /^Respiratory rate/,
    temp: /emperature °C/,
    spo2: /aturation.* %/,
    creatinine: /^Creatinine µmol\/L/,
    sodium: /^Sodium mmol\/L/,
    hb: /^Ha?emoglobin g\/dL/,
    wbc: /^White/,
    ca: /^Calcium mmol\/L/,
  };
  const typed = Object.entries(labels).map(([name, label]) => [label, values[name]]);
  // No tree splits on sex, so the page does not ask for it.
  await enter(page, typed, [
    ["Diabetes", "Yes"],
    [/smok/i, "No"],
  ]);
  await expect(result(page)).toContainText(`${percent(risk)}Risk of death within 30 days`);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/Creatinine/i);
  await show(page, "For the patient");
  await expect(page.getByRole("article")).toContainText(`about ${Math.round(100 * risk)} will die within 30 days`);
  await page.getByLabel("Print in").selectOption("es");
  await expect(page.getByRole("article")).toContainText("30 días");

  await show(page, "For the clinician");
  await enter(page, [[labels.dbp, 125]], []);
  await expect(page.getByRole("alert")).toContainText(/systolic.*diastolic/i);
  await expect(figure(page)).toHaveCount(0);
});

test("a bare R regression becomes a clinic's page, which takes its logged value unlogged", async ({
  page,
}, testInfo) => {
  const { actions, ...does } = author(page);
  await does.choose("Model", "stroke.rds");
  await does.choose("Reference cohort", "stroke.csv");
  await does.click("Edit the card");
  await expect(page.getByLabel("Outcome", { exact: true })).toHaveValue("Stroke");
  await does.type("Within", "10 years");
  await does.click("Confirm and continue");
  await expect(cell(page, "Unit", "chol")).toHaveValue("mmol/L");
  await does.click("mg/L");
  await does.click(/^Confirm.* and continue/);
  const html = await does.save();
  expect(actions).toHaveLength(8);

  await openSaved(page, testInfo, html);
  const { values, risk } = JSON.parse(fixture("authoring/stroke.json"));
  const typed = [
    [/^Age/, values.age],
    [/^Systolic/, values.sbp],
    [/^Total cholesterol mmol\/L/, values.chol],
    [/^HDL/, values.hdl],
    [/^C-reactive protein mg\/L/, Math.exp(values.log_crp).toFixed(1)],
  ];
  await enter(page, typed, [
    ["Sex", "Male"],
    ["Diabetes", "No"],
  ]);
  await page.getByRole("combobox", { name: /smok/i }).first().selectOption(values.smoking);
  await expect(result(page)).toContainText(`${percent(risk)}Risk of stroke within 10 years`);
  expect(JSON.parse(await download(page, page, "Save as JSON")).prediction).toBeCloseTo(risk, 8);
});
