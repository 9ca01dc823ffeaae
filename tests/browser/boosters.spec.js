// What the page asks when a booster's file leaves something open.

import { expect } from "@playwright/test";
import { fixture } from "../cases.js";
import { button, choose, file, show, test, unfold } from "./page.js";

const model = (name) => file(name, fixture(`boosters/${name}`));

test("codes that count from 1 give R's answer once they are explained", async ({ page }) => {
  await choose(page, "Model", model("r-factors.json"));
  await choose(page, "Patient record", file("patient.csv", "age,sex,stage\n70,2,2"));
  await button(page, "At 1: take 1 from each").click();
  // R gives 0.669.
  await expect(page.getByRole("region", { name: "Result" })).toContainText("67%");
});

test("a second model's trees are asked for", async ({ page }) => {
  const lines = Array.from({ length: 60 }, (_, row) => [30 + row, row % 2, row % 4]);
  await choose(page, "Model", model("r-factors.json"));
  await choose(page, "Reference cohort", file("cohort.csv", ["age,sex,stage", ...lines].join("\n")));
  await show(page, "Cohort");
  const changed = await unfold(page, "How do the models compare?");
  await choose(page, "Second model", model("r-stopped.json"));
  await expect(changed.getByRole("alert")).toContainText("training stopped early");
  await button(changed, "Those up to the best round").click();
  await expect(changed.getByRole("alert")).toHaveCount(0);
  await unfold(page, "How does the second model differ?");
  await expect(changed.getByRole("table").first()).toContainText("Second model");
});
