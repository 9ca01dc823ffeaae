// Derived inputs, values that are entered unlogged, and rules across fields.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bundle, observation, person, pressure, quantity } from "../bundles.js";
import { bytes, fixture, gap } from "../cases.js";
import { csv, treeModel } from "../invented.js";
import { messages } from "./example.js";
import { finished, opened, REQUEST } from "./workspace.js";

const [FILE, COHORT, CARD_FILE] = ["model.txt", "cohort.csv", "card.json"].map((name) => fixture(`derived/${name}`));
const CARD = JSON.parse(CARD_FILE);
const EXPECTED = JSON.parse(fixture("derived/expected.json"));
const [header, ...lines] = COHORT.toString()
  .trim()
  .split("\n")
  .map((line) => line.split(","));
const TABLE = lines.map((cells) => Object.fromEntries(cells.map((cell, place) => [header[place], Number(cell)])));
const model = await loadModel(FILE, { card: CARD });
const bare = await loadModel(FILE);
const cohort = model.readRecords(COHORT);

const without = (row, ...names) => Object.fromEntries(Object.entries(row).filter(([name]) => !names.includes(name)));
const read = (row, own = model, options = {}) => own.readRecords(bytes(JSON.stringify(row)), options);
const predicted = (row, own = model, options = {}) => own.predict(read(row, own, options)).values[0];
const blockers = (row, own = model) => messages(read(row, own), "blocking").join("\n");
const described = (file, features, more) => loadModel(bytes(file), { card: { format: 1, features, ...more } });
const amended = (features, more) =>
  loadModel(FILE, { card: { ...CARD, features: { ...CARD.features, ...features }, ...more } });
const coded = await amended({ bmi: { ...CARD.features.bmi, loinc: ["39156-5"] } });
const PATIENT = { age: 70, sbp: 150, dbp: 90, weight: 95, height: 175, crea: 1.2 };
const BMI = 95 / 1.75 ** 2;
/** What the model gives with no card, for a patient's measurements. */
const byHand = ({ height, crea, ...rest }) =>
  predicted({ bmi: rest.weight / (height / 100) ** 2, log_crea: Math.log(crea), ...rest }, bare, { unchecked: true });

test.each([
  ["the training table's columns", ["height", "crea"]],
  ["only what was measured", ["bmi", "log_crea"]],
  ["both", []],
])("a cohort with %s gets LightGBM's predictions and contributions", (_, dropped) => {
  const rows = model.readRecords(csv(TABLE.map((row) => without(row, ...dropped))));
  expect(messages(rows, "blocking")).toEqual([]);
  expect(gap(model.predict(rows).values, EXPECTED.predictions)).toBeLessThan(1e-12);
  const shap = model.shap(rows.select([0, 1, 2, 3, 4]));
  expect(shap.exact).toBe(true);
  expect(model.features.map(({ name }) => name)).toEqual(["age", "sbp", "dbp", "weight", "bmi", "crea", "height"]);
  const withHeight = EXPECTED.contributions.map((row) => [...row, 0]);
  expect(gap(shap.values, withHeight)).toBeLessThan(1e-10);
  expect(
    gap(
      rows.toObjects().map(({ crea }) => crea),
      TABLE.map(({ crea }) => crea),
    ),
  ).toBeLessThan(1e-12);
});

