// A small model, and ways to write and read its tables.

import { loadModel } from "bedside";
import { expect } from "vitest";
import { bytes } from "../cases.js";
import { treeModel } from "../invented.js";

export const features = {
  age: { label: "Age", unit: "a" },
  crea: { label: "Creatinine", unit: "mg/dL", loinc: ["2160-0"] },
  weight: { label: "Weight", unit: "kg" },
};
export const open = (features) => loadModel(treeModel(Object.keys(features)), { card: { format: 1, features } });
export const model = await open(features);
export const PATIENT = { age: 60, crea: 1.5, weight: 70 };
export const OTHER = { age: 83, crea: 3, weight: 55 };
export const POUNDS = expect.closeTo(130 * 0.45359237, 9);

export const read = (text, answers, by = model) =>
  by.readRecords(typeof text === "string" ? bytes(text) : text, { answers });
export const blocking = (records) => records.findings.filter(({ severity }) => severity === "blocking");
export const asked = (text, answers, by) => [...new Set(blocking(read(text, answers, by)).map((f) => f.question?.id))];

/** The patients of a file that needs no further word from the user. */
export function patients(text, answers, by) {
  const records = read(text, answers, by);
  expect(blocking(records)).toEqual([]);
  return records.toObjects();
}

/** One measure a line, with a column that says `usual`, and `last` of a later creatinine of 9. */
export const long = (column, usual, last) =>
  [
    `test,result,date,${column}`,
    ...Object.entries(PATIENT).map((pair) => `${pair},2024-01-05,${usual}`),
    `crea,9,2024-01-06,${last}`,
  ].join("\n");
export const wide = (column, cell, weight = 70) => `age,crea,weight,${column}\n60,1.5,${weight},${cell}`;
export const twoPatients = (column, [a, b] = [301, 302]) =>
  [
    `${column},test,result,date`,
    ...Object.entries(PATIENT).map((pair) => `${a},${pair},2024-01-05`),
    ...Object.entries(OTHER).map((pair) => `${b},${pair},2024-02-09`),
  ].join("\n");
