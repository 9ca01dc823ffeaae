import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { withContents } from "../../pkg/dist/contents.js";
import { blocksIn, carried, caseFile, exampleFile, modelPath } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { step } from "./authoring.js";
import { NEW_PATIENT, pack, riskOf } from "./packed.js";
import {
  button,
  choose,
  download,
  drop,
  expectAccessible,
  file,
  fold,
  openExample,
  openSaved,
  PAGE_FILE,
  percent,
  result,
  show,
  test,
  unfold,
  unfoldAll,
  why,
} from "./page.js";

const policy = (html) => html.match(/<meta http-equiv="Content-Security-Policy" content="([^"]*)"/)[1];
const pages = (pdf) => pdf.toString("latin1").match(/\/Type \/Page\b/g).length;

async function enterNewPatient(page) {
  const values = page.getByRole("region", { name: "Values" });
  const { sex, ...numbers } = NEW_PATIENT;
  await values.getByLabel("Sex").selectOption(sex);
  const labels = { age: "Age", sbp: "Systolic", dbp: "Diastolic", chol: "Total cholesterol", bmi: "Body mass" };
  for (const [name, value] of Object.entries(numbers))
    await values.getByRole("textbox", { name: labels[name] }).fill(String(value));
  await expect(result(page)).toContainText(`${percent(await riskOf(NEW_PATIENT))}Risk of coronary`);
}

test("a packed page opens from disk with no network, gives the API's risk, and prints on one page", async ({
  page,
  context,
}, testInfo) => {
  const [path, requests] = [pack(testInfo), []];
  expect(policy(readFileSync(path, "utf8"))).toBe(policy(readFileSync(PAGE_FILE, "utf8")));
  await context.setOffline(true);
  context.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await expect(page.getByLabel("Patient record", { exact: true })).toBeAttached();
  await expect(page.getByLabel("Model", { exact: true })).toHaveCount(0);
  await enterNewPatient(page);
  await expect(why(page)).toContainText("invented patients");
  await unfoldAll(page);
  await expect(fold(page, "What is this model for?")).toContainText(
    /AUROC 0\.78.*not a formal privacy guarantee.*passed a self-test/,
  );
  await expectAccessible(page);
  expect(JSON.parse(await download(page, page, "Save as JSON")).prediction).toBe(await riskOf(NEW_PATIENT));

  for (const name of ["Systolic", "Total cholesterol"]) {
    await page.getByRole("slider", { name }).press("Home");
    await button(page, "Keep scenario").click();
  }
  await button(page, "Prepare the handout").click();
  await page.getByLabel("Patient's name").fill("A name");
  await expect(page.getByRole("checkbox", { name: /^Systolic pressure from/ })).toHaveCount(2);
  for (const box of await page.getByRole("checkbox", { name: /^Systolic pressure from/ }).all()) await box.check();
  const count = Math.round(100 * (await riskOf(NEW_PATIENT)));
  await expect(page.getByRole("article")).toContainText(
    `about ${count} will get heart disease within 10 years, and ${100 - count} will not`,
  );
  await expectAccessible(page);
  for (const [language, scenarios] of [
    ["en", "If your results were different"],
    ["es", "Si sus resultados"],
  ]) {
    await page.getByLabel("Print in").selectOption(language);
    await expect(page.getByRole("article")).toContainText(scenarios);
    for (const format of ["A4", "Letter"]) {
      expect(pages(await page.pdf({ format, path: testInfo.outputPath(`${language}-${format}.pdf`) }))).toBe(1);
    }
  }
  expect(requests.filter((url) => !url.startsWith("blob:"))).toEqual([pathToFileURL(path).href]);

  await button(page, "Clear").click();
  await button(page, "Discard it").click();
  await expect(result(page)).toContainText("type the patient's values");
});

test("the page makes one too, without the patient on screen", async ({ page }, testInfo) => {
  await openExample(page, "Coronary");
  await page.getByRole("textbox", { name: "Body mass" }).fill("27.123456");
  await show(page, "Hand over");
  const html = String(await download(page, page, "Save the hand-over page"));
  expect(Object.keys(carried(html))).toEqual(["pack"]);
  expect(blocksIn(html)).toEqual(["script", "base", "tables"]);
  expect(html + carried(html).pack).not.toContain("27.123456");
  await openSaved(page, testInfo, html);
  await enterNewPatient(page);
});

