// The page keeps what is the user's, and nothing that is another patient's.

import { expect } from "@playwright/test";
import { bundle, observation, person, pressure, quantity } from "../bundles.js";
import { csv, times, treeModel } from "../invented.js";
import { riskOf } from "./packed.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  field,
  figure,
  file,
  holdBack,
  keepLowest,
  narrow,
  openExample,
  percent,
  removeFile,
  result,
  show,
  test,
  unfold,
  whatIf,
  why,
} from "./page.js";

const MAN = { sex: "Male", age: 56, sbp: 158, dbp: 94, chol: 262, bmi: 29.4 };
const WOMAN = { sex: "Female", age: 61, sbp: 172, dbp: 96, chol: 290, bmi: 31.5 };
const LABELS = { age: /^Age/, sbp: /^Systolic/, dbp: /^Diastolic/, chol: /^Total cholesterol/, bmi: /^Body mass/ };
/** It gives 75% over a creatinine of 2, and otherwise 50%. */
const KIDNEY = file("model.txt", treeModel(["age", "crea"], [["crea", 2, 0, Math.log(3)]]));
const kidneys = (count, column = "crea") => times(count, (row) => ({ age: 30 + (row % 50), [column]: 1 + (row % 3) }));

const expectRisk = async (page, patient) => expect(figure(page)).toHaveText(percent(await riskOf(patient)));

async function type(page, { sex, ...numbers }) {
  await page.getByRole("combobox", { name: "Sex", exact: true }).selectOption(sex);
  for (const [name, value] of Object.entries(numbers)) await field(page, LABELS[name]).fill(String(value));
  await expectRisk(page, { sex, ...numbers });
}

async function startTyped(page, patient) {
  await openExample(page, "Coronary");
  await button(page, "New patient").click();
  await type(page, patient);
}

async function note(page) {
  await button(page, "Copy as a note").click();
  return page.locator(".note");
}

test("New patient asks, leaves nothing of the last one, and keeps the model, the card and the cohort", async ({
  page,
}) => {
  await openExample(page, "Coronary");
  await keepLowest(page, "Systolic pressure");
  await narrow(page, "age", "50");
  await button(page, "Prepare the handout").click();
  await page.getByLabel("Patient's name").fill("Ada Quill");
  await show(page, "Patient");

  await button(page, "New patient").click();
  await button(page, "Go back").click();
  await expect(whatIf(page)).toContainText("Systolic pressure from 158");
  await button(page, "New patient").click();
  await button(page, "Discard it").click();
  await expect(result(page)).toContainText("Choose a patient record");
  await expect(field(page, /^Age/)).toHaveValue("");
  await expect(page.locator(".file-name")).toHaveText(["model.json", "Choose a file", "cohort.csv", "card.json"]);

  await type(page, WOMAN);
  await expect(result(page)).toContainText("the 1,000 invented patients of the reference cohort");
  await expect(await note(page)).not.toContainText(/What if|Invented patient|for whom/);
  await button(page, "Prepare the handout").click();
  await expect(page.getByRole("article")).toContainText("Age (61 years)");
  await expect(page.getByLabel("Patient's name")).toHaveValue("");
  await expect(page.getByRole("main")).not.toContainText("Quill");
  await page.setViewportSize({ width: 320, height: 640 });
  await expectAccessible(page);
});

for (const [how, erase] of [
  [
    "undoing",
    async (page) => {
      await button(page, "Undo edits").click();
      await button(page.getByRole("dialog"), "Discard it").click();
    },
  ],
  [
    "emptying",
    async (page) => {
      await page.getByRole("combobox", { name: "Sex", exact: true }).selectOption("");
      for (const label of Object.values(LABELS)) await field(page, label).fill("");
    },
  ],
]) {
  test(`${how} a typed patient's values takes their scenarios too`, async ({ page }) => {
    await startTyped(page, MAN);
    await keepLowest(page, "Systolic pressure");
    await erase(page);
    await type(page, { ...WOMAN, sbp: MAN.sbp });
    await expect(whatIf(page)).not.toContainText(/Kept scenarios|set aside|with these changes/);
    await expect(await note(page)).not.toContainText("What if");
  });
}

