import { expect } from "@playwright/test";
import { exampleFile, fixture } from "../cases.js";
import { treeModel } from "../invented.js";
import { cell, rangeEnd, showInputs, step } from "./authoring.js";
import {
  button,
  choose,
  download,
  drop,
  expectAccessible,
  file,
  holdBack,
  openExample,
  openSaved,
  removeFile,
  result,
  show,
  test,
  unfold,
} from "./page.js";

const MODEL = file("model.txt", treeModel(["age", "crea"], [["age", 60, 0, Math.log(3)]]));
const CARD = file("card.json", exampleFile("card.json", "coronary"));
const dialog = (page) => page.getByRole("dialog", { name: /not been saved/ });
const title = (page) => page.getByLabel("Title", { exact: true });

async function editExample(page) {
  await openExample(page, "Coronary");
  await show(page, "Edit the card");
  await title(page).fill("Edited");
}

async function openHandOver(page, testInfo) {
  await show(page, "Hand over");
  const consent = page.getByRole("checkbox", { name: /^Hand it over although/ });
  await button(page, "Save the hand-over page").waitFor();
  if (await consent.isVisible()) await consent.check();
  await openSaved(page, testInfo, await download(page, page, "Save the hand-over page"));
}

test("Hand over carries an edit that was made a moment before", async ({ page }, testInfo) => {
  await editExample(page);
  await unfold(page, "Rarer settings");
  await page.getByLabel("A view for patients").selectOption("Turned off");
  await openHandOver(page, testInfo);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Edited");
  await expect(button(page, "For the patient")).toHaveCount(0);
});

test("Hand over carries the labels that the editor drafted", async ({ page }, testInfo) => {
  await choose(page, "Model", MODEL);
  await showInputs(page);
  await expect(cell(page, "Name", "crea")).toHaveValue("Creatinine");
  await openHandOver(page, testInfo);
  await expect(page.getByRole("region", { name: "Values" })).toContainText("Creatinine");
});

test("an edit that does not fit is shown in every view, and holds back Save and Hand over", async ({ page }) => {
  await editExample(page);
  await expect(page.getByText("The card is in use, and not yet saved")).toBeVisible();
  await step(page, "Check the inputs");
  const age = rangeEnd(page, "age", "lowest");
  const lowest = await age.inputValue();
  await age.fill("");
  await expect(page.getByRole("alert")).toContainText(/range of "?age"? needs two numbers/i);
  await age.fill("500");
  const downloads = [];
  page.on("download", (saved) => downloads.push(saved));
  await button(page, "Save the card").click();
  await expect(page.getByRole("alert")).toContainText(/does not fit.*backwards/);
  await expectAccessible(page);

  await show(page, "Hand over");
  await expect(page.getByText("cannot be handed over yet")).toBeVisible();
  await expect(button(page, "Save the hand-over page")).toHaveCount(0);
  await show(page, "Patient");
  await expect(page.getByRole("alert")).toContainText("results are from before it");
  await button(page, "Clear").click();
  await expect(dialog(page).getByRole("button")).toHaveText(["Discard it", "Go back"]);
  await page.keyboard.press("Escape");
  expect(downloads).toEqual([]);

  await button(page, "Mend the card").click();
  await expect(age).toHaveValue("500");
  await expect(age).toBeFocused();
  await button(page, "Undo the edit").click();
  await expect(age).toHaveValue(lowest);
  expect(JSON.parse(await download(page, page, "Save the card")).title).toBe("Edited");
});

test("a reopened card is not overwritten by old edits, and a refused one drops none", async ({ page }) => {
  await editExample(page);
  await choose(page, "Model card", file("broken.json", "{"));
  await button(dialog(page), "Discard it").click();
  await expect(page.getByRole("alert")).toContainText("broken.json was not opened");
  await expect(title(page)).toHaveValue("Edited");

  await choose(page, "Model card", CARD);
  await button(dialog(page), "Discard it").click();
  await expect(title(page)).toHaveValue(JSON.parse(CARD.buffer).title);
  expect(JSON.parse(await download(page, page, "Save the card"))).toMatchObject(JSON.parse(CARD.buffer));
});

