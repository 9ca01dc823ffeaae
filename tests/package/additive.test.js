// What an additive model says of itself. reference.test.js has its values against the training rows, and its intervals.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { expect, onTestFinished, test } from "vitest";
import { carried, caseFile, casePath, expectedOf, gap, modelFile, modelPath, root } from "../cases.js";
import { csv } from "../invented.js";

const LOGIT = "statsmodels-logit-frame";
const FORMULA = "statsmodels-glm-formula";

async function open(name, options, file = modelFile(name)) {
  const model = await loadModel(file, options);
  const read = (records) => model.readRecords(records, { unchecked: true });
  const rows = read(caseFile(name, "rows.csv"));
  const margins = (patients) => model.predict(read(csv(patients)), { scale: "margin" }).values;
  return { model, rows, read, margins, first: rows.select([0]), patient: rows.toObjects()[0] };
}

const coefficients = (name) => JSON.parse(caseFile(name, "coefficients.json"));
const figures = ({ value, interval }) => [value, ...interval];
const card = (features, more) => ({ card: { format: 1, features, ...more } });

/** Shapley values from their definition, against one other patient. */
function enumerated(margins, patient, reference) {
  const names = Object.keys(patient);
  const mixed = (coalition) =>
    Object.fromEntries(names.map((name, i) => [name, ((coalition >> i) & 1 ? patient : reference)[name]]));
  const worths = margins(Array.from({ length: 2 ** names.length }, (_, coalition) => mixed(coalition)));
  const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
  const values = names.map(() => 0);
  for (const [coalition, worth] of worths.entries()) {
    const size = coalition.toString(2).replaceAll("0", "").length;
    const share = (factorial(size) * factorial(names.length - size - 1)) / factorial(names.length);
    for (const i of names.keys()) values[i] += share * (worths[coalition | (1 << i)] - worth);
  }
  return values;
}

test("pairs among 13 features are exact, against the reference that is stated or a background", async () => {
  const { model, read, margins, first, patient } = await open("additive-wide-pairs");
  const alone = model.shap(first);
  const { values: reference, arbitrary, name } = alone.provenance.reference;
  expect([Object.keys(reference).length, arbitrary]).toEqual([13, []]);
  expect(name).toMatch(/^a reference patient \(.*and 1 more\)$/);
  const truth = enumerated(margins, patient, reference);
  for (const result of [alone, model.shap(first, { background: read(csv([reference])) })]) {
    expect(result.exact).toBe(true);
    expect(gap(result.values, truth)).toBeLessThan(1e-9);
    expect(gap(result.baseline, [...margins([reference])])).toBeLessThan(1e-9);
  }
}, 120_000);

test("a caller's reference comes before the card's, and that before the training means", async () => {
  const { model, margins, first, patient } = await open(
    FORMULA,
    card({ age: { reference: 50 }, sex: { reference: "female" } }),
  );
  const stated = { crea: 12.5, stage: 3, band: patient.band };
  const { values, provenance } = model.shap(first, { reference: { ...stated, age: "55" } });
  const reference = { ...stated, age: 55, sex: "female" };
  expect(provenance.reference.values).toEqual(reference);
  expect(gap(values, enumerated(margins, patient, reference))).toBeLessThan(1e-9);

  const { against } = model.run("reasons", first)[0];
  expect(against).toBe(
    "a reference patient (age 50; sex female; otherwise as the model's training patients were on average)",
  );
});

test("a column of truths has its contrast, and a logged outcome is noted", async () => {
  const { model, first } = await open("statsmodels-log-outcome");
  const smoker = model.run("ratios", first)[0].contrasts.find(({ feature }) => feature === "smoker");
  expect([smoker.from, smoker.to]).toEqual([0, 1]);
  expect(gap(figures(smoker), coefficients("statsmodels-log-outcome")["smoker[T.True]"])).toBeLessThan(1e-9);
  expect(model.source.notes.join()).toMatch(/prediction is of "np.log\(years\)"/);
});

