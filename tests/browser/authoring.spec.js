// The author's table: what is only proposed, and each kind of edit by hand.

import { expect } from "@playwright/test";
import { exampleFile } from "../cases.js";
import { csv, times, treeModel } from "../invented.js";
import { cell, openRow, rangeEnd, row, savedCard, showInputs, step } from "./authoring.js";
import { button, choose, expectAccessible, field, figure, file, openExample, show, test } from "./page.js";

const KIDNEYS = times(60, (i) => ({ age: 30 + i, creatinine: 60 + i, site: 1 + (i % 3), died: Number(i % 4 === 0) }));
const THREE_TO_ONE = Math.log(3);

async function open(page, names, splits, cohort) {
  await choose(page, "Model", file("model.txt", treeModel(names, splits)));
  if (cohort) await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await showInputs(page);
}

const openKidneys = (page) =>
  open(page, ["age", "creatinine", "site"], [["creatinine", 100, 0, THREE_TO_ONE]], KIDNEYS);

async function commit(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

test("a proposal takes no effect until it is confirmed, even beside a typed cell", async ({ page }) => {
  await openKidneys(page);
  await expect(cell(page, "Unit", "creatinine")).toHaveValue("µmol/L");
  await expect(cell(page, "Unit", "creatinine")).toHaveAccessibleDescription(/not yet confirmed/);
  await cell(page, "Can change", "creatinine").selectOption("Either way");
  expect((await savedCard(page)).features.creatinine).toEqual({ label: "Creatinine", change: "either" });
  await expect(page.getByText(/saved, without \d proposals/)).toBeVisible();

  await button(page, "Confirm creatinine").click();
  await expect(row(page, "creatinine")).toContainText("In the card");
  await expect(row(page, "creatinine").getByRole("button").first()).toBeFocused();
  const { features } = await savedCard(page);
  expect(features.creatinine).toMatchObject({ unit: "umol/L", change: "either" });
  expect(features.age.unit).toBeUndefined();
  await button(page, "Take that back").click();
  expect((await savedCard(page)).features.creatinine.unit).toBeUndefined();
});

test("what is emptied or declined is not confirmed with the rest", async ({ page }) => {
  await openKidneys(page);
  await rangeEnd(page, "creatinine", "lowest").fill("");
  await rangeEnd(page, "creatinine", "highest").fill("");
  await button(page, "Decline what is proposed for age").click();
  await expect(cell(page, "Unit", "age")).toHaveValue("");
  await button(page, /^Confirm.* and continue/).click();
  await expect(page.getByRole("tab", { selected: true })).toContainText("Check and hand over");
  const { features } = await savedCard(page);
  expect(features.creatinine.unit).toBe("umol/L");
  expect(features.creatinine.possible).toBeUndefined();
  expect(features.age).toBeUndefined();
});

test("a question that was passed over can still be answered, even beside an edit that does not fit", async ({
  page,
}) => {
  const cohort = times(60, (i) => ({ age: 30 + i, ca: 2 + i / 100 }));
  await open(page, ["age", "ca"], [["ca", 2.3, 0, THREE_TO_ONE]], cohort);
  await button(page, "Confirm the rest and continue").click();
  await button(page.getByRole("listitem").filter({ hasText: "One question has no answer" }), "Show me").click();
  await rangeEnd(page, "age", "lowest").fill("");
  await button(row(page, "ca"), /^Calcium/).click();
  await expect(cell(page, "Unit", "ca")).toHaveValue("mmol/L");
  await expect(rangeEnd(page, "age", "lowest")).toHaveValue("");
  await rangeEnd(page, "age", "lowest").fill("18");
  expect((await savedCard(page)).features).toMatchObject({
    age: { possible: [18, 120] },
    ca: { label: "Calcium", unit: "mmol/L" },
  });
});

test("a new unit does not keep the old one's range silently", async ({ page }) => {
  await openKidneys(page);
  await button(page, "Confirm creatinine").click();
  await expect(row(page, "creatinine")).toContainText("In the card");
  await cell(page, "Unit", "creatinine").fill("mmol/L");
  await expect(row(page, "creatinine")).toContainText("were given for µmol/L");
  await button(page, "Propose them again").click();
  expect((await savedCard(page)).features.creatinine.possible).toBeUndefined();
});

test("errors stand beside their cells, in the author's words", async ({ page }) => {
  await openKidneys(page);
  await cell(page, "Unit", "creatinine").fill("bananas");
  await expect(cell(page, "Unit", "creatinine")).toHaveAccessibleDescription(/bananas/);
  const age = await openRow(page, "age");
  const days = age.getByLabel("Stale after, in days");
  await days.fill("1.5");
  await expect(days).toHaveAttribute("aria-invalid", "true");
  await expect(days).toHaveAccessibleDescription(/whole number/);
  await expect(page.getByRole("main")).not.toContainText(/u32|expected/);
  await expectAccessible(page);
  await step(page, "What does it predict?");
  await button(page, "Mend the card").click();
  await expect(days).toBeFocused();
});

test("numeric codes are named by hand", async ({ page }) => {
  await openKidneys(page);
  const site = await openRow(page, "site");
  await site.getByLabel("Kind").selectOption("Codes, each with a name");
  await cell(page, "Shown as", "2").fill("North");
  await site.getByLabel("Shown as: 2 (Español)").fill("Norte");
  await commit(site.getByLabel("Add a code"), "9");
  const { features, translations } = await savedCard(page);
  expect(features.site.categories).toEqual({ 1: {}, 2: { label: "North" }, 3: {}, 9: {} });
  expect(translations.es.features.site.categories).toEqual({ 2: "Norte" });
  await show(page, "Patient");
  await expect(page.getByRole("combobox", { name: "Site" }).getByRole("option", { name: "North" })).toBeAttached();
});

test("a group is made, renamed and undone by hand", async ({ page }) => {
  await open(page, ["medical", "surgical", "age"], [["surgical", 0.5, 0, THREE_TO_ONE]]);
  await button(page, "Group columns").click();
  for (const name of ["medical", "surgical"]) await page.getByRole("checkbox", { name }).check();
  await button(page, "Make the group").click();
  await expect(page.getByRole("alert")).toContainText("Give the group a name");
  await page.getByLabel("The group's name").fill("ward");
  await page.getByLabel("Category that has no column").fill("other");
  await button(page, "Make the group").click();

  const ward = await openRow(page, "ward");
  await cell(page, "Shown as", "other").fill("Day case");
  await commit(ward.getByLabel("Category that has no column"), "day");
  expect((await savedCard(page)).features.ward).toMatchObject({
    oneHot: { day: null, medical: "medical", surgical: "surgical" },
    categories: { day: { label: "Day case" } },
  });
  await show(page, "Patient");
  await field(page, "Age").fill("50");
  await page.getByRole("combobox", { name: "Ward" }).selectOption("surgical");
  await expect(figure(page)).toHaveText("75%");
  await page.getByRole("combobox", { name: "Ward" }).selectOption("Day case");
  await expect(figure(page)).toHaveText("50%");

  await show(page, "Edit the card");
  await button(page, "Undo the group").click();
  await expect(row(page, "surgical")).toBeVisible();
  expect((await savedCard(page)).features.ward).toBeUndefined();
});

test("a changed original takes its translation out of the card, and says so", async ({ page }) => {
  const { outcome, translations } = JSON.parse(exampleFile("card.json", "coronary"));
  await openExample(page, "Coronary");
  await show(page, "Edit the card");
  const original = page.getByLabel("A patient will…", { exact: true });
  const spanish = page.getByLabel("A patient will… (Español)");
  await expect(spanish).toHaveValue(translations.es.outcome);
  await original.fill("have a stroke");
  await expect(page.getByText(`“${translations.es.outcome}” is no longer in the card`)).toBeVisible();
  expect((await savedCard(page)).translations.es.outcome).toBeUndefined();
  await original.fill(outcome.plain);
  await expect(spanish).toHaveValue(translations.es.outcome);

  await original.fill("get coronary disease");
  await show(page, "Hand over");
  await button(page.getByRole("listitem").filter({ hasText: "One translation is left out" }), "Show me").click();
  await button(page, "It is still right").click();
  expect((await savedCard(page)).translations.es.outcome).toBe(translations.es.outcome);
});

test("a derived input, a logged value and a rule are written in the table", async ({ page }) => {
  const splits = [
    ["ratio", 2, 0, THREE_TO_ONE],
    ["ln_marker", 2, 0, THREE_TO_ONE],
  ];
  await open(page, ["ratio", "ln_marker"], splits);
  await commit((await openRow(page, "ratio")).getByLabel("Worked out from others"), "top / bottom");
  await expect(row(page, "bottom")).toBeVisible();
  await button(page, "Enter it as it is").click();
  await (await openRow(page, "ln_marker")).getByLabel("The model takes").selectOption("Its natural logarithm");
  await expect(row(page, "marker")).toContainText("The model takes its natural logarithm");
  await button(page, "Add a rule").click();
  await page.getByLabel("The value of").selectOption("top");
  await page.getByLabel("that of").selectOption("bottom");
  await button(page, "Use this rule").click();
  await page.getByLabel("What to say if it is broken", { exact: true }).fill("The top is the larger.");

  await show(page, "Patient");
  for (const [name, value] of Object.entries({ top: 9, bottom: 3, marker: 5 })) {
    await field(page, name).fill(String(value));
  }
  await expect(figure(page)).toHaveText("75%");
  await field(page, "marker").fill("8");
  await expect(figure(page)).toHaveText("90%");
  await field(page, "bottom").fill("10");
  await expect(page.getByRole("alert")).toContainText("The top is the larger.");

  await show(page, "Edit the card");
  await button(page, "Remove rule 1").click();
  await commit(row(page, "ratio").getByLabel("Worked out from others"), "");
  await expect(row(page, "bottom")).toHaveCount(0);
});

test("a pasted dictionary fills the table, and a file that is none is refused beside it", async ({ page }) => {
  await open(page, ["v1", "v2"], [["v1", 100, 0, THREE_TO_ONE]]);
  await choose(page, "Data dictionary", file("notes.txt", "Nothing here"));
  await expect(page.getByRole("region", { name: "Check the inputs" }).getByRole("alert")).toContainText("notes.txt");
  // Saving takes the drafted names into the card, which must not keep the dictionary's out.
  await savedCard(page);
  await button(page, "Paste a dictionary").click();
  const cells = "variable\tlabel\tunit\tcodes\nv1\tCreatinine\tumol/L\t\nv2\tSide\t\t1=Left; 2=Right";
  await page.getByLabel("Cells from a spreadsheet").fill(cells);
  await button(page, "Use these cells").click();
  await expect(cell(page, "Name", "v1")).toHaveValue("Creatinine");
  await expect(row(page, "v2")).toContainText("1 = Left · 2 = Right");
  await button(page, /^Confirm.* and continue/).click();
  expect((await savedCard(page)).features.v1).toMatchObject({ label: "Creatinine", unit: "umol/L" });
});

test("2,000 features are paged, searched and confirmed at once", async ({ page }) => {
  const names = times(2000, (place) => `gene${place}x`);
  await open(page, names, [["gene0x", 1, 0, THREE_TO_ONE]]);
  await expect(page.getByText("Rows 1 to 50 of 2,000")).toBeVisible();
  await button(page, "Next rows").click();
  await cell(page, "Name", "gene50x").press("Enter");
  await expect(cell(page, "Name", "gene51x")).toBeFocused();
  await page.keyboard.type("TP53");
  await page.getByRole("searchbox").fill("tp53");
  await expect(page.locator("[data-input]")).toHaveCount(1);
  await button(page, /^Confirm.* and continue/).click();
  const { features } = await savedCard(page);
  expect(Object.keys(features)).toHaveLength(2000);
  expect(features.gene51x.label).toBe("TP53");
});

test("on a phone, every step and an open row fit and are accessible", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await openKidneys(page);
  await openRow(page, "creatinine");
  await (await openRow(page, "site")).getByLabel("Kind").selectOption("Codes, each with a name");
  await expectAccessible(page);
  await page.getByRole("tab", { selected: true }).press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "What does it predict?" })).toBeFocused();
  await expect(button(page, "Save the card")).toBeInViewport();
  await expectAccessible(page);
});

