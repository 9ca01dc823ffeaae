// What a number is said to mean, to the clinician and to the patient.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { exampleFile, fixture, root } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { CARD, cohortOf, PATIENT, weighted } from "../rebalanced.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  file,
  result,
  show,
  test,
  unfold,
  unfoldAll,
  why,
} from "./page.js";

const handout = (page) => page.getByRole("article");

async function open(page, model, card, record, cohort) {
  await choose(page, "Model", file("model", model));
  if (card) await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, ...card })));
  if (cohort) await choose(page, "Reference cohort", file("cohort.csv", cohort));
  if (record) await choose(page, "Patient record", file("patient.csv", record));
}

/** Its margin for the patient of `OLDER` is `margin`. */
const stump = (margin, objective) => treeModel(["age", "crea"], [["age", 60, margin - 1, margin]], objective);
const OLDER = "age,crea\n70,1";

test("the page asks which class is the outcome, and keeps the answer in the card", async ({ page }) => {
  const own = (name) => fixture(`faults/outcome-class/${name}`);
  const [died] = JSON.parse(own("expected.json")).predictions;
  const { class: _, ...outcome } = JSON.parse(own("card.json")).outcome;
  await open(page, own("model.joblib"), { outcome, thresholds: [{ value: 0.5 }] }, own("record.csv"));
  await expect(result(page)).toContainText(`${Math.round(100 * (1 - died))}%Probability of class survived`);
  await expect(result(page)).not.toContainText(/die|death|threshold/i);
  await expectAccessible(page);

  await show(page, "For the patient");
  const question = page.getByRole("group", { name: "Which of the model's classes is “Death”?" });
  await expect(handout(page)).toHaveCount(0);
  await button(question, "died").click();
  await expect(handout(page)).toContainText(`about ${Math.round(100 * died)} will die`);

  await page.getByRole("navigation").getByRole("button").first().click();
  await expect(result(page)).toContainText(/Risk of death within 1 year.*at or above the threshold of 50%/);
  await show(page, "Edit the card");
  await expect(page.getByRole("radio", { name: "died" })).toBeChecked();
  expect(JSON.parse(await download(page, page, "Save the card")).outcome).toEqual({ ...outcome, class: "died" });
});

test("the saved table names what is predicted", async ({ page }) => {
  await open(page, stump(0), { outcome: { label: "Death, any cause", adverse: true } }, `${OLDER}\n,\n50,1`);
  const lines = String(await download(page, page, "Save all as CSV")).split("\n");
  expect(lines[0]).toMatch(/contribution: crea,predicted,method,compared with$/);
  expect(lines[1]).toMatch(/^1,,,class 1,0\.5,[^,]+,[^,]+,[^,]+,"risk of death, any cause",path-dependent TreeSHAP,/);
  expect(lines[2]).toMatch(/blank.*[^,],{8}$/);
});

for (const [kind, model, outcome, told, untold] of [
  ["a negative stay", stump(-4.46, "regression"), { label: "Stay", unit: "d" }, /cannot give a useful number/, /4\.46/],
  [
    "a count, with its period",
    stump(Math.log(2.5), "poisson"),
    { label: "Admissions", horizon: "1 year" },
    /about admissions within 1 year\. The model expects about 2\.5 for you/,
    /in 100/,
  ],
  ["a ranking", stump(1.59, "lambdarank"), { label: "Relapse" }, /only compares people/, /1\.59/],
  ["an outcome with no verb", stump(0), { label: "Relapse" }, /about 50 will have this result: relapse/, /is 1|: 1/],
]) {
  test(`the handout tells ${kind}`, async ({ page }) => {
    await open(page, model, { outcome }, OLDER);
    await button(page, "Prepare the handout").click();
    await expect(handout(page)).toContainText(told);
    await expect(handout(page)).not.toContainText(untold);
  });
}

test("a hazard ratio is told to a patient only as a place in the group", async ({ page }) => {
  const own = (name) => exampleFile(name, "relapse");
  const card = { ...JSON.parse(own("card.json")), baseline: undefined, thresholds: undefined };
  await open(page, own("model.json"), card, own("patient.csv"), own("cohort.csv"));
  await expect(result(page)).toContainText("Hazard ratio for relapse or death");
  const ratio = await result(page).locator(".figure").textContent();
  await button(page, "Prepare the handout").click();
  await expect(handout(page)).toContainText(/only compares people\. Your score is (higher|lower|near)/);
  await expect(handout(page)).not.toContainText(ratio);
});

const WEIGHT = {
  outcome: { label: "Death", plain: "die", adverse: true },
  features: {
    bmi: { label: "BMI", normal: [18.5, 25], effect: "up", change: "down" },
    sbp: { label: "Pressure", normal: [90, 130], change: "down" },
    age: { label: "Age" },
  },
};
const weightModel = treeModel(
  ["bmi", "sbp", "age"],
  [...ramp("bmi", 10, 50, 0.1, 80), ...ramp("sbp", 70, 200, 0.02), ...ramp("age", 30, 90, 0.05)],
);
const weightCohort = csv(times(400, (i) => ({ bmi: (120 + i) / 10, sbp: 80 + ((i * 7) % 110), age: 30 + (i % 60) })));

test("an abnormal value is never called helpful, and a normal one is", async ({ page }) => {
  await open(page, weightModel, WEIGHT, "bmi,sbp,age\n15,85,80", weightCohort);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/BMI, 15 \(low\)[^;]*: −/);
  await button(page, "Prepare the handout").click();
  await expect(handout(page)).toContainText("Age (80) makes your risk higher");
  await expect(handout(page)).not.toContainText("risk lower");

  await page.getByRole("navigation").getByRole("button").first().click();
  await choose(page, "Patient record", file("other.csv", "bmi,sbp,age\n22,85,80"));
  await button(page, "Prepare the handout").click();
  await expect(handout(page)).toContainText("BMI (22) makes your risk lower");
  await expect(handout(page)).not.toContainText("(85) makes");
});

