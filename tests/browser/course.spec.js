// One patient over time.

import { expect } from "@playwright/test";
import { exampleFile } from "../cases.js";
import { STAY, STAY_DATES } from "../stay.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  field,
  figure,
  file,
  fold,
  handOver,
  openExample,
  settled,
  test,
  unfold,
} from "./page.js";

const TITLE = "How has the result changed?";

async function openStay(page) {
  await choose(page, "Patient record", file("stay.csv", STAY));
  const course = await unfold(page, TITLE);
  await expect(course.getByRole("img")).toHaveCount(2);
  return course;
}

test("each date has the page's own figure, and the chosen two go into the report and the saved result", async ({
  page,
}) => {
  await openExample(page);
  await expect(fold(page, TITLE)).toHaveCount(0);
  const course = await openStay(page);
  await expect(course).toContainText(/There is no result for Mar 5, 2024\. Sodium: /);
  await expect(course).toContainText(/The risk rose from \d+% on Mar 8, 2024 to \d+% on Mar 11, 2024/);

  const from = course.getByLabel("From", { exact: true });
  await from.focus();
  await from.selectOption("2024-03-01");
  await expect(course).toContainText(/rose from \d+% on Mar 1, 2024/);
  await expect(from).toBeFocused();
  expect(String(await download(page, page, "Save a report"))).toMatch(/rose from \d+% on Mar 1, 2024/);
  const saved = JSON.parse(await download(page, page, "Save as JSON"));
  expect(saved.results.course.result.compared).toEqual(["2024-03-01", "2024-03-11"]);
  expect(saved.results.course.result.change.after).toBe(saved.prediction);

  await button(course, "Show table").first().click();
  const figures = await course.getByRole("table").locator("tbody td:nth-child(2)").allTextContents();
  expect(figures).toHaveLength(STAY_DATES.length);
  for (const [place, date] of STAY_DATES.entries()) {
    await page.getByLabel("Values up to").fill(date);
    if (figures[place] === "No result") await expect(page.getByRole("main")).toContainText("haemolysed");
    else await expect(figure(page)).toHaveText(figures[place]);
  }
});

test("a typed value moves the last point with the headline, and is named", async ({ page }) => {
  await openExample(page);
  const course = await openStay(page);
  await field(page, "Coma score").fill("100");
  await expect(course).toContainText("Coma score (0 → 100)");
  await expect(course).toContainText(/Typed values count .*: Coma score/);
  await expect(course).toContainText(`to ${await figure(page).textContent()} on Mar 11, 2024`);
  await page.getByLabel("Values up to").fill("2024-03-08");
  await expect(page.getByText(/^What you typed stays .*: Coma score\.$/)).toBeVisible();
});

test("the other dates are plotted while the latest is withheld", async ({ page }) => {
  await choose(page, "Model", file("model.txt", "risk = 1 / (1 + exp(-x))"));
  const labs = (...values) => values.map((value, day) => `2024-03-0${day + 1},x,${value}`).join("\n");
  await choose(page, "Patient record", file("labs.csv", `date,test,value\n${labs(0, 1, "haemolysed")}`));
  const course = await unfold(page, TITLE);
  await expect(course).toContainText(/There is no result for Mar 3, 2024\..*haemolysed/);
  await expect(course).toContainText("rose from 50% on Mar 1, 2024 to 73% on Mar 2, 2024");
  await expect(course.getByRole("img")).toHaveCount(2);
  await expect(figure(page)).toHaveCount(0);
  await expectAccessible(page);

  await choose(page, "Patient record", file("none.csv", `date,test,value\n${labs("clotted", "clotted")}`));
  await expect(page.getByRole("alert")).toContainText("clotted");
  await expect(fold(page, TITLE)).toHaveCount(0);
});

test("a hand-over page on a phone follows a table of visits", async ({ page }, testInfo) => {
  test.slow();
  await openExample(page);
  await handOver(page, testInfo);
  await page.setViewportSize({ width: 390, height: 720 });
  const [header, row] = String(exampleFile("patient.csv")).trim().split("\n");
  const visits = [
    `date,${header}`,
    `2023-01-09,${row.replace(",26,", ",0,")}`,
    `2023-06-20,${row}`,
    `2024-02-01,${row}`,
  ];
  await choose(page, "Patient record", file("visits.csv", visits.join("\n")));
  const course = await unfold(page, TITLE);
  await expect(course).toContainText(/on Jan 9, 2023 to \d+% on Feb 1, 2024\. The only change was in Coma score/);
  await settled(page);
  await expectAccessible(page);
});
