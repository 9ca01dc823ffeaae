// Outcomes in any words, and a second model's classes. The right AUROC is counted pair by pair.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { caseFile, fixture, modelFile } from "../cases.js";
import { csv, times, treeModel } from "../invented.js";
import { NAMES, patients, plantedModel, read, TREES } from "./planted.js";

function auroc(scores, events) {
  const side = (wanted) => [...scores].filter((_, row) => events[row] === wanted);
  const right = side(1).flatMap((a) => side(0).map((b) => (1 + Math.sign(a - b)) / 2));
  return right.reduce((sum, value) => sum + value) / right.length;
}

const model = await plantedModel();
const cohort = patients(300, 1);
const events = cohort.map(({ y }) => y);
const risks = model.predict(read(model, cohort)).values;
const spelled = (spell) => cohort.map((patient, row) => ({ ...patient, y: spell(patient.y, row) }));
const carded = (outcome) => loadModel(treeModel(NAMES, TREES), { card: { format: 1, outcome } });

describe("a column's words", () => {
  test.each([
    ["Survived", "Died"],
    ["None", "Sepsis"],
    [1, 2],
    [2, 1],
    ["-", "+"],
  ])("%s and %s are asked about, and then mapped", async (no, yes) => {
    const objects = spelled((y) => (y ? yes : no));
    const rows = read(model, objects);
    const right = expect.closeTo(auroc(risks, events), 12);
    expect(() => model.evaluate(rows, { outcomes: "y" })).toThrow(/Say what is meant by/);
    expect(() => model.evaluate(rows, { outcomes: "y", outcomeValues: { [yes]: true } })).toThrow(`meant by "${no}"`);
    expect(model.evaluate(rows, { outcomes: "y", outcomeValues: { [yes]: true, [no]: false } }).auroc).toEqual(right);

    const described = await carded({ column: "y", values: { [yes]: "event", [no]: "no event" } });
    expect(described.evaluate(read(described, objects)).auroc).toEqual(right);

    const answers = { [`outcome:y:${yes}`]: "1", [`outcome:y:${no}`]: "0" };
    expect(model.evaluate(model.readRecords(csv(objects), { answers }), { outcomes: "y" }).auroc).toEqual(right);
  });

  test("empty cells are asked about if only the event is marked", () => {
    const rows = read(
      model,
      spelled((y) => y || null),
    );
    expect(() => model.evaluate(rows, { outcomes: "y" })).toThrow(/empty cells/);
    expect(model.evaluate(rows, { outcomes: "y", outcomeValues: { "": false } }).auroc).toBeCloseTo(
      auroc(risks, events),
      12,
    );
  });

  test.each([
    ["No", "Yes", "Unknown"],
    [0, 1, 9],
    [0, 1, -1],
  ])("beside %s and %s, %s is left out once it is called unknown", (no, yes, other) => {
    const rows = read(
      model,
      spelled((y, row) => (row < 20 ? other : y ? yes : no)),
    );
    expect(() => model.evaluate(rows, { outcomes: "y" })).toThrow(/Say what is meant by/);
    expect(model.evaluate(rows, { outcomes: "y", outcomeValues: { [other]: null } })).toMatchObject({
      patients: 280,
      auroc: expect.closeTo(auroc(risks.slice(20), events.slice(20)), 12),
    });
  });

  test.each([
    ["FALSE", "TRUE", "NA"],
    ["0.0", "1.0", "None"],
    ["n", "Y", ""],
  ])("%s, %s and %j need no question", (no, yes, gap) => {
    const rows = read(
      model,
      spelled((y, row) => (row ? [no, yes][y] : gap)),
    );
    expect(model.evaluate(rows, { outcomes: "y" }).auroc).toBeCloseTo(auroc(risks.slice(1), events.slice(1)), 12);
  });

  test("follow the card's class", async () => {
    const turned = await carded({ class: "0", column: "y" });
    const rows = read(turned, cohort);
    for (const options of [{}, { outcomes: events }]) {
      expect(turned.evaluate(rows, options)).toMatchObject({
        events: events.filter((y) => !y).length,
        auroc: expect.closeTo(auroc(risks, events), 12),
      });
    }
  });

  test("do not stop a method that needs no outcomes", async () => {
    const described = await carded({ column: "y" });
    const rows = read(
      described,
      spelled((y) => (y ? "Died" : "Survived")),
    );
    expect(described.importance(rows).supervised).toBe(false);
  });
});

