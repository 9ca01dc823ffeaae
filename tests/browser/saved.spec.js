// A saved result opens with its settings, and is compared with what was saved.

import { expect } from "@playwright/test";
import { bundle, observation, person, pressure, quantity } from "../bundles.js";
import { examplePath, fixture, modelPath } from "../cases.js";
import { csv, times, treeModel } from "../invented.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  field,
  figure,
  file,
  keepLowest,
  narrow,
  openExample,
  percent,
  result,
  test,
  unfold,
  whatIf,
} from "./page.js";

const NAMELESS = file("model.txt", treeModel(["Column_0", "Column_1"], [["Column_1", 2, 0, Math.log(3)]]));
const compared = (page) => page.getByRole("region", { name: "Compared with what was saved" });
const saveResult = async (page) => file("saved.json", await download(page, page, "Save as JSON"));
const released = (name) => file("saved.json", fixture(`released/${name}-result.json`));
const releasedCard = (name) => file("card.json", fixture(`released/${name}-card.json`));
const expectSame = (page, shown) => expect(compared(page)).toContainText(`the same result as was saved: ${shown}.`);

/** Every path of keys, with a list standing for its first item. */
function keysOf(value, path = "") {
  if (Array.isArray(value)) return value.length > 0 ? keysOf(value[0], `${path}[]`) : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${path}.${key}`, ...keysOf(inner, `${path}.${key}`)]);
}

async function chooseThreshold(page, percentage) {
  await (await unfold(page, "What would cross the threshold?")).getByLabel("Decision threshold").fill(percentage);
  await page.keyboard.press("Enter");
  await expect(result(page)).toContainText(`threshold of ${percentage}% (as you chose)`);
}

test("a result comes back with its name, edits, scenarios, group and threshold, in any order of files", async ({
  page,
}) => {
  await openExample(page, "Coronary");
  await field(page, /^Age/).fill("60");
  await narrow(page, "age", "50");
  await keepLowest(page, "Systolic pressure");
  await chooseThreshold(page, "25");
  const shown = await figure(page).textContent();
  const saved = await saveResult(page);
  const before = JSON.parse(saved.buffer);
  expect(keysOf(before)).toEqual(expect.arrayContaining(keysOf(JSON.parse(released("narrowed").buffer))));

  await button(page, "Clear").click();
  await choose(page, "Patient record", saved);
  await choose(page, "Model", examplePath("model.json", "coronary"));
  await expect(compared(page)).toContainText(/model card card\.json, and none is in use.*reference cohort cohort\.csv/);
  await choose(page, "Reference cohort", examplePath("cohort.csv", "coronary"));
  await choose(page, "Model card", examplePath("card.json", "coronary"));
  await expectSame(page, shown);
  await expect(result(page)).toContainText(/Invented patient · edited.*Age is over 50.*25% \(as you chose\)/);
  await expect(whatIf(page)).toContainText("Systolic pressure from 158");
  await expectAccessible(page);
  const { files: _, ...again } = JSON.parse((await saveResult(page)).buffer);
  expect(before).toMatchObject(again);

  await button(page, "Undo edits").click();
  await expect(compared(page)).toContainText(`saved ${shown}, now 32%.What differsChanged since it was saved: Age.`);
});

test("a result keeps its horizon, and says when another is chosen", async ({ page }) => {
  await openExample(page, "Breast cancer");
  await page.getByLabel("Risk within").selectOption("2 years");
  await expect(figure(page)).toHaveText("29%");
  const saved = await saveResult(page);
  await page.getByLabel("Risk within").selectOption("5 years");
  await choose(page, "Patient record", saved);
  await expectSame(page, "29%");
  await page.getByLabel("Risk within").selectOption("5 years");
  await expect(compared(page)).toContainText(/saved 29%, now 59%.*within 2 years/);
});

test("a result keeps the order of a nameless model's columns, and names another model", async ({ page }) => {
  await choose(page, "Model", NAMELESS);
  await choose(page, "Patient record", file("p.csv", "zinc,crea\n1,3"));
  await button(page, "Confirm this order").click();
  const saved = await saveResult(page);
  await button(page, "Clear").click();
  await choose(page, "Model", NAMELESS);
  await choose(page, "Patient record", saved);
  await expectSame(page, "75%");
  await choose(page, "Model", file("next.txt", treeModel(["zinc", "crea"], [["crea", 2, 0, Math.log(4)]])));
  await expect(compared(page)).toContainText(
    "saved 75%, now 80%.What differsIt was saved with another model, model.txt.",
  );
});

test("a result keeps its date, its sources and a stated unit", async ({ page }) => {
  await openExample(page, "Coronary");
  const entries = [
    pressure("2021-05-01", 170, 100),
    pressure("2024-03-01", 150, 90),
    observation("2093-3", "2020-01-01", quantity(230, "mg/dL")),
    observation("39156-5", "2020-01-01", quantity(27, "kg/m2")),
  ];
  await choose(page, "Patient record", file("bundle.json", bundle(person(), ...entries)));
  await page.getByLabel("Values up to").fill("2023-01-01");
  await expect(field(page, /^Systolic/)).toHaveValue("170");
  const saved = await saveResult(page);
  await choose(page, "Patient record", saved);
  await expectSame(page, percent(JSON.parse(saved.buffer).prediction));
  await expect(page.getByText("on or before Jan 1, 2023")).toBeVisible();
  await expect(page.getByText("May 1, 2021 · LOINC 8480-6")).toBeVisible();
  expect(JSON.parse(saved.buffer).unitsStated).toContain("chol");
});

test("a result of format 1 opens whole, and says what it cannot restore", async ({ page }) => {
  const { prediction } = JSON.parse(released("narrowed").buffer);
  await openExample(page, "Coronary");
  await choose(page, "Model card", releasedCard("coronary"));
  await choose(page, "Patient record", released("narrowed"));
  await expect(compared(page)).toContainText(/figure is the one that was saved.*for whom Age is over 50.*narrow/);
  await expect(result(page)).toContainText(/Invented patient \(row 1\) · edited.*25% \(as you chose\)/);
  await expect(whatIf(page)).toContainText("Systolic pressure from 158");
  await narrow(page, "age", "50");
  await expectSame(page, percent(prediction));
  await button(page, "Copy as a note").click();
  await expect(page.locator(".note")).toContainText("Edited by hand: Age is 60 years, where the record has 56");
});

test("a result of format 1 keeps its horizon", async ({ page }) => {
  await openExample(page, "Breast cancer");
  await choose(page, "Model card", releasedCard("relapse"));
  await choose(page, "Patient record", released("horizon"));
  await expectSame(page, "29%");
  await expect(result(page)).toContainText("29%Risk of relapse or death within 2 years");
  await expect(result(page)).not.toContainText("as you chose");
});

test("unlikely values whose units were stated are not withheld, in either format", async ({ page }) => {
  await choose(page, "Model", file("model.txt", fixture("released/unit-model.txt")));
  await choose(page, "Model card", file("card.json", fixture("released/unit-card.json")));
  await choose(page, "Patient record", released("unit"));
  await expectSame(page, "82%");
  await choose(page, "Patient record", { ...(await saveResult(page)), name: "again.json" });
  await expect(page.getByRole("region", { name: "Files" })).toContainText("again.json");
  await expectSame(page, "82%");
});

test("a result of format 1 keeps the class that it explains", async ({ page }) => {
  const { prediction } = JSON.parse(released("class").buffer);
  await choose(page, "Model", modelPath("xgboost-multiclass"));
  await choose(page, "Patient record", released("class"));
  await expect(compared(page)).toContainText("the same result as was saved");
  await expect(figure(page)).toContainText(
    prediction < 0.1 ? `${(100 * prediction).toFixed(1)}%` : percent(prediction),
  );
});

test("a result keeps which class is the outcome", async ({ page }) => {
  const open = (label, name) => choose(page, label, file(name, fixture(`faults/outcome-class/${name}`)));
  await open("Model", "model.joblib");
  await open("Patient record", "record.csv");
  await button(page, /^died$/).click();
  await expect(figure(page)).toHaveText("78%");
  const saved = await saveResult(page);
  await button(page, "Clear").click();
  await button(page, "Discard it").click();
  await open("Model", "model.joblib");
  await choose(page, "Patient record", saved);
  await expectSame(page, "78%");
});

test("a result of format 1 asks for a nameless model's order, and shows when it is another", async ({ page }) => {
  const confirm = async (columns) => {
    for (const [place, column] of [...columns].entries())
      await page.getByLabel(`Input ${place + 1}`).selectOption(column);
    await button(page, "Confirm this order").click();
  };
  await choose(page, "Model", modelPath("xgboost-regression-no-names"));
  await choose(page, "Patient record", released("nameless"));
  await expect(page.getByRole("alert")).toContainText("does not record the order");
  await confirm("gfcdeba");
  await expect(compared(page)).toContainText(/not the result that was saved.*does not record the order/);
  await button(page, "Change the order").click();
  await confirm("gfedcba");
  await expectSame(page, "1.15");
});

test("under a model with other units, a group's bound is converted and no scenario is misread", async ({ page }) => {
  const openIn = async (unit, factor) => {
    const crea = { label: "Creatinine", unit, analyte: "creatinine", change: "down" };
    const cohort = times(90, (row) => ({ age: 30 + (row % 50), crea: factor * (1 + (row % 3) + row / 250) }));
    await choose(page, "Model", file("model.txt", treeModel(["age", "crea"], [["crea", 2.5 * factor, 0, 1]])));
    await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, features: { crea } })));
    await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  };
  await openIn("mg/dL", 1);
  await choose(page, "Patient record", file("patient.csv", "age,crea\n70,3"));
  await keepLowest(page, "Creatinine");
  await narrow(page, "crea", "1.5");
  await expect(result(page)).toContainText("the 60 patients");
  const saved = await saveResult(page);

  await button(page, "Clear").click();
  await openIn("umol/L", 88.4);
  await choose(page, "Patient record", saved);
  await expect(compared(page)).toContainText("another model");
  await expect(result(page)).toContainText("the 60 patients");
  await expect(whatIf(page)).not.toContainText(/set aside|Kept scenarios/);
});

test("under another model, a result of format 1 says that it has no units", async ({ page }) => {
  const [feature] = Object.keys(JSON.parse(released("horizon").buffer).patient);
  await choose(page, "Model", file("model.txt", treeModel([feature], [[feature, 60, 0, 1]])));
  await choose(page, "Patient record", released("horizon"));
  await expect(compared(page)).toContainText("does not record units");
});
