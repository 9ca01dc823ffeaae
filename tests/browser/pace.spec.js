// What the worker is asked, and in what order. Steps are held and counted, and nothing is timed.

import { expect } from "@playwright/test";
import { csv, random, times } from "../invented.js";
import {
  button,
  choose,
  expectAccessible,
  field,
  figure,
  file,
  openExample,
  result,
  show,
  test,
  whatIf,
  why,
} from "./page.js";

/**
 * For `page.evaluate`. `begun` lists each job's name, such as "reasons rough". A job whose name is in `stalled` gives
 * only progress, as a very long one would.
 */
function watchJobs() {
  const { postMessage } = Worker.prototype;
  const names = new Map();
  Object.assign(globalThis, { begun: [], stalled: [] });
  Worker.prototype.postMessage = function (message, ...rest) {
    const given = message.argumentList?.[0]?.value;
    if (message.path?.[0] === "begin" && given.call) {
      const [[method, { scenario = {} }]] = Object.entries(given.call);
      const isMoved = Object.keys(scenario).length > 0;
      const name = [method, isMoved && "moved", given.request.rough && "rough"].filter(Boolean).join(" ");
      begun.push(name);
      this.addEventListener("message", ({ data }) => data.id === message.id && names.set(data.value.id, name));
    }
    if (message.path?.[0] !== "step") return postMessage.call(this, message, ...rest);
    const data = { id: message.id, type: "RAW", value: 0.5 };
    // The page asks for a job's first step before the listener above has heard its id.
    setTimeout(() => {
      if (!stalled.includes(names.get(given))) return postMessage.call(this, message, ...rest);
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })), 10);
    });
  };
}

const stall = (page, ...names) => page.evaluate((all) => (globalThis.stalled = all), names);
/** Those since it was last called. */
const begun = (page) => page.evaluate(() => globalThis.begun.splice(0));
/** A progress bar is hidden for its first moments, and these tests count that work too. */
const finished = (page) => expect(page.locator("progress")).toHaveCount(0, { timeout: 60_000 });
const mark = (scope) => scope.getByText("First estimate.");
const notReady = (page) => why(page).getByText("not ready when the page was printed");
const slider = (page) => page.getByRole("slider").first();

/** Too many of its values act together for the first estimate to be the last. */
async function openTangled(page) {
  const names = times(60, (place) => `m${place}`);
  const draw = random(1);
  const row = () => Object.fromEntries(names.map((name) => [name, (4 * draw() - 2).toFixed(2)]));
  const terms = names.map((name, place) => `${name} * ${names[(place + 1) % 60]} * ${names[(place + 7) % 60]}`);
  await choose(page, "Model", file("model.txt", `risk = 1 / (1 + exp(-0.25 * (${terms.join(" + ")})))`));
  await choose(page, "Reference cohort", file("cohort.csv", csv(times(200, row))));
  await choose(page, "Patient record", file("patient.csv", csv([row()])));
}

test.beforeEach(({ page }) => page.evaluate(watchJobs));

test("a first estimate is marked, and is not saved, printed or put into words", async ({ page }) => {
  await stall(page, "reasons");
  await openTangled(page);
  await expect(mark(why(page))).toBeVisible();
  const bars = why(page).getByRole("img");
  const offset = async () => (await bars.boundingBox()).y - (await why(page).boundingBox()).y;
  const before = await offset();
  await expect(why(page).locator(".panel")).toHaveAttribute("aria-busy", "true");
  await expect(why(page).locator(".panel")).toHaveCSS("user-select", "none");
  await expect(button(why(page), "Save figure")).toBeDisabled();
  await button(why(page), "Save figure").press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(result(page).locator(".main-reasons li")).toHaveCount(0);
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(bars).toBeHidden();
  // With no bars under it, the mark would seem to be about the figure.
  await expect(mark(why(page))).toBeHidden();
  await expect(notReady(page)).toBeVisible();
  await page.emulateMedia({ media: "screen" });
  await expect(notReady(page)).toBeHidden();

  await stall(page);
  await finished(page);
  await expect(mark(page)).toHaveCount(0);
  await expect(button(why(page), "Save figure")).toBeEnabled();
  expect(await offset()).toBe(before);
  await begun(page);
  await button(page, "Copy as a note").click();
  await finished(page);
  expect((await begun(page)).join()).not.toContain("rough");
});

