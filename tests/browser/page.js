// What the browser tests share. The page is always the built file, under its own policy.

import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { casePath, modelPath, root } from "../cases.js";

export const PAGE_FILE = `${root}dist/bedside.html`;

export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(pathToFileURL(PAGE_FILE).href);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const choose = (page, label, file) => page.getByLabel(label, { exact: true }).setInputFiles(file);
export const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
export const result = (page) => page.getByRole("region", { name: "Result" });
export const why = (page) => page.getByRole("region", { name: /^Why/ });
export const crossCheck = (page) => page.getByRole("region", { name: "LIME" });
export const button = (scope, name) => scope.getByRole("button", { name });
export const percent = (probability) => `${Math.round(100 * probability)}%`;

export async function openCase(page, name) {
  await choose(page, "Model", modelPath(name));
  await choose(page, "Patient record", casePath(name, "rows.csv"));
}

export async function openExample(page, name = "Six-month mortality") {
  await button(page, name).click();
  await expect(crossCheck(page).getByRole("img")).toBeVisible();
}

/** Waits until the table of TreeSHAP values shows `values` for `features`. */
export async function expectContributions(page, features, values) {
  await button(why(page), /^Show/).waitFor();
  if (await button(why(page), "Show table").isVisible()) await button(why(page), "Show table").click();
  await expect(async () => {
    for (const [index, name] of features.entries()) {
      const row = why(page)
        .getByRole("row")
        .filter({ has: page.getByRole("rowheader", { name, exact: true }) });
      const shown = await row.getByRole("cell").last().textContent();
      expect(Number(shown.replace("−", "-"))).toBeCloseTo(values[index], 4);
    }
  }).toPass({ timeout: 20_000 });
}

export async function download(page, scope, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(scope, name).click()]);
  return Buffer.concat(await (await saved.createReadStream()).toArray());
}
