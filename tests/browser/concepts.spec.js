// Concepts in the cohort view, on the ECG example.

import { expect } from "@playwright/test";
import { button, download, expectAccessible, fold, settled, show, test, unfold } from "./page.js";

test("the example's concepts are tested, found and shown, and their examples stay out of a public report", async ({
  page,
}) => {
  await button(page, "Axis on an ECG").click();
  await show(page, "Cohort");
  await unfold(page, "Which concepts does it use?");
  const concepts = fold(page, "Which concepts does it use?");
  await expect(concepts.getByRole("heading", { name: /negative_aVF|rate_over_70/ })).toHaveText([
    "negative_aVF",
    "rate_over_70",
  ]);
  await expect(concepts.getByText("It raises the result.")).toHaveCount(1);
  await expect(concepts.getByText("within that of random sets")).toHaveCount(1);
  await expect(concepts.getByRole("img", { name: /^With it: Case \d+/ })).toHaveCount(2);

  await concepts.getByRole("combobox", { name: "Concepts" }).selectOption("rate_over_70");
  await expect(concepts.getByText("It raises the result.")).toHaveCount(0);
  await unfold(page, "Find concepts in the cases");
  await expect(concepts.getByRole("img", { name: /^Group A, in \d+ of 20 cases/ })).toBeVisible();
  await settled(page);
  await expectAccessible(page);

  const report = async () => String(await download(page, page, "Save an audit report"));
  expect(await report()).not.toMatch(/Case \d|Group A/);
  await page.getByRole("checkbox", { name: /patients/ }).check();
  expect(await report()).toMatch(/With it: Case \d.*Group A, in/s);
});
