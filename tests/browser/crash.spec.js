// A worker or the page's own core that crashes, or never starts.

import { rmSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { examplePath, fixture } from "../cases.js";
import { treeModel } from "../invented.js";
import { MEMORY_CAP, tooManyRows } from "../memory.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  file,
  holdBack,
  openExample,
  result,
  settled,
  show,
  test,
  why,
} from "./page.js";

test.use({ launchOptions: { executablePath: process.env.CHROMIUM, args: [`--js-flags=${MEMORY_CAP}`] } });

const MODEL = file("model.txt", treeModel(["age", "crea"], [["age", 60, 0, Math.log(3)]]));
const alert = (page, text) => page.getByRole("alert").filter({ hasText: text });
const figure = (page) => result(page).locator(".figure");

/** From now on a trap cuts through the core whenever it calls this method of the host. It runs in the browser. */
function trapIn([owner, method]) {
  const host = owner === "Date" ? Date : globalThis[owner].prototype;
  const original = host[method];
  globalThis.untrap = () => (host[method] = original);
  host[method] = () => {
    throw new WebAssembly.RuntimeError("memory access out of bounds");
  };
}

test("after running out of memory, the files, the card's edits and the patient are all still there", async ({
  page,
}, testInfo) => {
  // It is gone from the disk by the time that it is needed again.
  const path = testInfo.outputPath("patients.csv");
  writeFileSync(path, "age,crea\n50,1");
  await choose(page, "Model", MODEL);
  await choose(page, "Patient record", path);
  await expect(figure(page)).toHaveText("50%");
  rmSync(path);
  await show(page, "Edit the card");
  await page.getByLabel("Outcome", { exact: true }).fill("Relapse");
  await show(page, "Patient");
  await expect(result(page)).toContainText("relapse");
  await page.getByRole("textbox", { name: "Age" }).fill("70");
  await expect(figure(page)).toHaveText("75%");

  await choose(page, "Reference cohort", file("large.csv", tooManyRows()));
  await expect(alert(page, "ran out of memory")).toContainText("started again with your files and choices");
  await expect(alert(page, "large.csv was not opened")).toContainText("not enough memory");
  await expect(page.getByRole("textbox", { name: "Age" })).toHaveValue("70");
  await expectAccessible(page);
  await page.getByRole("textbox", { name: "Age" }).fill("40");
  await expect(result(page)).toContainText("50%Probability of relapse");

  await show(page, "Edit the card");
  expect(JSON.parse(await download(page, page, "Save the card")).outcome).toEqual({ label: "Relapse" });
  await button(page, "Clear").click();
  await button(page.getByRole("dialog"), "Discard it").or(page.getByText("Or try an example")).click();
  await openExample(page, "Coronary");
});

test("work that crashes fails once, and a choice made before it still holds", async ({ page }) => {
  const own = (name) => file(name, fixture(`faults/outcome-class/${name}`));
  const { class: _, ...outcome } = JSON.parse(own("card.json").buffer).outcome;
  await choose(page, "Model", own("model.joblib"));
  await choose(page, "Model card", file("card.json", JSON.stringify({ format: 1, outcome })));
  await choose(page, "Patient record", own("record.csv"));
  await button(page, "died").click();
  await expect(result(page)).toContainText("Risk of death");
  await settled(page);
  const before = JSON.parse(await download(page, page, "Save as JSON")).prediction;

  let started = 0;
  page.on("worker", () => started++);
  await page.workers()[0].evaluate(trapIn, ["Date", "now"]);
  await button(page, "Save as JSON").click();
  await expect(alert(page, "met a fault of its own")).toContainText("started again with your files and choices");
  await expect(alert(page, "A fault in Bedside stopped this")).toBeVisible();
  expect(JSON.parse(await download(page, page, "Save as JSON")).prediction).toBe(before);
  expect(started).toBe(1);
  await button(page, "Dismiss").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("work that was only waiting starts over by itself", async ({ page }) => {
  await choose(page, "Model", MODEL);
  await choose(page, "Patient record", file("patient.csv", "age,crea\n70,1"));
  await why(page).getByRole("img").waitFor();
  await settled(page);
  await page.evaluate(holdBack, "step");
  await button(page, "Save a report").click();
  await button(page, "Save as JSON").click();
  await page.workers()[0].evaluate(trapIn, ["Date", "now"]);
  const saved = page.waitForEvent("download");
  await page.evaluate(() => globalThis.release());
  expect((await saved).suggestedFilename()).toMatch(/json$/);
  await expect(page.getByText("A fault in Bedside stopped this")).toHaveCount(1);
});

test("if the files crash the next worker too, the page starts empty and the card can still be saved", async ({
  page,
}) => {
  await choose(page, "Model", MODEL);
  await show(page, "Edit the card");
  await page.getByLabel("Title", { exact: true }).fill("Kept");
  await expect(page.getByText("The card is in use")).toBeVisible();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] === "open") this.dispatchEvent(new Event("error"));
      else postMessage.call(this, message, ...rest);
    };
  });
  await choose(page, "Patient record", file("patient.csv", "age,crea\n50,1"));
  await expect(alert(page, "could not open your files again")).toBeVisible();
  await button(page, "Coronary").click();
  expect(JSON.parse(await download(page, page.getByRole("dialog"), "Save the card")).title).toBe("Kept");
});

