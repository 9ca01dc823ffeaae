// Checks the FHIR reader against a folder of bundles with an expected.json. Usage: node tests/fhir-samples.js FOLDER

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "bedside";
import { treeModel } from "./invented.js";

const read = (name) => readFileSync(join(process.argv[2], name));
const cases = Object.entries(JSON.parse(read("expected.json"))).flatMap(([file, dates]) =>
  Object.entries(dates).map(([asOf, expected]) => ({ file, asOf, ...expected })),
);
const observed = cases.flatMap(({ latest_by_loinc }) => Object.entries(latest_by_loinc));
const conditions = [...new Set(cases.flatMap(({ open_conditions_snomed }) => open_conditions_snomed))];
const answers = [...new Set(observed.flatMap(([, { snomed }]) => snomed ?? []))];
const categories = Object.fromEntries(answers.map((code, index) => [index, { codes: [code] }]));
const features = Object.fromEntries([
  ["age", { patient: "age" }],
  ["sex", { patient: "gender", categories: { 0: { label: "Female" }, 1: { label: "Male" } } }],
  ...observed.map(([code, { unit }]) => [`L${code}`, unit ? { loinc: [code], unit } : { loinc: [code], categories }]),
  ...conditions.map((code) => [`S${code}`, { conditions: [code] }]),
]);
const model = await loadModel(treeModel(Object.keys(features)), { card: { format: 1, features } });

for (const { file, asOf, age_years, gender, latest_by_loinc: latest, open_conditions_snomed: open } of cases) {
  const records = model.readRecords(read(file), { asOf });
  const expected = Object.fromEntries([
    ["age", age_years],
    ["sex", Number(gender === "male")],
    ...observed.map(([code]) => [
      `L${code}`,
      latest[code] ? (latest[code].value ?? answers.indexOf(latest[code].snomed)) : null,
    ]),
    ...conditions.map((code) => [`S${code}`, Number(open.includes(code))]),
  ]);
  assert.deepEqual(records.toObjects(), [expected], `${file} at ${asOf}`);
  for (const [code, { time }] of Object.entries(latest)) {
    assert.equal(records.sources.find(({ feature }) => feature === `L${code}`).date, time.slice(0, 10));
  }
}
console.log(`The FHIR reader agrees on ${cases.length} readings.`);
