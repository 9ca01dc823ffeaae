// The main walk-through, from disk, in the browsers that the other tests do not use.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { examplePath } from "../cases.js";
import { csv } from "../invented.js";
import { openExample } from "../package/example.js";
import { firefox, Unavailable, webKit } from "./drivers.js";
import { NEW_PATIENT, pack, riskOf } from "./packed.js";
import { PAGE_FILE, percent } from "./page.js";

const eventually = (read, message) => expect.poll(read, { message, timeout: 60_000 });

/** The package's figure for the mortality example's patient, who is 78, at some age. */
async function figureAt(age) {
  const { model } = await openExample("support2");
  const record = readFileSync(examplePath("patient.csv", "support2"), "utf8").replace(",78,", `,${age},`);
  return percent(model.predict(model.readRecords(Buffer.from(record))).values[0]);
}

/** In the page: how many pixels have the colour of a bar that raises the result, and of one that lowers it. */
function barPixels(selector) {
  const canvas = document.querySelector(selector);
  const data = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  let [warm, cool] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] - data[at + 2] > 100) warm++;
    if (data[at + 2] - data[at] > 100) cool++;
  }
  return [warm, cool];
}

/** In the page: marks the first of some elements whose accessible name matches, and gives a selector for it. */
function markNamed(elements, pattern) {
  const nameOf = (element) =>
    element.getAttribute("aria-label") ??
    (document.getElementById(element.getAttribute("aria-labelledby")) ?? element.labels?.[0] ?? element).textContent;
  const found = [...document.querySelectorAll(elements)].find((element) => nameOf(element).trim().match(pattern));
  if (!found) return null;
  found.dataset.found ??= Math.random();
  return `[data-found="${found.dataset.found}"]`;
}

async function walk(browser, testInfo) {
  const named = async (elements, { source }) => {
    let selector;
    const look = async () => (selector = await browser.run(markNamed, elements, source));
    await eventually(look, `${elements} named ${source}`).toBeTruthy();
    return selector;
  };
  const region = (name) => named("section, [role=region]", name);
  const text = (selector) => browser.run((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  const figure = async () => text(`${await region(/^Result$/)} .figure`);
  const bars = async () => browser.run(barPixels, `${await region(/^Why/)} canvas`);
  const expectBars = () => eventually(async () => Math.min(...(await bars()))).toBeGreaterThan(200);
  const expectNoErrors = async () => expect(await browser.run(() => globalThis.errors)).toEqual([]);
  const open = async (path) => {
    await browser.open(pathToFileURL(path).href);
    await eventually(() => text("#unsupported")).toBe("");
    await browser.run(() => {
      globalThis.errors = [];
      for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (event) => globalThis.errors.push(`${kind}: ${event.message ?? event.reason}`));
      }
    });
  };

  await test.step("an example, and its bars", async () => {
    await open(PAGE_FILE);
    await browser.click(await named("button", /^Six-month mortality/));
    await eventually(figure).toBe(await figureAt(78));
    await expectBars();
  });

  const edited = await figureAt(40);
  await test.step("an edited value", async () => {
    const before = await bars();
    const age = await named("input", /^Age/);
    await browser.run((selector) => {
      document.querySelector(selector).focus();
      document.querySelector(selector).select();
    }, age);
    await browser.type(age, "40");
    await eventually(figure).toBe(edited);
    await eventually(bars).not.toEqual(before);
    await expectBars();
  });

  await test.step("what if", async () => {
    await browser.type(await named("input[type=range]", /^What if/), "Home");
    await eventually(async () => text(await region(/^What if/))).toMatch(
      new RegExp(`${edited} now, \\d+% with these changes`),
    );
    expect(await figure()).toBe(edited);
    await expectNoErrors();
  });

  await test.step("a hand-over page", async () => {
    // The edit is unsaved, and the browser would ask before it left.
    await browser.run(() => addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true));
    await open(pack(testInfo));
    writeFileSync(testInfo.outputPath("patient.csv"), csv([NEW_PATIENT]));
    await browser.upload(await named("input[type=file]", /^Patient record$/), testInfo.outputPath("patient.csv"));
    await eventually(figure).toBe(percent(await riskOf(NEW_PATIENT)));
    await expectBars();
    await expectNoErrors();
  });
}

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webKit })) {
  test(`the walk-through works in ${name}`, async ({ browserName: _ }, testInfo) => {
    test.setTimeout(300_000);
    const browser = await start(testInfo.outputPath("profile")).catch((error) => {
      if (!(error instanceof Unavailable)) throw error;
      console.warn(`${name} was not tested. ${error.message}`);
      test.skip(true, error.message);
    });
    try {
      await walk(browser, testInfo);
    } finally {
      await browser.close();
    }
  });
}
