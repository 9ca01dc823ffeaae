import { expect } from "@playwright/test";
import { button, download, show } from "./page.js";

export const step = (page, name) => page.getByRole("tab", { name }).click();
/** The table's row for one of the model's inputs, with its notes and whatever it opens. */
export const row = (page, name) => page.locator(`[data-input="${name}"]`);
export const cell = (page, title, name) => page.getByLabel(`${title}: ${name}`, { exact: true });
export const rangeEnd = (page, name, end) => page.getByLabel(`Possible: ${name}, ${end}`, { exact: true });
export const savedCard = async (page) => JSON.parse(await download(page, page, "Save the card"));

export async function showInputs(page) {
  await show(page, "Edit the card");
  await step(page, "Check the inputs");
  await page.getByRole("table", { name: "Check the inputs" }).waitFor();
}

export async function openRow(page, name) {
  await row(page, name).getByRole("button", { name, exact: true }).click();
  await expect(button(row(page, name), "Start this row again")).toBeVisible();
  return row(page, name);
}
