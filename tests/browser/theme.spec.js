// The dark theme, and what stays light under it. tests/package/palettes.test.js has the colours' contrast.

import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { csv } from "../invented.js";
import { NEW_PATIENT, pack } from "./packed.js";
import {
  button,
  choose,
  download,
  enterAs,
  expectAccessible,
  field,
  file,
  openExample,
  saveFigure,
  settled,
  show,
  test,
  unfoldAll,
  why,
} from "./page.js";

test.use({ colorScheme: "dark" });

const WHITE = "rgb(255, 255, 255)";
const DARK = "rgb(24, 35, 41)";

/** In the page: the colours of the canvases' top right corners, each once. */
function grounds() {
  const corner = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(canvas.width - 1, 0, 1, 1)
      .data.slice(0, 3);
  // A chart that print leaves out has no width, and is not drawn again.
  const shown = [...document.querySelectorAll("canvas")].filter((canvas) => canvas.checkVisibility());
  return [...new Set(shown.map((canvas) => `rgb(${corner(canvas).join(", ")})`))];
}

async function expectTheme(page, ground) {
  await expect(page.locator(".card").first()).toHaveCSS("background-color", ground);
  await expect.poll(() => page.evaluate(grounds)).toEqual([ground]);
}

async function openPacked(page, testInfo) {
  await page.goto(pathToFileURL(pack(testInfo)).href);
  await choose(page, "Patient record", file("patient.csv", csv([NEW_PATIENT])));
  await expect(why(page).getByRole("img")).toBeVisible();
}

for (const [name, open] of [
  ["the main page", (page) => openExample(page, "Coronary risk")],
  ["a hand-over page", openPacked],
]) {
  test(`${name} and its charts follow the system, and are printed light`, async ({ page }, testInfo) => {
    await open(page, testInfo);
    await settled(page);
    await expectTheme(page, DARK);
    await page.emulateMedia({ colorScheme: "light" });
    await expectTheme(page, WHITE);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectTheme(page, DARK);

    // The printer is given the canvases as they are when this event has been handled.
    await page.evaluate(`addEventListener("beforeprint", () => { globalThis.printed = (${grounds})(); })`);
    await page.pdf();
    expect(await page.evaluate(() => globalThis.printed)).toEqual([WHITE]);
    await expectTheme(page, DARK);

    await page.emulateMedia({ media: "print" });
    await expectTheme(page, WHITE);
    await page.emulateMedia({ media: "screen" });
    await show(page, "For the patient");
    await page.emulateMedia({ media: "print" });
    await expect(page.locator(".handout")).toHaveCSS("color", "rgb(0, 0, 0)");
    await expect(page.locator(".handout")).toHaveCSS("background-color", WHITE);
  });
}

test("saved figures, their preview and a report are the same in each theme", async ({ page }) => {
  await openExample(page);
  const saved = async () => {
    const figures = [await saveFigure(page, why(page), "SVG"), await saveFigure(page, why(page), "PNG")];
    await button(why(page), "Save figure").click();
    const preview = await page.getByRole("dialog").getByRole("img").getAttribute("src");
    await page.keyboard.press("Escape");
    return [...figures.map((bytes) => bytes.toString("base64")), preview];
  };
  const inTheDark = await saved();
  const report = String(await download(page, page, "Save a report"));
  await page.emulateMedia({ colorScheme: "light" });
  await expectTheme(page, WHITE);
  expect(await saved()).toEqual(inTheDark);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("about:blank");
  await page.setContent(report);
  expect(report).not.toMatch(/182329|prefers-color-scheme/);
  await expect(page.locator("html")).not.toHaveCSS("color-scheme", /dark/);
});

test("the dark clinician's screen and its dialogs have no axe violation", async ({ page }) => {
  await expectAccessible(page);
  await openExample(page);
  await unfoldAll(page);
  await why(page).getByRole("img").first().press("ArrowDown");
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 720 });
  await button(why(page), "Save figure").first().click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.setViewportSize({ width: 1280, height: 800 });
  await field(page, /^Creatinine/).fill("212");
  await expect(page.getByRole("alert")).toBeVisible();
  await expectAccessible(page);
  await button(page, "New patient").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page);
});

test("nor have the dark cohort view and author's steps", async ({ page }) => {
  await openExample(page);
  await show(page, "Cohort");
  await page.locator("canvas").first().waitFor();
  await settled(page);
  await expectAccessible(page);
  await show(page, "Edit the card");
  for (const step of [0, 1, 2]) {
    await page.getByRole("tab").nth(step).click();
    await settled(page);
    await expectAccessible(page);
  }
});

test("nor has a dark hand-over page, on a phone", async ({ page }, testInfo) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto(pathToFileURL(pack(testInfo)).href);
  await expectAccessible(page);
  await enterAs(page, "patient");
  await button(page, "Next").click();
  await expectAccessible(page);
});

test("nor has the dark handout", async ({ page }) => {
  await openExample(page, "Coronary risk");
  await show(page, "For the patient");
  await page.locator(".handout").waitFor();
  await expectAccessible(page);
});
