// Typing a patient's values, on a wide screen and on a phone, on the main page and on a hand-over page.

import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { examplePath, fixture } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { NEW_PATIENT, pack, riskOf } from "./packed.js";
import {
  button,
  choose,
  enterAs,
  expectAccessible,
  field,
  figure,
  file,
  holdBack,
  percent,
  result,
  test,
  unfold,
} from "./page.js";

const PHONE = { width: 390, height: 720 };
const WIDE = { width: 1280, height: 800 };
const LABELS = { age: "Age", sbp: "Systolic", dbp: "Diastolic", chol: "Total cholesterol", bmi: "Body mass" };

const form = (page) => page.getByRole("region", { name: "Values" });
const live = (page) => form(page).locator(".live");
const named = (page, label) => field(form(page), new RegExp(`^${label}`));
const topOf = async (locator) => (await locator.boundingBox()).y;
const card = (features) => file("card.json", JSON.stringify({ format: 1, features }));

async function openCoronary(page) {
  await choose(page, "Model", examplePath("model.json", "coronary"));
  await choose(page, "Model card", examplePath("card.json", "coronary"));
  await named(page, "Systolic").waitFor();
}

async function openWithRecord(page) {
  await openCoronary(page);
  await choose(page, "Patient record", file("patient.csv", csv([NEW_PATIENT])));
  await expect(figure(page)).toHaveText(percent(await riskOf(NEW_PATIENT)));
}

/** Nothing lies over its middle or its corners. */
const isUncovered = (locator) =>
  locator.evaluate((own) => {
    const { left, right, top, bottom } = own.getBoundingClientRect();
    const points = [top + 4, bottom - 4].flatMap((y) => [left + 8, right - 8].map((x) => [x, y]));
    return points.every(([x, y]) => own.contains(document.elementFromPoint(x, y)));
  });

const PAGES = {
  "the main page": openCoronary,
  async "a hand-over page"(page, testInfo) {
    await page.goto(pathToFileURL(pack(testInfo)).href);
    await enterAs(page, "clinician");
  },
};

for (const [where, open] of Object.entries(PAGES)) {
  for (const size of [PHONE, WIDE]) {
    test(`a patient is typed into ${where}, ${size.width} px wide`, async ({ page }, testInfo) => {
      await page.setViewportSize(size);
      await open(page, testInfo);
      await expect(named(page, "Age")).toBeInViewport();
      const shown = size === PHONE ? live(page) : result(page);

      await named(page, "Age").fill("61");
      await expect(shown).toContainText(/No result yet.*1 of 6 values/);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(form(page).locator("[aria-invalid=true]")).toHaveCount(0);

      await form(page).getByLabel("Sex").selectOption(NEW_PATIENT.sex);
      for (const [name, label] of Object.entries(LABELS)) await named(page, label).fill(String(NEW_PATIENT[name]));
      await expect(shown).toContainText(percent(await riskOf(NEW_PATIENT)));
      await expect(size === PHONE ? live(page) : figure(page)).toBeInViewport({ ratio: 1 });

      const systolic = named(page, "Systolic");
      await systolic.fill("1720");
      const error = form(page).getByRole("alert");
      await expect(error).toHaveText(/^Systolic pressure: "1720" is outside the possible range, 60 to 300 mmHg/);
      await expect(page.getByRole("alert")).toHaveCount(1);
      await expect(error).toBeInViewport({ ratio: 1 });
      expect((await topOf(error)) - (await topOf(systolic))).toBeLessThan(60);
      await expect(systolic).toHaveAttribute("aria-invalid", "true");
      await expect(systolic).toHaveAccessibleDescription(/outside the possible range/);
      await expect(shown).not.toContainText("%");
      await expectAccessible(page);

      await button(page, "Undo edits").click();
      await expect(form(page).getByRole("heading")).toBeFocused();
    });
  }
}