test("a kept reduction is set aside when a correction would make it an increase", async ({ page }) => {
  await openExample(page, "Coronary");
  const sbp = await keepLowest(page, "Systolic pressure");
  await field(page, /^Systolic/).fill(String(sbp - 2));
  await field(page, /^Diastolic/).fill("60");
  await expectRisk(page, { ...MAN, sbp: sbp - 2, dbp: 60 });
  await expect(whatIf(page)).toContainText("set aside: it was made when Systolic pressure was 158 mmHg");
  await expect(whatIf(page)).not.toContainText(/Kept scenarios|with these changes/);
  await expect(await note(page)).not.toContainText("What if");
  await button(page, "Undo edits").click();
  await expect(whatIf(page)).toContainText(`Systolic pressure from 158 mmHg to ${sbp} mmHg`);
});

test("a look at a similar patient loses nothing of a typed one", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Reference cohort", file("cohort.csv", csv(kidneys(90))));
  await expect(page.getByRole("region", { name: "Files" })).toContainText("90 patients");
  await field(page, "age").fill("70.5");
  await field(page, "crea").fill("3");
  const firmness = await unfold(page, "How firm is this?");
  await button(firmness, /Row \d/)
    .first()
    .click();
  await expect(page.getByText("This patient is from the reference cohort.")).toBeVisible();
  await expect(field(page, "age")).toHaveValue(/^\d+$/);
  await button(page, "Close this patient").click();
  await expect(result(page)).toContainText("Typed values75%");
  await expect(field(page, "age")).toHaveValue("70.5");
});

test("each row keeps its own corrections and its own group, and the CSV has neither", async ({ page }) => {
  await openExample(page, "Coronary");
  await choose(page, "Patient record", file("two.csv", csv([WOMAN, MAN])));
  await expectRisk(page, WOMAN);
  const untouched = String(await download(page, page, "Save all as CSV"));
  await button(page, "Next").click();
  await expectRisk(page, MAN);
  await field(page, /^Age/).fill("66");
  await narrow(page, "age", "50");
  await button(page, "Previous").click();
  await expectRisk(page, WOMAN);
  await expect(result(page)).toContainText("patients of the reference cohort");
  await button(page, "Next").click();
  await expectRisk(page, { ...MAN, age: 66 });
  await expect(result(page)).toContainText("for whom Age is over 50");
  expect(String(await download(page, page, "Save all as CSV"))).toBe(untouched);
});

test("the cohort's CSV has its left-out rows, its method and its background, whatever a patient's group", async ({
  page,
}) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Patient record", file("p.csv", "age,crea\n70,3"));
  await choose(page, "Reference cohort", file("cohort.csv", csv(kidneys(60).with(1, { age: 40, crea: "high" }))));
  await narrow(page, "crea", "2");
  await show(page, "Cohort");
  const [header, ...lines] = String(await download(page, page, "Save all as CSV"))
    .trim()
    .split("\n");
  expect(header).toMatch(/baseline margin,contribution: age,contribution: crea,method,compared with$/);
  expect(lines).toHaveLength(60);
  expect(lines[1]).toMatch(/^2,,".*high.*",{7}$/);
  expect(lines[2]).toMatch(/^3,,,class 1,.*,interventional TreeSHAP,the 59 patients of the reference cohort$/);
  const [prediction, baseline] = lines[2].split(",").slice(4).map(Number);
  expect(prediction).toBeCloseTo(0.75, 12);
  expect(baseline).toBeCloseTo((20 / 59) * Math.log(3), 6);
});

test("a group that the next cohort cannot fill is dropped, and the page says so", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Patient record", file("p.csv", "age,crea\n70,3"));
  await choose(page, "Reference cohort", file("large.csv", csv(kidneys(60))));
  await narrow(page, "crea", "2");
  await choose(page, "Reference cohort", file("small.csv", csv(kidneys(15))));
  await expect(page.getByText(/whole cohort again.*would leave 5 patients/)).toBeVisible();
  await expect(result(page)).toContainText(/75%.*the 15 patients of the reference cohort/);
});

test("a match goes with its file, and never beats a column that has the right name", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Patient record", file("first.csv", "age,kidney\n70,3"));
  await page.getByLabel("Column for crea").selectOption("kidney");
  await button(page, /^Match$/).click();
  await expect(figure(page)).toHaveText("75%");
  const both = kidneys(60).map((patient) => ({ ...patient, crea: 1, kidney: 3 }));
  await choose(page, "Reference cohort", file("both.csv", csv(both)));
  await expect(result(page)).toContainText("the 60 patients of the reference cohort is 50 in 100");
  await choose(page, "Reference cohort", file("same.csv", csv(kidneys(90, "kidney"))));
  await expect(result(page)).toContainText("the 90 patients of the reference cohort is 58 in 100");

  await choose(page, "Patient record", file("second.csv", "age,kidney,crea\n70,3,1"));
  await expect(figure(page)).toHaveText("50%");
  await expect(page.getByText("same.csv keeps what was matched for it: kidney is crea")).toBeVisible();
  await choose(page, "Patient record", file("third.csv", "age,kidney\n70,3"));
  await expect(result(page)).toContainText("Withheld");
});

