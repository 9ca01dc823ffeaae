// From a bare model to a paper's figures, on the page and by the command.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect } from "@playwright/test";
import { root } from "../cases.js";
import { button, choose, download, expectAccessible, openExample, settled, show, test, unfold, why } from "./page.js";

const fixturePath = (name) => join(root, "tests/fixtures", name);
const chartNamed = (page, name) =>
  page
    .locator(".chart")
    .filter({ has: page.getByRole("img", { name }) })
    .first();
const dialog = (page) => page.getByRole("dialog", { name: "Figure options" });

async function openCohort(page, model, cohort) {
  await choose(page, "Model", fixturePath(model));
  await choose(page, "Reference cohort", fixturePath(cohort));
  await show(page, "Cohort");
  await page.getByLabel("Outcome column").selectOption("died");
  await unfold(page, "Does it work here?");
}

/** The texts that leave the figure or overlap another, as the browser sets them. */
async function misplacedTexts(page, svg) {
  const viewer = await page.context().newPage();
  await viewer.setContent(String(svg));
  const faults = await viewer.evaluate(() => {
    const frame = document.querySelector("svg").getBoundingClientRect();
    const texts = [...document.querySelectorAll("text")].map((text) => [
      text.textContent,
      text.getBoundingClientRect(),
    ]);
    // A line's box has some empty room above and below its letters.
    const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const isOut = (a) => a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom;
    return texts
      .filter(([, box], place) => isOut(box) || texts.slice(0, place).some(([, other]) => meet(box, other)))
      .map(([text]) => text);
  });
  await viewer.close();
  return faults;
}

test("a bare Python model gives a one-column ROC curve at 600 dpi", async ({ page, context }) => {
  test.slow();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openCohort(page, "audit/risk.joblib", "audit/cohort.csv");
  await button(chartNamed(page, /^ROC curve/), "Figure options").click({ timeout: 120_000 });
  await dialog(page).getByLabel("Width").selectOption("one-column");
  await dialog(page).getByLabel("PNG resolution").selectOption("600");
  await dialog(page).getByRole("combobox", { name: "Title" }).selectOption("own");
  await dialog(page).getByLabel("Your wording").fill("Figure 1. <Discrimination>");
  await dialog(page).getByLabel("Caption under the figure").uncheck();
  await expect(dialog(page).getByRole("img")).toHaveAttribute("src", /89mm.*Discrimination/s);
  await expectAccessible(page);

  await button(dialog(page), "Copy the caption").click();
  await expect(dialog(page)).toContainText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /bootstrap.*class 1.*column "died".*Model: risk\.joblib \(\w{8}\)\. Cohort: cohort\.csv/,
  );
  const svg = String(await download(page, dialog(page), "Download SVG"));
  // scikit-learn's AUROC is 0.6648.
  expect(svg).toMatch(/>Figure 1\. &lt;Discrimination&gt;<\/text>.*<text[^>]*>[^<]*0\.66/s);
  expect(svg).not.toContain("risk.joblib");
  expect(await misplacedTexts(page, svg)).toEqual([]);

  const png = await download(page, dialog(page), "Download PNG");
  const chunk = png.indexOf("pHYs");
  expect(png.readUInt32BE(16)).toBe(Math.round((89 / 25.4) * 600));
  expect([png.readUInt32BE(chunk + 4), png.readUInt32BE(chunk + 8), png[chunk + 12]]).toEqual([23622, 23622, 1]);
  expect(png.readUInt32BE(chunk + 13)).toBe(crc32(png.subarray(chunk, chunk + 13)));

  await page.keyboard.press("Escape");
  await expect(button(chartNamed(page, /^ROC curve/), "Figure options")).toBeFocused();
  const next = String(await download(page, chartNamed(page, /^Precision/), "Save SVG"));
  expect(next).toMatch(/width="89mm".*<title>Precision/s);
});

test("an R regression gives the same figures and report on the page as by the command", async ({ page }, testInfo) => {
  test.slow();
  const [model, cohort] = ["nomogram/lrm.rds", "nomogram/cohort.csv"];
  const folder = testInfo.outputPath("audit");
  const command = [join(root, "pkg/bedside.js"), "audit", fixturePath(model), fixturePath(cohort)];
  execFileSync(process.execPath, [...command, "--outcome", "died", "--width", "one-column", "-o", folder]);
  const written = (name) => readFileSync(join(folder, name), "utf8");
  const figures = JSON.parse(written("numbers.json")).figures.map(({ file }) => written(file));
  for (const svg of figures) expect(await misplacedTexts(page, svg)).toEqual([]);

  await openCohort(page, model, cohort);
  await unfold(page, "Can it be said simply?");
  await unfold(page, "Can it be added up by hand?");
  await button(chartNamed(page, /^ROC curve/), "Figure options").click({ timeout: 120_000 });
  await dialog(page).getByLabel("Width").selectOption("one-column");
  await button(dialog(page), "Close").click();
  await settled(page);
  const charts = await page.locator(".chart").all();
  expect(charts.length).toBeGreaterThanOrEqual(7);
  for (const chart of charts) {
    const svg = String(await download(page, chart, "Save SVG"));
    expect(figures.includes(svg), svg.match(/<title>.*/)[0]).toBe(true);
    // Chromium drops a page's downloads past ten in a second.
    await page.waitForTimeout(110);
  }
  const report = String(await download(page, page, "Save an audit report"));
  const undated = report.replace(/(<\/h1><p class="guide">)[^<]+/, "$1");
  expect(undated === written("report.html")).toBe(true);
});

test("a size that cannot be drawn says so, and the options fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openExample(page);
  await button(why(page), "Save figure").click();
  await dialog(page).getByLabel("Width").selectOption("other");
  await dialog(page).getByLabel("Millimetres").fill("50");
  await dialog(page).getByLabel("Text size").selectOption("12");
  await expect(dialog(page).getByRole("alert")).toContainText("too narrow");
  await dialog(page).getByLabel("Millimetres").fill("500");
  await dialog(page).getByLabel("PNG resolution").selectOption("1200");
  await expect(dialog(page).getByRole("img")).toBeVisible();
  await button(dialog(page), "Download PNG").click();
  await expect(dialog(page).getByRole("alert")).toContainText("too large for a PNG");
  await expectAccessible(page);
});
