// Every method of the core's list, through the page and through the package.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { loadModel } from "../../pkg/dist/index.js";
import { signatures } from "../../pkg/wasm/core.js";
import { bytes, caseFile, exampleFile, examplePath, modelFile, root } from "../cases.js";
import { STAY } from "../stay.js";
import { expectLines, linesOf, loadExample, showTables } from "./package.js";
import {
  button,
  choose,
  download,
  file,
  openCase,
  openExample,
  PAGE_FILE,
  show,
  test,
  unfold,
  unfoldAll,
} from "./page.js";

const namesOf = (wanted) => signatures().flatMap(({ name, scope }) => (scope === wanted ? [name] : []));

async function patientOf(example) {
  const { model: loaded, cohort } = await loadExample(example);
  const model = example === "relapse" ? loaded.atHorizon() : loaded;
  const rows = model.readRecords(exampleFile("patient.csv", example), { cohort });
  return { model, rows, background: cohort };
}

test("each method for one patient gives the package what the page shows and saves", async ({ page }) => {
  const compared = new Set();
  for (const [example, title] of [
    ["support2", "Six-month mortality"],
    ["relapse", "Breast cancer relapse"],
  ]) {
    const { model, rows, background } = await patientOf(example);
    await page.goto(pathToFileURL(PAGE_FILE).href);
    await openExample(page, title);
    const slider = page.getByRole("slider", { name: /^What if: / }).first();
    await slider.press("Home");
    await button(page, "Keep scenario").click();
    await button(page, "Reset").click();
    await unfoldAll(page);
    await showTables(page);
    const saved = JSON.parse(await download(page, page, "Save as JSON"));
    const scenarios = saved.results.scenarios.result.map(({ changes }) => changes);
    const options = { scenarios: { scenarios }, note: { scenarios }, whatIf: { focus: Object.keys(scenarios[0])[0] } };
    const answerOf = (name) => model.show(name, rows, { background, ...options[name] })[0];

    const [{ prediction }] = model.assess(rows, { background });
    for (const { method } of prediction.outline.sections.flatMap(({ entries }) => entries)) {
      const { blocks } = answerOf(method);
      expect(blocks, method).not.toEqual([]);
      await expectLines(page.getByRole("main"), linesOf(blocks), method);
      compared.add(method);
    }
    const resultOf = (name) => model.run(name, rows, { background })[0];
    expect(saved.results.reasons.result).toEqual(resultOf("reasons"));
    expect(saved.results.firmness.result).toEqual(resultOf("firmness"));
    expect(saved.results.lime.result).toEqual(resultOf("lime"));
    expect(saved.results.rules.result).toEqual({ anchor: resultOf("anchor"), lore: resultOf("lore") });

    await button(page, "Copy as a note").click();
    await expectLines(page.locator(".note"), linesOf(answerOf("note").blocks), "note");
    const report = String(await download(page, page, "Save a report"));
    if (await button(page, "Prepare the handout").isVisible()) {
      await button(page, "Prepare the handout").click();
      const { own, outOf } = answerOf("handout").result;
      await expect(page.getByRole("main")).toContainText(`${Math.round(own * outOf)} in ${outOf}`);
      compared.add("handout");
    }
    await page.setContent(report);
    await expectLines(page.locator("body"), linesOf(answerOf("summary").blocks), "summary");
    compared.add("note").add("summary");
  }
  // No example here is additive.
  const additive = await loadModel(modelFile("ebm-binary"));
  await page.goto(pathToFileURL(PAGE_FILE).href);
  await openCase(page, "ebm-binary");
  await unfold(page, "How much does each value count?");
  await unfold(page, "How does each measure act across its range?");
  await showTables(page);
  for (const method of ["ratios", "shapes"]) {
    const [{ blocks }] = additive.show(method, additive.readRecords(caseFile("ebm-binary", "rows.csv")).select([0]));
    await expectLines(page.getByRole("main"), linesOf(blocks), method);
    compared.add(method);
  }
  // Nor has any dates.
  const { model, cohort: background } = await loadExample("support2");
  await page.goto(pathToFileURL(PAGE_FILE).href);
  await openExample(page);
  await choose(page, "Patient record", file("stay.csv", STAY));
  await (await unfold(page, "How has the result changed?")).getByRole("img").first().waitFor();
  await showTables(page);
  const [course] = model.show("course", model.readRecords(bytes(STAY)), { background });
  await expectLines(page.getByRole("main"), linesOf(course.blocks), "course");
  compared.add("course");
  expect([...compared].sort()).toEqual(namesOf("patient").sort());
});

