// The patient's own view.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import readability from "text-readability";
import { root } from "../cases.js";
import { treeModel } from "../invented.js";
import { NEW_PATIENT, pack, riskOf } from "./packed.js";
import { button, choose, expectAccessible, file, openExample, show, test, unfold, why } from "./page.js";

const handout = (page) => page.getByRole("article");

// A window of 1,280 pixels at 200% zoom, and a small phone.
for (const width of [640, 320]) {
  test(`at ${width} pixels, a patient answers in their own units, and is asked before the number shows`, async ({
    page,
  }, testInfo) => {
    await page.setViewportSize({ width, height: 640 });
    await page.goto(pathToFileURL(pack(testInfo)).href);
    await show(page, "For the patient");
    await expect(page.getByText("The first and higher number")).toBeVisible();
    await page.getByRole("radio", { name: "Female" }).check();
    for (const [name, text] of [
      ["Age", "610"],
      ["top number", "172"],
      ["bottom number", "96"],
      ["Cholesterol", "7,5"],
    ]) {
      await page.getByRole("textbox", { name }).fill(text);
    }
    await page.getByLabel("Unit for Cholesterol").selectOption("mmol/L");
    await page.getByRole("textbox", { name: "Weight for your height" }).fill("27");
    await button(page, "Next").click();
    await expect(page.getByRole("alert")).toContainText("This must be from 18 to 120 years.");
    await expect(page.getByRole("textbox", { name: "Age" })).toBeFocused();
    await expectAccessible(page);

    await page.getByRole("textbox", { name: "Age" }).fill("61");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: "Do you want to see your result?" })).toBeFocused();
    await expect(page.getByRole("main")).not.toContainText(/\d/);
    await button(page, "Not now").click();
    await show(page, "For the clinician");
    await show(page, "For the patient");
    await expect(page.getByRole("textbox", { name: "Age" })).toHaveValue("61");
    await button(page, "Next").press("Enter");
    await expect(page.getByRole("heading", { name: "Do you want to see your result?" })).toBeFocused();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const count = Math.round(100 * (await riskOf({ ...NEW_PATIENT, chol: 7.5 * 38.67, bmi: 27 })));
    await expect(handout(page).getByRole("img", { name: `People like you: about ${count} in 100` })).toBeVisible();
    await expect(handout(page)).toContainText(/Cholesterol \(7,5 mmol\/L\)/);
    await expectAccessible(page);
    await page.getByLabel("Language").selectOption("es");
    await expect(handout(page)).toContainText(
      new RegExp(`${count} tendrán una enfermedad del corazón.*Colesterol.*inteligencia artificial`),
    );
    await expect(handout(page)).toHaveAttribute("lang", "es");
  });
}

test("the form does not take the focus back from someone who has already moved it", async ({ page }, testInfo) => {
  await page.goto(pathToFileURL(pack(testInfo)).href);
  await page.evaluate(() =>
    new MutationObserver((_, observer) => {
      const field = document.querySelector(".own input[type=text]");
      if (!field) return;
      field.focus();
      observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true }),
  );
  await show(page, "For the patient");
  await page.getByText("The first and higher number").waitFor();
  await expectAccessible(page);
  await expect(page.getByRole("textbox").first()).toBeFocused();
});

for (const [kind, outcome, margin, objective, expected] of [
  [
    "a good outcome",
    { plain: "go home", adverse: false },
    1,
    undefined,
    /about 73 will go home.*makes your chance higher/,
  ],
  [
    "a rare one",
    { plain: "bleed", adverse: true },
    -5,
    undefined,
    /Out of 1,000 people.*about 7 will bleed, and 993 will not/,
  ],
  ["a value", { label: "Stay", unit: "d" }, 143, "regression", /about 143 days.*not a chance.*makes the number higher/],
]) {
  test(`the wording follows ${kind}`, async ({ page }) => {
    await choose(
      page,
      "Model",
      file("model.txt", treeModel(["age", "crea"], [["age", 60, margin - 1, margin]], objective)),
    );
    await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, outcome })));
    await choose(page, "Patient record", file("patient.csv", "age,crea\n70,1"));
    await button(page, "Prepare the handout").click();
    await expect(handout(page)).toContainText(expected);
  });
}

test("beside a narrowed group, the handout names it and calls no high value helpful", async ({ page }) => {
  await openExample(page, "Coronary");
  await unfold(page, "Compared with");
  await page.getByLabel("Measure to narrow by").selectOption("chol");
  await page.getByLabel("Bound").fill("280");
  await button(page, "Narrow").click();
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/Total cholesterol[^;]*: −/);
  await button(page, "Prepare the handout").click();
  await page.getByLabel("The comparison group").uncheck();
  await expect(handout(page)).toContainText("like this: Cholesterol more than 280 mg/dL");
  await expect(handout(page)).not.toContainText(/Cholesterol \(262 mg\/dL\) makes/);
});

test("an age that the study did not cover is named, to the clinician and on the handout", async ({ page }) => {
  await openExample(page, "Coronary");
  await page.getByRole("textbox", { name: /^Age/ }).fill("28");
  await expect(page.getByRole("region", { name: "Result" })).toContainText("study covered, 30 to 68 years");
  await button(page, "Prepare the handout").click();
  await expect(handout(page)).toContainText("The study did not cover this: Age (28 years).");
});

test("the English handout reads at eighth-grade level or easier", async ({ page }) => {
  await openExample(page, "Coronary");
  await button(page, "Prepare the handout").click();
  await handout(page).waitFor();
  // Only whole sentences count: headings and captions are short, and would flatter the score.
  const sentences = (await handout(page).locator("h2, p, li").allInnerTexts()).join(" ").replace(/[▲▽\n]/g, " ");
  const [grade, smog] = [readability.fleschKincaidGrade(sentences), readability.smogIndex(sentences)];
  console.log(`Flesch-Kincaid grade ${grade}, SMOG ${smog}`);
  expect(sentences.split(" ").length).toBeGreaterThan(200);
  expect(grade).toBeLessThanOrEqual(8);
});

test("the catalogues have the same messages", () => {
  const [en, es] = ["en", "es"].map((language) =>
    readFileSync(`${root}locales/${language}/page/patient.ftl`, "utf8").match(/^[\w-]+(?= =)/gm),
  );
  expect(es).toEqual(en);
});
