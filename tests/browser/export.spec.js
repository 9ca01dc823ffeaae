import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { caseFile, casePath, examplePath, expectedOf, gap, modelPath } from "../cases.js";
import { button, choose, download, file, setCores, test } from "./page.js";

const saveAll = async (page) => String(await download(page, page, "Save all as CSV"));

test("every patient's exact values are saved, a withheld row says why, and text is no formula", async ({ page }) => {
  const name = "lightgbm-multiclass";
  const { features, prediction, interventional, tolerance } = expectedOf(name);
  const rows = String(caseFile(name, "rows.csv")).trim().split("\n");
  await choose(page, "Model", modelPath(name));
  await choose(
    page,
    "Patient record",
    file("rows.csv", rows.map((row, i) => `${i ? `=1+${i}` : "id"},${row}`).join("\n")),
  );
  await choose(page, "Reference cohort", casePath(name, "background.csv"));
  await expect(page.getByRole("region", { name: "Files" }).getByText("40 patients", { exact: true })).toBeAttached();
  const [header, ...lines] = (await saveAll(page))
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(header.slice(6)).toEqual([
    ...features.map((feature) => `contribution: ${feature}`),
    "method",
    "compared with",
  ]);
  const [withheld, explained] = [lines.filter((cells) => cells[2]), lines.filter((cells) => !cells[2])];
  expect(withheld.map(String)).toEqual(
    [/Row 3 .*has not learned/, /Row 5 .*blank/, /Row 6 .*blank/].map((why) => expect.stringMatching(why)),
  );
  expect(explained).toHaveLength(13 * 3);
  for (const [row, id, , output, ...numbers] of explained) {
    const k = Number(output.at(-1));
    expect(id).toBe(`'=1+${row}`);
    expect(
      gap(numbers.slice(0, -2).map(Number), [
        prediction[row - 1][k],
        interventional.base[k],
        interventional.values[row - 1][k],
      ]),
    ).toBeLessThan(tolerance);
  }
});

test("combined CTRs are saved without a cohort, under their own method", async ({ page }) => {
  const name = "catboost-ctr-combinations-json";
  const { path_dependent, tolerance } = expectedOf(name);
  await choose(page, "Model", modelPath(name));
  await choose(page, "Patient record", casePath(name, "rows.csv"));
  const [header, first] = (await saveAll(page)).split("\n");
  const start = header.split(",").findIndex((column) => column.startsWith("contribution: "));
  const [values] = path_dependent.values[0];
  const cells = first.split(",").slice(start, start + values.length);
  expect(gap(cells.map(Number), values)).toBeLessThan(tolerance);
  expect(first).toContain("only when all are known");
});

test("the file is the same with one worker or three, and the work can be stopped", async ({ page }) => {
  await choose(page, "Model", examplePath("model.json"));
  await choose(page, "Patient record", examplePath("cohort.csv"));
  await setCores(page, 1);
  const alone = await saveAll(page);
  expect(alone.trim().split("\n")).toHaveLength(1001);
  await setCores(page, 3);
  expect(await saveAll(page)).toBe(alone);

  const [header, ...rows] = readFileSync(examplePath("cohort.csv"), "utf8").trim().split("\n");
  const many = file("many.csv", `${header}\n${`${rows.join("\n")}\n`.repeat(30)}`);
  await choose(page, "Patient record", many);
  await choose(page, "Reference cohort", many);
  await expect(page.getByText("30,000 patients", { exact: true })).toHaveCount(2);
  await button(page, "Save all as CSV").click();
  await expect.poll(() => page.workers().length).toBe(4);
  await button(page, "Stop").click();
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(button(page, "Save all as CSV")).toBeVisible();
});
