// The clinician's view with a model whose words are long, and what is kept out of their way.

import { expect } from "@playwright/test";
import { csv, times, treeModel } from "../invented.js";
import { coronaryCard, openCoronary } from "./first-screens.js";
import { NEW_PATIENT } from "./packed.js";
import {
  button,
  choose,
  figure,
  file,
  openExample,
  result,
  saveFigure,
  settled,
  showFiles,
  test,
  unfold,
  whatIf,
  why,
} from "./page.js";

const PHONE = { width: 390, height: 720 };
const DESK = { width: 1280, height: 800 };

const bottomOf = (locator) => locator.evaluate((own) => own.getBoundingClientRect().bottom);

test("the way to the values is the screen's edge, and the page's last line scrolls clear of it", async ({ page }) => {
  await page.setViewportSize({ ...PHONE, height: 400 });
  await openCoronary(page);
  const way = page.getByRole("link", { name: "Edit values" });
  const { x, y, width, height } = await way.boundingBox();
  expect([x, width, y + height]).toEqual([0, PHONE.width, 400]);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  expect(await bottomOf(page.getByRole("contentinfo"))).toBeLessThanOrEqual(y);
});

test("the way back from the values shows whose result it is", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openCoronary(page);
  await page.getByRole("link", { name: "Edit values" }).click();
  await page.locator(".live").click();
  await expect(page.locator(".whom")).toBeInViewport({ ratio: 1 });
});

test("the bar gives a long name whole without growing, and More gives the model's", async ({ page }) => {
  const name = "María de los Ángeles Fernández-Villaverde";
  const title = "Ten-year risk of a first coronary event among adults with no known heart disease";
  await page.setViewportSize(PHONE);
  await openCoronary(page, { card: { ...coronaryCard(), title } });
  await expect(figure(page)).toBeVisible();
  const bar = page.getByRole("banner");
  const height = await bottomOf(bar);
  await choose(page, "Patient record", file("named.csv", csv([{ name, ...NEW_PATIENT }])));
  const expectWhole = async (text) => {
    await expect(bar.getByText(text)).toBeInViewport({ ratio: 1 });
    expect(await bar.getByText(text).evaluate((own) => own.scrollWidth - own.clientWidth)).toBe(0);
  };
  for (const size of [DESK, PHONE]) {
    await page.setViewportSize(size);
    await expectWhole(name);
    expect(await bottomOf(bar)).toBe(height);
  }
  await showFiles(page);
  await expectWhole(title);
});

test("long labels leave room for three reasons", async ({ page }) => {
  const card = coronaryCard();
  for (const feature of Object.values(card.features)) feature.label += ", at the first visit to the clinic";
  await openCoronary(page, { card });
  for (const size of [PHONE, DESK]) {
    await page.setViewportSize(size);
    await expect(result(page).locator(".main-reasons li").nth(2)).toBeInViewport({ ratio: 0.99 });
  }
});

test("the bars come before the other ways to draw them, and a choice stays under the finger", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openExample(page, "Coronary risk");
  await settled(page);
  await page.evaluate(() => (document.documentElement.style.overflowAnchor = "none"));
  const bars = why(page).getByRole("img");
  const force = button(why(page), "Force");
  expect(await bottomOf(force)).toBeGreaterThan(await bottomOf(bars));
  await expect(why(page).locator(".plot-tools button")).toHaveText(["Show table", "Save figure…"]);

  await force.evaluate((own) => own.scrollIntoView({ block: "center" }));
  const before = await bottomOf(force);
  const { height } = await bars.boundingBox();
  await force.click();
  await expect.poll(async () => (await bars.boundingBox())?.height).toBeLessThan(height);
  await expect.poll(async () => Math.abs((await bottomOf(force)) - before)).toBeLessThan(2);
});

test("a what-if's bars are headed, so that they do not pass for the patient's own", async ({ page }) => {
  await openExample(page, "Coronary risk");
  const heading = whatIf(page).getByRole("heading", { name: "The reasons, if these values changed" });
  await whatIf(page).getByRole("slider").first().press("Home");
  await expect(heading).toBeVisible();
  await button(whatIf(page), "Reset").click();
  await expect(heading).toBeHidden();
});

test("the reasons say what they are against, and wider spacing of text hides none", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 900 });
  await openExample(page, "Coronary risk");
  await expect(result(page).getByText("against average")).toBeVisible();
  const reasons = result(page).locator(".main-reasons");
  await reasons.evaluate((own) => Object.assign(own.style, { letterSpacing: "0.12em", wordSpacing: "0.16em" }));
  await expect(reasons.getByRole("listitem").nth(2)).toBeInViewport({ ratio: 0.99 });
});

test("an amount's unit is beside its figure, in the result and over the form", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await choose(page, "Model", file("stay.txt", "stay = 0.125 * age"));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, outcome: { unit: "d" } })));
  await choose(page, "Patient record", file("patient.csv", csv([{ age: 66 }])));
  await expect(figure(page)).toHaveText("8.25 days");
  await expect(page.locator(".live strong")).toHaveText("8.25 days");
});

test("a long label wraps beside its bar, and leaves the bars their room", async ({ page }) => {
  const card = coronaryCard();
  card.features.sbp.label += ", measured at the first visit to the clinic, after five minutes of rest";
  await page.setViewportSize(DESK);
  await openCoronary(page, { card });
  const svg = String(await saveFigure(page, why(page), "SVG"));
  const width = Number(svg.match(/viewBox="0 0 ([\d.]+)/)[1]);
  const corners = [...svg.matchAll(/<polygon[^>]* points="([^"]+)"/g)].flatMap(([, points]) => points.split(" "));
  const places = corners.map((corner) => Number.parseFloat(corner));
  expect(Math.min(...places) / width).toBeGreaterThan(0.3);
  expect((Math.max(...places) - Math.min(...places)) / width).toBeGreaterThan(0.3);
});

test("thirty classes are folded, so that the bars start on the first screen", async ({ page }) => {
  const trees = times(29, (place) => ["age", 50, 0, place / 10]);
  const model = Buffer.from(treeModel(["age"], trees, "multiclass num_class:30"))
    .toString()
    .replace("num_class=1", "num_class=30\nnum_tree_per_iteration=30");
  await page.setViewportSize(DESK);
  await choose(page, "Model", file("model.txt", model));
  await choose(page, "Patient record", file("patient.csv", csv([{ age: 60 }])));
  await expect(result(page)).toContainText("Probability of class 29");
  await expect(why(page).getByRole("img")).toBeInViewport();
  await unfold(page, "Other results");
  const choice = page.getByRole("radio", { name: "Class 12" });
  await choice.check();
  await expect(result(page)).toContainText("Probability of class 12");
  await expect(choice).toBeFocused();
});