test("a Cox model that predicts the log hazard ratio shows hazard ratios, and a ranking does not", async () => {
  const { model, first, margins, patient } = await open("sksurv-cox");
  const [{ measure, contrasts }] = model.run("ratios", first);
  const [younger, older] = margins([patient, { ...patient, age: patient.age + 1 }]);
  expect([measure, contrasts[0].feature]).toEqual(["hazardRatio", "age"]);
  expect(contrasts[0].value).toBeCloseTo(Math.exp(older - younger), 9);
  const ranking = await open("sksurv-svm");
  expect(ranking.model.run("ratios", ranking.first)[0].measure).toBe("difference");
});

test("a reference that cannot be used is refused", async () => {
  const { model, first } = await open(FORMULA);
  expect(() => model.shap(first, { reference: { aeg: 50 } })).toThrow(/no feature "aeg"/);
  expect(() => model.shap(first, { reference: { sex: "other" } })).toThrow(/In the reference patient/);
  expect(() => model.shap(first, { reference: { crea: -1 } })).toThrow(/no answer for this reference patient/);
  expect(() => model.shap(first, { reference: { age: 50 }, background: first })).toThrow(/not both/);
  await expect(open(FORMULA, card({ sex: { reference: "other" } }))).rejects.toThrow(/reference for "sex"/);
  const trees = await open("xgboost-binary-json");
  expect(() => trees.model.shap(trees.first, { reference: { age: 50 } })).toThrow(/additive|no feature/);
});

test("a scaler's numbers start from their means, and its categories from a stated one", async () => {
  const { model, first } = await open("sklearn-pipeline");
  const { reference } = model.shap(first).provenance;
  const categories = model.features.filter(({ kind }) => kind === "category").map(({ name }) => name);
  expect(Object.keys(reference.values)).toEqual(categories.sort());
  expect(reference.values.sex).toBe("female");
});

test("a model that shows no usual value warns of its zeros, until the card gives some", async () => {
  const { model, first } = await open("sklearn-logistic");
  const [{ result, blocks }] = model.show("reasons", first);
  expect(result.provenance.reference.arbitrary).toHaveLength(model.features.length);
  expect(blocks).toContainEqual({ kind: "warning", body: expect.stringMatching(/no usual value for 7 measures/) });

  const described = await open("sklearn-logistic", card({ hrt: { normal: [60, 100] } }));
  const { values, arbitrary } = described.model.shap(described.first).provenance.reference;
  expect([values.hrt, arbitrary.length]).toEqual([80, 6]);
});

test("an ONNX model starts from its scaler's centres", async () => {
  const { model, margins, first } = await open("onnx-logistic");
  const { baseline, provenance } = model.shap(first);
  expect(provenance.reference.arbitrary).toEqual([]);
  expect(gap(baseline, [...margins([provenance.reference.values])])).toBeLessThan(1e-6);
});

test.each([
  ["as it was fitted", {}, undefined],
  ["behind a scaler saved apart", { before: [caseFile(LOGIT, "scaler.joblib")] }, caseFile(LOGIT, "scaled.pkl")],
])("odds ratios, intervals and means are the library's: %s", async (_, options, file) => {
  const { model, rows, first } = await open(LOGIT, options, file);
  const [{ measure, contrasts }] = model.run("ratios", first);
  expect(measure).toBe("oddsRatio");
  expect(contrasts.map(({ feature, perUnit }) => [feature, perUnit])).toEqual([
    ["age", true],
    ["crea", true],
    // Only the design as it was fitted shows that it has two values.
    ["smoker", file !== undefined],
  ]);
  const truth = contrasts.map(({ feature }) => coefficients(LOGIT)[feature].map(Math.exp));
  expect(gap(contrasts.flatMap(figures), truth)).toBeLessThan(1e-8);
  expect(
    gap(
      model.intervals(rows).flatMap(({ low, high }) => [low, high]),
      expectedOf(LOGIT).interval,
    ),
  ).toBeLessThan(1e-8);
  expect(gap(model.shap(rows).values, expectedOf(LOGIT).path_dependent.values)).toBeLessThan(1e-8);
});

