// The beeswarm's rows, and what the summaries of curves say.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { csv } from "../invented.js";

const NUMBERS = Array.from({ length: 14 }, (_, place) => `x${place}`);
const WARDS = ["day", "icu", "short"];
const terms = NUMBERS.map((name, place) => `${place + 1}*${name}`).join(" + ");
const equation = `ward: ${WARDS}\nstay = 300*(ward == "icu") + 30*(ward == "short") - ${terms}`;

async function open(count) {
  const model = await loadModel(Buffer.from(equation));
  const patient = (_, row) => ({
    ward: WARDS[row % 3],
    ...Object.fromEntries(NUMBERS.map((name, place) => [name, (row * (place + 3)) % 17])),
  });
  return { model, cohort: model.readRecords(csv(Array.from({ length: count }, patient))) };
}

const charts = ({ blocks }) => blocks.filter(({ kind }) => kind === "chart").map(({ body }) => body[1]);

test("on request the beeswarm has every feature and patient", async () => {
  const { model, cohort } = await open(2100);
  const size = ({ beeswarm }) => [beeswarm.lines.length, beeswarm.rows.length];
  expect(size(model.run("reliance", cohort))).toEqual([12, 400]);
  expect(size(model.run("reliance", cohort, { all: true }))).toEqual([15, 2100]);
});

test("each category has its own row, with its own patients' values", async () => {
  const { model, cohort } = await open(90);
  const [, { table, caption }] = charts(model.show("reliance", cohort));
  // A third of the patients are in each ward, so the mean effect is 110.
  expect(table.rows.slice(0, 3).map(([name, , median]) => [name, Number(median.replace("−", "-"))])).toEqual([
    ["ward: day", -110],
    ["ward: icu", 190],
    ["ward: short", -80],
  ]);
  expect(caption).toContain("12 of 15 features");
});

test("the summary of a falling curve says that it is lowest at the highest value", async () => {
  const { model, cohort } = await open(170);
  for (const method of ["partialDependence", "ale"]) {
    const [{ summary }] = charts(model.show(method, cohort, { feature: "x0" }));
    expect(summary).toMatch(/lowest \(.+\) where x0 is 16, and highest \(.+\) where it is 0\./);
  }
});
