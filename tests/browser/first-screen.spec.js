// What a clinician sees without scrolling.

import { expect } from "@playwright/test";
import { examplePath } from "../cases.js";
import { csv, mean } from "../invented.js";
import { openExample as throughApi } from "../package/example.js";
import { coronaryCard, openCoronary, SCREENS } from "./first-screens.js";
import { NEW_PATIENT, riskOf } from "./packed.js";
import {
  button,
  choose,
  expectAccessible,
  field,
  figure,
  file,
  holdBack,
  openExample,
  percent,
  removeFile,
  result,
  settled,
  showFiles,
  test,
  why,
} from "./page.js";

const PHONE = { width: 390, height: 720 };
const DESK = { width: 1280, height: 800 };

const IS_SPANISH = /Riesgo|Probabilidad|Puntuación|Predicción|Hazard ratio|previst/i;

const scale = (page) => result(page).getByRole("img", { name: /^(On a scale|En una escala)/ });
const reasons = (page) => result(page).locator(".main-reasons").getByRole("listitem");
const boxesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

/** All of it is in the window, and nothing covers any of its corners. */
async function expectSeen(locator) {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const isClear = await locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 3, right - 3].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    return corners.every(([x, y]) => document.elementFromPoint(x, y)?.closest(".result"));
  });
  expect(isClear).toBe(true);
}

async function expectLabelsApart(page) {
  const frame = await scale(page).boundingBox();
  const boxes = await boxesOf(scale(page).locator(".label:visible, .end"));
  for (const [index, one] of boxes.entries()) {
    expect(one.left).toBeGreaterThanOrEqual(frame.x - 0.5);
    expect(one.right).toBeLessThanOrEqual(frame.x + frame.width + 0.5);
    const meets = (other) =>
      one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
    expect(boxes.slice(0, index).filter(meets)).toEqual([]);
  }
}

const IN_EACH_LANGUAGE = ["en", "es"].flatMap((language) => Object.entries(SCREENS).map((own) => [language, ...own]));

for (const [language, name, screen] of IN_EACH_LANGUAGE) {
  test(`${name}, in ${language}: the figure, the scale and the reasons need no scrolling`, async ({
    page,
  }, testInfo) => {
    await page.setViewportSize(PHONE);
    await screen.open(page, testInfo);
    await expect(figure(page)).toBeVisible();
    await page.locator(".language-switch").selectOption(language);
    if (language === "es") await expect(result(page).getByRole("heading", { level: 2 })).toHaveText(IS_SPANISH);
    await settled(page);
    for (const size of [PHONE, DESK]) {
      await page.setViewportSize(size);
      if (screen.reasons !== false) {
        await expectSeen(reasons(page).first());
        await expectSeen(result(page).locator(".main-reasons"));
      }
      await expectSeen(figure(page));
      await expectSeen(result(page).getByRole("heading", { level: 2 }));
      if (screen.scale !== false) {
        await expectSeen(scale(page));
        await expect(() => expectLabelsApart(page)).toPass();
      }
      if (screen.caution) await expectSeen(result(page).getByText(screen.caution[language]));
      expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth > innerWidth])).toEqual([
        0,
        false,
      ]);
    }
  });
}

test("the marks stand where the model's own predictions put them", async ({ page }) => {
  const { model, cohort } = await throughApi("coronary");
  const [own, average] = [await riskOf(NEW_PATIENT), mean(model.predict(cohort).values)];
  await openCoronary(page);
  await expect(scale(page)).toHaveAccessibleName(
    new RegExp(`this patient is at ${percent(own)}\\. The average is .*%\\. The threshold is 10% \\(an example`),
  );
  const top = Number.parseFloat(await scale(page).locator(".end").last().textContent()) / 100;
  const track = await scale(page).locator(".track").boundingBox();
  for (const [mark, value] of Object.entries({ patient: own, average, level: 0.1 })) {
    const { x, width } = await scale(page).locator(`i.${mark}`).boundingBox();
    expect((top * (x + width / 2 - track.x)) / track.width, mark).toBeCloseTo(value, 2);
  }
  await expect(result(page).getByText(/^At or above the threshold of 10%/)).toBeVisible();
  await expect(scale(page)).not.toHaveAccessibleName(/invented/);
  await expect(result(page).getByText(/^Compared with the 1,000 invented patients/)).toBeVisible();
});

