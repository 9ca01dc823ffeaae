// Opening the built page in Chromium, and giving it files.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { setUpBrowser } from "../scripts/setup.js";
import { root } from "../scripts/shell.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Browser} Browser */

const PAGE = pathToFileURL(join(root, "dist/bedside.html")).href;

/**
 * @template T
 * @param {(browser: Browser) => Promise<T>} use
 */
export async function withBrowser(use) {
  setUpBrowser();
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--js-flags=--expose-gc"] });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/**
 * @template T
 * @param {Browser} browser
 * @param {(page: Page) => Promise<T>} use
 * @param {number} [pause] Milliseconds to wait before the page is opened.
 */
export async function withPage(browser, use, pause = 0) {
  const page = await browser.newPage();
  try {
    page.setDefaultTimeout(120_000);
    await page.waitForTimeout(pause);
    await page.goto(PAGE);
    return await use(page);
  } finally {
    await page.close();
  }
}

/**
 * From disk, as a user's file is: a buffer would be copied through the page's own memory.
 * @param {Page} page
 * @param {string} label
 * @param {string} path
 */
export const choose = (page, label, path) => page.getByLabel(label, { exact: true }).setInputFiles(path);
