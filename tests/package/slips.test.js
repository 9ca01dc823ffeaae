// The help that a patient gets with an answer, and how they are asked.

import { expect, test } from "vitest";
import { startCore } from "../../pkg/dist/core.js";
import { bytes, exampleFile } from "../cases.js";
import { ramp, treeModel } from "../invented.js";
import { finished, opened, REQUEST } from "./workspace.js";

await startCore();

const FEATURES = {
  age: { label: "Age", unit: "a", possible: [18, 120] },
  sbp: { label: "Systolic pressure", unit: "mm[Hg]", possible: [60, 300] },
  dbp: { label: "Diastolic pressure", unit: "mm[Hg]", possible: [30, 180] },
  chol: { label: "Total cholesterol", unit: "mg/dL", loinc: ["2093-3"], possible: [50, 1000] },
  height: { label: "Height", unit: "cm", possible: [50, 250] },
  weight: { label: "Weight", unit: "kg", possible: [20, 400] },
};
const SOUND = { age: "61", sbp: "130", dbp: "80", chol: "200", height: "170", weight: "70" };

function open(features, outcome = { label: "Death" }, trees = []) {
  const card = bytes(JSON.stringify({ format: 1, outcome, features }));
  return opened({ model: treeModel(Object.keys(features), trees), card });
}

function slipsOf(edits, features = FEATURES, trees = []) {
  const names = Object.keys(features);
  const { slips } = open(features, undefined, trees).assess({ ...REQUEST, edits: { ...SOUND, ...edits } });
  return slips.map(({ feature, fault, meant }) => [
    names[feature],
    fault,
    Object.fromEntries(meant.map(([own, cell]) => [names[own], cell])),
  ]);
}

const kind = (kind) => ({ kind });
const range = (low, high, unit) => ({ kind: "range", low, high, unit });
const feet = (feet, inches) => ({ kind: "feet", feet, inches });

test.each([
  ["age", "610", range(18, 120, "years"), {}],
  ["age", "-5", range(18, 120, "years"), {}],
  ["age", "1965", kind("date"), {}],
  ["age", "04/03/65", kind("date"), {}],
  ["age", "4.3.1965", kind("date"), {}],
  ["age", "March 1965", kind("date"), {}],
  ["age", "sixty", kind("notANumber"), {}],
  ["age", "61 años", kind("notANumber"), { age: "61 years" }],
  ["chol", "5.2", range(50, 1000, "mg/dL"), { chol: "5.2 mmol/L" }],
  // 50 and 1,000 mg/dL are 1.293 and 25.86 mmol/L.
  ["chol", "200 mmol/L", range(1.3, 25.8, "mmol/L"), { chol: "200 mg/dL" }],
  ["chol", "about 200", kind("notANumber"), { chol: "200" }],
  ["chol", "2OO", kind("notANumber"), {}],
  ["chol", "200-220", kind("notOneNumber"), {}],
  ["chol", "over 200", kind("notOneNumber"), {}],
  ["chol", "<200", kind("notOneNumber"), {}],
  ["chol", "200 kg", kind("unit"), {}],
  ["sbp", "140/90", kind("bothPressures"), { sbp: "140", dbp: "90" }],
  ["dbp", "14 sobre 9", kind("bothPressures"), { sbp: "140", dbp: "90" }],
  ["sbp", "120-130", kind("notOneNumber"), {}],
  ["sbp", "12", range(60, 300, "mmHg"), { sbp: "120" }],
  ["dbp", "8.5", range(30, 180, "mmHg"), { dbp: "85" }],
  ["sbp", "70", kind("swappedPressures"), { sbp: "80", dbp: "70" }],
  ["height", `5'7"`, feet(5, 7), { height: "67 in" }],
  ["height", "5 ft 11 in", feet(5, 11), { height: "71 in" }],
  ["height", "5.10", feet(5, 10), { height: "70 in" }],
  ["height", "6 pies", feet(6, 0), { height: "72 in" }],
  ["height", "1.70", range(50, 250, "cm"), { height: "1.70 m" }],
  ["height", "1m70", kind("notANumber"), { height: "170 cm" }],
  ["height", "67", kind("unitInDoubt"), { height: "67 in" }],
  ["weight", "180", kind("unitInDoubt"), { weight: "180 lb" }],
  ["weight", "180 libras", kind("notANumber"), { weight: "180 lb" }],
  ["weight", "12 st 4", { kind: "stones", stones: 12, pounds: 4 }, { weight: "172 lb" }],
])("%s typed as %s has its own help, and what it offers is accepted", (name, text, fault, meant) => {
  expect(slipsOf({ [name]: text })).toEqual([[name, fault, meant]]);
  if (Object.keys(meant).length > 0) expect(slipsOf(meant)).toEqual([]);
});

