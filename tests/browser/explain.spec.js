import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { caseFile, casePath, examplePath, expectedOf, modelFile, modelPath } from "../cases.js";
import {
  button,
  choose,
  crossCheck,
  expectContributions,
  file,
  openCase,
  openExample,
  percent,
  removeFile,
  result,
  saveFigure,
  test,
  unfold,
  why,
} from "./page.js";

for (const [name, figure] of [
  // It was trained with class weights.
  ["xgboost-binary-ubj", (score) => score.toFixed(3)],
  ["lightgbm-categorical", (risk) => (risk < 0.1 ? `${(100 * risk).toFixed(1)}%` : percent(risk))],
]) {
  test(`${name}: a model and a record give the library's answer with no further click`, async ({ page }) => {
    const { features, prediction, path_dependent, interventional } = expectedOf(name);
    await openCase(page, name);
    await expect(result(page)).toContainText(figure(prediction[0][0]));
    await expect(why(page).getByRole("img")).toHaveAccessibleName(/odds × \d/);
    await expect(await unfold(page, "How firm is this?")).toContainText("LIME needs a reference cohort");
    await expectContributions(page, features, path_dependent.values[0][0]);

    await choose(page, "Reference cohort", casePath(name, "background.csv"));
    await expectContributions(page, features, interventional.values[0][0]);
    await expect(crossCheck(page)).toContainText(/R²\s0\.\d\d/);
    await button(page, "Next").click();
    await expect(result(page)).toContainText("Row 2");
    await expectContributions(page, features, interventional.values[1][0]);
  });
}

for (const [name, title, effect] of [
  ["xgboost-cox", "Hazard ratio", /hazard × /],
  ["lightgbm-poisson", "Predicted count", /count × /],
  ["xgboost-aft", "Predicted time", /time × /],
  ["lightgbm-dart", "Predicted value", /: [+−]\d/],
]) {
  test(`${name}: the headline is on its natural scale`, async ({ page }) => {
    await openCase(page, name);
    await expect(result(page)).toContainText(`${Number(expectedOf(name).prediction[0][0].toPrecision(3))}${title}`);
    await expect(why(page).getByRole("img")).toHaveAccessibleName(effect);
  });
}

test("any of several classes can be explained", async ({ page }) => {
  const { features, prediction, path_dependent } = expectedOf("xgboost-multiclass");
  await openCase(page, "xgboost-multiclass");
  for (const output of [2, 0, 1]) {
    await page.getByRole("radio", { name: `Class ${output}` }).check();
    await expect(result(page)).toContainText(`${percent(prediction[0][output])}Probability of class ${output}`);
    await expectContributions(page, features, path_dependent.values[0][output]);
  }
});

test("the example opens in one click, and says that LIME fits it poorly", async ({ page }) => {
  await openExample(page);
  await expect(result(page)).toContainText("77%Risk of death within 6 months");
  await unfold(page, "How firm is this?");
  await expect(crossCheck(page)).toContainText("Poor fit");
  await expect(page.getByRole("contentinfo")).toContainText(/not a validated clinical tool.*Knaus/);
  await button(page, "Sample again").click();
  await expect(crossCheck(page)).toContainText(/with seed [1-9]/);
  await choose(page, "Model", modelPath("xgboost-cox"));
  await expect(page.getByRole("region", { name: "Files" })).not.toContainText(/card\.json|patient\.csv|cohort\.csv/);
});

test("a patient typed into the form gets the answer of the same patient in a file", async ({ page }) => {
  const name = "xgboost-categorical";
  const { features, prediction, path_dependent } = expectedOf(name);
  const [, first, second] = String(caseFile(name, "rows.csv")).split("\n");
  const type = async (line) => {
    for (const [index, text] of line.split(",").entries()) {
      const field = page.getByLabel(features[index], { exact: true });
      await (/^-?[\d.]+$/.test(text) ? field.fill(text) : field.selectOption(text));
    }
  };
  await choose(page, "Model", modelPath(name));
  await expect(result(page)).toContainText("type the patient's values");
  await type(first);
  await expect(result(page)).toContainText(percent(prediction[0][0]));

  await choose(page, "Patient record", casePath(name, "rows.csv"));
  await button(page, "Discard it").click();
  await expect(result(page)).toContainText("Row 1");
  await type(second);
  await expect(result(page)).toContainText(`edited${percent(prediction[1][0])}`);
  await expectContributions(page, features, path_dependent.values[1][0]);
  await button(page, "Undo edits").click();
  await expect(result(page)).toContainText(percent(prediction[0][0]));
});