test("the bars of an earlier value are not printed under the new figure", async ({ page }) => {
  await openExample(page, "Coronary");
  await finished(page);
  await stall(page, "reasons rough");
  await field(page, /^Age/).fill("35");
  await expect(figure(page)).not.toHaveText("32%");
  await page.emulateMedia({ media: "print" });
  await expect(why(page).getByRole("img")).toBeHidden();
  await expect(notReady(page)).toBeVisible();
  await stall(page);
  await expect(why(page).getByRole("img")).toBeVisible();
  await expect(notReady(page)).toHaveCount(0);
});

test("a first estimate goes when its work is cancelled", async ({ page }) => {
  await stall(page, "reasons");
  await openTangled(page);
  await expect(mark(why(page))).toBeVisible();
  await button(why(page), "Cancel").click();
  await expect(why(page).getByRole("img")).toHaveCount(0);
});

test("the sliders and their bars do not wait for work that is ahead of them and never ends", async ({ page }) => {
  await stall(page, "reasons", "reasons moved");
  await openTangled(page);
  await slider(page).press("Home");
  await expect(whatIf(page)).toContainText("with these changes");
  await expect(mark(whatIf(page))).toBeVisible();
  await expect(whatIf(page).getByRole("img")).toHaveCount(2);
});

test("a slider that never rests is still answered, and its last position in full", async ({ page }) => {
  await openExample(page, "Coronary");
  await finished(page);
  await stall(page, "reasons moved rough");
  const moveTo = (stop) => slider(page).fill(String(stop));
  for (const stop of [1, 2, 3, 4, 5, 6]) await moveTo(stop);
  const asked = (await begun(page)).filter((name) => name === "reasons moved rough");
  // The first was dropped for the second, which is spared. The rest wait, and only the last of them is asked.
  expect(asked).toHaveLength(2);
  await stall(page);
  await finished(page);
  await expect(whatIf(page).getByRole("img")).toHaveCount(2);
  expect((await begun(page)).filter((name) => name === "reasons moved rough")).toHaveLength(1);
  const changed = (await whatIf(page).locator(".effect").textContent()).match(/[\d.]+%/g).at(-1);
  await expect(whatIf(page).getByRole("img").last()).toHaveAccessibleName(new RegExp(changed));
});

test("nothing finished is asked for again, until what it rests on changes", async ({ page }) => {
  await openExample(page, "Coronary");
  const visitCohort = async () => {
    await show(page, "Cohort");
    await page.locator(".cohort canvas").first().waitFor();
    await finished(page);
    await show(page, "Patient");
    await finished(page);
  };
  const age = await field(page, /^Age/).inputValue();
  const type = async (text, risk) => {
    await field(page, /^Age/).fill(text);
    await (risk ? expect(figure(page)).toHaveText(risk) : expect(figure(page)).not.toHaveText("32%"));
    await finished(page);
  };
  await finished(page);
  await visitCohort();
  await begun(page);
  await visitCohort();
  expect(await begun(page)).toEqual([]);

  await type("35");
  expect(await begun(page)).toContain("reasons rough");
  await type(age, "32%");
  await begun(page);
  await type("35");
  expect(await begun(page)).toEqual([]);

  await button(page, "New patient").click();
  await button(page, "Discard it").click();
  await visitCohort();
  expect(await begun(page)).toEqual([]);

  await show(page, "Edit the card");
  await page.getByLabel("Outcome", { exact: true }).fill("Angina");
  await show(page, "Cohort");
  await expect(page.locator(".cohort")).toContainText("angina");
  expect(await begun(page)).toContain("reliance");
});