test.each([
  {},
  { weight: "180 kg" },
  { weight: "180 lb" },
  { chol: "" },
  { chol: "1.3 mmol/L" },
  { chol: "25.8 mmol/L" },
])("%o needs no help", (edits) => expect(slipsOf(edits)).toEqual([]));

test("with no range in the card, a year of birth and a marker still have help", () => {
  const bare = Object.fromEntries(Object.keys(FEATURES).map((name) => [name, {}]));
  expect(slipsOf({ age: "1965" }, bare, ramp("age", 20, 90, 0.05))).toEqual([["age", kind("date"), {}]]);
  expect(slipsOf({ sbp: "999" }, bare)).toEqual([["sbp", kind("unlikely"), {}]]);
});

test("with no range in the card, each wrong answer has its help at once", () => {
  const bare = { ...FEATURES, age: { unit: "a" }, sbp: { label: "Systolic pressure", unit: "mm[Hg]" } };
  const trees = [...ramp("age", 20, 90, 0.05), ...ramp("sbp", 90, 200, 0.01)];
  const date = ["age", kind("date"), {}];
  expect(slipsOf({ age: "1965", weight: "heavy" }, bare, trees)).toEqual([date, ["weight", kind("notANumber"), {}]]);
  expect(slipsOf({ age: "1965", sbp: "", dbp: "", chol: "", height: "" }, bare, trees)).toEqual([date]);
  expect(slipsOf({ sbp: "14" }, bare, trees)).toEqual([["sbp", kind("unitInDoubt"), { sbp: "140" }]]);
});

test.each([
  ["age", {}],
  ["edad", {}],
  ["x1", { label: "Age", unit: "a" }],
])("a year of birth is no %s, though the model hardly shows its span", (name, entry) => {
  const { slips } = open({ [name]: entry }).assess({ ...REQUEST, edits: { [name]: "1965" } });
  expect(slips).toMatchObject([{ fault: kind("date") }]);
});

test.each([
  ["male", "en", ["Female", "Male"], false],
  ["is_female", "es", ["Hombre", "Mujer"], false],
  ["sex", "en", ["0", "1"], true],
])("a 0/1 column %s that is called Sex is no yes or no", (name, language, labels, isCoded) => {
  const [question] = open({ [name]: { label: "Sex", yesOrNo: true } }).wording(language).questions;
  expect(question).toMatchObject({ isYesOrNo: false, isCoded, choices: labels.map((own, code) => [`${code}`, own]) });
});

test("a column that the trees show to be 0 or 1 is a yes or no only if its name says so", () => {
  const stumps = ["diabetes", "side"].map((name) => [name, 0.5, -1, 1]);
  const { questions } = open({ age: {}, diabetes: {}, side: {} }, undefined, stumps).wording("en");
  expect(questions.slice(1)).toMatchObject([
    { isYesOrNo: true, isCoded: false },
    { isYesOrNo: false, isCoded: true },
  ]);
});

test("the patient's view waits for the card to name the outcome", () => {
  const isOffered = (outcome) => open(FEATURES, outcome).overview().model.patientView;
  expect([{}, { label: "Death" }, { plain: "die" }].map(isOffered)).toEqual([false, true, true]);
});

const handoutOf = (workspace, edits) => finished(workspace.present({ ...REQUEST, edits }, { handout: {} })).result;

test("an age is outside the study just when the card says so, whatever its sample lacks", () => {
  const own = (name) => exampleFile(name, "coronary");
  const workspace = opened({ model: own("model.json"), card: own("card.json"), cohort: own("cohort.csv") });
  const others = { sex: "Female", sbp: "130", dbp: "80", chol: "220", bmi: "25" };
  const handouts = ["29", "30", "68", "69"].map((age) => handoutOf(workspace, { ...others, age }));
  expect(handouts.map(({ isUnusual }) => isUnusual)).toEqual([true, false, false, true]);
  expect(handouts.map(({ unstudied }) => unstudied)).toEqual([[1], [], [], [1]]);
  // The card does not say what the study covered of this, and the cohort begins at 128.
  expect(handoutOf(workspace, { ...others, age: "50", chol: "120" })).toMatchObject({ isUnusual: true, unstudied: [] });
});

test("a known measure that is abnormal is not called helpful, though the card has no range", () => {
  const features = { bmi: { label: "Body mass index", unit: "kg/m2" } };
  const workspace = open(features, { label: "Death", adverse: true }, ramp("bmi", 10, 50, 0.1));
  expect(handoutOf(workspace, { bmi: "22" }).reasons).toMatchObject([{ raises: false }]);
  expect(handoutOf(workspace, { bmi: "15" }).reasons).toEqual([]);
});
