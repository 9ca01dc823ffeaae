// A patient's way in: a hand-over page's question, the form's help, and what comes of not knowing.

import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { csv, ramp, treeModel } from "../invented.js";
import { NEW_PATIENT, pack, riskOf } from "./packed.js";
import {
  button,
  choose,
  enterAs,
  expectAccessible,
  field,
  file,
  openExample,
  percent,
  result,
  show,
  test,
} from "./page.js";

const handout = (page) => page.getByRole("article");
const question = (page, name) => page.getByRole("group", { name });
const who = (page) => page.getByRole("region", { name: /Who is using|Quién usa/ });
const openPacked = (page, testInfo) => page.goto(pathToFileURL(pack(testInfo)).href);

async function openCard(page, features, trees, outcome = { label: "Death", plain: "die", adverse: true }) {
  await choose(page, "Model", file("model.txt", treeModel(Object.keys(features), trees)));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, outcome, features })));
}

test("a hand-over page asks who is using it, and a record or a tab answers too", async ({ page }, testInfo) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await openPacked(page, testInfo);
  for (const choice of await who(page).getByRole("button").all()) await expect(choice).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await enterAs(page, "clinician");
  await expect(who(page)).toHaveCount(0);
  await expect(page.getByRole("main")).toBeFocused();
  await show(page, "For the patient");
  await expect(page.getByRole("heading", { name: "Answer a few questions" })).toBeFocused();

  await page.reload();
  await who(page).waitFor();
  await choose(page, "Patient record", file("patient.csv", csv([NEW_PATIENT])));
  await expect(result(page)).toContainText(percent(await riskOf(NEW_PATIENT)));
  await expect(who(page)).toHaveCount(0);
});

test("the first question names the page and offers its other language, and the bar has no clinician's words", async ({
  page,
}, testInfo) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await openPacked(page, testInfo);
  const whom = page.getByRole("banner").locator(".whom");
  await expect(who(page)).toContainText("Ten-year risk of coronary heart disease");
  await expect(whom).toBeHidden();
  await button(who(page), "Español").press("Enter");
  await expect(who(page)).toContainText("Riesgo de cardiopatía coronaria");
  await expect(button(who(page), "English")).toBeFocused();
  await page.keyboard.press("Enter");
  await enterAs(page, "patient");
  await field(page, "Age").fill("61");
  await button(page, "Next").click();
  await expect(whom).toHaveText("Typed values");
  await expect(whom).toBeHidden();
  await show(page, "For the clinician");
  await expect(whom).toBeVisible();
});

test('"none" for a count is not taken for "I don\'t know"', async ({ page }) => {
  await openCard(page, { age: { label: "Age" }, falls: { label: "Falls" } }, [
    ...ramp("age", 20, 90, 0.01),
    ...ramp("falls", 0, 10, 0.2),
  ]);
  await show(page, "For the patient");
  await field(page, "Age").fill("61");
  await field(page, "Falls").fill("None");
  await button(page, "Next").click();
  await expect(question(page, "Falls")).toContainText("If you mean none, type 0.");
  await field(page, "Falls").fill("0");
  await button(page, "Next").click();
  await button(page, "Yes, show me").click();
  await expect(handout(page)).toContainText("Falls (0)");
});

const WORDS = {
  "en-US": {
    enter: "I am a patient",
    names: ["Age", "top number", "bottom number", "Cholesterol", "Weight for"],
    female: "Female",
    buttons: ["Next", "Use 172 mmHg and 96 mmHg", "Use 7.5 mmol/L", "Yes, show me", "Change my answers"],
    typed: "7.5",
    helps: [
      /looks like a date/,
      /both numbers/,
      /Type your answer/,
      /from 50 to 1,000 mg\/dL.*mean 7\.5 mmol/,
      /numbers only/,
    ],
    unknown: "I don't know",
    count: (count) => `about ${count} in 100`,
    range: /from \d+ to \d+ will get.*would narrow it most is: Cholesterol/,
  },
  "es-ES": {
    enter: "Soy paciente",
    names: ["Edad", "de arriba", "de abajo", "Colesterol", "Peso para"],
    female: "Mujer",
    buttons: ["Siguiente", "Usar 172 mmHg y 96 mmHg", "Usar 7,5 mmol/L", "Sí, quiero verlo", "Cambiar mis respuestas"],
    typed: "7,5",
    helps: [
      /parece una fecha/,
      /dos números/,
      /Escriba su respuesta/,
      /entre 50 y 1000 mg\/dL.*decir 7,5 mmol/,
      /solo números/,
    ],
    unknown: "No lo sé",
    count: (count) => `cerca de ${count} de cada 100`,
    range: /entre \d+ y \d+ tendrán.*precisarlo es: Colesterol/,
  },
};

const WAYS_IN = {
  "a hand-over page": async (page, words, testInfo) => {
    await openPacked(page, testInfo);
    await button(page, words.enter).click();
  },
  "the main page": async (page) => {
    const language = page.locator(".language-switch");
    const own = await language.inputValue();
    await language.selectOption("en");
    await button(page, "Coronary").click();
    await button(page, "New patient").click();
    await show(page, "For the patient");
    await language.selectOption(own);
  },
};