test("a card's group and its other class keep the means, ratios and intervals right", async () => {
  const habit = { oneHot: { current: "smoker", never: null } };
  const model = await loadModel(modelFile(LOGIT), card({ habit }, { outcome: { class: 0 } }));
  const { smoker, ...others } = (await open(LOGIT)).patient;
  const rows = model.readRecords(csv([{ ...others, habit: smoker ? "current" : "never" }]));
  const expected = expectedOf(LOGIT);
  const [{ low, high }] = model.intervals(rows);
  expect(gap([1 - high, 1 - low], expected.interval[0])).toBeLessThan(1e-9);
  expect(
    gap(
      model.shap(rows).values.map((value) => -value),
      expected.path_dependent.values[0],
    ),
  ).toBeLessThan(1e-9);
  const contrast = model.run("ratios", rows)[0].contrasts.at(-1);
  expect(contrast).toMatchObject({ feature: "habit", from: "never", to: "current" });
  const [value, least, most] = coefficients(LOGIT).smoker.map((coefficient) => Math.exp(-coefficient));
  expect(gap(figures(contrast), [value, most, least])).toBeLessThan(1e-9);
});

test("a category is against its reference, and a curve or an interaction is a stated contrast", async () => {
  const { model, margins, first, patient } = await open(FORMULA);
  const [{ result, blocks }] = model.show("ratios", first);
  const of = (name) => result.contrasts.filter(({ feature }) => feature === name);
  expect(of("stage").map(({ from, to }) => [from, to])).toEqual([
    [2, 1],
    [2, 3],
  ]);
  const truth = [1, 3].map((stage) => coefficients(FORMULA)[`C(stage, Treatment(2))[T.${stage}]`].map(Math.exp));
  expect(gap(of("stage").flatMap(figures), truth)).toBeLessThan(1e-9);

  const [age] = of("age");
  expect(age).toMatchObject({ perUnit: false, to: patient.age, given: ["crea", "sex"] });
  const [from, to] = margins([{ ...patient, age: age.from }, patient]);
  expect(Math.log(age.value)).toBeCloseTo(to - from, 9);
  const [, table] = blocks.find(({ kind }) => kind === "table").body;
  expect(table.columns.at(-1)).toBe("Odds ratio (95% confidence interval)");
  expect(table.rows[0][1]).toMatch(/^62\.2 against [\d.]+, with crea 14\.6 and sex male$/);
});

test("with no usual value, a curve is compared near the patient, and a step from zero", async () => {
  const model = await loadModel(Buffer.from("risk = plogis(-9 + 2*log(age) + 0.5*(sbp > 140))"));
  const [{ contrasts }] = model.run("ratios", model.readRecords(csv([{ age: 70, sbp: 160 }])));
  expect(contrasts).toMatchObject([
    { feature: "age", from: 69, to: 70, value: expect.closeTo((70 / 69) ** 2, 9) },
    { feature: "sbp", from: 0, to: 160, value: expect.closeTo(Math.exp(0.5), 9) },
  ]);
});

test("among several classes, the odds are against the first", async () => {
  const { model, read, first, patient } = await open("statsmodels-multinomial");
  const [{ against, contrasts }] = model.run("ratios", first, { output: 2 });
  const odds = (age) => {
    const shares = model.predict(read(csv([{ ...patient, age }]))).values;
    return shares[2] / shares[against];
  };
  expect([against, contrasts[0].interval]).toEqual([0, null]);
  expect(contrasts[0].value).toBeCloseTo(odds(61) / odds(60), 9);
});

test("a boosting machine's shapes are its own terms, and with its pairs they follow its predictions", async () => {
  const { model, read, margins } = await open("ebm-binary");
  const first = read(caseFile("ebm-binary", "background.csv")).select([0]);
  const [patient] = first.toObjects();
  const terms = JSON.parse(caseFile("ebm-binary", "terms.json"));
  const [{ result, blocks }] = model.show("shapes", first);
  expect(blocks.filter(({ kind }) => kind === "chart")).toHaveLength(5);
  expect(result.shapes.some(({ together }) => together)).toBe(true);
  for (const { feature, values, own, alone, together } of result.shapes) {
    expect(values[own]).toBe(patient[feature]);
    expect(alone[own]).toBeCloseTo(terms[feature], 9);
    const truth = margins(values.map((value) => ({ ...patient, [feature]: value ?? "" })));
    const heights = together ?? alone;
    expect(
      gap(
        heights.map((height) => height - heights[own] + truth[own]),
        [...truth],
      ),
    ).toBeLessThan(1e-9);
  }
});

