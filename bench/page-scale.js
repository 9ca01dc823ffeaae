// The page at its limits, on workload A: start-up, an edit, the pool of workers, many rows and memory.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { choose, withBrowser, withPage } from "./browser.js";
import { firstRows, scratchFile } from "./files.js";
import { complain, table } from "./table.js";
import { median } from "./timing.js";
import { setUpTrees } from "./trees.js";

/** @typedef {import("./browser.js").Page} Page */

const PLOT = '[aria-labelledby="why-title"] [aria-busy="false"] canvas';
/** The browser's own start-up would otherwise be counted as the page's. */
const SETTLING_MS = 2000;

const ms = (/** @type {number} */ time) => `${Math.round(time).toLocaleString("en")} ms`;
const s = (/** @type {number} */ time) => `${(time / 1e3).toFixed(1)} s`;
const mb = (/** @type {number} */ bytes) => `${Math.round(bytes / 1e6)} MB`;

/** @param {import("./options.js").Bench} bench */
export async function measurePageScale(bench) {
  setUpTrees(bench);
  const model = join(bench.folder, "A.xgb.json");
  const patients = (/** @type {number} */ count) => scratchFile(firstRows(join(bench.folder, "rows.csv"), count));
  const withA = async (/** @type {Page} */ page, /** @type {number} */ count) => {
    await choose(page, "Model", model);
    await choose(page, "Patient record", patients(count));
    await page.locator(PLOT).waitFor();
  };
  const row = table("The page at its limits", ["What", "Measured"]);

  const starts = [];
  for (let run = 0; run < 3; run++) starts.push(await inFreshBrowser(firstExplanation));
  row(["Opening the file to the example's explanation", `${ms(median(starts))} (median of ${starts.length})`]);

  const edits = await inFreshBrowser((page) => withA(page, 1).then(() => editTimes(page)));
  const spread = `median of ${edits.length}; slowest ${ms(Math.max(...edits))}`;
  row(["An edit to the redrawn TreeSHAP plot, on A", `${ms(median(edits))} (${spread})`]);

  const saving = async (/** @type {number} */ count, /** @type {number} */ cores) => {
    const runs = [];
    for (let round = 0; round < bench.rounds; round++)
      runs.push(await inFreshBrowser((page) => withA(page, count).then(() => saveAll(page, cores))));
    const longestTask = Math.max(...runs.map((run) => run.longestTask));
    return { ...runs.reduce((best, run) => (run.time < best.time ? run : best)), longestTask };
  };
  const [alone, pooled, small] = [await saving(100_000, 1), await saving(100_000, 2), await saving(10_000, 2)];
  if (alone.text !== pooled.text) complain("One worker and two saved different files.");
  const gain = `${(alone.time / pooled.time).toFixed(2)} times faster`;
  row(["Saving 100,000 rows of A, with one worker / two", `${s(alone.time)} / ${s(pooled.time)}: ${gain}`]);
  row(["Longest main-thread task meanwhile", pooled.longestTask ? ms(pooled.longestTask) : "Under 50 ms"]);
  const growth = `${(pooled.time / small.time).toFixed(1)} times as long`;
  row(["100,000 rows / 10,000 rows", `${growth}; the tab's peak memory is ${mb(pooled.peakBytes)}`]);

  const audits = [];
  for (const count of [9105, 100_000])
    audits.push(await inFreshBrowser((page) => firstAudit(page, model, patients(count))));
  row(["A cohort of 9,105 / 100,000 to its importance plot, on A", audits.map(ms).join(" / ")]);
  row(["A model with 2,000 features, to its plot", ms(await inFreshBrowser(wideModel))]);
  const sizes = await inFreshBrowser((page) => memoryOverLoads(page, readFileSync(model)));
  row(["The tab's live memory after 20 / 200 loads of A", sizes.map(mb).join(" / ")]);
}

/**
 * @template T
 * @param {(page: Page) => Promise<T>} use
 */
function inFreshBrowser(use) {
  return withBrowser((browser) => withPage(browser, use, SETTLING_MS));
}

