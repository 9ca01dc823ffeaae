// What a browser shows when it cannot run the page.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { root } from "../cases.js";
import { pack } from "./packed.js";
import { expectAccessible, handOver, openExample, PAGE_FILE } from "./page.js";

const open = (page, path) => page.goto(pathToFileURL(path).href);
/** A notice is given in every language at once. */
const english = (page) => page.getByRole("main").locator('[lang="en"]');

async function expectNotice(page) {
  await expect(english(page).getByRole("heading")).toHaveText(["Bedside cannot run in this browser"]);
  await expect(english(page).getByRole("listitem")).toHaveText([
    /^Chrome or Edge, version \d/,
    /^Firefox, version \d/,
    /^Safari/,
  ]);
  await expect(page.getByRole("button")).toHaveCount(0);
}

for (const lack of [
  "delete globalThis.WebAssembly",
  "WebAssembly.validate = () => false",
  "delete globalThis.Worker",
  "delete globalThis.DecompressionStream",
  "delete globalThis.HTMLDialogElement",
  "delete Intl.Locale",
  "delete Intl.ListFormat",
  "delete Array.prototype.toSorted",
  "CSS.supports = () => false",
]) {
  test(`after ${lack}, the page names the browsers that it needs`, async ({ page }) => {
    await page.addInitScript(lack);
    await open(page, PAGE_FILE);
    await expectNotice(page);
  });
}

test("so does a page whose script cannot be parsed, under its own policy", async ({ page }, testInfo) => {
  const html = readFileSync(pack(testInfo), "utf8");
  const [, script] = html.match(/<script type="module"[^>]*>(.*?)<\/script>/s);
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  const future = "syntax from the future";
  writeFileSync(testInfo.outputPath("future.html"), html.replace(script, future).replace(hash(script), hash(future)));
  const [errors, complaints] = [[], []];
  page.on("pageerror", ({ name }) => errors.push(name));
  page.on("console", (message) => complaints.push(message.text()));
  await page.setViewportSize({ width: 320, height: 720 });
  await open(page, testInfo.outputPath("future.html"));
  await expectNotice(page);
  expect([errors, complaints]).toEqual([["SyntaxError"], []]);
  await expectAccessible(page);

  const manual = readFileSync(`${root}docs/browsers.md`, "utf8");
  for (const version of (await english(page).getByRole("list").textContent()).match(/\d+(\.\d+)?/g)) {
    expect(manual).toMatch(new RegExp(`^\\| (Chrome|Firefox|Safari).*\\| ${version} `, "m"));
  }
});

test("a hand-over page that the page saved keeps both notices, and a good browser sees neither", async ({
  page,
  browser,
}, testInfo) => {
  await open(page, PAGE_FILE);
  await openExample(page, "Coronary risk");
  await handOver(page, testInfo);
  await expect(page.getByRole("button").first()).toBeVisible();
  await expect(page.getByText(/cannot run|needs JavaScript/)).toHaveCount(0);

  const scriptless = await browser.newPage({ javaScriptEnabled: false });
  for (const address of [page.url(), pathToFileURL(PAGE_FILE).href]) {
    await scriptless.goto(address);
    await expect(english(scriptless).getByRole("heading")).toHaveText(["Bedside needs JavaScript"]);
  }
  await scriptless.close();

  await page.addInitScript("delete globalThis.WebAssembly");
  await page.reload();
  await expectNotice(page);
});