test("the date field shows the date in use", async ({ page }) => {
  await openExample(page, "Coronary");
  const entries = [
    pressure("2021-05-01", 170, 100),
    pressure("2024-03-01", 150, 90),
    observation("2093-3", "2020-01-01", quantity(230, "mg/dL")),
  ];
  const record = file("bundle.json", bundle(person(), ...entries));
  const date = page.getByLabel("Values up to");
  const expectInUse = async (day, sbp) => {
    await expect(field(page, /^Systolic/)).toHaveValue(sbp);
    await expect(date).toHaveValue(day);
  };
  await choose(page, "Patient record", record);
  await date.fill("2023-01-01");
  await expectInUse("2023-01-01", "170");
  await date.fill("1850-01-01");
  await date.blur();
  await expectInUse("2023-01-01", "170");
  await choose(page, "Patient record", record);
  await expectInUse("2024-03-01", "150");
  await date.fill("2023-01-01");
  await expectInUse("2023-01-01", "170");
  await date.fill("");
  await expectInUse("2024-03-01", "150");
});

test("the handout's name and a patient's unsent answers outlast another view", async ({ page }) => {
  await openExample(page, "Coronary");
  await button(page, "Prepare the handout").click();
  await page.getByLabel("Patient's name").fill("Ada Quill");
  await page.getByLabel("The reasons").uncheck();
  await show(page, "Patient");
  await show(page, "For the patient");
  await expect(page.getByRole("article")).toContainText("Ada Quill");
  await expect(page.getByLabel("The reasons")).not.toBeChecked();

  await button(page, "New patient").click();
  await field(page, "top number").fill("172");
  await show(page, "Patient");
  await show(page, "For the patient");
  await expect(field(page, "top number")).toHaveValue("172");
  await button(page, "New patient").click();
  await button(page, "Discard it").click();
  await expect(field(page, "top number")).toHaveValue("");
});

for (const method of ["open", "assess"]) {
  test(`while the worker has yet to ${method}, the headline and the bars are marked as out of date`, async ({
    page,
  }) => {
    await openExample(page, "Coronary");
    await expect(result(page)).toContainText("The average for");
    await page.evaluate(holdBack, method);
    if (method === "open") await choose(page, "Reference cohort", file("next.csv", csv(times(20, () => MAN))));
    await field(page, /^Age/).fill("66");
    await expect(result(page)).toHaveAttribute("aria-busy", "true");
    await expect(result(page).getByText("Out of date")).toBeVisible();
    await expect(why(page).locator(".panel").first()).toHaveAttribute("aria-busy", "true");
    await expect(why(page).locator(".panel").first()).toHaveCSS("opacity", "0.3");
    await page.evaluate(() => release());
    await expectRisk(page, { ...MAN, age: 66 });
    await expect(result(page)).toHaveAttribute("aria-busy", "false");
  });
}

test("a refusal is beside its control, and no verdict passes for a refused second cohort's", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Reference cohort", file("cohort.csv", csv(kidneys(90))));
  await page.getByText("Paste from a spreadsheet").click();
  await page.getByLabel("Cells with their headers").fill("x,y\n1,2");
  await button(page, "Use these cells").click();
  await expect(page.getByRole("region", { name: "Values" }).getByRole("alert")).toContainText("was not opened");

  await show(page, "Cohort");
  const changed = await unfold(page, "Has anything changed?");
  await choose(page, "Second cohort", file("alike.csv", csv(kidneys(90))));
  await expect(changed.locator(".verdict").first()).toBeVisible();
  await choose(page, "Second cohort", file("other.csv", "x,y\n1,2"));
  await expect(changed.getByRole("alert")).toContainText(/other\.csv was not opened.*alike\.csv, has been closed/);
  await expect(changed.getByRole("alert")).toBeInViewport();
  await expect(changed.locator(".verdict")).toHaveCount(0);
});

test("a model without names takes its order from a cohort alone", async ({ page }) => {
  await choose(
    page,
    "Model",
    file("model.txt", treeModel(["Column_0", "Column_1"], [["Column_1", 2, 0, Math.log(3)]])),
  );
  await choose(page, "Reference cohort", file("cohort.csv", csv(kidneys(90))));
  await button(page, "Confirm this order").click();
  await field(page, "age").fill("70");
  await field(page, "crea").fill("3");
  await expect(result(page)).toContainText(/75%.*the 90 patients of the reference cohort is 58 in 100/);
});