describe("a logged value", () => {
  test("falls on LightGBM's side of every split, when the file has the logarithm", () => {
    const rows = model.readRecords(csv(EXPECTED.edges.map((log_crea) => ({ ...without(TABLE[0], "crea"), log_crea }))));
    expect(new Set(EXPECTED.atEdges).size).toBeGreaterThan(3);
    expect(gap(model.predict(rows).values, EXPECTED.atEdges)).toBeLessThan(1e-12);
  });

  test.each([
    ["log", Math.log],
    ["log10", Math.log10],
    ["log2", Math.log2],
    ["log1p", Math.log1p],
    ["sqrt", Math.sqrt],
  ])("by %s is exact, and a file's 0.11 is 0.11", async (transform, of) => {
    const column = `${transform}_x`;
    const own = await described(`y = 3*${column} + 100*(${column} == 0.11)`, { x: { transform, column } });
    expect(predicted({ x: 7 }, own)).toBeCloseTo(3 * of(7), 12);
    expect(predicted({ [column]: 0.11 }, own)).toBeCloseTo(100.33, 12);
    expect(blockers({ x: -2 }, own)).toMatch(/too low for this model/);
    const shap = own.shap(read({ x: 7 }, own), { reference: { x: 2 } });
    expect([shap.exact, shap.values[0]]).toEqual([true, expect.closeTo(3 * (of(7) - of(2)), 12)]);
  });

  test("is compared with the middle of its logged range, where nothing shows a usual value", async () => {
    const own = await described("y = 2*log_x", { x: { transform: "log", column: "log_x", possible: [0.1, 40] } });
    expect(own.shap(read({ x: 6 }, own)).values[0]).toBeCloseTo(2 * Math.log(6 / 2), 12);
  });

  test("is converted before it is logged, and told as it was measured", () => {
    const rows = read({ ...PATIENT, crea: "106.1 umol/L" });
    expect(rows.toObjects()[0].crea).toBeCloseTo(1.2, 2);
    const logged = read({ ...without(PATIENT, "crea"), log_crea: Math.log(1.2) });
    const told = JSON.stringify(model.show("summary", logged)[0].blocks);
    expect(told).toMatch(/1\.2\smg\/dL/);
    expect(told).not.toContain("0.18");
  });

  test("is withheld if its two columns disagree, or the logarithm is not one", () => {
    expect(blockers({ ...PATIENT, log_crea: 0.18 })).toBe("");
    expect(blockers({ ...PATIENT, log_crea: 1.2 })).toMatch(/both "1.2" and a log of 1.2, which makes 3.32/);
    expect(blockers({ ...without(PATIENT, "crea"), log_crea: 4.2 })).toMatch(/66.69.*not possible.*call it "crea"/);
    expect(blockers(without(PATIENT, "crea"))).toMatch(/^[^\n]*Creatinine[^\n]*absent[^\n]*$/);
  });

  test("is read from a table of one measure a line", () => {
    const measures = Object.entries({ ...without(PATIENT, "crea"), log_crea: Math.log(1.2) });
    const rows = model.readRecords(csv(measures.map(([measure, value]) => ({ measure, value }))));
    expect(model.predict(rows).values[0]).toBe(byHand(PATIENT));
  });

  test.each([
    ["crea", { crea: { transform: "log", unit: "mg/dL" } }],
    ["creatinine", { creatinine: { transform: "log", column: "crea", unit: "mg/dL" } }],
  ])("as %s, in a column that does not say so, is asked about", async (name, features) => {
    const own = await described("y = 2*crea", features);
    expect(read({ crea: 1.2 }, own).questions.map(({ id }) => id)).toEqual(["transform:crea"]);
    expect(() => predicted({ crea: 1.2 }, own)).toThrow(/as they were measured, or their log/);
    const answered = (answer) => predicted({ crea: 1.2 }, own, { answers: { "transform:crea": answer } });
    expect(answered("transformed")).toBeCloseTo(2.4, 12);
    expect(() => answered("perhaps")).toThrow(/perhaps/);
    const measured = [{ crea: "1.2 mg/dL" }, { "crea (mg/dL)": 1.2 }, { [`${name} (as measured)`]: 1.2 }];
    for (const value of [answered("measured"), ...measured.map((row) => predicted(row, own))]) {
      expect(value).toBeCloseTo(2 * Math.log(1.2), 12);
    }
  });

  test("is asked about when it is matched to a column that seems logged", () => {
    const row = { ...without(PATIENT, "crea"), ln_cr: Math.log(1.2) };
    const columns = { crea: "ln_cr" };
    expect(read(row, model, { columns }).questions.map(({ id }) => id)).toEqual(["transform:ln_cr"]);
    expect(predicted(row, model, { columns, answers: { "transform:ln_cr": "transformed" } })).toBe(byHand(PATIENT));
  });
});

