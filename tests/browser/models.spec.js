import { expect } from "@playwright/test";
import { casePath, expectedOf, root } from "../cases.js";
import {
  button,
  choose,
  crossCheck,
  expectContributions,
  openCase,
  percent,
  result,
  test,
  unfold,
  why,
} from "./page.js";

for (const [name, reason, note] of [
  ["sklearn-pipeline", /start from a reference patient/, "Exact values, by linear SHAP"],
  ["onnx-pipeline", /does not record enough about its training patients/, "Exact values, by interventional TreeSHAP"],
  ["sklearn-calibrated-sigmoid", /keeps no record/, "Exact values, by enumeration"],
]) {
  test(`${name}: predicts at once, says how it stands without a cohort, and explains raw columns`, async ({ page }) => {
    const { features, prediction, interventional } = expectedOf(name);
    await openCase(page, name);
    await expect(result(page)).toContainText(percent(prediction[0][0]));
    await expect(why(page)).toContainText(reason);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await choose(page, "Reference cohort", casePath(name, "background.csv"));
    await expectContributions(page, features, interventional.values[0][0]);
    await expect(why(page)).toContainText(note);
    await unfold(page, "How firm is this?");
    await expect(crossCheck(page).getByRole("img")).toBeVisible();
  });
}

for (const name of ["catboost-numeric-cbm", "catboost-ctr-combinations-json"]) {
  test(`${name} opens, and explains itself without a cohort`, async ({ page }) => {
    const { features, path_dependent } = expectedOf(name);
    await openCase(page, name);
    await expectContributions(page, features, path_dependent.values[0][0]);
  });
}

test("a forest's bars are in points, and sampled ones are called estimates", async ({ page }) => {
  const name = "sklearn-forest-deep-sparse";
  await openCase(page, name);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/[+−][\d.]+ points/);
  await choose(page, "Model", `${root}tests/fixtures/wide-vote/model.joblib`);
  await choose(page, "Reference cohort", casePath(name, "background.csv"));
  await expect(why(page)).toContainText(/Estimates, .*standard error.*permutation sampling/, { timeout: 60_000 });
  await button(why(page), "Show table").click();
  await expect(why(page).getByRole("table")).toContainText(/\d ± 0\.0/);
});
