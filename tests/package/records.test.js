import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, caseFile, editedXgboost, expectedOf, gap, modelFile } from "../cases.js";

const card = { format: 1, features: { crea: { missingInTraining: true } } };
const model = await loadModel(modelFile("lightgbm-categorical"), { card });
const HEADER = "dzgroup,wblc,pafi,scoma,crea,temp_minus_37,sex,age_band";
const ROW = "Lung Cancer,6.9,1200,0,,-0.4,male,≥74";
const PATIENT = {
  dzgroup: "Lung Cancer",
  wblc: 6.9,
  pafi: 1200,
  scoma: 0,
  crea: null,
  temp_minus_37: -0.4,
  sex: "male",
  age_band: "≥74",
};
const CLEAN = `${HEADER}\n${ROW}\n`;
const read = (text, options) => model.readRecords(typeof text === "string" ? bytes(text) : text, options);
const blocking = (records) => records.findings.filter(({ severity }) => severity === "blocking");
const reversed = (line) => line.split(",").reverse().join(",");

test.each(
  Object.entries({
    clean: CLEAN,
    "any column order": `${reversed(HEADER)}\n${reversed(ROW)}`,
    "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ",").replace("1200", "1.200"),
    "quoted decimal commas": CLEAN.replace("6.9", '"6,9"').replace("-0.4", '"-0,4"'),
    "a thousands separator": CLEAN.replace("1200", '"1,200"'),
    tabs: CLEAN.replaceAll(",", "\t"),
    "Excel's sep line": `sep=|\n${CLEAN.replaceAll(",", "|")}`,
    "a BOM and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "CR alone": CLEAN.replaceAll("\n", "\r"),
    "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
    "a title and empty rows": `Ward 5, by sex,,\n\n,,,,,,,\n${HEADER}\n,,,,,,,\n${ROW}\n\n,,,,,,,\n  \n`,
    "an index and extra columns": `,id,${HEADER},note,,\n0,p1,${ROW},"a, b\nc",,\n`,
    "headers in another case and spacing": `${HEADER.toUpperCase().replaceAll("_", " ")}\n${ROW}`,
    "spaces around cells": CLEAN.replaceAll(",", " , "),
    "spaces before quotes": CLEAN.replace(",male", ', "male"').replace(",sex", ', "sex"'),
    "a label in another case": CLEAN.replace("Lung Cancer", "lung cancer"),
    "a row of totals": `${CLEAN}Total,6.9,1200,0,,-0.4,,\n`,
    "full-width digits": CLEAN.replace("6.9", "６．９"),
    "NA for missing": CLEAN.replace(",,", ",NA,"),
    "a trailing separator": `${HEADER}\n${ROW},\n`.replace("1200,0", "1200.0,0.0"),
  }),
)("the same patient is read with %s", (_, text) => {
  const records = read(text);
  expect(blocking(records)).toEqual([]);
  expect(records.toObjects()).toEqual([PATIENT]);
});

describe("a wrong record withholds the result", () => {
  test.each([
    ["text", ROW.replace("6.9", "high"), "wblc", /Row 2 \(line 3\), column "wblc": "high" is not a number/],
    ["a bound", ROW.replace("6.9", "<0.01"), "wblc", /"<0.01" is not a number/],
    ["infinity", ROW.replace("6.9", "1e999"), "wblc", /too large/],
    [
      "an unknown category",
      ROW.replace("male", "M"),
      "sex",
      /Row 2.*column "sex": "M" is an unknown category.*"female", "male"/,
    ],
    ["a blank row", ",,,,,,,", null, /Row 2 \(line 3\): The record is blank/],
    ["a short row", "CHF,6.9", null, /2 cells and the header has 8/],
    ["an unquoted decimal comma", ROW.replace("6.9", "6,9"), null, /9 cells/],
  ])("%s", (_, row, feature, message) => {
    const records = read(`${CLEAN}${row}\n${ROW}\n`);
    expect(blocking(records)).toEqual([
      { severity: "blocking", row: 1, feature, message: expect.stringMatching(message) },
    ]);
    const sound = records.select(records.soundRows);
    expect(sound.toObjects()).toEqual([PATIENT, PATIENT]);
    for (const use of [
      () => model.predict(records),
      () => model.shap(records),
      () => model.interactions(records),
      () => model.lime(records, { background: sound }),
      () => model.shap(sound, { background: records }),
    ]) {
      expect(use).toThrow(message);
    }
  });

  test.each([
    ["an absent column", CLEAN.replace("crea", "creat"), /Every row, column "crea": This column is absent.*"creat"/],
    ["a repeated column", `${HEADER},Crea\n${ROW},2`, /column "crea".*more than once/],
    [
      "R's unnamed row numbers",
      "scoma,wblc,pafi,temp_minus_37,dzgroup,sex,age_band,crea\n1,0,7,90,1,CHF,male,<53,\n2,0,7,90,1,CHF,male,<53,",
      /9 cells/,
    ],
    ["an unsettled separator", `${HEADER}\nCHF,7,"1,200",0,1,0,male,<53`, /"1,200" is ambiguous/],
    [
      "an unsettled point in pasted cells",
      `${HEADER}\nCHF,7,1.200,0,1,0,male,<53`.replaceAll(",", "\t"),
      /"1.200" is ambiguous.*Write 1200 or 1.2000/,
    ],
  ])("%s, even unchecked", (_, text, message) => {
    expect(() => model.predict(read(text))).toThrow(message);
    expect(() => model.predict(read(text, { unchecked: true }))).toThrow(message);
  });

  test("a lone blank record, with or without an identifier", () => {
    for (const text of [`${HEADER}\n,,,,,,,\n`, `id,${HEADER}\np1,,NA,,,,,,\n`]) {
      expect(() => model.predict(read(text))).toThrow(/Row 1 .*blank/);
    }
  });

  test("an unseen label that XGBoost itself rejects, even unchecked", async () => {
    const strict = await loadModel(modelFile("xgboost-categorical"));
    const text = String(caseFile("xgboost-categorical", "rows.csv")).replace("CHF", "never seen");
    expect(() => strict.predict(strict.readRecords(bytes(text), { unchecked: true }))).toThrow(/unknown category/);
  });

  test("a code that the model never saw", async () => {
    const coded = await loadModel(modelFile("lightgbm-integer-codes"));
    const { findings } = coded.readRecords(caseFile("lightgbm-integer-codes", "rows.csv"));
    expect(findings.map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/"sex": "7" is an unknown.*"0", "25"/),
    );
  });
});