describe("a derived input", () => {
  test("converts its sources' units, and is worked out from a FHIR bundle", () => {
    expect(read({ ...PATIENT, height: "1.75 m", weight: "209.44 lb" }).toObjects()[0].bmi).toBeCloseTo(BMI, 3);
    const day = "2024-03-01";
    const measures = [
      ["29463-7", 95, "kg"],
      ["8302-2", 1.75, "m"],
      ["2160-0", 1.2, "mg/dL"],
    ];
    const observations = measures.map(([code, value, unit]) => observation(code, day, quantity(value, unit)));
    const rows = model.readRecords(
      bytes(bundle(person({ birthDate: "1954-01-01" }), pressure(day, 150, 90), ...observations)),
    );
    expect(model.predict(rows).values[0]).toBe(byHand(PATIENT));
  });

  describe("in a record with dates", () => {
    const [OLD, NEW] = ["2021-05-01", "2024-03-01"];
    const dated = ({ bmi, weight, height }) => {
      const measures = [
        ["39156-5", "kg/m2", ...bmi],
        ["29463-7", "kg", ...weight],
        ["8302-2", "cm", ...height],
        ["2160-0", "mg/dL", 1.2, NEW],
      ];
      const observations = measures
        .filter(([, , value]) => value)
        .map(([code, unit, value, day]) => observation(code, day, quantity(value, unit)));
      const file = bundle(person({ birthDate: "1954-01-01" }), pressure(NEW, 150, 90), ...observations);
      return coded.readRecords(bytes(file));
    };

    test("is worked out again from a later source", () => {
      const rows = dated({ bmi: [24, OLD], weight: [95, NEW], height: [175, OLD] });
      expect(coded.predict(rows).values[0]).toBe(byHand(PATIENT));
      expect(messages(rows, "notice")[0]).toContain("BMI");
      const notices = messages(rows, "notice").filter((own) => own.includes("BMI"));
      expect(notices).toEqual([expect.stringMatching(/worked out as 31.02.*24.*2021.*is not used/)]);
    });

    test("says that it is older than a weight, if there is no height", () => {
      const rows = dated({ bmi: [24, OLD], weight: [95, NEW], height: [] });
      expect(coded.predict(rows).values[0]).toBe(byHand({ ...PATIENT, bmi: 24 }));
      expect(messages(rows, "notice").join()).toMatch(/older than Weight.*give Height/);
    });

    test.each([
      [24, OLD],
      [32.5, NEW],
    ])("stands, as %d, against an older height", (bmi, weighed) => {
      const rows = dated({ bmi: [bmi, NEW], weight: [95, weighed], height: [175, OLD] });
      expect(rows.toObjects()[0]).toMatchObject({ bmi, weight: 95, height: null });
      expect(coded.predict(rows).values[0]).toBe(byHand({ ...PATIENT, bmi }));
      expect(messages(rows, "notice").join()).toMatch(/left out: Height \(175/);
    });

    test.each([
      [32.5, NEW],
      [24, OLD],
    ])("is withheld, as %d, if the dates do not explain it", (bmi, measured) => {
      const rows = dated({ bmi: [bmi, NEW], weight: [95, NEW], height: [175, measured] });
      expect(messages(rows, "blocking").join()).toMatch(/comes to 31.02/);
    });
  });

  test("may be given too, if it agrees within rounding", () => {
    expect(read({ ...PATIENT, bmi: 31 }).toObjects()[0].bmi).toBe(31);
    expect(blockers({ ...PATIENT, bmi: 31.2 })).toBe("");
    expect(blockers({ ...PATIENT, bmi: 29.5 })).toMatch(
      /BMI is given as 29.5.*comes to 31.02.*Weight \(95.*Height \(175/,
    );
  });

  test("is withheld if it is impossible, undefined or absent", async () => {
    expect(blockers({ ...PATIENT, weight: 290, height: 120 })).toMatch(/BMI comes to 201.4.*not possible/);
    expect(blockers(without(PATIENT, "height"))).toMatch(/BMI.*absent.*worked out from Weight and Height/);
    const own = await described("y = 2*ratio + a", { ratio: { formula: "a / b" }, a: {}, b: {} });
    expect(blockers({ a: 1, b: 0 }, own)).toMatch(/ratio cannot be worked out from a \(1\) and b \(0\)/);
    expect(blockers({ a: 1, b: null }, own)).toMatch(/no answer without it.*from a and b/);
    expect(() => predicted({ a: 1, b: null }, own, { unchecked: true })).toThrow(/no answer without it/);
  });

  test("may rest on categories and on other derived inputs", async () => {
    const own = await described('stage: early, late\ny = egfr + 1000*(stage == "late")', {
      egfr: { formula: '142 * min(k, 1)^ifelse(sex == "female", -0.241, -0.302) * max(k, 1)^-1.2 * 0.9938^age' },
      k: { formula: 'crea / ifelse(sex == "F", 0.7, 0.9)' },
      stage: { formula: 'ifelse(egfr < 60, "late", "early")' },
      sex: { categories: { F: { label: "Female" }, M: { label: "Male" } } },
      crea: {},
      age: {},
    });
    expect(predicted({ sex: "Female", crea: 1.4, age: 60 }, own)).toBeCloseTo(1000 + 142 * 2 ** -1.2 * 0.9938 ** 60, 9);
    expect(predicted({ sex: "M", crea: 0.45, age: 60 }, own)).toBeCloseTo(142 * 0.5 ** -0.302 * 0.9938 ** 60, 9);
    expect(predicted({ egfr: 50 }, own)).toBe(1050);
  });

  test("does not rest on a marker for a gap", () => {
    const plain = { ...CARD.features.height, possible: undefined };
    return amended({ height: plain }).then((own) => {
      const row = { ...PATIENT, height: -999 };
      expect(read(row, own).questions.map(({ id }) => id)).toEqual(["marker:-999"]);
      expect(read(row, own, { answers: { "marker:-999": "missing" } }).toObjects()[0].bmi).toBe(null);
    });
  });

  test.each([
    ["with a height", PATIENT],
    ["whose height is only implied", { ...without(PATIENT, "height"), bmi: BMI }],
  ])("stays in step with the weight in the scenarios and plans of a patient %s", (_, row) => {
    const scenarios = [{ weight: "70" }, { bmi: String(70 / 1.75 ** 2) }];
    const [found] = model.run("scenarios", read(row), { scenarios });
    const wanted = byHand({ ...PATIENT, weight: 70 });
    expect(wanted).not.toBe(byHand({ ...PATIENT, weight: 70, bmi: BMI }));
    expect(found.scenarios.map(({ prediction }) => prediction)).toEqual([wanted, wanted]);

    const [{ curve, controls }] = model.run("whatIf", read(row), { background: cohort, focus: "weight" });
    expect(controls.map(({ name }) => name)).toEqual(["sbp", "weight"]);
    for (const place of [0, curve.values.length >> 1, curve.values.length - 1]) {
      expect(curve.predictions[place]).toBe(byHand({ ...PATIENT, weight: curve.values[place] }));
    }

    const [plans] = model.counterfactuals(read(row), { background: cohort, below: 0.6 });
    expect(plans.some(({ changes }) => changes.weight)).toBe(true);
    for (const { changes, prediction } of plans) {
      expect(prediction).toBe(byHand({ ...PATIENT, ...without(changes, "bmi") }));
      expect(changes.bmi ?? BMI).toBeCloseTo((changes.weight ?? 95) / 1.75 ** 2, 6);
    }
  });

  test("follows an edit, which never moves another measurement", () => {
    const workspace = opened({ model: FILE, card: CARD_FILE, record: csv([{ ...PATIENT, bmi: 31 }]) });
    const assess = (edits) => workspace.assess({ ...REQUEST, edits });
    expect(assess({ weight: "70" }).prediction.value).toBe(byHand({ ...PATIENT, weight: 70 }));
    expect(assess({ weight: "70" }).recordHad).toEqual({ weight: "95", bmi: "31" });
    expect(assess({ bmi: "22" })).toMatchObject({ prediction: null, faulty: [4, 3, 6] });
    expect(assess({ bmi: "" })).toMatchObject({ workedOut: [4], findings: [] });
    expect(assess({ height: "" }).cells[4]).toBe("31");
  });

  test("or its sources may be typed, where the file has neither", () => {
    const workspace = opened({ model: FILE, card: CARD_FILE, record: csv([without(PATIENT, "height")]) });
    for (const edits of [{ height: "175" }, { bmi: String(BMI) }]) {
      expect(workspace.assess({ ...REQUEST, edits }).prediction.value).toBe(byHand(PATIENT));
    }
  });
});

describe("a rule", () => {
  test("withholds the result, and names both fields", async () => {
    const swapped = { ...PATIENT, sbp: 90, dbp: 90 };
    expect(() => predicted(swapped)).toThrow(/Systolic pressure \(90\smmHg\) must be above Diastolic pressure \(90/);
    const own = await amended({}, { rules: [{ require: "sbp - dbp >= 10", message: "They are too close" }] });
    expect(blockers(swapped, own)).toMatch(/They are too close\. Check Systolic pressure .* and Diastolic pressure/);
    expect(predicted(swapped, own, { unchecked: true })).toBe(byHand(swapped));
  });

  test("may be about categories, and is not broken by a missing value", async () => {
    const features = {
      sex: { categories: { 1: { label: "Male" }, 2: { label: "Female" } } },
      pregnant: { yesOrNo: true },
    };
    const rules = [{ require: '!(sex == "male" & pregnant == "yes")' }];
    const own = await described("y = age + sex", features, { rules });
    expect(blockers({ age: 30, sex: 1, pregnant: "yes" }, own)).toMatch(
      /does not allow sex \(Male\) and pregnant \(Yes\)/,
    );
    for (const row of [{ sex: 2, pregnant: 1 }, { sex: 1, pregnant: null }, { sex: 1 }]) {
      expect(blockers({ age: 30, ...row }, own)).toBe("");
    }
  });

  test("bounds what-if, plans and the range for a gap", async () => {
    const file = treeModel(
      ["a", "b", "c"],
      [
        ["a", 50, -3, 1],
        ["b", 70, 0, 2],
      ],
    );
    const features = { a: { change: "down", possible: [0, 100] }, b: { missingInTraining: false } };
    const [free, ruled] = await Promise.all(
      [[], [{ require: "a > b" }]].map((rules) => loadModel(file, { card: { format: 1, features, rules } })),
    );
    const others = csv(Array.from({ length: 90 }, (_, place) => ({ a: place + 10, b: place + 5, c: 1 })));
    const found = (own) => {
      const options = { background: own.readRecords(others) };
      const patient = read({ a: 80, b: 60, c: 1 }, own);
      const [lowest] = own.run("whatIf", patient, options)[0].controls[0].stops;
      const [plans] = own.counterfactuals(patient, { ...options, below: 0.5 });
      const [{ range }] = own.assess(read({ a: 65, b: null, c: 1 }, own), options);
      return [Number(lowest.cell) > 60, plans.length, range.ends[1].toFixed(2)];
    };
    expect(found(free)).toEqual([false, 1, "0.95"]);
    expect(found(ruled)).toEqual([true, 0, "0.73"]);
    expect(() => ruled.run("scenarios", read({ a: 80, b: 60, c: 1 }, ruled), { scenarios: [{ a: "40" }] })).toThrow(
      /above/,
    );
  });
});

test("an invented group obeys the formula and the rules", async () => {
  const own = await amended({}, { rules: [{ require: "sbp >= dbp + 15" }] });
  const invented = own.readRecords(bytes(own.synthesise(own.readRecords(COHORT))));
  expect(messages(invented, "blocking")).toEqual([]);
  const rows = invented.toObjects();
  expect(rows).toHaveLength(1000);
  expect(rows.filter(({ sbp, dbp }) => sbp < dbp + 15)).toEqual([]);
  expect(
    gap(
      rows.map(({ bmi }) => bmi),
      rows.map(({ weight, height }) => weight / (height / 100) ** 2),
    ),
  ).toBeLessThan(1e-9);
});

describe("a saved result", () => {
  const savedFrom = (files, edits) => bytes(finished(opened(files).save({ ...REQUEST, edits }, {}, [])));

  test("keeps the sources and the edits", () => {
    const record = csv([{ ...without(PATIENT, "crea"), log_crea: 0.18, bmi: 31 }]);
    const rows = model.readRecords(savedFrom({ model: FILE, card: CARD_FILE, record }, { weight: "70" }));
    expect(rows.saved.comparison.isSame).toBe(true);
    expect(rows.toObjects()[0]).toMatchObject({ height: 175, bmi: 70 / 1.75 ** 2, crea: Math.exp(0.18) });
  });

  test("never passes a measured value for the model's logged one", async () => {
    const [file, card] = [bytes("y = 2*crea + age"), { format: 1, features: { crea: { transform: "log" } } }];
    const saved = savedFrom({ model: file, card: bytes(JSON.stringify(card)) }, { crea: "3", age: "1" });
    const [same, cardless] = await Promise.all([loadModel(file, { card }), loadModel(file)]);
    expect(same.predict(same.readRecords(saved)).values[0]).toBeCloseTo(1 + 2 * Math.log(3), 12);
    expect(() => cardless.predict(cardless.readRecords(saved))).toThrow(/as measured/);
  });
});

test.each([
  [
    { bmi: { formula: "wieght / height^2" } },
    [],
    /formula for "bmi".*"wieght", which is not a field \(did you mean "weight"\?\)/,
  ],
  [{ bmi: { formula: "log_crea * height" } }, [], /"log_crea", which is not a field/],
  [{ height: { formula: "sqrt(weight / bmi)" } }, [], /"bmi".*from itself, by way of "height"/],
  [{ age: { formula: "age + 1" } }, [], /"age".*from itself\./],
  [{ age: { formula: "system(sbp)" } }, [], /no function "system"/],
  [{ age: { formula: "(sbp" } }, [], /formula for "age"/],
  [{ age: { formula: "3" } }, [], /does not depend on any field/],
  [{ bmi: {} }, [], /"height" is not in this model/],
  [{ crea: { column: "log_crea" } }, [], /has a column, but no transform/],
  [{ log_crea: { transform: "log" } }, [], /named after its transform/],
  [{}, [{ require: "sbp > dbpp" }], /rule "sbp > dbpp".*did you mean "dbp"/],
  [{}, [{ require: "sbp > dpb" }], /did you mean "dbp"/],
  [{}, ["sbp > dbp"], /list of rules.*\[\{"require": "sbp > dbp"\}\]/],
  [{}, [{ require: "sbp > dbp and age > 18" }], /Write & for "and"/],
  [{ age: { min: 18 } }, [], /did you mean "possible"/],
  [{ age: { categories: { 1: "Young" } } }, [], /its label in curly brackets/],
  [{ aeg: {} }, [], /did you mean "age"/],
  [{}, [{ require: "sbp - dbp" }], /must be true or false/],
  [{}, [{ require: "sbp = dbp" }], /write ==/],
  [{}, [{}], /It is empty/],
])("a card with %j and %j is refused", async (features, rules, message) => {
  await expect(amended(features, { rules })).rejects.toThrow(message);
});

test("a second model shares the formula, the logarithm and their sources", () => {
  const second = bytes("risk = plogis(0.1*(bmi - 28) + log_crea)");
  const cohortFile = csv(TABLE.map((row) => without(row, "bmi", "log_crea")));
  const workspace = opened({ model: FILE, card: CARD_FILE, cohort: cohortFile, secondModel: second });
  const found = JSON.stringify(finished(workspace.present(REQUEST, { compareModels: {} })));
  expect(found).not.toMatch(/cannot be used|absent|left out/);
  expect(found).toContain("200");
});