test("a forest's small leaves are handed over only with a tick, which the next model does not inherit", async ({
  page,
}, testInfo) => {
  await choose(page, "Model", modelPath("sklearn-tree"));
  await show(page, "Hand over");
  const tick = page.getByRole("checkbox", { name: /^Hand it over although/ });
  await tick.check();
  await choose(page, "Model", modelPath("sklearn-forest-joblib"));
  await expect(tick).not.toBeChecked();
  await expect(page.getByRole("region", { name: /single patients/ })).toContainText("as few as 1 patient");
  await button(page, "Save the hand-over page").click();
  await expect(page.getByRole("alert")).toContainText("only if you allow");
  await expectAccessible(page);
  await tick.check();
  await openSaved(page, testInfo, await download(page, page, "Save the hand-over page"));
  await expect(await unfold(page, "What is this model for?")).toContainText(/author's consent.*as few as 1 patient/);
});

test("a group made with no cohort keeps its dropped category, and a later cohort names it", async ({ page }) => {
  const document = JSON.parse(readFileSync(modelPath("xgboost-binary-json")));
  const { feature_names: names, feature_types: types } = document.learner;
  names.splice(0, 2, "stage_II", "stage_III");
  types.splice(0, 2, "i", "i");
  await choose(page, "Model", file("model.json", JSON.stringify(document)));
  await show(page, "Edit the card");
  await page.getByLabel("Title", { exact: true }).fill("Edited");
  await step(page, "Check the inputs");
  await button(page, "Group as stage").click();
  const others = String(caseFile("xgboost-binary-json", "background.csv")).trim().split(/\r?\n/);
  const staged = others.map((line, row) => [row ? ["I", "II", "III"][row % 3] : "stage", ...line.split(",").slice(2)]);
  await choose(page, "Reference cohort", file("cohort.csv", staged.join("\n")));
  await button(page, "Confirm stage").click();
  expect(JSON.parse(await download(page, page, "Save the card"))).toMatchObject({
    title: "Edited",
    features: { stage: { oneHot: { I: null, II: "stage_II", III: "stage_III" } } },
  });
});

test("a failed self-test withholds every result", async ({ page }, testInfo) => {
  const path = pack(testInfo);
  const html = readFileSync(path, "utf8");
  const contents = carried(html).pack;
  // The pack ends with the expected answers, and a byte for having no network.
  const last = contents.length - 9;
  contents.writeDoubleLE(contents.readDoubleLE(last) + 1e-6, last);
  writeFileSync(path, withContents(html, { pack: gzipSync(contents).toString("base64") }));
  await page.goto(pathToFileURL(path).href);
  await expect(page.getByRole("alert")).toContainText("failed its self-test");
  await expect(page.locator("main").locator("input, select")).toHaveCount(0);
});

test("a card's text stays text, and a card can turn the patient's view off", async ({ page }, testInfo) => {
  const title = "</script><img src=x><!--$&";
  writeFileSync(
    testInfo.outputPath("card.json"),
    JSON.stringify({ ...JSON.parse(exampleFile("card.json", "coronary")), title, patientView: false }),
  );
  await page.goto(pathToFileURL(pack(testInfo, testInfo.outputPath("card.json"))).href);
  await enterNewPatient(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(button(page, /handout|For the patient|I am a/)).toHaveCount(0);
});

test("Hand over takes an outcome column, asks about its words, and stops a model that does not fit it", async ({
  page,
}) => {
  const cohort = times(200, (row) => ({ age: 20 + (row % 70), fate: row % 70 < 35 ? "Died" : "Lived" }));
  await choose(page, "Model", file("model.txt", treeModel(["age"], ramp("age", 20, 90, 0.06))));
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await show(page, "Hand over");
  await page.getByLabel("Outcome column").selectOption("fate");
  for (const [word, label] of [
    ["Died", "1"],
    ["Lived", "0"],
  ]) {
    await page
      .getByRole("alert")
      .filter({ hasText: word })
      .getByRole("button", { name: `class ${label}` })
      .click();
  }
  await expect(page.getByRole("alert").first()).toContainText("ranks this cohort backwards");
  await expect(button(page, "Save the hand-over page")).toHaveCount(0);
});

test("a second file that is dropped on a packed page is refused, with no word of the page's own cohort", async ({
  page,
}, testInfo) => {
  await page.goto(pathToFileURL(pack(testInfo)).href);
  await enterNewPatient(page);
  await drop(page, [file("group.csv", csv(times(40, () => NEW_PATIENT))), file("one.csv", csv([NEW_PATIENT]))]);
  await button(page, "Discard it").click();
  await expect(page.getByRole("alert")).toContainText("takes only a patient record");
  await expect(page.getByRole("alert")).not.toContainText("Invented group");
});
