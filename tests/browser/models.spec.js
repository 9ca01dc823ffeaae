import { expect } from "@playwright/test";
import { casePath, expectedOf, root } from "../cases.js";
import { csv, random, times } from "../invented.js";
import {
  button,
  choose,
  crossCheck,
  expectContributions,
  file,
  openCase,
  percent,
  result,
  settled,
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

test("a forest's bars are in points, and are exact in a vote too", async ({ page }) => {
  const name = "sklearn-forest-deep-sparse";
  await openCase(page, name);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/[+−][\d.]+ points/);
  await choose(page, "Model", `${root}tests/fixtures/wide-vote/model.joblib`);
  await choose(page, "Reference cohort", casePath(name, "background.csv"));
  await expect(why(page)).toContainText("Exact values, by SHAP of each member model");
});

test("sampled bars are called estimates, and each has its error", async ({ page }) => {
  const names = times(20, (place) => `m${place}`);
  const draw = random(1);
  const row = () => Object.fromEntries(names.map((name) => [name, (2 * draw() - 1).toFixed(2)]));
  const product = `(${names.slice(0, 10).join(" + ")}) * (${names.slice(10).join(" + ")})`;
  await choose(page, "Model", file("model.txt", `risk = 1 / (1 + exp(-sqrt(1 + abs(${product}))))`));
  await choose(page, "Reference cohort", file("cohort.csv", csv(times(40, row))));
  await choose(page, "Patient record", file("patient.csv", csv([row()])));
  await settled(page);
  await expect(why(page)).toContainText(/Estimates, .*standard error.*permutation sampling/);
  await button(why(page), "Show table").click();
  await expect(why(page).getByRole("table")).toContainText(/\d ± 0\.0/);
});