test("an unknown unit that was typed holds back Save and Hand over until it is kept", async ({ page }) => {
  await openKidneys(page);
  await cell(page, "Unit", "creatinine").fill("bananas");
  await step(page, "Check and hand over");
  await expect(page.getByRole("alert")).toContainText("Correct it, or keep it as written");
  await expect(button(page, "Save the hand-over page")).toHaveCount(0);
  await button(page, "Save the card").click();
  await expect(cell(page, "Unit", "creatinine")).toBeFocused();
  await button(page, "Keep it as written").click();
  expect((await savedCard(page)).features.creatinine.unit).toBe("bananas");
  await step(page, "Check and hand over");
  await expect(button(page, "Save the hand-over page")).toBeVisible();
});

test("a dictionary that comes after confirming offers its words and units", async ({ page }) => {
  await openKidneys(page);
  await button(page, /^Confirm.* and continue/).click();
  await expect(page.getByRole("tab", { selected: true })).toContainText("Check and hand over");
  await step(page, "Check the inputs");
  const cells = "variable,label,unit\ncreatinine,Creatinine on admission,mg/dL\nsite,Hospital,\n";
  await choose(page, "Data dictionary", file("dictionary.csv", cells));
  await expect(row(page, "creatinine")).toContainText("The dictionary gives another unit, mg/dL");
  await expect(cell(page, "Name", "site")).toHaveValue("Site");
  await button(page, "Use its words for them all").click();
  expect((await savedCard(page)).features).toMatchObject({
    creatinine: { label: "Creatinine on admission", unit: "umol/L" },
    site: { label: "Hospital" },
  });
});

