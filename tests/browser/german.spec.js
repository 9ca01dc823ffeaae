// A reader whose language has no catalogue gets English sentences around their own numbers and dates.

import { expect } from "@playwright/test";
import { csv, times, treeModel } from "../invented.js";
import { button, choose, field, figure, file, result, saveFigure, show, test, unfold, why } from "./page.js";

test.use({ locale: "de-DE" });

test("numbers and dates are German, and typed values still give the right prediction", async ({ page }) => {
  const steps = ["crea", 1.3, 0, ["crea", 2.45, Math.log(3), ["crea", 100, Math.log(9), Math.log(1 / 4)]]];
  const card = { format: 1, features: { crea: { label: "Creatinine", unit: "mg/dL" }, age: { label: "Age" } } };
  const lines = ["test,result,collected", "crea,2.4,2024-03-02", "age,70,2024-03-02"];
  await choose(page, "Model", file("model.txt", treeModel(["crea", "age"], [steps, ["age", 100, 0, 1]])));
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await choose(page, "Patient record", file("patient.csv", lines.join("\n")));
  await expect(figure(page)).toHaveText(/^75%$/);
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await expect(page.getByRole("main")).toContainText("02.03.2024");
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/Creatinine, 2,4 mg\/dL/);
  expect(String(await saveFigure(page, why(page), "SVG"))).toContain("2,4 mg/dL");

  // An edit to another value must not reread this one with the wrong mark.
  await page.getByRole("textbox", { name: "Age" }).fill("101");
  await expect(figure(page)).toHaveText(/^89%$/);
  await page.getByRole("textbox", { name: "Age" }).fill("70");
  for (const [typed, percent] of [
    ["2,5", 90],
    ["1,2", 50],
    ["2.5", 90],
    ["1,4", 75],
  ]) {
    await page.getByRole("textbox", { name: "Creatinine" }).fill(typed);
    await expect(figure(page)).toHaveText(new RegExp(`^${percent}%$`));
  }

  await show(page, "Edit the card");
  await button(page, "Add a decision threshold").click();
  await page.getByLabel("Threshold 1, %").fill("12.5");
  await show(page, "Patient");
  await expect(result(page)).toContainText(/threshold of 12,5%/);
});

test("a number is never typed back as a thousandth of what the page wrote", async ({ page }) => {
  const features = { wbc: { label: "White cells" }, gravity: { label: "Gravity" } };
  const card = { format: 1, outcome: { label: "Sepsis" }, features };
  const cohort = times(60, (row) => ({ wbc: 5000 + 300 * row, gravity: 1.01 + row / 5000 }));
  await choose(page, "Model", file("model.txt", treeModel(["wbc", "gravity"], [["wbc", 12_000, 0, Math.log(3)]])));
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await choose(page, "Patient record", file("patient.csv", "wbc,gravity\n12500,1.015"));
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/White cells, 12\.500/);
  await expect(field(page, "Gravity")).toHaveValue("1,015");

  await field(page, "White cells").fill("");
  await field(page, "White cells").pressSequentially("12.500");
  await expect(page.getByRole("alert")).toContainText("is ambiguous");
  await expect(field(page, "White cells")).toHaveValue("12.500");
  await expect(figure(page)).toHaveCount(0);
  await field(page, "White cells").pressSequentially(",0");
  await expect(figure(page)).toHaveText(/^75%$/);

  const group = await unfold(page, "Compared with");
  await page.getByLabel("Bound").fill("12.500");
  await button(page, "Narrow").click();
  await expect(group.getByRole("alert")).toBeVisible();

  await show(page, "For the patient");
  await expect(page.getByRole("article")).toContainText("White cells (12500); Gravity (1,015)");
  await button(page, "New patient").click();
  await button(page, "Discard it").click();
  await field(page, "White cells").fill("12.500");
  await button(page, "Next").click();
  await expect(button(page, "12500")).toBeVisible();
});