test("a half-typed value is not an error until it is left, and the old figure is marked meanwhile", async ({
  page,
}) => {
  await openWithRecord(page);
  await page.evaluate(() => {
    const note = () => (globalThis.wasRed ||= document.querySelector("[role=alert], [aria-invalid=true]") !== null);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const systolic = named(page, "Systolic");
  await systolic.selectText();
  await systolic.pressSequentially("120", { delay: 400 });
  await expect(figure(page)).toHaveText(percent(await riskOf({ ...NEW_PATIENT, sbp: 120 })));
  expect(await page.evaluate(() => globalThis.wasRed)).toBe(false);

  await systolic.fill("12");
  await expect(result(page)).toHaveAttribute("aria-busy", "true");
  await systolic.press("Enter");
  await expect(named(page, "Diastolic")).toBeFocused();
  // The record has a row and a column for it, which are not to blame.
  await expect(page.getByRole("alert")).toHaveText(/^Systolic pressure: "12" is outside/);
  await result(page).getByRole("link", { name: "Check Systolic pressure" }).click();
  await expect(systolic).toBeFocused();
});

test("on a phone the values are one tap away, and stay put while the answers above them come and go", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await openWithRecord(page);
  // As in Safari.
  await page.evaluate(() => (document.documentElement.style.overflowAnchor = "none"));
  await page.getByRole("link", { name: "Edit values" }).click();
  const systolic = named(page, "Systolic");
  await expect(systolic).toBeInViewport({ ratio: 1 });
  await systolic.click();
  const before = await topOf(systolic);
  await systolic.fill("1720");
  await expect(live(page)).toContainText("Check Systolic pressure");
  await expect.poll(async () => Math.abs((await topOf(systolic)) - before)).toBeLessThan(2);

  await page.evaluate(holdBack, "assess");
  await systolic.fill("140");
  await expect(live(page).getByText("Out of date")).toBeVisible();
  await page.evaluate(() => globalThis.release());
  await expect(live(page)).toContainText(percent(await riskOf({ ...NEW_PATIENT, sbp: 140 })));
  await expect(live(page)).not.toContainText("Out of date");
  await expect.poll(async () => Math.abs((await topOf(systolic)) - before)).toBeLessThan(2);

  await live(page).click();
  await expect(result(page)).toBeFocused();
  await expect(figure(page)).toBeInViewport({ ratio: 1 });
});

for (const size of [{ width: 390, height: 380 }, WIDE]) {
  test(`a long form never hides the focused field or the figure, at ${size.width} × ${size.height}`, async ({
    page,
  }) => {
    const names = times(30, (place) => `measure_${place}`);
    await page.setViewportSize(size);
    await choose(page, "Model", file("model.txt", treeModel(names, [["measure_0", 5, -1, 1]])));
    await choose(page, "Patient record", file("one.csv", csv([Object.fromEntries(names.map((name) => [name, 7]))])));
    await expect(figure(page)).toHaveText("73%");
    await named(page, "measure_0").focus();
    for (const key of ["Tab", "Shift+Tab"]) {
      for (const _ of names.slice(1)) {
        await page.keyboard.press(key);
        expect(await isUncovered(page.locator(":focus"))).toBe(true);
      }
      await expect(size === WIDE ? figure(page) : live(page)).toBeInViewport();
    }
    await named(page, "measure_20").focus();
    await named(page, "measure_20").evaluate((own) => own.scrollIntoView({ block: "end" }));
    await page.keyboard.type("a lot, or so it was said at the time");
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
    expect(await isUncovered(named(page, "measure_20"))).toBe(true);
  });
}

test("a file's bad cell is an alert that names its place, and is marked in the form", async ({ page }) => {
  await openCoronary(page);
  await choose(page, "Patient record", file("patient.csv", csv([{ ...NEW_PATIENT, chol: "high" }])));
  await expect(page.getByRole("alert")).toContainText(/Row 1.*"high" is not a number/);
  await expect(named(page, "Total cholesterol")).toHaveAccessibleDescription(/^"high" is not a number/);
});

test("a doubt about a typed value is settled beside its field", async ({ page }) => {
  await choose(page, "Model", file("model.joblib", fixture("scale/forest-raw.joblib")));
  const typed = { sbp: 141, crea: 1.3, base_excess: -3.5, fio2: 0.4, age: 650 };
  await named(page, "age").fill("67");
  await expect(result(page)).toContainText("No result yet");
  await expect(page.getByRole("alert")).toHaveCount(0);
  for (const [name, value] of Object.entries(typed)) await named(page, name).fill(String(value));
  await button(form(page), "650 is right").click();
  await expect(figure(page)).toContainText("%");
  await expect(named(page, "age")).toBeFocused();
});

test("a converted value shows few digits, and the model is given them all", async ({ page }) => {
  // 210 lb is 95.2543977 kg, which is over this split. What the form shows is not.
  await choose(page, "Model", file("model.txt", treeModel(["weight", "age"], [["weight", 95.253, -1, 1]])));
  await choose(page, "Model card", card({ weight: { unit: "kg" } }));
  await choose(page, "Patient record", file("patient.csv", "weight,age\n210 lb,60"));
  await expect(named(page, "weight")).toHaveValue("95.25");
  await named(page, "age").fill("61");
  await expect(result(page)).toHaveAttribute("aria-busy", "false");
  await expect(figure(page)).toHaveText("73%");
});

test("with no card, no unit is invited, and a column of 0 and 1 is a choice", async ({ page }) => {
  const trees = [...ramp("weight", 50, 110, 0.01), ["smoker", 1e-35, -1, 1]];
  await choose(page, "Model", file("model.txt", treeModel(["weight", "smoker"], trees)));
  await named(page, "weight").fill("80 kg");
  await expect(page.getByRole("alert")).toContainText("Type the number alone");
  await expect(form(page).locator(".hint").first()).not.toContainText("unit");
  await expect(form(page)).not.toContainText("card");
  await named(page, "weight").fill("80");
  await form(page).getByLabel("smoker").selectOption("1");
  await expect(figure(page)).toHaveText("73%");
  await form(page).getByLabel("smoker").selectOption("0");
  await expect(figure(page)).toHaveText("27%");

  await form(page).getByLabel("smoker").selectOption("Another number…");
  await expect(named(page, "smoker")).toBeFocused();
  await named(page, "smoker").fill("20");
  await expect(figure(page)).toHaveText("73%");
});

test("a cohort overrules the guess that a column is 0 or 1", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["age", "falls"], [["falls", 1e-35, -1, 1]])));
  await expect(form(page).getByRole("combobox", { name: "falls" })).toBeVisible();
  await choose(page, "Reference cohort", file("cohort.csv", csv(times(40, (row) => ({ age: 50, falls: row % 4 })))));
  await expect(named(page, "falls")).toBeVisible();
});

