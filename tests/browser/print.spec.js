// The clinician's view on paper.

import { expect } from "@playwright/test";
import { field, fold, keepLowest, openExample, result, settled, test, unfold, whatIf, why } from "./page.js";

test("the clinician's view prints what it says, and none of its controls", async ({ page }) => {
  await openExample(page, "Coronary");
  await settled(page);
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  for (const role of ["button", "navigation", "slider", "checkbox"]) await expect(page.getByRole(role)).toHaveCount(0);
  await expect(page.getByLabel("Language")).toBeHidden();
  await expect(fold(page, "How firm is this?")).toBeHidden();
  for (const part of [result(page), why(page).getByRole("img"), field(page, "Age"), page.getByRole("contentinfo")]) {
    await expect(part).toBeVisible();
  }
  await expect(page.getByRole("banner").getByText("Invented patient")).toBeVisible();
  await expect(fold(page, "What is this model for?").getByText("not a validated clinical tool")).toBeVisible();
});

test("a kept scenario and an open fold are printed", async ({ page }) => {
  await openExample(page, "Coronary");
  await keepLowest(page, "Systolic pressure");
  await whatIf(page).getByRole("button", { name: "Reset" }).click({ force: true });
  await unfold(page, "How was this worked out?");
  await page.emulateMedia({ media: "print" });
  await expect(whatIf(page).getByText("Systolic pressure from").first()).toBeVisible();
  await expect(fold(page, "How was this worked out?").getByRole("table")).toBeVisible();
});