const cox = await loadModel(fixture("faults/cindex-negative-times/model.json"));

describe("a survival model's", () => {
  const [names, ...lines] = String(fixture("faults/cindex-negative-times/record.csv")).trim().split("\n");
  const table = lines.map((line) => Object.fromEntries(line.split(",").map((cell, k) => [names.split(",")[k], +cell])));
  const { cIndex } = JSON.parse(fixture("faults/cindex-negative-times/expected.json")).evaluate.figures;
  const evaluate = (change, options) =>
    cox.evaluate(
      read(
        cox,
        table.map((row, place) => ({ ...row, days: Math.abs(row.days), ...change(row, place) })),
      ),
      { outcomes: "died", times: "days", ...options },
    ).cIndex;

  test.each([
    ["Censored", "Dead"],
    [1, 2],
  ])("%s and %s are never guessed", (no, yes) => {
    const spell = ({ died }) => ({ died: died ? yes : no });
    expect(() => evaluate(spell)).toThrow(/Say what is meant by/);
    expect(evaluate(spell, { outcomeValues: { [yes]: "event", [no]: "no event" } })).toBeCloseTo(cIndex, 9);
  });

  test("column of censoring is not taken for events", () => {
    const flip = ({ died }) => ({ CNSR: 1 - died });
    expect(() => evaluate(flip, { outcomes: "CNSR" })).toThrow(/more than one way/);
    expect(evaluate(flip, { outcomes: "CNSR", outcomeValues: { 0: true, 1: false } })).toBeCloseTo(cIndex, 9);
  });

  test("negative times are read only as XGBoost writes them", () => {
    expect(evaluate(({ days }) => ({ days }))).toBeCloseTo(cIndex, 9);
    expect(() => evaluate((_, row) => (row === 4 ? { days: -3 } : {}))).toThrow(/Row 5 has a negative time/);
    expect(() => evaluate(({ died }) => (died ? {} : { days: -999 }))).toThrow(/negative time/);
  });
});

const name = "lightgbm-pickle";
const open = (outcome) => loadModel(modelFile(name), { card: { format: 1, outcome } });
const [died, alive] = await Promise.all([open({}), open({ class: "alive" })]);

describe("a second model", () => {
  const rowsOf = (own) => own.readRecords(caseFile(name, "background.csv"));
  const chances = died.predict(rowsOf(died)).values;
  const outcomes = times(chances.length, (row) => Number(chances[row] > 0.5 !== (row % 5 === 0)));

  test("is matched by its class's name, wherever that stands", () => {
    const { agreement } = died.compareModels(rowsOf(died), alive, rowsOf(alive), { outcomes });
    expect(agreement[0]).toBeCloseTo(1, 9);
  });

  test("with other labels is refused until its class is named", async () => {
    const coded = await loadModel(treeModel(["x"], [["x", 0.5, 1, -1]]));
    const theirs = read(
      coded,
      outcomes.map((x) => ({ x })),
    );
    const compare = (options) => died.compareModels(rowsOf(died), coded, theirs, { outcomes, ...options });
    expect(() => compare()).toThrow(/which of the second model's classes is the first model's class died/);
    expect(compare({ otherClass: 0 }).figures.map((side) => side.auroc.value)).toEqual([
      expect.closeTo(auroc(chances, outcomes), 12),
      1,
    ]);
    expect(compare({ otherClass: 1 }).figures[1].auroc.value).toBe(0);
  });
});
