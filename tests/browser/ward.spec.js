// The ward list, against each patient's own view and the package.

import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { examplePath } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { RANGED, WITHHELD, wardFile } from "../ward.js";
import { loadExample } from "./package.js";
import { pack } from "./packed.js";
import { button, choose, enterAs, expectAccessible, field, figure, file, narrow, result, test } from "./page.js";

const ward = (page) => page.getByRole("region", { name: "Ward list" });
const items = (page) => ward(page).getByRole("listitem");
const item = (page, name) => items(page).filter({ hasText: name });
const { model, cohort } = await loadExample("coronary");
const listed = (options) =>
  model.ward(model.readRecords(wardFile()), { background: cohort, count: 10, ...options }).rows;

async function openWard(page) {
  const files = { Model: "model.json", "Model card": "card.json", "Reference cohort": "cohort.csv" };
  for (const [label, name] of Object.entries(files)) await choose(page, label, examplePath(name, "coronary"));
  await choose(page, "Patient record", file("ward.csv", wardFile()));
}

async function expectRows(page, rows) {
  const words = ({ name, isEdited, figure, threshold, withheld, reason }) =>
    [name, isEdited ? "edited" : "", figure ?? "Withheld", threshold?.text, withheld ?? wordsOf(reason)].join("");
  const squeezed = (text) => text.replace(/There (is a note|are \d+ notes).*|\s/g, "");
  await expect
    .poll(async () => (await items(page).allTextContents()).map(squeezed))
    .toEqual(rows.map(words).map(squeezed));
}

const wordsOf = ({ label, value, effect }) => `${label} ${value} ${effect}`;
const topReason = (page) => result(page).getByRole("listitem").first();

test("the list is the package's, and a row opens a view that says the same", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await openWard(page);
  const rows = listed();
  await expectRows(page, rows);
  await expect(figure(page)).toBeInViewport({ ratio: 1 });
  await expect(ward(page)).toContainText("2 results are withheld or are only a range.");
  await expectAccessible(page);
  for (const row of rows.filter(({ reason }) => reason).slice(0, 2)) {
    await item(page, row.name).click();
    await expect(result(page)).toContainText(row.name);
    await expect(figure(page)).toHaveText(row.figure);
    await expect(topReason(page)).toHaveText(wordsOf(row.reason));
    await expect(button(ward(page), row.name)).toHaveAttribute("aria-current", "true");
  }

  await button(ward(page), "Later page").click();
  await expectRows(page, listed({ start: 10 }));
  await button(ward(page), "Name").click();
  await expectRows(page, listed({ sort: "name" }));
  await button(ward(page), "See who").click();
  const [withheld, ranged] = listed({ sort: "name", withheldOnly: true });
  await expectRows(page, [withheld, ranged]);
  await item(page, ranged.name).click();
  await expect(figure(page)).toHaveText(ranged.figure);
  await item(page, withheld.name).click();
  await expect(page.getByRole("alert")).toContainText(withheld.withheld.replace(/^Age: /, ""));
  await expectAccessible(page);
});

test("it follows each patient's edits and group, and goes with its file", async ({ page }) => {
  await openWard(page);
  await button(ward(page), "See who").click();
  await item(page, `row ${WITHHELD + 1}`).click();
  await expect(field(page, /^Age/)).toHaveValue("sixty");
  await field(page, /^Age/).fill("62");
  await expect(ward(page)).toContainText("1 result is withheld or is only a range.");
  await expect(items(page)).toHaveText([new RegExp(`row ${RANGED + 1}`)]);
  await button(ward(page), "See everyone").click();
  await button(page, "Next").click();
  const edits = { [WITHHELD]: { age: "62" } };
  await expectRows(page, listed({ edits }));

  // Among the oldest, her age no longer stands out.
  const before = listed({ edits, sort: "file" });
  const narrowed = listed({ edits, sort: "file", filters: [{ feature: "age", relation: "over", value: "58" }] });
  expect(narrowed[WITHHELD].reason).not.toEqual(before[WITHHELD].reason);
  await button(ward(page), "File order").click();
  await button(page, "Previous").click();
  await narrow(page, "age", "58");
  await expectRows(page, before.with(WITHHELD, narrowed[WITHHELD]));

  await button(page, "New patient").click();
  await button(page.getByRole("dialog"), /^Discard/).click();
  await expect(ward(page)).toHaveCount(0);
  await choose(page, "Patient record", file("ward.csv", wardFile(3)));
  await expectRows(page, model.ward(model.readRecords(wardFile(3)), { background: cohort }).rows);
});

test("on a phone's hand-over page it is under the result, and the keyboard keeps its place", async ({ page }, info) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto(pathToFileURL(pack(info)).href);
  await enterAs(page, "clinician");
  await choose(page, "Patient record", file("ward.csv", wardFile()));
  await expect(items(page)).toHaveCount(10);
  await expect(ward(page)).not.toContainText("Finding the top reason");
  await expect(figure(page)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  for (const [name, shown] of [
    ["File order", "1 to 10"],
    ["Later page", "11 to 20"],
    ["Later page", "21 to 23"],
    ["Later page", "21 to 23"],
  ]) {
    await button(ward(page), name).press("Enter");
    await expect(ward(page)).toContainText(`shows ${shown} of 23`);
    await expect(button(ward(page), name)).toBeFocused();
  }
  const [row] = listed({ sort: "file", start: 22 });
  const reason = await item(page, row.name).locator(".ward-reason").textContent();
  await button(ward(page), row.name).press("Enter");
  await expect(result(page)).toBeFocused();
  await expect(figure(page)).toHaveText(row.figure);
  await expect(figure(page)).toBeInViewport({ ratio: 1 });
  await expect(items(page)).toHaveCount(0);
  await expect(topReason(page)).toHaveText(reason);

  await result(page).locator("summary").last().press("Tab");
  await expect(button(ward(page), "Ward list")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(ward(page), row.name)).toHaveAttribute("aria-current", "true");
  await page.setViewportSize({ width: 320, height: 720 });
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(ward(page)).toBeHidden();
});