test("a range names the unknown value that matters most, and leads to it", async ({ page }) => {
  const names = ["age", "urea", "sodium", "albumin", "pulse"];
  const trees = [...ramp("urea", 2, 20, 0.01), ...ramp("sodium", 125, 150, 0.1), ...ramp("age", 30, 90, 0.01)];
  const unlearned = { missingInTraining: false };
  await choose(page, "Model", file("model.txt", treeModel(names, trees)));
  await choose(page, "Model card", card({ urea: { label: "Urea", ...unlearned }, sodium: unlearned }));
  await choose(page, "Patient record", file("patient.csv", `${names}\n60,,,40,80`));
  await expect(result(page)).toContainText(/2 values are not known.*Finding out sodium would help most/);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await result(page).getByRole("link", { name: "Enter sodium" }).click();
  await expect(named(page, "sodium")).toBeFocused();
});

test("Not measured says when its range leaves out the present figure", async ({ page }) => {
  // A gap goes left, as only a lactate of under 0.1 would.
  const trees = [["lactate", 0.1, -2, 0], ...ramp("lactate", 1, 5, 0.2)];
  const cohort = times(60, (row) => ({ age: 30 + row, lactate: row % 3 ? 1 + row / 15 : null }));
  await choose(page, "Model", file("model.txt", treeModel(["age", "lactate"], trees)));
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await choose(page, "Patient record", file("patient.csv", "age,lactate\n60,"));
  await expect(figure(page)).toHaveText(/^8(\.3)?%$/);
  await expect(await unfold(page, "Could a missing value change it?")).toContainText(
    /A range need not include the present \w+, 8(\.3)?%/,
  );
});