test("a scenario that leaves the normal range is no goal for a patient", async ({ page }) => {
  await open(page, weightModel, WEIGHT, "bmi,sbp,age\n30,140,60", weightCohort);
  await page.getByRole("slider", { name: "What if: BMI" }).press("Home");
  await expect(page.getByText(/BMI of 1[23][.\d]* is outside the normal range, and is not a goal/)).toBeVisible();
  await button(page, "Keep scenario").click();
  await button(page, "Prepare the handout").click();
  await page.getByRole("checkbox", { name: /BMI from 30/ }).check();
  await expect(page.getByText(/Left out: BMI from 30/)).toBeVisible();
  await expect(handout(page)).not.toContainText("If your results were different");
});

test("a plan just under a threshold reads so everywhere, and its search is not called exact", async ({ page }) => {
  const model = treeModel(["bmi", "age"], [["bmi", 24, Math.log(0.1996 / 0.8004), Math.log(0.316 / 0.684)]]);
  await open(page, model, { features: { bmi: { change: "down" } } }, "bmi,age\n30,60", weightCohort);
  const search = await unfold(page, "What would cross the threshold?");
  const aim = async (percent) => {
    await search.getByLabel("Decision threshold").fill(percent);
    await search.getByLabel("Decision threshold").press("Enter");
  };
  await aim("32");
  await expect(result(page)).toContainText(/31\.6%.*below the threshold of 32%/);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/to 31\.6%/);
  await aim("20");
  await expect(search).toContainText("19.96%");
  await button(search, "Try it").click();
  await expect(page.getByRole("heading", { name: "32% now, 19.96% with these changes" })).toBeVisible();
  const { results } = JSON.parse(await download(page, page, "Save as JSON"));
  expect(results.counterfactuals.provenance).toMatchObject([{ exact: false }]);
});

for (const [language, typed, readings, meant, count] of [
  ["es", "1.200", ["1200", "1.2"], "1200", 73],
  ["es", "1,200", ["1200", "1.2"], "1.2", 27],
  ["es", "1.015", ["1015", "1.0150"], "1.0150", 27],
  ["es", "1.200,5", [], null, 73],
  ["es", "1.2", [], null, 27],
  ["en", "1,200", ["1200", "1.2"], "1200", 73],
  ["en", "1.200", [], null, 27],
]) {
  test(`in the form in ${language}, ${typed} is ${meant ? "asked about" : "read"}`, async ({ page }) => {
    await open(page, treeModel(["ferritin"], [["ferritin", 500, -1, 1]]), { outcome: { label: "Death" } });
    await show(page, "For the patient");
    await page.getByLabel("Language").selectOption(language);
    await expect(page.locator(".own")).toHaveAttribute("lang", language);
    const field = page.getByRole("group", { name: "ferritin" });
    await field.getByRole("textbox").fill(typed);
    await page.keyboard.press("Enter");
    if (meant) {
      await expect(field.getByRole("button")).toHaveText(readings);
      await field.getByRole("button", { name: meant, exact: true }).click();
      await page.keyboard.press("Enter");
    }
    await button(page, /show me|quiero verlo/).click();
    await expect(handout(page)).toContainText(new RegExp(`(about|cerca de) ${count} `));
  });
}

test("a rebalanced model's output is a score in every view, until a cohort bears it out", async ({ page }) => {
  const frequency = /in 100(?!%)|de cada|risk|chance|riesgo|probab/i;
  await open(page, weighted, CARD, PATIENT, cohortOf(1000, 1 / 3));
  await expect(result(page)).toContainText(/0\.7Score for death.*class weights/);
  await unfoldAll(page);
  await expect(page.getByRole("main")).not.toContainText(frequency);

  await button(page, "Prepare the handout").click();
  await expect(handout(page)).toContainText(/Your score is 0\.7.*higher than most.*makes your score higher/);
  await expect(handout(page)).not.toContainText(frequency);
  await expect(handout(page).getByRole("img")).toHaveCount(0);
  await page.getByLabel("Print in").selectOption("es");
  await expect(handout(page)).toContainText("Su puntuación es 0.7");
  await expect(handout(page)).not.toContainText(frequency);

  await page.getByRole("navigation").getByRole("button").first().click();
  await choose(page, "Reference cohort", file("agrees.csv", cohortOf(1000, 1)));
  await expect(result(page)).toContainText("About 70 in 100 patients like this will die");
  await choose(page, "Reference cohort", file("few.csv", cohortOf(25, 1)));
  await expect(result(page)).toContainText("Score for death");
});

for (const [size, told] of [
  [1000, "About 70 in 100 patients like this will die"],
  [0, "Score for death"],
]) {
  test(`a rebalanced model handed over with ${size} patients' outcomes reads "${told}"`, async ({ page }, testInfo) => {
    const saved = (name, contents) => {
      writeFileSync(testInfo.outputPath(name), contents);
      return testInfo.outputPath(name);
    };
    const out = testInfo.outputPath("packed.html");
    const cohort = size ? ["--cohort", saved("cohort.csv", cohortOf(size, 1))] : [];
    const files = [saved("model.txt", weighted), "--card", saved("card.json", JSON.stringify(CARD)), ...cohort];
    execFileSync(process.execPath, [`${root}pkg/bedside.js`, "pack", ...files, "--allow-patient-rows", "-o", out]);
    await page.goto(pathToFileURL(out).href);
    await choose(page, "Patient record", file("patient.csv", PATIENT));
    await expect(result(page)).toContainText(told);
  });
}