test("a dropped category that is renamed keeps nothing of what was proposed for it", async ({ page }) => {
  const names = ["race_black", "race_hispanic", "race_other", "race_white"];
  const cohort = times(60, (i) => Object.fromEntries(names.map((name, place) => [name, Number(i % 5 === place)])));
  await open(
    page,
    [...names, "age"],
    [["age", 50, 0, THREE_TO_ONE]],
    cohort.map((own, i) => ({ ...own, age: 30 + i })),
  );
  await commit(page.getByLabel("Category of race that has no column"), "Indigenous");
  await expect(row(page, "race")).toContainText("Indigenous");
  const saved = await savedCard(page);
  expect(saved.features.race.oneHot.Indigenous).toBeNull();
  expect(JSON.stringify(saved)).not.toMatch(/asi[aá]|none of these/i);
});

test("no rule is offered that rests on a declined proposal", async ({ page }) => {
  const cohort = times(60, (i) => ({ sbp: 110 + i, dbp: 60 + (i % 30) }));
  await open(page, ["sbp", "dbp"], [["sbp", 140, 0, THREE_TO_ONE]], cohort);
  await expect(button(page, "Confirm sbp > dbp")).toBeVisible();
  await button(page, "Decline what is proposed for dbp").click();
  await expect(button(page, "Confirm sbp > dbp")).toHaveCount(0);
  await button(page, "Take that back").click();
  await expect(button(page, "Confirm sbp > dbp")).toBeVisible();
});

