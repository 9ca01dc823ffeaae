// The page in Spanish. Its sentences are read from the catalogues, so a translator may change them.

import { expect } from "@playwright/test";
import { exampleFile, fixture } from "../cases.js";
import { catalogue } from "../catalogues.js";
import { csv, times, treeModel } from "../invented.js";
import {
  button,
  choose,
  download,
  enterAs,
  expectAccessible,
  field,
  file,
  handOver,
  openExample,
  settled,
  show,
  test,
} from "./page.js";

const WORDS = { en: catalogue("en", "page"), es: catalogue("es", "page") };
const { es } = WORDS;
const core = catalogue("es", "core");
const CORONARY = JSON.parse(exampleFile("card.json", "coronary")).translations.es;

const figure = (page) => page.locator(".figure").first();
const expectRisk = (page, percent) => expect(figure(page)).toHaveText(new RegExp(`^${percent}%$`));
const chart = (page, name) => page.getByRole("img", { name }).first();

async function switchTo(page, language) {
  const menu = page.locator(".language-switch");
  await menu.focus();
  await menu.selectOption(language);
  await expect(page.locator("html")).toHaveAttribute("lang", language);
  await expect(menu).toHaveAccessibleName(WORDS[language]("language_switch"));
  await expect(menu).toBeFocused();
}

/** The risk is 50% up to 1.3, 75% up to 100, and then 20%. */
async function openSteps(page, language, patients = "crea,age\n2.4,70") {
  const steps = ["crea", 1.3, 0, ["crea", 100, Math.log(3), Math.log(1 / 4)]];
  const card = {
    format: 1,
    outcome: { label: "Death", plain: "die", horizon: "6 months", adverse: true },
    features: { crea: { label: "Creatinine", unit: "mg/dL" }, age: { label: "Age", unit: "a" } },
    translations: { es: { label: "Muerte", horizon: "6 meses", features: { crea: { label: "Creatinina" } } } },
  };
  const say = WORDS[language];
  await choose(page, say("files_model"), file("model.txt", treeModel(["crea", "age"], [steps, ["age", 100, 0, 1]])));
  await choose(page, say("files_card"), file("card.json", JSON.stringify(card)));
  await choose(page, say("files_record"), file("patients.csv", patients));
  await expect(field(page, language === "es" ? "Creatinina" : "Creatinine")).not.toHaveValue("");
}

async function expectSpanishNote(page) {
  await button(page, es("keep_note")).click();
  await expect(page.locator(".note")).toContainText(core("translated_by_model"));
  await expect(page.locator(".note")).toContainText(CORONARY.title);
  await expect(page.locator(".note")).toContainText(CORONARY.features.sbp.label);
}