test("the page asks which trees to use, and switches", async ({ page }) => {
  const name = "xgboost-early-stopping";
  const { features, path_dependent } = expectedOf(name);
  const bare = String(modelFile(name)).replace('"scikit_learn"', '"other"');
  await choose(page, "Model", file("booster.json", bare));
  await choose(page, "Patient record", casePath(name, "rows.csv"));
  await expect(page.getByRole("alert")).toContainText("Training stopped early");
  await button(page, "Use all 20 trees").click();
  await expect(page.getByText("Using all 20 trees")).toBeVisible();
  await button(page, "Use the best 14 trees").click();
  await expect(page.getByText("Using the first 14 of 20 trees")).toBeVisible();
  await expectContributions(page, features, path_dependent.values[0][0]);
});

test("a model without names waits for the order to be confirmed", async ({ page }) => {
  const name = "xgboost-regression-no-names";
  const [first, second, ...rest] = String(caseFile(name, "rows.csv")).split("\n")[1].split(",");
  await choose(page, "Model", modelPath(name));
  await choose(page, "Patient record", file("p.csv", `age,alb,c,d,e,f,g\n${[second, first, ...rest]}`));
  await expect(page.getByRole("alert")).toContainText("only by position");
  await expect(result(page)).toHaveCount(0);
  await page.getByLabel("Input 1").selectOption("alb");
  await button(page, "Confirm this order").click();
  await expect(page.getByText('"alb" is given twice')).toBeVisible();
  await page.getByLabel("Input 2").selectOption("age");
  await button(page, "Confirm this order").click();
  await expectContributions(page, ["alb", "age", ..."cdefg"], expectedOf(name).path_dependent.values[0][0]);
});

test("dropped files are recognised by content", async ({ page }) => {
  const texts = ["cohort.csv", "card.json", "patient.csv", "model.json"].map((name) =>
    readFileSync(examplePath(name), "utf8"),
  );
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [index, text] of contents.entries()) transfer.items.add(new File([text], `file${index}`));
    return transfer;
  }, texts);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(result(page)).toContainText("77%Risk of death");
  await expect(why(page)).toContainText("1,000 patients of the reference cohort");
});

test("long work shows progress, leaves the headline standing, and can be cancelled", async ({ page }) => {
  const model = JSON.parse(readFileSync(examplePath("model.json")));
  const forest = model.learner.gradient_booster.model;
  const repeated = (list) => Array.from({ length: 40 }, () => list).flat();
  Object.assign(forest, { trees: repeated(forest.trees), tree_info: repeated(forest.tree_info) });
  forest.gbtree_model_param.num_trees = String(forest.trees.length);
  const [header, ...rows] = readFileSync(examplePath("cohort.csv"), "utf8").trim().split("\n");
  await choose(page, "Model", file("big.json", JSON.stringify(model)));
  await choose(page, "Reference cohort", file("big.csv", `${header}\n${`${rows.join("\n")}\n`.repeat(300)}`));
  await choose(page, "Patient record", examplePath("patient.csv"));
  await expect(why(page).getByRole("progressbar")).toHaveAttribute("value", /^0\.\d*[1-9]/);
  await expect(result(page)).toContainText("%");
  await button(why(page), "Cancel").click();
  await expect(why(page).getByRole("progressbar")).toHaveCount(0);
  await expect(why(page)).toContainText("Cancelled");
  await removeFile(page, "big.csv");
  await expect(why(page).getByRole("img")).toBeVisible();
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a plot is sharp, has tooltips, and exports", async ({ page }) => {
    await openExample(page);
    await button(why(page), "Exact TreeSHAP").click();
    const plot = why(page).getByRole("img", { name: /odds/ });
    const { ratio, warm } = await plot.evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return {
        ratio: canvas.width / canvas.clientWidth,
        warm: data.filter((red, i) => i % 4 === 0 && red - data[i + 2] > 100).length,
      };
    });
    expect(ratio).toBe(2);
    expect(warm).toBeGreaterThan(5000);
    await plot.hover({ position: { x: 200, y: 70 } });
    await expect(page.getByRole("tooltip")).toHaveText(
      /^Age, 78 years · 85th centile: odds × 1\.\d\d\. This raises the risk\.$/,
    );
    expect(String(await saveFigure(page, why(page), "SVG"))).toMatch(/^<svg[\s\S]*within 6 months: 77%[\s\S]*78 years/);
    const png = await saveFigure(page, why(page), "PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1654]);
  });
});