test("every way of losing an edit asks first, and going back keeps it", async ({ page }) => {
  await editExample(page);
  const ways = [
    () => button(page, "Clear").click(),
    () => choose(page, "Model", MODEL),
    () => choose(page, "Model card", CARD),
    () => removeFile(page, "card.json"),
    () => removeFile(page, "model.json"),
    () => drop(page, [MODEL]),
    () => drop(page, [CARD]),
  ];
  for (const lose of ways) {
    await lose();
    await expect(dialog(page)).toContainText("Your edits to the model card");
    await expect(button(dialog(page), "Go back")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(dialog(page)).toHaveCount(0);
    await expect(title(page)).toHaveValue("Edited");
  }

  const leaving = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await leaving).type()).toBe("beforeunload");
  await (await leaving).dismiss();

  await button(page, "Clear").click();
  await expectAccessible(page);
  expect(JSON.parse(await download(page, dialog(page), "Save the card")).title).toBe("Edited");
  await expect(page.getByText("Or try an example")).toBeVisible();
});

test("nothing is asked when nothing would be lost", async ({ page }) => {
  page.on("dialog", (asked) => expect.soft(asked.type()).toBeUndefined());
  await editExample(page);
  await choose(page, "Patient record", file("patient.csv", exampleFile("patient.csv", "coronary")));
  await download(page, page, "Save the card");
  await title(page).fill("Edited again");
  await title(page).fill("Edited");
  await choose(page, "Model", MODEL);
  await expect(title(page)).toHaveValue("");
  await page.reload();
});

test("a class that was chosen is unsaved work", async ({ page }) => {
  const own = (name) => file(name, fixture(`faults/outcome-class/${name}`));
  const { class: _, ...outcome } = JSON.parse(own("card.json").buffer).outcome;
  await choose(page, "Model", own("model.joblib"));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, outcome })));
  await choose(page, "Patient record", own("record.csv"));
  await button(page, "died").click();
  await expect(result(page)).toContainText("Risk of death");
  await button(page, "Clear").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText(["The class that you chose as the outcome"]);
  expect(JSON.parse(await download(page, dialog(page), "Save the card")).outcome.class).toBe("died");
});

test("the editor sets the outcome's possible values", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["age"], [["age", 60, -4, 3]], "regression")));
  await show(page, "Edit the card");
  await page.getByLabel("Its possible values, lowest").fill("0");
  await expect(page.getByRole("alert")).toContainText(/range of the outcome needs two numbers/);
  await page.getByLabel("Its possible values, highest").fill("365");
  expect(JSON.parse(await download(page, page, "Save the card")).outcome).toEqual({ possible: [0, 365] });
});

test("Save all as CSV goes on in another view", async ({ page }) => {
  await choose(page, "Model", MODEL);
  await choose(page, "Patient record", file("patients.csv", "age,crea\n50,1\n70,1"));
  await page.evaluate(holdBack, "explain");
  await button(page, "Save all as CSV").click();
  await show(page, "Edit the card");
  await expect(page.getByText("Still working on “Save all as CSV”")).toBeVisible();
  await expectAccessible(page);
  const saved = page.waitForEvent("download");
  await page.evaluate(() => globalThis.release());
  expect((await saved).suggestedFilename()).toBe("bedside-results.csv");
  await expect(page.getByText("Still working")).toHaveCount(0);
});

test("other long work says that a change of view stopped it", async ({ page }) => {
  await openExample(page, "Coronary");
  await page.evaluate(holdBack, "step");
  await button(page, "Save a report").click();
  await show(page, "Edit the card");
  await expect(page.getByRole("alert")).toContainText("“Save a report” was stopped before it finished");
});