test("the focus stays in the list when the last withheld result is mended", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["x"], ramp("x", 0, 1000, 0.004, 4))));
  await choose(page, "Patient record", file("two.csv", csv([{ x: "high" }, { x: 5 }])));
  await button(ward(page), "See who").click();
  await field(page, /^x/).fill("900");
  await expect(ward(page)).toContainText("No result is withheld.");
  await button(ward(page), "See everyone").press("Enter");
  await expect(items(page)).toHaveText([/x 900/, /x 5/]);
  await expect(ward(page).locator(":focus")).toHaveCount(1);
});

test("100,000 rows are paged", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["x"], ramp("x", 0, 1000, 0.004, 4))));
  await choose(
    page,
    "Patient record",
    file("all.csv", csv(times(100_000, (row) => ({ x: row === 77_776 ? 900 : row % 800 })))),
  );
  await expect(items(page).first()).toContainText(/Row 77,?777.*x 900 raises/, { timeout: 90_000 });
  await expect(items(page)).toHaveCount(10);
  await ward(page).getByLabel("Page of the list").fill("10000");
  await page.keyboard.press("Enter");
  await expect(ward(page)).toContainText("shows 99,991 to 100,000 of 100,000");
});

test("long work can be paused and resumed", async ({ page }) => {
  await openWard(page);
  await expectRows(page, listed());
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  // Each step of a list gives only its progress, until the page is released.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] !== "step") return postMessage.call(this, message, ...rest);
      const data = { id: message.id, type: "RAW", value: 0.5 };
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })), 20);
    };
    globalThis.release = () => (Worker.prototype.postMessage = postMessage);
  });
  await button(ward(page), "Name").click();
  await button(ward(page), "Pause").press("Enter");
  await expect(ward(page)).toContainText("The list is paused.");
  await expect(items(page)).toHaveCount(0);
  await expect(button(ward(page), "Resume")).toBeFocused();
  await page.evaluate(() => globalThis.release());
  await page.keyboard.press("Enter");
  await expectRows(page, listed({ sort: "name" }));
  await expect(ward(page).locator(":focus")).toHaveCount(1);
});

const EQUATION = file("model.txt", "risk = 1 / (1 + exp(-x))");

test("a table of visits opens on the latest, and an earlier one says that it is", async ({ page }) => {
  await choose(page, "Model", EQUATION);
  const visits = "mrn,visit_date,x\nA,2024-01-09,2\nA,2024-06-20,0\nB,2024-03-01,1\nB,2023-03-01,3";
  await choose(page, "Patient record", file("visits.csv", visits));
  await expect(figure(page)).toHaveText("50%");
  await expect(ward(page)).toContainText("2 patients in all");
  await expect(items(page)).toHaveText([/^B, Mar 1, 2024.*73%/, /^A, Jun 20, 2024.*50%/]);
  await button(ward(page), "Show all").click();
  await item(page, "Jan 9, 2024").click();
  await expect(figure(page)).toHaveText("88%");
  await expect(result(page)).toContainText("This visit was on Jan 9, 2024. The patient's latest was on Jun 20, 2024.");
  await expectAccessible(page);
  await button(result(page), "Open the latest").press("Enter");
  await expect(figure(page)).toHaveText("50%");
  await expect(result(page)).toBeFocused();
});

test("the focus keeps its place when the list moves", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await choose(page, "Model", EQUATION);
  await choose(page, "Patient record", file("two.csv", "id,x\nA,1\nB,2"));
  await button(ward(page), "A (row 1)").focus();
  for (const width of [800, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(button(ward(page), "Ward list")).toHaveCount(width === 800 ? 1 : 0);
    await expect(button(ward(page), "A (row 1)")).toBeFocused();
  }
});

test("the list follows a change of language", async ({ page }) => {
  await choose(page, "Model", file("model.txt", treeModel(["x"], ramp("x", 0, 1000, 0.004, 4))));
  await choose(page, "Patient record", file("two.csv", csv([{ x: "high" }, { x: 900 }])));
  await expect(items(page)).toHaveText([/Row 2.*raises/, /Row 1.*is not a number/]);
  await page.getByRole("combobox", { name: /Language/ }).selectOption("es");
  const translated = page.getByRole("region", { name: "Lista de pacientes" }).getByRole("listitem");
  await expect(translated).toHaveText([/Fila 2.*(sube|aumenta) la/, /Fila 1.*no es un número/]);
});

test("on a phone the picker takes one line, however long the names", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 720 });
  await choose(page, "Model", EQUATION);
  await choose(page, "Patient record", file("two.csv", `name,x\n${"Fernández de la Torre ".repeat(3)},1\nB,2`));
  await expect(figure(page)).toHaveText("73%");
  expect((await page.locator(".patient-picker").boundingBox()).height).toBeLessThan(50);
  await expectAccessible(page);
  await button(page, "Next").click();
  await expect(figure(page)).toHaveText("88%");
});
