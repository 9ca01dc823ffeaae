// Measures the built page in Chromium: start-up, an edit, the pool of workers, and growth.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { root } from "../scripts/shell.js";

/** @typedef {import("@playwright/test").Page} Page */

const PAGE = pathToFileURL(join(root, "dist/bedside.html")).href;
const SCRATCH = mkdtempSync(join(tmpdir(), "bedside-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));
const PLOT = '[aria-labelledby="why-title"] [aria-busy="false"] canvas';

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * Rows of a Markdown table.
 * @param {string} folder The workloads.
 */
export async function measurePage(folder) {
  const [header, ...patients] = readFileSync(join(folder, "rows.csv"), "utf8").trim().split("\n");
  const table = (/** @type {number} */ count) =>
    [header, ...Array.from({ length: count }, (_, i) => patients[i % patients.length])].join("\n");
  const model = readFileSync(join(folder, "A.xgb.json"));
  const withA = async (/** @type {Page} */ page, /** @type {number} */ count) => {
    await choose(page, "Model", model);
    await choose(page, "Patient record", table(count));
    await page.locator(PLOT).waitFor();
  };
  const starts = [];
  for (let run = 0; run < 5; run++) starts.push(await inBrowser(firstExplanation));
  const edits = await inBrowser(async (page) => withA(page, 1).then(() => editTimes(page)));
  const saving = (/** @type {number} */ count, /** @type {number} */ cores) =>
    inBrowser(async (page, memory) => withA(page, count).then(() => saveAll(page, cores, memory)));
  const rounds = [];
  for (let round = 0; round < 3; round++)
    rounds.push({ alone: await saving(100_000, 1), pooled: await saving(100_000, 2), small: await saving(10_000, 2) });
  const fastest = (/** @type {Awaited<ReturnType<typeof saveAll>>[]} */ runs) =>
    runs.reduce((best, run) => (run.time < best.time ? run : best));
  const [alone, pooled, small] = [
    fastest(rounds.map((r) => r.alone)),
    fastest(rounds.map((r) => r.pooled)),
    fastest(rounds.map((r) => r.small)),
  ];
  const longestTask = Math.max(...rounds.map((r) => r.pooled.longestTask));
  const audits = [];
  for (const count of [patients.length, 100_000])
    audits.push(await inBrowser((page) => firstAudit(page, model, table(count))));
  const wide = await inBrowser(wideModel);
  const [early, late] = await inBrowser((page) => memoryOverLoads(page, model));
  const [ms, s, mb] = [
    (/** @type {number} */ t) => `${Math.round(t)} ms`,
    (/** @type {number} */ t) => `${(t / 1e3).toFixed(1)} s`,
    (/** @type {number} */ b) => `${Math.round(b / 1e6)} MB`,
  ];
  if (alone.text !== pooled.text) process.exitCode = 1;
  return [
    `| Opening the file to the example's first explanation | ${ms(median(starts))} (median of 5 fresh browsers) |`,
    `| An edit to the redrawn TreeSHAP plot, on A | ${ms(median(edits))} (median of ${edits.length}; slowest ${ms(Math.max(...edits))}) |`,
    `| 100,000 rows of A, one worker / two | ${s(alone.time)} / ${s(pooled.time)}: ${(alone.time / pooled.time).toFixed(2)} times faster; files ${alone.text === pooled.text ? "identical" : "DIFFERENT"} |`,
    `| Longest main-thread task meanwhile | ${longestTask ? ms(longestTask) : "under 50 ms"} |`,
    `| 100,000 rows / 10,000 rows | ${(pooled.time / small.time).toFixed(1)} times as long; the tab's peak memory ${mb(pooled.peakBytes)} |`,
    `| Choosing a cohort to its first importance plot, on A: 9,105 / 100,000 patients | ${audits.map(ms).join(" / ")} |`,
    `| A model with 2,000 features, to its plot | ${ms(wide)} |`,
    `| The tab's memory after 20 loads of A / after 200 | ${mb(early)} / ${mb(late)} |`,
  ];

  /**
   * @param {Page} page
   * @param {Buffer} bytes
   * @returns {Promise<[number, number]>}
   */
  async function memoryOverLoads(page, bytes) {
    const sizes = [];
    for (let load = 1; load <= 200; load++) {
      await choose(page, "Model", bytes, `model${load}`);
      await page.getByRole("banner").getByText(`model${load}`, { exact: true }).waitFor();
      if (load === 20 || load === 200) {
        await Promise.all([page.requestGC(), ...page.workers().map((worker) => worker.evaluate("gc()"))]);
        await page.waitForTimeout(1000);
        sizes.push(await tabMemory(page, "VmRSS"));
      }
    }
    return [sizes[0] ?? 0, sizes[1] ?? 0];
  }
}

/**
 * @template T
 * @param {(page: Page, memory: () => Promise<number>) => Promise<T>} use
 */
async function inBrowser(use) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--js-flags=--expose-gc"] });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    // The browser's own start-up would otherwise be counted as the page's.
    await page.waitForTimeout(2000);
    await page.goto(PAGE);
    return await use(page, () => tabMemory(page, "VmHWM"));
  } finally {
    await browser.close();
  }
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
 * @param {Page} page
 * @param {string} label
 * @param {Buffer | string} contents
 */
function choose(page, label, contents, name = "file") {
  // From disk, as a user's file is: a buffer would be copied through the page's own memory.
  const path = join(mkdtempSync(join(SCRATCH, "file")), name);
  writeFileSync(path, contents);
  return page.getByLabel(label, { exact: true }).setInputFiles(path);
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
 * @param {() => Promise<number>} memory
 */
async function saveAll(page, cores, memory) {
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
    peakBytes: await memory(),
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
  await choose(page, "Model", [head, ...names.map(stump), "end of trees\npandas_categorical:null"].join("\n"));
  await choose(page, "Patient record", `${names}\n${names.map((_, i) => i % 2)}`);
  await page.locator(PLOT).waitFor();
  return performance.now() - start;
}

/**
 * @param {Page} page
 * @param {Buffer} model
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
