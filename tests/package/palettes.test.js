// The colours of each theme, as their sources give them. theme.spec.js sees that the page uses them.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { root } from "../cases.js";
import { cielab, contrast, DICHROMACIES, leastDifference } from "./colours.js";

const source = (path) => readFileSync(root + path, "utf8");

function chartPalette(name) {
  const [, body] = source("src/plot/palette.rs").match(new RegExp(`const ${name}: Self = Self \\{(.*?)\\}`, "s"));
  const fields = [...body.matchAll(/(\w+): (\[.*?\]|\w+)/gs)];
  return Object.fromEntries(
    fields.map(([, field, value]) => [field, value.match(/(?<=0x)\w+/g).map((hex) => `#${hex}`)]),
  );
}

const [LIGHT, DARK] = source("www/theme.css")
  .split("@media")
  .map((part) => Object.fromEntries([...part.matchAll(/--([\w-]+): (#\w+)/g)].map(([, name, value]) => [name, value])));

const GROUNDS = ["paper", "surface", "field", "accent-wash", "doubt-wash", "danger-wash", "proposed"];
/** What is drawn, on what, and the least contrast that WCAG 2.2 AA asks of it. */
const PAIRS = [
  [["ink", "muted", "accent", "danger", "doubt"], GROUNDS, 4.5],
  [["placeholder", "handout-ink"], ["field", "surface"], 4.5],
  [["on-solid"], ["solid", "doubt-solid"], 4.5],
  [["on-tooltip"], ["tooltip"], 4.5],
  [["edge", "proposed-edge"], ["paper", "surface", "field"], 3],
  [["affected", "spared-edge"], ["people-ground", "spared"], 3],
];

describe.each([
  ["LIGHT", LIGHT],
  ["DARK", DARK],
])("%s", (name, page) => {
  const chart = chartPalette(name);
  const [ground] = chart.ground;
  const fainterThan = (least, fields) =>
    fields.flatMap((field) => chart[field]).filter((colour) => contrast(colour, ground) < least);

  test("the page's text and edges have their contrast", () => {
    const faint = PAIRS.flatMap(([marks, grounds, least]) =>
      marks.flatMap((mark) =>
        grounds.filter((on) => contrast(page[mark], page[on]) < least).map((on) => `${mark} on ${on}`),
      ),
    );
    expect(faint).toEqual([]);
  });

  test("a chart has its card's ground, and the page's colours of the same names", () => {
    expect(ground).toBe(page.surface);
    for (const shared of ["ink", "muted", "accent", "warm", "cool"]) expect(chart[shared]).toEqual([page[shared]]);
  });

  test("a chart's text has a contrast of 4.5, and its marks of 3", () => {
    expect(fainterThan(4.5, ["ink", "muted", "warm", "cool", "accent"])).toEqual([]);
    expect(fainterThan(3, ["guide", "series", "ramp"])).toEqual([]);
  });

  test("series, and the bars' three tones, differ for every dichromat", () => {
    expect(chart.series).toHaveLength(7);
    expect(leastDifference(chart.series)).toBeGreaterThan(16);
    expect(leastDifference([chart.warm, chart.cool, chart.ink].flat())).toBeGreaterThan(16);
  });

  test("a higher shade is further from the ground in lightness, for every dichromat", () => {
    for (const dichromacy of DICHROMACIES) {
      const lightness = (colour) => cielab(colour, dichromacy)[0];
      const [low, middle, high] = chart.ramp.map((colour) => Math.abs(lightness(colour) - lightness(ground)));
      expect(Math.min(middle - low, high - middle)).toBeGreaterThan(3);
    }
  });
});

test("each colour has a dark value, and no other file of the page names one", () => {
  expect(Object.keys(DARK)).toEqual(Object.keys(LIGHT));
  const literal = /#[\da-f]{3,8}\b|\b(rgb|hsl|oklch)a?\(|(: |solid |=")(white|black|gr[ae]y|red)[;"]/i;
  const files = readdirSync(`${root}www`, { recursive: true }).filter((name) => /\.(css|tsx)$/.test(name));
  expect(files.filter((name) => literal.test(source(`www/${name}`)))).toEqual(["theme.css"]);
});