test("each method for a cohort gives the package what the page shows", async ({ page }) => {
  test.slow();
  const { model, cohort } = await loadExample("support2");
  const lines = String(exampleFile("cohort.csv")).split("\n");
  const secondFile = lines.slice(0, 400).join("\n");
  // The page gives a second model the card's features, and nothing of its outcome.
  const { format, features } = JSON.parse(exampleFile("card.json"));
  const other = await loadModel(exampleFile("model.json"), { card: { format, features } });
  const options = {
    effects: { strongest: 0, feature: "age" },
    partialDependence: { feature: "age" },
    ale: { feature: "age" },
    shapDependence: { feature: "age" },
    subgroups: { by: "sex" },
    periods: { by: "age" },
    comparePeriods: { by: "age" },
    compareCohorts: { secondCohort: model.readRecords(bytes(secondFile)) },
    comparePerformance: {
      otherModels: [{ model: other, rows: other.readRecords(exampleFile("cohort.csv")), name: "model.json" }],
    },
    compareModels: { secondModel: { model: other, rows: other.readRecords(exampleFile("cohort.csv")) } },
  };
  await openExample(page);
  await show(page, "Cohort");
  await unfold(page, "Has anything changed?");
  await page.getByLabel("Compare earlier with later, by").selectOption("age");
  await choose(page, "Second cohort", file("second.csv", secondFile));
  await unfold(page, "How do the models compare?");
  await choose(page, "Second model", examplePath("model.json"));
  await unfold(page, "For whom does it fail?");
  await page.getByLabel("Divide the patients by").selectOption("sex");
  await (await unfold(page, "How does each feature act?")).getByRole("combobox").first().selectOption("age");
  await unfoldAll(page);
  await showTables(page);

  for (const name of namesOf("cohort").filter((name) => name !== "nomogram")) {
    const { blocks, result } = model.show(name, cohort, options[name]);
    // The page has the periods only as the two sides that it compares.
    const lines = name === "periods" ? result.map((period) => period.name) : linesOf(blocks);
    expect(lines, name).not.toEqual([]);
    await expectLines(page.getByRole("main"), lines, name);
  }

  // Only an additive model has a nomogram.
  const [modelPath, cohortPath] = ["lrm.rds", "cohort.csv"].map((name) => `${root}tests/fixtures/nomogram/${name}`);
  const additive = await loadModel(readFileSync(modelPath));
  await page.goto(pathToFileURL(PAGE_FILE).href);
  await choose(page, "Model", modelPath);
  await choose(page, "Reference cohort", cohortPath);
  await show(page, "Cohort");
  await unfold(page, "Can it be said simply?");
  const nomogram = await unfold(page, "Can it be added up by hand?");
  await nomogram.getByRole("button", { name: "Show table" }).click();
  const { blocks } = additive.show("nomogram", additive.readRecords(readFileSync(cohortPath)));
  await expectLines(nomogram, linesOf(blocks), "nomogram");
});

test("the default threshold and the checks of firmness are the same in both, for a rare outcome", async ({ page }) => {
  const { model, cohort } = await loadExample("coronary");
  const { thresholds: _, ...card } = JSON.parse(exampleFile("card.json", "coronary"));

  const plain = await loadModel(exampleFile("model.json", "coronary"), { card });
  const ward = String(exampleFile("cohort.csv", "coronary")).split("\n").slice(0, 6).join("\n");
  const rows = model.readRecords(bytes(ward));
  await choose(page, "Model", examplePath("model.json", "coronary"));
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await choose(page, "Reference cohort", examplePath("cohort.csv", "coronary"));
  await choose(page, "Patient record", file("ward.csv", ward));

  const predictions = plain.predict(cohort).values;
  const average = predictions.reduce((sum, value) => sum + value) / predictions.length;
  const [{ provenance }] = plain.anchor(rows.select([0]), { background: cohort });
  expect(provenance.settings.threshold).toBe(Number(average.toPrecision(1)));
  const rules = await unfold(page, "Is there a simple rule?");
  await expect(rules.getByLabel("Decision threshold")).toHaveValue(String(100 * provenance.settings.threshold));

  const firmness = await unfold(page, "How firm is this?");
  for (const { blocks } of plain.show("firmness", rows, { background: cohort })) {
    await expectLines(firmness, linesOf(blocks), "firmness");
    await button(page, "Next").click({ force: true });
  }
});
