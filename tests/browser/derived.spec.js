// A BMI from height and weight, a creatinine that the model takes logged, and a rule, in both forms.

import { expect } from "@playwright/test";
import { root } from "../cases.js";
import { button, choose, expectAccessible, field, figure, file, handOver, show, test, whatIf } from "./page.js";

const path = (name) => `${root}tests/fixtures/derived/${name}`;
const TYPED = { Age: "70", Systolic: "150", Diastolic: "90", Weight: "95", Height: "1.75 m", Creatinine: "1.2" };
const named = (page, label) => field(page, new RegExp(`^${label}`));

async function open(page) {
  await choose(page, "Model", path("model.txt"));
  await choose(page, "Model card", path("card.json"));
  await choose(page, "Reference cohort", path("cohort.csv"));
}

test("the clinician's form works out the BMI, and a broken rule marks both fields", async ({ page }) => {
  await open(page);
  await choose(
    page,
    "Patient record",
    file("p.csv", "age,sbp,dbp,weight,height,log_crea\n70,150,90,95,175,0.1823215567939546"),
  );
  await expect(named(page, "BMI")).toHaveValue("31.02");
  await expect(named(page, "BMI")).toHaveAccessibleDescription("Worked out from Weight and Height");
  await expect(named(page, "Creatinine")).toHaveValue("1.2");
  await page.getByRole("slider", { name: "What if: Weight" }).press("Home");
  await expect(whatIf(page)).toContainText(/In step with this: BMI from 31.02/);
  await named(page, "Weight").fill("70");
  await expect(named(page, "BMI")).toHaveValue("22.86");
  await named(page, "Diastolic").fill("160");
  await expect(page.getByRole("alert").filter({ hasText: /Systolic.*must be above Diastolic/ })).toBeVisible();
  await expect(figure(page)).toHaveCount(0);
  for (const label of ["Systolic", "Diastolic"])
    await expect(named(page, label)).toHaveAttribute("aria-invalid", "true");
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});

test("a hand-over page gives the author's number, and asks a patient only for measurements", async ({
  page,
}, testInfo) => {
  test.slow();
  const type = async () => {
    for (const [label, text] of Object.entries(TYPED)) await named(page, label).fill(text);
    await expect(named(page, "BMI")).toHaveValue("31.02");
    await expect(figure(page)).toHaveText(/^\d+%$/);
    return figure(page).textContent();
  };
  await open(page);
  const authors = await type();
  page.on("dialog", (dialog) => dialog.accept());
  await handOver(page, testInfo);
  expect(await type()).toBe(authors);

  await page.reload();
  await page.setViewportSize({ width: 390, height: 800 });
  await show(page, "For the patient");
  const answers = { Age: "70", Top: "80", Bottom: "90", Weight: "95", Height: "175", Creatinine: "1.2" };
  for (const [label, text] of Object.entries(answers)) await named(page, label).fill(text);
  await expect(page.getByRole("status", { name: "Body mass index" })).toHaveText(/^31.02/);
  await button(page, "Next").click();
  await expect(page.getByText('"Top blood pressure" must be more than "Bottom blood pressure"')).toBeVisible();
  await expect(named(page, "Bottom")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await page.getByLabel("Language").selectOption("es");
  await expect(page.getByText("«Presión alta» debe ser más que «Presión baja»")).toBeVisible();
  await page.getByLabel("Idioma").selectOption("en");
  await named(page, "Top").fill("150");
  await button(page, "Next").click();
  await button(page, "Yes, show me").click();
  await expect(page.getByRole("article")).toContainText(/Body mass index \(31.02.*Creatinine \(1.2 mg\/dL\)/);
});