test("a crash in the pool fails that save, and the next one works", async ({ page }) => {
  await choose(page, "Model", MODEL);
  await choose(page, "Patient record", file("patients.csv", "age,crea\n50,1\n70,1"));
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    // A worker of the pool is handed more rows than its memory holds, once.
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] !== "explain") return postMessage.call(this, message, ...rest);
      Worker.prototype.postMessage = postMessage;
      this.postMessage({ ...message, argumentList: [{ type: "RAW", value: new Float64Array(5_000_000) }] });
    };
  });
  await button(page, "Save all as CSV").click();
  await expect(page.getByRole("alert")).toContainText("not enough memory");
  expect(String(await download(page, page, "Save all as CSV"))).toContain("class 1,0.5,");
});

test("a plot that crashes the page's own core gives its table, and can be drawn again", async ({ page }) => {
  await choose(page, "Model", MODEL);
  await page.evaluate(trapIn, ["CanvasRenderingContext2D", "beginPath"]);
  await choose(page, "Patient record", file("patient.csv", "age,crea\n70,1"));
  await expect(why(page).getByRole("alert")).toContainText("could not be drawn");
  await expect(why(page).getByRole("table")).toContainText("70");
  await page.evaluate(() => globalThis.untrap());
  await button(why(page), "Show plot").click();
  await why(page).getByRole("img").press("ArrowDown");
  await expect(page.getByRole("tooltip")).toBeVisible();
  await expect(why(page).getByRole("alert")).toHaveCount(0);
});

for (const [trouble, source] of [
  ["cannot be made", undefined],
  ["fails as it loads", "throw new Error('broken')"],
  ["never answers", ""],
]) {
  test(`a worker that ${trouble} is reported, and nothing is left opening`, async ({ page }) => {
    await page.clock.install();
    await page.addInitScript((source) => {
      globalThis.Worker = class extends Worker {
        constructor() {
          if (source === undefined) throw new DOMException("Refused", "SecurityError");
          super(URL.createObjectURL(new Blob([source])));
        }
      };
    }, source);
    await page.reload();
    await choose(page, "Model", MODEL);
    if (source === "") {
      await expect.poll(() => page.workers().length).toBe(1);
      await expect(page.getByText("Opening model.txt")).toBeVisible();
      await page.clock.fastForward(31_000);
    }
    await expect(alert(page, "model.txt was not opened")).toContainText("could not start computing");
    await expect(page.getByText("Opening")).toHaveCount(0);
  });
}

test("a horizon that came with a saved result outlasts the next record and a crash", async ({ page }) => {
  await openExample(page, "Relapse");
  await page.getByLabel("Risk within").selectOption({ label: "10 years" });
  await expect(result(page).getByRole("heading", { level: 2 })).toContainText("10 years");
  await settled(page);
  const saved = await download(page, page, "Save as JSON");
  await button(page, "Clear").click();
  await choose(page, "Model", examplePath("model.json", "relapse"));
  await choose(page, "Model card", examplePath("card.json", "relapse"));
  await choose(page, "Patient record", file("saved.json", saved));
  await choose(page, "Patient record", examplePath("patient.csv", "relapse"));
  await expect(page.getByRole("region", { name: "Files" })).toContainText("Remove patient.csv");
  await expect(why(page).getByRole("img")).toBeVisible();
  await settled(page);

  await page.workers()[0].evaluate(trapIn, ["Date", "now"]);
  await button(page, "Save as JSON").click();
  await expect(alert(page, "met a fault of its own")).toContainText("started again");
  expect(JSON.parse(await download(page, page, "Save as JSON")).prediction).toBe(JSON.parse(saved).prediction);
});
