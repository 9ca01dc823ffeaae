// What the browser tests share. The page is always the built file, under its own policy.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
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

/** Drops files from `file` on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of all) transfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString("base64")]),
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

export const setCores = (page, value) =>
  page.evaluate(
    (cores) => Object.defineProperty(navigator, "hardwareConcurrency", { value: cores, configurable: true }),
    value,
  );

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
  await expect(why(page).locator(".panel:not([data-rough])").getByRole("img")).toBeVisible();
}

export const fold = (page, name) => page.getByRole("group", { name, exact: true });

/** Unfolds the file inputs and, on a phone, Clear and the author's views. */
export async function showFiles(page) {
  const toggle = page.getByRole("navigation").getByRole("button", { name: /^(Files|More)$/ });
  if ((await toggle.getAttribute("aria-expanded")) === "false") await toggle.click();
}

export async function removeFile(page, name) {
  await showFiles(page);
  await button(page, `Remove ${name}`).click();
}

export async function show(page, view) {
  const views = page.getByRole("navigation");
  const tab = (includeHidden) => views.getByRole("button", { name: view, exact: true, includeHidden });
  await tab(true).waitFor({ state: "attached" });
  if (!(await tab(false).isVisible())) await showFiles(page);
  await tab(false).click();
}

/** Answers a hand-over page's first question: "patient" or "clinician". */
export const enterAs = (page, user) => button(page, `I am a ${user}`).click();
export const settled = (page) => expect(page.getByRole("progressbar")).toHaveCount(0, { timeout: 60_000 });

export async function unfold(page, name) {
  await fold(page, name).locator("summary").first().click();
  await fold(page, name).locator(".stack").first().waitFor();
  return fold(page, name);
}

export async function unfoldAll(page) {
  const closed = page.locator("details.fold:not([open])");
  while (await closed.count()) await unfold(page, await closed.first().getAttribute("aria-label"));
  await settled(page);
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ rules: { "target-size": { enabled: true } } })
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** Waits until the table of values on the margin scale shows `values` for `features`. */
export async function expectContributions(page, features, values) {
  await button(why(page), /^Show/).waitFor();
  // A cohort that is still opening replaces the chart, so each try starts again.
  await expect(async () => {
    if (await button(why(page), "Show table").isVisible()) await button(why(page), "Show table").click();
    if (await button(why(page), /^Exact/).isVisible()) await button(why(page), /^Exact/).click();
    for (const [index, name] of features.entries()) {
      const row = why(page)
        .getByRole("row")
        .filter({ has: page.getByRole("rowheader", { name, exact: true }) });
      const shown = await row.getByRole("cell").last().textContent({ timeout: 1_000 });
      expect(Number(shown.replace("−", "-"))).toBeCloseTo(values[index], 4);
    }
  }).toPass({ timeout: 20_000 });
}

export async function download(page, scope, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(scope, name).click()]);
  return Buffer.concat(await (await saved.createReadStream()).toArray());
}

/** Saves the chart in `scope`, of the clinician's view, as "SVG" or "PNG". */
export async function saveFigure(page, scope, format) {
  await button(scope, "Save figure").click();
  const saved = await download(page, page.getByRole("dialog"), `Download ${format}`);
  await page.keyboard.press("Escape");
  return saved;
}

/** Saves a hand-over page of the open files, with consent to whatever it discloses, and opens it. */
export async function handOver(page, testInfo) {
  await show(page, "Hand over");
  await button(page, "Save the hand-over page").waitFor();
  for (const consent of await page.getByRole("checkbox").all()) await consent.check();
  await openSaved(page, testInfo, await download(page, page, "Save the hand-over page"));
}

/** Opens a page that was downloaded. */
export async function openSaved(page, testInfo, html) {
  const path = testInfo.outputPath("saved.html");
  writeFileSync(path, html);
  // The old page would ask about unsaved work while its preview loads, and Chromium can then abort the navigation.
  await page.setContent("");
  await page.goto(pathToFileURL(path).href);
}

/** For `page.evaluate`: keeps back the calls of one method of the workers, until `release` is called. */
export function holdBack(method) {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    const post = () => postMessage.call(this, message, ...rest);
    if (message.path?.[0] === method) held.push(post);
    else post();
  };
  globalThis.release = () => {
    Worker.prototype.postMessage = postMessage;
    for (const post of held) post();
  };
}

export const field = (page, name) => page.getByRole("textbox", { name });
export const figure = (page) => result(page).locator(".figure");
export const whatIf = (page) => page.getByRole("region", { name: /^What if/ });

/** Keeps a scenario with a measure at its slider's lowest value, and gives that value. */
export async function keepLowest(page, label) {
  const slider = page.getByRole("slider", { name: `What if: ${label}` });
  await slider.press("Home");
  await expect(whatIf(page)).toContainText("with these changes");
  await button(page, "Keep scenario").click();
  await expect(whatIf(page)).toContainText(`${label} from`);
  return Number.parseFloat(await slider.getAttribute("aria-valuetext"));
}

/** Compares the patient with those whose `feature` is over `bound`. */
export async function narrow(page, feature, bound) {
  await unfold(page, "Compared with");
  await page.getByLabel("Measure to narrow by").selectOption(feature);
  await page.getByLabel("Bound").fill(bound);
  await button(page, "Narrow").click();
  await expect(result(page)).toContainText("for whom");
}