test.describe("a browser in Spain", () => {
  test.use({ locale: "es-ES" });

  test("gets the page, a chart and the note in Spanish, marked as model-translated", async ({ page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
    await expect(page.getByText(es("language_translated"))).toBeVisible();
    await button(page, es("example_coronary")).click();
    await expect(chart(page, new RegExp(CORONARY.features.sbp.label))).toBeVisible();
    await expect(page.getByRole("main")).toContainText(CORONARY.label.toLowerCase());
    await expect(page.getByRole("main")).not.toContainText(/coronary|systolic|years|Female|example level|Invented/i);
    await expect(page.getByText(es("language_translated"))).toBeVisible();
    await expectAccessible(page);
    await expectSpanishNote(page);
  });

  test("saves a report in Spanish", async ({ page }) => {
    await openSteps(page, "es");
    await expectRisk(page, 75);
    const report = String(await download(page, page, es("keep_report")));
    for (const text of ['<html lang="es">', core("translated_by_model"), "muerte", "Creatinina, 2,4 mg/dL"]) {
      expect(report).toContain(text);
    }
  });

  test("reads a decimal comma, and asks about 1.200", async ({ page }) => {
    await openSteps(page, "es");
    const creatinine = field(page, "Creatinina");
    await expect(creatinine).toHaveValue("2,4");
    // The card has no Spanish for this label, and its verb would not fit a Spanish sentence.
    await expect(field(page, "Age")).toHaveAccessibleName(new RegExp(core("unit_of_time", { unit: "years" })));
    await expect(page.getByRole("main")).not.toContainText(/\bdie\b/);
    for (const [typed, percent] of Object.entries({ "1,2": 50, "1.200,5": 20, "1,250": 50, "1,4": 75 })) {
      await creatinine.fill(typed);
      await expectRisk(page, percent);
    }
    await creatinine.fill("1.200");
    await expect(creatinine).toHaveAttribute("aria-invalid", "true");
    await expect(figure(page)).toHaveCount(0);
    await switchTo(page, "en");
    await expect(field(page, "Creatinine")).toHaveAttribute("aria-invalid", "true");
    await expect(figure(page)).toHaveCount(0);
  });

  test("writes a typed number with a point after a switch to English", async ({ page }) => {
    await openSteps(page, "es");
    await field(page, "Creatinina").fill("1,250");
    await switchTo(page, "en");
    await expect(field(page, "Creatinine")).toHaveValue("1.25");
    await expectRisk(page, 50);
  });

  test("is told again in English that a file is too large", async ({ page }) => {
    await page.evaluate(() => Object.defineProperty(File.prototype, "size", { get: () => 3e9 }));
    await choose(page, es("files_model"), file("model.txt", "risk = 0.5"));
    await expect(page.getByRole("alert")).toContainText("bytes");
    await expect(page.getByRole("alert")).not.toContainText("over the limit");
    await switchTo(page, "en");
    await expect(page.getByRole("alert")).toContainText("The file's size in bytes is over the limit");
  });

  test("writes a card in Spanish, and is proposed Spanish words for it", async ({ page }) => {
    const patients = times(200, (row) => ({ edad: 30 + (row % 50), muerte: Number(row % 50 > 35) }));
    await choose(page, es("files_model"), file("modelo.txt", "risk = plogis(-4 + 0.05*edad)"));
    await choose(page, es("files_cohort"), file("cohorte.csv", csv(patients)));
    await choose(page, es("files_record"), file("paciente.csv", "edad\n80"));
    await show(page, es("view_card"));
    await expect(page.getByLabel(es("card_language"))).toHaveValue("Español");
    await expect(page.getByLabel(es("card_outcome"), { exact: true })).toHaveValue("Muerte");
    await expect(page.getByLabel(`${es("card_outcome")} (English)`)).toHaveValue("Death");
    await page.getByLabel(es("card_outcome_plain"), { exact: true }).fill("fallecerán");
    await button(page, /^Confirmar.* y continuar/).click();
    const card = JSON.parse(await download(page, page, es("card_save")));
    expect(card).toMatchObject({ language: "es", outcome: { label: "Muerte", plain: "fallecerán" } });
    await show(page, es("view_patient"));
    await expect(page.getByRole("main")).toContainText("fallecerán");
    await switchTo(page, "en");
    await expect(page.getByRole("main")).toContainText("Risk of death");
    await expect(page.getByRole("main")).not.toContainText("fallecerán");
  });

  test("saves a result that an English reader reopens to the same number", async ({ page }) => {
    await openSteps(page, "es");
    await field(page, "Creatinina").fill("1,250");
    await expectRisk(page, 50);
    const saved = await download(page, page, es("keep_json"));
    expect(JSON.parse(saved)).toMatchObject({ patient: { crea: 1.25 }, edits: { crea: "1.250" }, prediction: 0.5 });
    await switchTo(page, "en");
    await choose(page, "Patient record", file("saved.json", saved));
    await expect(page.getByRole("main")).toContainText(catalogue("en", "core")("saved_same", { saved: "50%" }));
  });

  test("is told in Spanish why a file does not open, with what is English marked so", async ({ page }) => {
    await choose(page, es("files_model"), file("notes.txt", "Volver el lunes."));
    await expect(page.getByRole("alert")).toContainText(core("unknown_file"));
    await switchTo(page, "en");
    await expect(page.getByRole("alert")).toContainText("This is not a model file.");
    await switchTo(page, "es");
    await choose(page, es("files_model"), file("model.mat", "MATLAB 5.0"));
    await expect(page.getByRole("alert")).toContainText(core("unknown_matlab"));
    await choose(page, es("files_model"), file("model.tflite", "....TFL3"));
    await expect(page.getByRole("alert")).toContainText(core("error_unsupported", { detail: "" }).trim());
    await expect(page.getByRole("alert").locator('[lang="en"]')).toHaveText(/^This is a TensorFlow Lite model/);
  });
});

test.describe("a browser in Mexico", () => {
  test.use({ locale: "es-MX" });

  test("keeps its decimal point, and is asked about both marks before three digits", async ({ page }) => {
    await openSteps(page, "es", "crea,age\n1.015,70");
    await expectRisk(page, 50);
    await expect(field(page, "Creatinina")).toHaveValue("1.0150");
    for (const typed of ["1.200", "1,200"]) {
      await field(page, "Creatinina").fill(typed);
      await expect(figure(page)).toHaveCount(0);
      await field(page, "Creatinina").fill("1,4");
      await expectRisk(page, 75);
    }
  });
});

test("the switch keeps files, typed values, scenarios and open folds, and stores nothing", async ({ page }) => {
  await openSteps(page, "en");
  await choose(page, "Reference cohort", file("cohort.csv", csv(times(60, (row) => ({ crea: row / 20, age: row })))));
  await expect(page.getByText(/^Compared with the 60/)).toBeVisible();
  await field(page, "Creatinine").fill("1.200");
  await expectRisk(page, 50);
  await page.getByRole("slider", { name: /Creatinine/ }).press("End");
  await button(page, "Keep scenario").click();
  await expect(page.getByRole("main")).toContainText("Creatinine from 1.2 mg/dL");
  const fold = await page.locator("details.fold:visible").last().elementHandle();
  await fold.evaluate((element) => element.querySelector("summary").click());

  await switchTo(page, "es");
  await expect(field(page, "Creatinina")).toHaveValue("1.2");
  await expect(chart(page, /Creatinina, 1\.2 mg\/dL/)).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("Creatinine");
  await expectRisk(page, 50);
  expect(await fold.evaluate((element) => element.isConnected && element.open)).toBe(true);

  await switchTo(page, "en");
  await expect(page.getByRole("main")).toContainText("Creatinine from 1.2 mg/dL");
  await expect(page.getByText(es("language_translated"))).toHaveCount(0);
  expect(await page.evaluate(() => [localStorage.length, sessionStorage.length, location.hash])).toEqual([0, 0, ""]);
});

test("the editor keeps its edits across a switch, and reads a decimal comma", async ({ page }) => {
  await openSteps(page, "en");
  await show(page, "Edit the card");
  await button(page, "Add a decision threshold").click();
  await page.getByLabel("Threshold 1, %").pressSequentially("12.5");
  await switchTo(page, "es");
  const threshold = page.getByLabel(es("card_threshold", { number: 1, inPercent: "yes" }), { exact: true });
  await expect(threshold).toHaveValue("12.5");
  await threshold.fill("1.200");
  await expect(threshold).toHaveAttribute("aria-invalid", "true");
  await threshold.fill("");
  await threshold.pressSequentially("7,5");
  expect(JSON.parse(await download(page, page, es("card_save"))).thresholds).toEqual([{ value: 0.075 }]);
});

test("the editor does not look for outcomes among invented patients", async ({ page }) => {
  await openExample(page, "Coronary");
  await show(page, "Hand over");
  await expect(button(page, "Save the hand-over page")).toBeVisible();
  await settled(page);
  await expect(page.getByRole("main")).not.toContainText("has no column");
});

test("an answered question follows the switch, though its value was typed", async ({ page }) => {
  await choose(page, "Model", file("model.joblib", fixture("scale/forest-raw.joblib")));
  const patient = { age: 650, sbp: 141, crea: 1.3, base_excess: -3.5, fio2: 0.4 };
  for (const [name, value] of Object.entries(patient)) await field(page, name).fill(String(value));
  await button(page, "650 is right").click();
  await expect(page.getByText("You answered: 650 is right")).toBeVisible();
  await switchTo(page, "es");
  const answers = core("check_absurd_confirm", { value: "650" });
  await expect(page.getByText(es("question_answered", { answers }))).toBeVisible();
});

test("a hand-over page has the switch, and the card's Spanish", async ({ page }, testInfo) => {
  await openExample(page, "Coronary");
  await handOver(page, testInfo);
  await enterAs(page, "clinician");
  await page.getByRole("combobox", { name: "Sex" }).selectOption("Female");
  const typed = { Age: "61", Systolic: "172.5", Diastolic: "96", "Total cholesterol": "290", "Body mass": "31.5" };
  for (const [label, text] of Object.entries(typed)) await field(page, label).fill(text);
  await expect(chart(page, /Systolic pressure, 172\.5/)).toBeVisible();
  const risk = Number.parseInt(await figure(page).textContent(), 10);

  await switchTo(page, "es");
  await expect(page).toHaveTitle(new RegExp(CORONARY.title));
  await expect(page.getByText(es("language_translated"))).toBeVisible();
  await expect(field(page, CORONARY.features.bmi.label)).toHaveValue("31.5");
  await expect(chart(page, new RegExp(`${CORONARY.features.sbp.label}, 172\\.5`))).toBeVisible();
  await expectRisk(page, risk);
  await expectSpanishNote(page);
});
