import { expect } from "@playwright/test";
import { button, choose, expectAccessible, figure, file, openExample, result, showFiles, test, why } from "./page.js";

const EQUATION = 'sex: F, M\nlp = −4 + 0.05 × age + 0.5*(sex == "M")\nrisk = plogis(lp)';

test("a pasted equation is mended where its fault is, opened, and edited", async ({ page }) => {
  const box = page.getByRole("textbox", { name: "Equation" });
  await page.getByText("Or paste a published equation").click();
  await box.fill(EQUATION.replace('"M"', '"male"'));
  await button(page, "Use this equation").click();
  await expect(page.getByRole("alert")).toContainText(/Line 2, column 36:.*no label "male"/);
  await expect(box).toBeFocused();
  expect(await box.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd))).toBe('"male"');
  await expectAccessible(page);

  await box.fill(EQUATION);
  await button(page, "Use this equation").click();
  await choose(page, "Patient record", file("patient.csv", "age,sex\n70,M"));
  await expect(figure(page)).toHaveText("50%");
  await expect(result(page)).toContainText("Probability of the outcome");

  await showFiles(page);
  await page.getByText("Edit the equation").click();
  await box.fill(EQUATION.replace("−4", "−5"));
  await button(page, "Use this equation").click();
  await expect(figure(page)).toHaveText("27%");

  await button(page, "Clear").click();
  await page.getByText("Or paste a published equation").click();
  await expect(box).toHaveValue("");
});

test("the published example explains itself with no cohort", async ({ page }) => {
  await openExample(page, "Heart attack or stroke");
  await expect(why(page).getByRole("img").first()).toBeVisible();
  // Sex, race and diabetes are the reference patient's.
  await button(page, "Copy as a note").click();
  await expect(page.locator(".note")).toContainText("Everything else, 3 with no effect");
  await expect(page.getByRole("contentinfo")).toContainText("Goff");
  await showFiles(page);
  await expect(page.getByText("Edit the equation")).toHaveCount(0);
});