test.each([
  ["", /empty/],
  [`${HEADER}\n`, /no patients/],
  ["a,b\n1,2\n", /columns are all absent.*"dzgroup"/],
  ["\xd0\0", /not text.*CSV/],
  [`${HEADER},note\n${ROW},"open\n${ROW},x\n`, /Line 2 opens a quotation mark/],
  [`note,${HEADER}\n"5 ft,${ROW}\nx,${ROW}\n"6 ft,${ROW}\n`, /Line 2 opens a quotation mark/],
  [`${CLEAN}\n${reversed(HEADER)}\n${reversed(ROW)}\n`, /Line 4 is a second header/],
  [",".repeat(300_000).concat("x"), /columns is over the limit/],
])("a file that is no table of patients is refused (%#)", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("empty rows between identified patients are skipped, with a notice", () => {
  const records = read(`id,${HEADER}\na,${ROW}\n,,,,,,,,\nb,${ROW}\n`);
  expect(records.toObjects()).toEqual([PATIENT, PATIENT]);
  expect(records.name(1)).toBe("b (row 2)");
  expect(records.findings).toContainEqual({
    severity: "notice",
    row: null,
    feature: null,
    message: "1 empty row was skipped.",
  });
});

test("a gap that the model reads as zero gets a notice, if the card says that it was met in training", () => {
  expect(read(CLEAN).findings).toContainEqual({
    severity: "notice",
    row: 0,
    feature: "crea",
    message: expect.stringMatching(/reads that as 0/),
  });
});

test("a category that is really called None stays a category", async () => {
  const named = await loadModel(bytes(String(modelFile("lightgbm-categorical")).replace('"Coma"', '"None"')));
  expect(named.readRecords(bytes(CLEAN.replace("Lung Cancer", "None"))).toObjects()[0].dzgroup).toBe("None");
  expect(read(CLEAN.replace("Lung Cancer", "None")).toObjects()[0].dzgroup).toBe(null);
});

test("names with spaces find LightGBM's names with underscores", async () => {
  const name = "lightgbm-spaces-in-names";
  const spaced = await loadModel(modelFile(name));
  const rows = spaced.readRecords(bytes(String(caseFile(name, "rows.csv")).replaceAll("_", " ")), { unchecked: true });
  expect(gap(spaced.predict(rows).values, expectedOf(name).prediction)).toBeLessThan(expectedOf(name).tolerance);
});

test("names that differ only in case stay apart, and a boolean column takes words", async () => {
  const names = ["Ca", "CA", "smoker", "a", "b", "c", "d"];
  const similar = await loadModel(
    editedXgboost("xgboost-binary-json", (learner) => {
      learner.feature_names = names;
      learner.feature_types[2] = "i";
    }),
  );
  const [patient] = similar.readRecords(bytes("CA,Ca,smoker,a,b,c,d\n1,2,True,0,0,0,0")).toObjects();
  expect(patient).toMatchObject({ CA: 1, Ca: 2, smoker: 1 });
  expect(() => similar.predict(similar.readRecords(bytes("ca,Ca,smoker,a,b,c,d\n1,2,no,0,0,0,0")))).toThrow(
    /"CA".*absent/,
  );
  expect(() => similar.predict(similar.readRecords(bytes(`${names}\n1,2,no,yes,0,0,0`)))).toThrow(
    /"yes" is not a number/,
  );
});

describe("a model without names", () => {
  const name = "xgboost-regression-no-names";
  const [, first] = String(caseFile(name, "rows.csv")).split("\n");

  test.each([
    ["its own column names", `id,a,b,c,d,e,f,g\np,${first}`],
    ["pandas' numbered columns", `,0,1,2,3,4,5,6\n0,${first}`],
    ["no header", first],
  ])("needs the order confirmed for a file with %s", async (_, text) => {
    const bare = await loadModel(modelFile(name));
    const unconfirmed = bare.readRecords(bytes(text), { unchecked: true });
    expect(() => bare.predict(unconfirmed)).toThrow(/Confirm the order/);
    const confirmed = await loadModel(modelFile(name), { featureNames: unconfirmed.unorderedColumns });
    const { prediction, tolerance } = expectedOf(name);
    expect(gap(confirmed.predict(confirmed.readRecords(bytes(text))).values, prediction[0])).toBeLessThan(tolerance);
  });

  test("takes only one distinct name for each feature", async () => {
    await expect(loadModel(modelFile(name), { featureNames: ["a"] })).rejects.toThrow(/7 features, but 1/);
    await expect(loadModel(modelFile(name), { featureNames: [..."abcdefa"] })).rejects.toThrow(/"a" is given twice/);
  });
});