test("what an outcome's words mean is written into the card", async ({ page }) => {
  const cohort = kidneys(90).map((patient, row) => ({ ...patient, fate: row % 5 < 3 ? "Gone" : "Here" }));
  await choose(page, "Model", KIDNEY);
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, outcome: { column: "fate" } })));
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await show(page, "Cohort");
  await unfold(page, "Does it work here?");
  for (const [word, meaning] of Object.entries({ Gone: "class 1", Here: "class 0" })) {
    await button(page.locator(".open-question", { hasText: word }).first(), meaning).click();
  }
  await expect(page.locator(".open-question")).toHaveCount(0);
  await button(page, "Clear").click();
  const card = JSON.parse(await download(page, page.getByRole("dialog"), "Save the card"));
  expect(card.outcome).toEqual({ column: "fate", values: { Gone: "1", Here: "0" } });
});

test("the question names the patients who have unsaved work, the cohort's too", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Reference cohort", file("cohort.csv", csv(kidneys(90))));
  await choose(page, "Patient record", file("ward.csv", "name,age,crea\nAnn,70,1\nBob,60,1"));
  await expect(result(page)).toContainText("Ann");
  await field(page, "crea").fill("3");
  await button(page, "Next").click();
  const firmness = await unfold(page, "How firm is this?");
  await button(firmness, /Row \d/)
    .first()
    .click();
  await expect(result(page)).toContainText(/Row \d/);
  await field(page, "age").fill("44.5");
  await button(page, "Close this patient").click();

  await choose(page, "Reference cohort", file("other.csv", csv(kidneys(60))));
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/kept for Row \d/]);
  await button(page, "Discard it").click();
  await expect(page.getByRole("region", { name: "Files" })).toContainText("60 patients");
  await button(page, "New patient").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/kept for Ann \(row 1\):/]);
});

test("an answer that the patient has erased is no unsaved work", async ({ page }) => {
  await openExample(page, "Coronary");
  await button(page, "New patient").click();
  await show(page, "For the patient");
  const answer = page.locator(".question").getByRole("textbox").first();
  await answer.fill("5");
  await answer.fill("");
  await button(page, "Clear").click();
  await expect(page.getByText("Or try an example")).toBeVisible();
});

test("what was answered about a typed value goes when the form is emptied", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Reference cohort", file("cohort.csv", csv(kidneys(90))));
  await field(page, "crea").fill("999");
  await page.locator(".open-question").getByRole("button").first().click();
  await expect(page.locator(".open-question")).toHaveCount(0);
  await field(page, "crea").fill("");
  await field(page, "crea").fill("999");
  await expect(page.locator(".open-question")).toBeVisible();
});

test("a correction that the next card has no place for is said not to be in use", async ({ page }) => {
  const features = { stage: { label: "Stage", oneHot: { I: null, II: "stage_II" } } };
  await choose(page, "Model", file("model.txt", treeModel(["age", "stage_II"], [["stage_II", 0.5, 0, Math.log(3)]])));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, features })));
  await choose(page, "Patient record", file("patient.csv", "age,stage_II\n70,0"));
  await expect(figure(page)).toHaveText("50%");
  await page.getByRole("combobox", { name: "Stage", exact: true }).selectOption("II");
  await expect(figure(page)).toHaveText("75%");
  await removeFile(page, "card.json");
  await expect(figure(page)).toHaveText("50%");
  await expect(page.getByRole("main")).toContainText("“II” was entered for stage, and is not in use");
});

test("a removed model takes its card along, with any edits that were discarded", async ({ page }) => {
  await choose(page, "Model", KIDNEY);
  await choose(page, "Patient record", file("patient.csv", "age,crea\n70,3"));
  await show(page, "Edit the card");
  await page.getByLabel("Outcome", { exact: true }).fill("Gout");
  await show(page, "Patient");
  await expect(result(page)).toContainText("gout");
  await removeFile(page, "model.txt");
  await button(page, "Discard it").click();
  await choose(page, "Model", KIDNEY);
  await expect(figure(page)).toHaveText("75%");
  await expect(result(page)).not.toContainText("gout");
});

test("on a phone, New patient takes no row of its own", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openExample(page, "Coronary");
  const header = await page.getByRole("banner").boundingBox();
  const newPatient = await button(page, "New patient").boundingBox();
  expect(header.height).toBeLessThan(1.5 * newPatient.height);
});
