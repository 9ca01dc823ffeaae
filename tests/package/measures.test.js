// What readers take from the table of measures. Its own consistency is tested in src/schema/measure.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bundle, observation, person, quantity } from "../bundles.js";
import { bytes } from "../cases.js";
import { treeModel } from "../invented.js";

async function read(card, text) {
  const model = await loadModel(treeModel(["x"]), { card: { format: 1, features: { x: card } } });
  const records = model.readRecords(bytes(text));
  const isBlocked = records.findings.some(({ severity }) => severity === "blocking");
  return isBlocked ? "withheld" : records.toObjects()[0].x;
}
const inUnit = (value, unit) => `x\tx_unit\n${value}\t${unit}`;
const coded = (code, value, unit, more) =>
  bundle(person(), observation(code, "2024-03-01", { ...quantity(value, unit), ...more }));

test.each(["Ca", "Cr", "TG", "Mg", "Glu", "Urine creatinine", "Creatinina", "Thyroxine", "Vitamin D"])(
  "the label %s is not enough to convert by molar mass",
  async (label) => {
    expect(await read({ label, unit: "mg/dL" }, inUnit(2, "mmol/L"))).toBe("withheld");
  },
);

test("a label that names an analyte is enough", async () => {
  expect(await read({ label: "Calcium", unit: "mg/dL" }, inUnit(2, "mmol/L"))).toBeCloseTo(8.02, 2);
});

test("a row's other names are not headers", async () => {
  const card = { label: "Creatinine", unit: "mg/dL", loinc: ["2160-0"] };
  expect(await read(card, "Serum creatinine\n1.1")).toBe(1.1);
  for (const header of ["Cr", "scr", "urine creatinine"]) {
    expect(await read(card, `${header}\n1.1`).catch(() => "withheld")).not.toBe(1.1);
  }
});

// The molar masses are those that the NLM lists for LOINC's components: see docs/measures.md.
test.each([
  ["testosterone", "ng/dL", "nmol/L", 288.4244 / 10],
  ["oestradiol", "pg/mL", "pmol/L", 272.382 / 1000],
  ["25-hydroxyvitamin D", "ng/mL", "nmol/L", 400.637 / 1000],
  ["folate", "ng/mL", "nmol/L", 441.4 / 1000],
  ["free thyroxine", "ng/dL", "pmol/L", 776.93 / 10000],
  ["ammonia", "ug/dL", "umol/L", 17.0305 / 10],
])("the card's analyte %s converts", async (analyte, unit, other, factor) => {
  expect((await read({ analyte, unit }, inUnit(1, other))) / factor).toBeCloseTo(1, 3);
});

test("a factor that is only for ranges converts nothing", async () => {
  expect(await read({ unit: "mg/dL", loinc: ["10835-7"] }, inUnit(75, "nmol/L"))).toBe("withheld");
});

test("a code finds its own test by amount, and no other test of the analyte", async () => {
  const urine = { label: "Urine creatinine", unit: "mg/dL", loinc: ["2161-8"] };
  const fromUrine = { specimen: { display: "Urine" } };
  expect(await read(urine, coded("14683-7", 8.84, "mmol/L", fromUrine))).toBeCloseTo(100, 1);
  for (const [own, other] of [
    ["2161-8", "14682-9"],
    ["2160-0", "14683-7"],
    ["17861-6", "1995-0"],
    ["2093-3", "70204-3"],
  ]) {
    const value = await read({ unit: "mg/dL", loinc: [own] }, coded(other, 1, "mmol/L")).catch(() => null);
    expect(value, `${own} and ${other}`).not.toBeTypeOf("number");
  }
});
