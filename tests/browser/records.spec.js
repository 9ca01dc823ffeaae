import { expect } from "@playwright/test";
import { bundle, observation, person, pressure, quantity } from "../bundles.js";
import { exampleFile, fixture } from "../cases.js";
import { csv, times, treeModel } from "../invented.js";
import { rangeEnd, row, savedCard, step } from "./authoring.js";
import { button, choose, download, file, openExample, result, test, why } from "./page.js";

const field = (page, name) => page.getByRole("textbox", { name });

test("a FHIR bundle shows each value's date and source, and is read up to a chosen date", async ({ page }) => {
  await openExample(page, "Coronary");
  const entries = [
    pressure("2021-05-01", 170, 100),
    pressure("2024-03-01", 150, 90),
    observation("2093-3", "2020-01-01", quantity(6, "mmol/L")),
  ];
  await choose(page, "Patient record", file("bundle.json", bundle(person(), ...entries)));
  await expect(field(page, /^Systolic/)).toHaveValue("150");
  await expect(page.getByText("Mar 1, 2024 · LOINC 8480-6")).toBeVisible();
  await expect(page.getByText('"6 mmol/L" was converted to 232 mg/dL')).toBeVisible();
  const dateNotice = page.getByText(/This result is for Mar 1, 2024.*not for today/);
  await expect(dateNotice).toBeVisible();
  await page.getByLabel("Values up to").fill("2023-01-01");
  await expect(field(page, /^Systolic/)).toHaveValue("170");
  await expect(dateNotice).toBeHidden();
  await expect(page.getByText(/Systolic.*610 days old/)).toBeVisible();
  await expect(result(page)).toContainText("%");
});

test("a patient who has died gets no risk until the user asks for it", async ({ page }) => {
  await openExample(page, "Coronary");
  const entries = [
    person({ deceasedDateTime: "2024-06-01" }),
    pressure("2024-03-01", 150, 90),
    observation("2093-3", "2024-03-01", quantity(230, "mg/dL")),
    observation("39156-5", "2024-03-01", quantity(27, "kg/m2")),
  ];
  await choose(page, "Patient record", file("bundle.json", bundle(...entries)));
  await expect(page.getByText(/they died on Jun 1, 2024/)).toBeVisible();
  await expect(result(page)).toContainText("Withheld");
  await button(page, "Give the result").click();
  await expect(result(page)).toContainText("%");
});

test("pasted cells are a record, and a column that matches nothing is matched by hand", async ({ page }) => {
  await openExample(page, "Coronary");
  const figure = await result(page).locator(".figure").textContent();
  await page.getByText("Paste from a spreadsheet").click();
  await page.getByLabel("Cells with their headers").fill("sex\tage\tsbp\tdbp\tcholest\tbmi\nM\t56\t158\t94\t262\t29,4");
  await button(page, "Use these cells").click();
  await expect(page.getByRole("alert")).toContainText("absent");
  await expect(page.getByLabel("Column for Total cholesterol")).toHaveValue("cholest");
  await button(page, /^Match$/).click();
  await expect(result(page)).toContainText(figure);
  await button(page, "Undo matches").click();
  await expect(result(page)).toContainText("Withheld");
});

test("a typed value in the wrong unit is withheld, until its unit follows it", async ({ page }) => {
  await openExample(page);
  await field(page, /^Creatinine/).fill("212.2");
  await expect(page.getByRole("alert")).toContainText("write µmol/L after it");
  await field(page, /^Creatinine/).fill("212.2 umol/L");
  await expect(result(page)).toContainText("77%");
});

test("a dropped workbook is a record", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["age", "crea"], [["crea", 2, 0, Math.log(3)]])));
  const dataTransfer = await page.evaluateHandle(
    (contents) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(contents)], "file"));
      return transfer;
    },
    [...fixture("workbooks/clean.xlsx")],
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(result(page)).toContainText("75%");
});

test("the editor drafts a card, groups one-hot columns on request, and saves a card that is in use", async ({
  page,
}) => {
  const rows = times(40, (i) => ({ stage_II: Number(i % 3 === 1), age: 40 + i, stage_III: Number(i % 3 === 2) }));
  await choose(page, "Model", file("model.txt", treeModel(Object.keys(rows[0]), [["stage_III", 0.5, 0, Math.log(3)]])));
  await choose(page, "Reference cohort", file("cohort.csv", csv(rows)));
  await choose(page, "Patient record", file("patient.csv", csv([rows[2]])));
  await button(page, "Edit the card").click();
  await page.getByLabel("Outcome", { exact: true }).fill("Relapse");
  await step(page, "Check the inputs");
  await button(page, "Group as stage").click();
  await expect(row(page, "age")).toContainText("40 to 79");
  await rangeEnd(page, "age", "lowest").fill("");
  await expect(page.getByRole("alert")).toContainText(/range of "?age"? needs two numbers/i);
  await rangeEnd(page, "age", "lowest").fill("18");
  await rangeEnd(page, "age", "highest").fill("120");
  const { outcome, features } = await savedCard(page);
  expect(outcome).toEqual({ label: "Relapse" });
  expect(features.age).toEqual({ label: "Age", possible: [18, 120] });
  expect(Object.keys(features).sort()).toEqual(["age", "stage"]);
  expect(features.stage.oneHot).toMatchObject({ II: "stage_II", III: "stage_III" });
  expect(Object.values(features.stage.oneHot)).toContain(null);
  await page.getByRole("navigation").getByRole("button", { name: "Patient", exact: true }).click();
  await expect(result(page)).toContainText("75%Probability of relapse");
  await expect(page.getByRole("region", { name: "Values" }).getByRole("combobox")).toHaveValue("III");
  await expect(why(page).getByRole("img")).toHaveAccessibleName(/stage, III/i);
});

for (const [name, folder] of [
  ["Coronary", "coronary"],
  ["Breast cancer", "relapse"],
]) {
  test(`the editor saves the ${folder} card whole`, async ({ page }) => {
    await openExample(page, name);
    await button(page, "Edit the card").click();
    await page.getByLabel("Title", { exact: true }).waitFor();
    expect(JSON.parse(await download(page, page, "Save the card"))).toMatchObject(
      JSON.parse(exampleFile("card.json", folder)),
    );
  });
}