/**
 * @param {Page} page
 * @param {Buffer} model
 */
async function memoryOverLoads(page, model) {
  const sizes = [];
  for (let load = 1; load <= 200; load++) {
    await choose(page, "Model", scratchFile(model, `model${load}`));
    await page.getByRole("banner").getByText(`model${load}`, { exact: true }).waitFor();
    if (load === 20 || load === 200) {
      await Promise.all([page.requestGC(), ...page.workers().map((worker) => worker.evaluate("gc()"))]);
      await page.waitForTimeout(1000);
      sizes.push(await tabMemory(page, "VmRSS"));
    }
  }
  return sizes;
}

/**
 * The renderer's resident memory, workers included, as Linux reports it.
 * @param {Page} page
 * @param {"VmRSS" | "VmHWM"} field
 */
async function tabMemory(page, field) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
  const size = (/** @type {number} */ id) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s+(\\d+)`)?.[1]) * 1024;
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => size(id)));
}

/**
 * From the start of navigation, with the click made as soon as the page has loaded.
 * @param {Page} page
 */
function firstExplanation(page) {
  return page.evaluate(async (plot) => {
    document.querySelector(".examples button")?.dispatchEvent(new MouseEvent("click"));
    while (!document.querySelector(plot)) await new Promise(requestAnimationFrame);
    return performance.now();
  }, PLOT);
}

/**
 * From the input event until the frame after the plot has changed.
 * @param {Page} page
 */
function editTimes(page) {
  return page.getByLabel("age", { exact: true }).evaluate(async (input, plot) => {
    /** @type {number[]} */
    const times = [];
    const summary = () => document.querySelector(plot)?.getAttribute("aria-label");
    for (let edit = 0; edit < 21; edit++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const [before, start] = [summary(), performance.now()];
      Object.assign(input, { value: edit % 2 ? 90 - edit : 25 + edit }).dispatchEvent(new Event("input"));
      while ((summary() ?? before) === before) await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times;
  }, PLOT);
}

/**
 * @param {Page} page
 * @param {number} cores
 */
async function saveAll(page, cores) {
  const tasks = await page.evaluateHandle((value) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
    const durations = [0];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  }, cores);
  const start = performance.now();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save all" }).click(),
  ]);
  const time = performance.now() - start;
  return {
    time,
    longestTask: Math.max(...(await tasks.jsonValue())),
    peakBytes: await tabMemory(page, "VmHWM"),
    text: readFileSync(await download.path(), "utf8"),
  };
}

/**
 * A LightGBM model with a stump on each of 2,000 features.
 * @param {Page} page
 */
async function wideModel(page) {
  const names = Array.from({ length: 2000 }, (_, i) => `m${i}`);
  const stump = (/** @type {string} */ _, /** @type {number} */ i) =>
    `Tree=${i}\nnum_leaves=2\nsplit_feature=${i}\nthreshold=0.5\ndecision_type=2\nleft_child=-1\nright_child=-2\n` +
    `leaf_value=${Math.sin(i) / 50} 0\nleaf_count=1 1\ninternal_count=2\n`;
  const head = `tree\nnum_class=1\nmax_feature_idx=1999\nobjective=binary sigmoid:1\nfeature_names=${names.join(" ")}\nfeature_infos=${"[0:1] ".repeat(2000)}`;
  const start = performance.now();
  await choose(
    page,
    "Model",
    scratchFile([head, ...names.map(stump), "end of trees\npandas_categorical:null"].join("\n")),
  );
  await choose(page, "Patient record", scratchFile(`${names}\n${names.map((_, i) => i % 2)}`));
  await page.locator(PLOT).waitFor();
  return performance.now() - start;
}

/**
 * @param {Page} page
 * @param {string} model
 * @param {string} cohort
 */
async function firstAudit(page, model, cohort) {
  await choose(page, "Model", model);
  await page.getByRole("button", { name: "Cohort", exact: true }).click();
  const start = performance.now();
  await choose(page, "Reference cohort", cohort);
  await page.locator('[aria-labelledby="reliance-title"] canvas').first().waitFor();
  return performance.now() - start;
}