test("a Cox model's interval at a horizon is its hazard ratio's, and says so", async () => {
  const { model, rows, first } = await open("statsmodels-cox");
  const byThen = model.atHorizon(3);
  const intervals = byThen.intervals(rows);
  expect(intervals[0].of).toBe("hazardRatio");
  const ends = intervals.flatMap(({ low, high }) => [low, high]);
  expect(gap(ends, expectedOf("statsmodels-cox").interval)).toBeLessThan(1e-9);
  expect(byThen.assess(first)[0].prediction.confidence).toMatch(/^Hazard ratio.*risk itself has no interval/);
  expect(byThen.run("ratios", first)[0]).toMatchObject({
    measure: "hazardRatio",
    contrasts: model.run("ratios", first)[0].contrasts,
  });
});

test("other models have no ratios, shapes or intervals", async () => {
  const { model, first } = await open("xgboost-binary-json");
  expect(model.intervals(first)).toBeNull();
  expect(() => model.run("ratios", first)).toThrow(/sum of terms/);
  expect(() => model.run("shapes", first)).toThrow(/adds up a part for each measure/);
});

test("the outcome's text names the class that a binomial formula predicts", async () => {
  const { model } = await open("statsmodels-v012-cloglog");
  expect(model.outputs).toMatchObject([{ label: "died", against: "lived" }]);
});

test("a boosting machine discloses its small bins, and a spline its boundary knots", async () => {
  const kinds = async (name) => (await loadModel(modelFile(name))).disclosures().map(({ kind }) => kind);
  expect(await kinds("ebm-binary")).toContain("smallBins");
  expect(await kinds("statsmodels-ols-splines")).toEqual(["extremes"]);
  expect(await kinds(FORMULA)).toEqual([]);
});

function command(...args) {
  return spawnSync(process.execPath, [join(root, "pkg/bedside.js"), ...args], { encoding: "utf8" });
}

function written(name, contents) {
  const folder = mkdtempSync(join(tmpdir(), "bedside-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

test("the command gives the interval, the ratios and the reference", async () => {
  const record = written("patient.csv", csv([(await open(LOGIT)).patient]));
  const { stdout } = command("explain", modelPath(LOGIT), record, "--reference", "age=50");
  expect(stdout).toMatch(
    /95% confidence interval: \d+% to \d+%.*Odds ratio.*each increase of 1.*reference patient \(age 50;/s,
  );

  const { records } = JSON.parse(
    command("explain", modelPath(LOGIT), casePath(LOGIT, "rows.csv"), "--json", "--ratios").stdout,
  );
  const { low, high } = records[0].outputs[0].interval;
  expect(gap([low, high], expectedOf(LOGIT).interval[0])).toBeLessThan(1e-9);
  expect(records[0].ratios.contrasts[0].value).toBeCloseTo(Math.exp(coefficients(LOGIT).age[0]), 9);
}, 60_000);

test("a hand-over page has none of the training rows in statsmodels' file", () => {
  const page = written("page.html", "");
  const described = written("card.json", JSON.stringify({ format: 1, outcome: { label: "Death", class: 1 } }));
  expect(command("pack", modelPath(LOGIT), "--card", described, "-o", page)).toMatchObject({ status: 0 });
  const packed = Buffer.concat(Object.values(carried(readFileSync(page, "utf8"))));
  const ages = JSON.parse(caseFile(LOGIT, "ages.json")).map((age) => Buffer.from(Float64Array.of(age).buffer));
  expect(ages.every((age) => modelFile(LOGIT).includes(age))).toBe(true);
  expect(ages.filter((age) => packed.includes(age))).toEqual([]);
}, 60_000);

test("a known measure starts from a typical value, not from the middle of all that is possible", async () => {
  const features = {
    nodes: { label: "Positive nodes", possible: [0, 200] },
    dose: { label: "Dose", possible: [0, 200] },
  };
  const model = await loadModel(Buffer.from("risk = plogis(-2 + 0.1*nodes + 0.01*dose)"), card(features));
  const { provenance } = model.shap(model.readRecords(csv([{ nodes: 3, dose: 50 }])));
  expect(provenance.reference.values).toEqual({ nodes: 5, dose: 100 });
});
