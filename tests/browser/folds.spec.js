// Rules as lists, methods as a table, and tables that fit a phone: on the page and in its reports.

import { expect } from "@playwright/test";
import { loadModel } from "../../pkg/dist/index.js";
import { bytes } from "../cases.js";
import { choose, download, expectAccessible, file, settled, show, test, unfold } from "./page.js";

const PHONE = { width: 390, height: 720 };
const EQUATION = "risk = plogis(-12 + 4*(pressure > 140) + 4*(sugar > 7) + 0.08*age)";
const CARD = JSON.stringify({
  format: 1,
  outcome: { label: "Stroke", adverse: true, column: "stroke" },
  thresholds: [{ value: 0.2 }],
  features: {
    age: { label: "Age" },
    pressure: { label: "Pressure", change: "down" },
    sugar: { label: "Sugar", change: "down" },
  },
});
const patientOf = (row) => {
  const [age, pressure, sugar] = [50 + (row % 31), 110 + ((row * 7) % 61), 4 + ((row * 11) % 60) / 10];
  return [age, pressure, sugar, Number((pressure > 140 && sugar > 7) !== (row % 9 === 0))];
};
const COHORT = ["age,pressure,sugar,stroke", ...Array.from({ length: 240 }, (_, row) => patientOf(row))].join("\n");
const RECORD = "age,pressure,sugar\n65,160,9";

async function open(page) {
  await choose(page, "Model", file("model.txt", EQUATION));
  await choose(page, "Model card", file("card.json", CARD));
  await choose(page, "Reference cohort", file("cohort.csv", COHORT));
  await choose(page, "Patient record", file("patient.csv", RECORD));
}

async function run(method) {
  const model = await loadModel(bytes(EQUATION), { card: bytes(CARD) });
  const background = model.readRecords(bytes(COHORT));
  return model.run(method, model.readRecords(bytes(RECORD)), { background })[0];
}

const openReport = async (page, name) => page.setContent(String(await download(page, page, name)));

/** The captions of the tables that reach beyond their frame or the screen. */
const overflowing = (page) =>
  page.locator("table").evaluateAll((tables) =>
    tables
      .filter((table) => {
        const frame = table.parentElement;
        return frame.scrollWidth > frame.clientWidth || table.getBoundingClientRect().right > innerWidth;
      })
      .map((table) => table.caption?.textContent ?? table.ariaLabel),
  );

test("a rule's conditions and a plan's changes are lists, on the page and in the report", async ({ page }) => {
  const conditions = (await run("anchor")).conditions.map(({ text }) => text.replace(" is ", ": "));
  expect(conditions.length).toBeGreaterThan(1);
  const { plans } = await run("counterfactuals");
  const steps = plans.flatMap(({ changes }) => Object.keys(changes).map((name) => new RegExp(`^${name} from`, "i")));
  expect(steps).not.toEqual([]);
  const expectLists = async () => {
    const lead = page.getByText("The risk is at or above 20% when all of these hold:").first();
    await expect(lead.locator("+ ul").getByRole("listitem")).toHaveText(conditions);
    await expect(page.locator(".plan").getByRole("listitem")).toHaveText(steps);
  };
  await open(page);
  await unfold(page, "Is there a simple rule?");
  await unfold(page, "What would cross the threshold?");
  await settled(page);
  await expectLists();
  await openReport(page, "Save a report");
  await expectLists();
});

test("the methods are a table that gives each estimate's error, and fits a phone", async ({ page }) => {
  const { r2 } = await run("lime");
  const expectTable = async () => {
    const table = page.getByRole("table", { name: "Methods and settings" });
    await expect(table.getByRole("columnheader")).toHaveText([
      "What it answers",
      "Method",
      "Exact or estimate",
      "Settings",
    ]);
    const cells = (question) => table.getByRole("row", { name: question }).first().getByRole("cell");
    await expect(cells(/^Why/)).toHaveText([/./, "Exact.", /\d+ comparison patients/]);
    await expect(cells(/^What does a second method find/)).toHaveText([
      "LIME",
      `Estimate. Its fit is R² ${r2.toFixed(2)}, where 1 is perfect.`,
      /samples 5000; seed 0/,
    ]);
    expect(await overflowing(page)).toEqual([]);
  };
  await page.setViewportSize(PHONE);
  await open(page);
  await unfold(page, "How firm is this?");
  await unfold(page, "How was this worked out?");
  await settled(page);
  await expectTable();
  await expectAccessible(page);
  await openReport(page, "Save a report");
  await expectTable();
});

test("a table stacks its cells only while it is too wide", async ({ page }) => {
  await open(page);
  await show(page, "Cohort");
  await unfold(page, "Does it work here?");
  const trial = await unfold(page, "Can its risks be corrected?");
  const cells = trial.getByRole("row", { name: /^Calibration slope/ }).getByRole("cell");
  await settled(page);
  const lefts = () => cells.evaluateAll((all) => new Set(all.map((cell) => cell.getBoundingClientRect().left)).size);
  await expect.poll(lefts).toBe(3);

  await page.setViewportSize(PHONE);
  await expect.poll(lefts).toBe(1);
  expect(await overflowing(page)).toEqual([]);
  await expectAccessible(page);

  await page.setViewportSize({ width: 1280, height: 800 });
  await expect.poll(lefts).toBe(3);
});