test("an offered group's dropped category is named in its row, and an input with no unit is a loose end", async ({
  page,
}) => {
  const cohort = times(60, (i) => ({ ward_b: Number(i % 3 === 1), ward_c: Number(i % 3 === 2), zq: i + 0.5 }));
  await open(page, ["ward_b", "ward_c", "zq"], [["zq", 30, 0, THREE_TO_ONE]], cohort);
  await expect(row(page, "zq")).toContainText("Not recognised: type its name.");
  await page.getByLabel("Category of ward that has no column").fill("a");
  await page.keyboard.press("Tab");
  await button(page, /^Confirm.* and continue/).click();
  await expect(page.locator(".loose-ends")).toContainText("with no unit or range: zq.");
  expect((await savedCard(page)).features.ward.oneHot).toEqual({ a: null, b: "ward_b", c: "ward_c" });
});

test("a new name does not keep the old one's words and codes silently", async ({ page }) => {
  await openKidneys(page);
  await button(page, "Confirm creatinine").click();
  await expect(row(page, "creatinine")).toContainText("In the card");
  expect((await savedCard(page)).features.creatinine.loinc).toBeDefined();
  await cell(page, "Name", "creatinine").fill("Study marker");
  await expect(row(page, "creatinine")).toContainText("are those of “Creatinine”");
  await button(page, "Propose them again").click();
  expect((await savedCard(page)).features.creatinine.loinc).toBeUndefined();

  await step(page, "What does it predict?");
  await button(page, /^Confirm.* and continue/).click();
  await expect(page.getByRole("tab", { selected: true })).toContainText("Check the inputs");
  await step(page, "What does it predict?");
  await page.getByLabel("Outcome", { exact: true }).fill("Stroke");
  await expect(page.getByText("were written for “Death”")).toBeVisible();
  await button(page, "Propose them again").click();
  await expect(page.getByLabel("A patient will…", { exact: true })).toHaveValue("have a stroke");
});

test("a unit of another size is not taken for a slip", async ({ page }) => {
  await openKidneys(page);
  for (const unit of ["cmHg", "cm2"]) {
    await cell(page, "Unit", "site").fill(unit);
    await expect(row(page, "site")).toContainText(`"${unit}", is not one that Bedside knows.`);
  }
});
