// A unit is converted, asked about or refused. No part of it is dropped.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bytes } from "../cases.js";
import { treeModel } from "../invented.js";

/** One feature's value, from a table with a column of units. */
async function read(card, value, unit, answers) {
  const model = await loadModel(treeModel(["x"]), { card: { format: 1, features: { x: card } } });
  const records = model.readRecords(bytes(`x\tx_unit\n${value}\t${unit}`), { answers });
  const finding = records.findings.find(({ severity }) => severity === "blocking");
  return { value: records.toObjects()[0].x, finding };
}

const spellings = (unit, written) => written.split(" | ").map((spelling) => [spelling, unit]);

test.each([
  ...spellings("10*9/L", "10³/µL | 10E3/uL | x10E3/uL | x10(3)/mcL | Thousand/uL | K/mcL | K/cmm | th/mm3 | /nL"),
  ...spellings("10*12/L", "Million/uL | M/mcL | 10^6/uL | mil/uL"),
  ...spellings("g/dL", "gm/dL | GM/DL | g% | grams per deciliter | g/100mL"),
  ...spellings("U/L", "Units/L | unit/L | IU/L | [IU]/L | UI/L | IntlUnit/L"),
  ...spellings("m[IU]/L", "uIU/mL | µU/mL | mIU/L"),
  ...spellings("mL/min/{1.73_m2}", "mL/min/1.73 | mL/min/1.73m² | mL/min/1.73 sq m | mL/min/{1.73m2} | ml/min/1,73m2"),
  ...spellings("{beats}/min", "bpm | beats/minute | /min | beats per minute | {H.B.}/min"),
  ...spellings("ng/mL{FEU}", "ng/mL FEU | ng/mlFEU | ng{FEU}/mL | ug/L (FEU) | ng/mL"),
  ...spellings("{Log_copies}/mL", "log10 copies/mL | Log copies/mL"),
  ...spellings("{drinks}/wk", "drinks/week | {drink}/wk | /wk"),
  ...spellings("{score}", "1 | points | {ratio} | units"),
  ...spellings("%", "percent | % of total Hgb | %{Hb}"),
  ...spellings("mg/dL", "mg/dL (calc) | milligram per deciliter"),
  ...spellings("mg/g", "mg/g{creat} | mcg/mg creat"),
  ...spellings("{pack_years}", "pack-years | {PackYears}"),
])("%s is %s", async (spelling, unit) => {
  expect(await read({ unit }, 7.5, spelling)).toEqual({ value: 7.5 });
});

test.each([
  [{ unit: "mmol/L", label: "Anion gap" }, 12, "mEq/L", 12],
  [{ unit: "meq/L", loinc: ["33037-3"] }, 12, "mmol/L", 12],
  [{ unit: "ng/mL{FEU}" }, 0.8, "mg/L FEU", 800],
  [{ unit: "ng/mL", loinc: ["48065-7"] }, 0.8, "ug/mL FEU", 800],
  [{ unit: "/d", label: "Packs a day" }, 2, "{packs}/d", 2],
  [{ unit: "U/L" }, 0.5, "µkat/L", 30],
  [{ unit: "mg/d" }, 300, "mg/(24.h)", 300],
  [{ unit: "mg/dL", label: "Glucose" }, 5, "mM", 90.08],
  [{ unit: "mg/dL", label: "BUN", loinc: ["22664-7", "3094-0"] }, 10, "mmol/L", 28.014],
])("for %j, %d %s is %d", async (card, value, unit, expected) => {
  expect(await read(card, value, unit)).toEqual({ value: expected });
});

test.each([
  ["{packs}/d", "{cigarettes}/d"],
  ["packs/day", "{cigarettes}/d"],
  ["ng/mL D-DU", "ng/mL{FEU}"],
  ["ug/mL{FEU}", "ng/mL{DDU}"],
  ["log copies/mL", "{copies}/mL"],
  ["{copies}/mL", "{Log_copies}/mL"],
  ["{Log_IU}/L", "{Log_IU}/mL"],
  ["IU/mL", "{copies}/mL"],
  ["mg/dL", "kg"],
])("%s for %s is refused by name, with no question", async (given, unit) => {
  const { value, finding } = await read({ unit }, 2, given);
  expect(value).toBe(null);
  expect(finding.message).toContain(given);
  expect(finding.question).toBeUndefined();
});

test.each([
  [{ unit: "mg/dL" }, "mg pro dl", 2],
  [{ unit: "ng/mL" }, "ug/mL FEU", 2000],
  [{ unit: "/d" }, "{packs}/d", 2],
  [{ unit: "{drinks}/wk" }, "{bottles}/wk", 2],
  [{ unit: "mmol/L" }, "mEq/L", 2],
  [{ unit: "mL/min/{1.73_m2}" }, "mL/min", 2],
  [{}, "mg/dL", 2],
  [{}, "{packs}/d", 2],
  [{}, "furlongs", 2],
])("for %j, %s is a question, and yes makes it %d", async (card, unit, expected) => {
  const { value, finding } = await read(card, 2, unit);
  expect([value, finding.question.id]).toEqual([null, `unit:x:${unit}`]);
  const answered = (answer) => read(card, 2, unit, { [finding.question.id]: answer });
  expect(await answered("yes")).toEqual({ value: expected });
  expect(await answered("no")).toMatchObject({ value: null, finding: { message: expect.stringContaining(unit) } });
});

test.each(["mmHg", "%", "years", "bpm", "U/L", "{score}", "fL", "count"])(
  "with no unit in the card, %s is taken",
  async (unit) => {
    expect(await read({}, 2, unit)).toEqual({ value: 2 });
  },
);

test("with no unit in the card, a column that changes its unit is a question", async () => {
  const model = await loadModel(treeModel(["x"]));
  const { findings } = model.readRecords(bytes("x,x_unit\n2,years\n18,months"));
  expect(findings).toMatchObject([{ row: 1, question: { id: "unit:x:months" } }]);
});
