// Every kind of model on the page: how long a user waits for the bars, and for a cohort's first plot.

import { choose, withBrowser, withPage } from "./browser.js";
import { casesOf } from "./cases.js";
import { firstRows, scratchFile } from "./files.js";
import { complain, over, short, table } from "./table.js";

/** @typedef {import("./browser.js").Page} Page */
/** @typedef {import("./cases.js").Case} Case */

const HEADLINE = "#result .headline";
const BARS = '[aria-labelledby="why-title"] canvas';
const SLIDER = '.what-if [type="range"]';
const MOVED_BARS = ".what-if ~ .answer canvas";
const COHORT_PLOT = "section canvas";
const finished = (/** @type {string} */ bars) => `${bars}:not([aria-busy="true"] *, [data-rough] *)`;

const COLUMNS = [
  "Record to headline",
  "Headline to first bars",
  "To final bars",
  "Slider to first bars",
  "To final bars",
  "Cohort to first plot",
];

/** @param {import("./options.js").Bench} bench */
export function measurePage(bench) {
  const cases = casesOf(bench, ["small", "large", "categories-1000", "classes-30"]);
  const { timeout } = bench;
  const row = table("Every kind of model on the page, with a cohort of 2,000, ms", ["Model", "Size", ...COLUMNS]);
  return withBrowser(async (browser) => {
    for (const subject of cases) {
      const times = [
        ...(await withPage(browser, (page) => patientTimes(page, subject, timeout))),
        ...(await withPage(browser, (page) => cohortTimes(page, subject, timeout))),
      ];
      row([subject.kind, subject.size, ...times.map((ms) => short(ms === null ? over(timeout) : ms))]);
    }
  });
}

/**
 * @param {Page} page
 * @param {Case} subject
 */
async function openModel(page, { model, card }) {
  await choose(page, "Model", model);
  await choose(page, "Model card", card);
  await page.getByRole("banner").getByText("Benchmark").first().waitFor();
}

/**
 * The record is chosen straight after the cohort, so the headline may wait for that to be read.
 * @param {Page} page
 * @param {Case} subject
 * @param {number} timeout
 */
async function patientTimes(page, subject, timeout) {
  await openModel(page, subject);
  await choose(page, "Reference cohort", subject.cohort);
  const [headline, ...bars] = await timesUntil(page, [HEADLINE, BARS, finished(BARS)], timeout, () =>
    choose(page, "Patient record", scratchFile(firstRows(subject.cohort, 1))),
  );
  if (typeof headline !== "number") complain(`${subject.size} ${subject.kind} has no headline.`);
  const moved = bars.includes(null) ? [undefined, undefined] : await sliderTimes(page, timeout);
  return [headline, ...bars.map((ms) => ms && ms - (headline ?? 0)), ...moved];
}

/**
 * The first slider goes to one end and, as soon as it has bars, to the other. The slower move's first bars count.
 * @param {Page} page
 * @param {number} timeout
 */
async function sliderTimes(page, timeout) {
  const slider = page.locator(SLIDER).first();
  const isShown = await slider.waitFor({ timeout }).then(
    () => true,
    () => false,
  );
  if (!isShown) return [null, undefined];
  const [own, last] = [Number(await slider.inputValue()), Number(await slider.getAttribute("max"))];
  const move = (/** @type {number} */ stop) => () => slider.fill(String(stop));
  const [first = null] = await timesUntil(page, [MOVED_BARS], timeout, move(own === last ? last - 1 : last));
  if (first === null) return [null, undefined];
  const summary = await page.locator(MOVED_BARS).first().getAttribute("aria-label");
  const redrawn = `${MOVED_BARS}:not([aria-label=${JSON.stringify(summary)}])`;
  const [second = null, final] = await timesUntil(page, [redrawn, finished(redrawn)], timeout, move(own === 0 ? 1 : 0));
  return [second && Math.max(first, second), final];
}

/**
 * @param {Page} page
 * @param {Case} subject
 * @param {number} timeout
 */
async function cohortTimes(page, subject, timeout) {
  await openModel(page, subject);
  await page.getByRole("button", { name: "Cohort", exact: true }).click();
  return timesUntil(page, [COHORT_PLOT], timeout, () => choose(page, "Reference cohort", subject.cohort));
}

/**
 * By the page's own clock: from an action's input event to the first frame that has each selector. Null is too late.
 * @param {Page} page
 * @param {string[]} selectors
 * @param {number} timeout
 * @param {() => Promise<void>} act
 */
async function timesUntil(page, selectors, timeout, act) {
  const watch = await page.evaluateHandle(
    ({ selectors, timeout }) => {
      async function frames() {
        await new Promise((resolve) => addEventListener("input", resolve, { once: true, capture: true }));
        const start = performance.now();
        /** @type {(number | null)[]} */
        let times = selectors.map(() => null);
        while (times.includes(null) && performance.now() - start < timeout) {
          await new Promise(requestAnimationFrame);
          const now = performance.now() - start;
          times = selectors.map((selector, i) => times[i] ?? (document.querySelector(selector) && now));
        }
        return times;
      }
      return { times: frames() };
    },
    { selectors, timeout },
  );
  await act();
  return watch.evaluate(({ times }) => times);
}