test("labels stay apart among twenty close thresholds, and the nearest is kept", async ({ page }) => {
  const own = await riskOf(NEW_PATIENT);
  const nearest = Math.round(1000 * own) / 1000;
  const thresholds = Array.from({ length: 20 }, (_, step) => ({
    value: Number((nearest + (step - 4) / 500).toFixed(3)),
  }));
  await page.setViewportSize({ width: 320, height: 720 });
  await openCoronary(page, { card: { ...coronaryCard(), thresholds } });
  await expect(scale(page).getByText(/^Average/)).toBeVisible();
  await expectLabelsApart(page);
  await expect(
    scale(page)
      .getByText(`${Number((100 * nearest).toFixed(1))}%`, { exact: true })
      .last(),
  ).toBeVisible();
  await expectAccessible(page);
});

test("the reasons are the largest bars, move nothing when they come, and never outlast their figure", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await page.evaluate(holdBack, "step");
  await button(page, "Coronary risk").click();
  await expect(figure(page)).toHaveText("32%");
  await expect(reasons(page)).toHaveCount(0);
  const parts = result(page).locator(":scope, .figure, .track, .main-reasons, .small-print");
  const heights = async () => (await boxesOf(parts)).map(({ top, bottom }) => [top, bottom]);
  const before = await heights();
  await page.evaluate(() => release());
  await expect(scale(page)).toHaveAccessibleName(/The average is/);
  await settled(page);
  expect(await heights()).toEqual(before);

  await page.setViewportSize(DESK);
  await button(why(page), "Show table").click();
  const expectLargestBars = async () => {
    await expect(reasons(page)).toHaveCount(3);
    for (const [place, reason] of (await reasons(page).all()).entries()) {
      const row = why(page)
        .getByRole("row")
        .nth(place + 2);
      const [value, effect] = await row.getByRole("cell").allTextContents();
      const direction = effect.startsWith("+") ? "raises" : "lowers";
      await expect(reason).toHaveText(`${await row.getByRole("rowheader").textContent()} ${value} ${direction} risk`);
    }
  };
  await expectLargestBars();

  await page.evaluate(holdBack, "step");
  await field(page, /^Age/).fill("35");
  await expect(figure(page)).not.toHaveText("32%");
  await expect(reasons(page)).toHaveCount(0);
  await page.evaluate(() => release());
  await expect(reasons(page).filter({ hasText: "Age 35 years lowers risk" })).toBeVisible();
  await expectLargestBars();
});

test("files fold away, out of the keyboard's path, and a refusal is still seen", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openExample(page, "Coronary risk");
  for (const label of ["Model", "Patient record", "Reference cohort", "Model card"]) {
    await expect(page.getByLabel(label, { exact: true })).toBeHidden();
  }
  await choose(page, "Model card", file("broken.json", "{"));
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expectSeen(figure(page));

  await showFiles(page);
  await expect(page.getByLabel("Model", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await choose(page, "Patient record", file("next.csv", csv([NEW_PATIENT])));
  await expect(figure(page)).toHaveText(percent(await riskOf(NEW_PATIENT)));
  await expect(page.getByLabel("Model", { exact: true })).toBeHidden();
});

test("the focus is kept through an example, the files, New patient and Clear", async ({ page }) => {
  const press = async (name) => {
    await button(page, name).focus();
    await page.keyboard.press("Enter");
  };
  await press("Coronary risk");
  await expect(result(page)).toBeFocused();
  await removeFile(page, "cohort.csv");
  await expect(result(page)).toBeFocused();
  await press("Files");
  await expect(button(page, "Files")).toBeFocused();
  await press("New patient");
  await expect(result(page)).toContainText("type the patient's values");
  await expect(button(page, "New patient")).toBeFocused();

  await page.getByLabel("Patient record", { exact: true }).focus();
  await choose(page, "Patient record", examplePath("patient.csv", "coronary"));
  await expect(result(page)).toBeFocused();
  await press("Clear");
  await expect(button(page, "Coronary risk")).toBeVisible();
  await expect(page.getByRole("main")).toBeFocused();
});