for (const [locale, words] of Object.entries(WORDS)) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 390, height: 720 } });
    for (const [where, enter] of Object.entries(WAYS_IN)) {
      test(`on ${where}, each wrong entry has its own help, and one tap mends it`, async ({ page }, testInfo) => {
        const [age, top, , cholesterol, weight] = words.names;
        const [next, usePressures, useUnit, showMe, back] = words.buttons.map((name) => button(page, name));
        await enter(page, words, testInfo);
        await page.getByRole("radio", { name: words.female }).check();
        for (const [place, text] of ["04/03/1965", "172/96", "", words.typed, "heavy"].entries()) {
          await field(page, words.names[place]).fill(text);
        }
        await next.click();
        await expect(page.locator(".own").getByRole("alert")).toHaveText(words.helps);
        await expect(field(page, age)).toBeFocused();
        await expect(question(page, age).getByRole("alert")).toBeInViewport();
        await expectAccessible(page);

        await field(page, age).fill("61");
        await expect(page.locator(".own").getByRole("alert")).toHaveText(words.helps.slice(1));
        await usePressures.click();
        await expect(field(page, top)).toBeFocused();
        await useUnit.click();
        await field(page, weight).fill("27");
        await next.click();
        await showMe.click();
        const risk = await riskOf({ ...NEW_PATIENT, chol: 7.5 * 38.67, bmi: 27 });
        await expect(handout(page)).toContainText(words.count(Math.round(100 * risk)));
        await expect(page.locator(":focus").getByRole("article")).toBeVisible();

        await back.click();
        for (const name of [cholesterol, weight]) await question(page, name).getByLabel(words.unknown).check();
        await next.click();
        await showMe.click();
        await expect(handout(page)).toContainText(words.range);
        await expectAccessible(page);
      });
    }
  });
}

test("a keystroke on the clinician's form is there for the patient to finish", async ({ page }, testInfo) => {
  await openPacked(page, testInfo);
  await enterAs(page, "clinician");
  await field(page, /^Age/).fill("6");
  await show(page, "For the patient");
  await expect(page.getByRole("heading", { name: "Answer a few questions" })).toBeFocused();
  await expect(field(page, "Age")).toHaveValue("6");
  await field(page, "Age").fill("61");
  await button(page, "Next").click();
  await show(page, "For the clinician");
  await field(page, /^Age/).fill("62");
  await show(page, "For the patient");
  await expect(field(page, "Age")).toHaveValue("62");
});

test("a weight that may be in pounds is asked about, and either answer is used", async ({ page }) => {
  await openCard(page, { weight: { label: "Weight", unit: "kg", possible: [20, 400] } }, [["weight", 100, -1, 1]]);
  await show(page, "For the patient");
  for (const [answer, told] of [
    ["Keep 180 kg", /about 73 will die/],
    ["Use 180 lb", /about 27 will die.*Weight \(180 lb\)/],
  ]) {
    await field(page, "Weight").fill("");
    await field(page, "Weight").fill("180");
    await button(page, "Next").click();
    await expect(page.getByRole("alert")).toHaveText("180 kg would be unusual. Did you mean 180 lb?");
    await button(page, answer).click();
    await page.keyboard.press("Enter");
    await button(page, "Yes, show me").click();
    await expect(handout(page)).toContainText(told);
    await expect(handout(page).getByRole("heading", { name: /things that count/i })).toHaveText("Things that count");
    await button(page, "Change my answers").click();
  }
});

test("without a value that the model needs, the patient gets a list to take along", async ({ page }) => {
  const features = { age: { label: "Age", unit: "a" }, crea: { label: "Creatinine", unit: "mg/dL" } };
  await choose(page, "Model", file("model.txt", "risk = plogis(-5 + 0.05 * age + 0.4 * crea)"));
  const card = { format: 1, outcome: { label: "Death" }, features };
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await show(page, "For the patient");
  await field(page, "Age").fill("61");
  await question(page, "Creatinine").getByLabel("I don't know").check();
  await expect(question(page, "Creatinine")).toContainText("no result without this one");
  await button(page, "Next").click();
  await expect(page.getByRole("heading", { name: "We cannot work out your result yet" })).toBeFocused();
  await expect(page.locator(".own").getByRole("listitem")).toHaveText(["Creatinine", "Age: 61 years"]);
  await expectAccessible(page);
  await button(page, "Change my answers").click();
  await field(page, "Creatinine").fill("1.2");
  await button(page, "Next").click();
  await button(page, "Yes, show me").click();
  const risk = 1 / (1 + Math.exp(5 - 0.05 * 61 - 0.4 * 1.2));
  await expect(handout(page)).toContainText(`about ${Math.round(100 * risk)} will`);
});

test("there is no handout until the card says what the outcome is", async ({ page }) => {
  await openCard(page, { age: {} }, ramp("age", 20, 90, 0.05), {});
  await choose(page, "Patient record", file("patient.csv", "age\n70"));
  await expect(result(page)).toContainText("%");
  await expect(button(page, /handout|For the patient/)).toHaveCount(0);
  await choose(page, "Model card", file("named.json", JSON.stringify({ format: 1, outcome: { label: "Death" } })));
  await expect(button(page, "Prepare the handout")).toBeVisible();
});

test("the handout starts in the page's language, can be printed in another, and has one period and denominator", async ({
  page,
}) => {
  await openExample(page, "Coronary");
  await button(page, "Prepare the handout").click();
  await expect(page.locator(".prepare h2").first()).toBeFocused();
  await page.getByLabel("Print in").selectOption("es");
  await expect(handout(page)).toHaveAttribute("lang", "es");
  await expect(page.locator("html")).toHaveAttribute("lang", /^en/);
  const text = await handout(page).textContent();
  expect(new Set(text.match(/de cada \d+/g))).toEqual(new Set(["de cada 100"]));
  expect(new Set(text.match(/ en \d+ \p{Ll}+/gu))).toEqual(new Set([" en 10 años"]));
  await page.getByLabel("Print in").selectOption("en");
  await page.getByLabel("Language").selectOption("es");
  await expect(page.getByLabel("Imprimir en")).toHaveValue("es");
  await expect(handout(page)).toContainText("inteligencia artificial");
});
