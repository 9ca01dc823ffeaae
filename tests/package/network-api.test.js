// Networks through the package, against PyTorch's and Captum's stored answers.

import { readdirSync } from "node:fs";
import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { exampleFile, examplePath, fixture, gap } from "../cases.js";

const expected = JSON.parse(fixture("networks/package/expected.json"));
const [onnx, data, npy] = ["rhythms.onnx", "rhythms.onnx.data", "cases.npy"].map((name) =>
  fixture(`networks/package/${name}`),
);
const card = { format: 1, input: { kind: "signal" } };
const example = (name) => loadModel(exampleFile("model.onnx", name), { card: exampleFile("card.json", name) });
const cohortOf = (name) =>
  readdirSync(examplePath("cohort", name)).map((file) => ({ name: file, bytes: exampleFile(`cohort/${file}`, name) }));
const [header, samples] = ["patient.hea", "patient.dat"].map((name) => exampleFile(name, "ecg"));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function relativeError(actual, wanted) {
  expect(actual.length).toBe(wanted.length);
  return Math.hypot(...wanted.map((value, at) => actual[at] - value)) / Math.hypot(...wanted);
}

describe("prepared cases", async () => {
  const model = await loadModel(onnx, { card, data });
  const cases = model.readRecords(npy);

  test("margins are the scores before the graph's softmax", () => {
    expect(cases.length).toBe(3);
    expect(gap(model.predict(cases, { scale: "margin" }).values, expected.rhythms.margins)).toBeLessThan(1e-6);
    expect(gap(model.predict(cases).values, expected.rhythms.predictions)).toBeLessThan(1e-6);
    expect(gap(model.predict(cases.select([2])).values, expected.rhythms.predictions.slice(6))).toBeLessThan(1e-6);
  });

  test.each([
    ["gradient", {}, 1e-4],
    ["deepLift", { baseline: "zeros" }, 1e-4],
    ["guidedBackprop", {}, 1e-4],
    ["gradCam", {}, 1e-4],
    // Both sides estimate an integral of steps, at different points.
    ["integratedGradients", { baseline: "zeros", steps: 1024 }, 2e-3],
  ])("%s is Captum's", (method, options, tolerance) => {
    const map = model.attribute(cases, { method, output: 1, ...options });
    expect(map.shape).toEqual(method === "gradCam" ? [3, 8] : [3, 2, 24]);
    expect(map.gap).toHaveLength(3);
    expect(relativeError(map.values, expected.rhythms.maps[method])).toBeLessThan(tolerance);
  });

  test("the card may be bytes, and the data may have its name", async () => {
    const other = await loadModel(onnx, {
      card: Buffer.from(JSON.stringify(card)),
      data: { name: "rhythms.onnx.data", bytes: data },
    });
    expect(other.predict(other.readRecords([npy])).values).toEqual(model.predict(cases).values);
    expect(() => other.predict(cases)).toThrow(/this model's readRecords/);
  });

  test("a mistake lists what is right", async () => {
    await expect(loadModel(onnx, { card })).rejects.toThrow(/rhythms\.onnx\.data/);
    await expect(loadModel(onnx, { card, data, trees: "all" })).rejects.toThrow(/"trees".*card, data/);
    expect(() => model.attribute(cases, { method: "gradcam" })).toThrow(/integratedGradients.*gradCam/);
    expect(() => model.attribute(cases, { step: 5 })).toThrow(/"step".*steps/);
    expect(() => model.attribute(cases, { baseline: "zero" })).toThrow(/zeros/);
    expect(() => model.attribute(cases, { output: 3 })).toThrow(/output/);
    expect(() => model.attribute(cases, { steps: Number.NaN })).toThrow(/steps/);
    expect(() => model.attribute(cases, { method: "gradCam", layer: "nowhere" })).toThrow(model.network.layers[0]);
    expect(() => model.readRecords(npy, { asOf: "2020-01-01" })).toThrow(/"asOf".*answers/);
    expect(() => model.readRecords("cases.npy")).toThrow(/Uint8Array/);
    expect(() => model.run("reasons", cases)).toThrow(/"reasons".*regions/);
    expect(() => model.regions(cases, { filters: [] })).toThrow(/"filters".*window/);
    expect(() => model.shap(cases)).toThrow(/attribute/);
    expect(() => model.predict()).toThrow(/readRecords/);
  });
});

describe("the ECG example", async () => {
  const model = await example("ecg");
  const patient = model.readRecords([header, samples]);

  test("a header and its samples need no names, and no order", () => {
    for (const cases of [patient, model.readRecords([samples, header])]) {
      expect(gap(model.predict(cases).values, expected.ecg.patient)).toBeLessThan(1e-5);
    }
    expect(() => model.readRecords(header)).toThrow(/\.dat/);
  });

  test("a flat lead withholds its own case", () => {
    const flat = Buffer.from(samples);
    for (let at = 2 * 7; at < flat.length; at += 2 * 12) flat.writeInt16LE(0, at);
    const unchecked = Buffer.from(header.toString().replace(/ -?\d+ -?\d+ 0 V2/, " 0 0 0 V2"));
    const cases = model.readRecords([unchecked, flat, header, samples]);
    expect(cases.soundRows).toEqual([1]);
    expect(() => model.predict(cases)).toThrow(/V2/);
    expect(model.assess(cases).map(({ prediction }) => prediction !== null)).toEqual([false, true]);
    expect(gap(model.predict(cases.select(cases.soundRows)).values, expected.ecg.patient)).toBeLessThan(1e-5);
  });

  test("each lead's regions add up to Captum's share of the risk, and the inferior QRS leads", () => {
    const [{ regions, baseline }] = model.regions(patient);
    const leads = JSON.parse(exampleFile("card.json", "ecg")).input.channels;
    const shareOf = (lead) =>
      sum(regions.filter(({ name }) => name.split(" ").includes(lead)).map(({ share }) => share));
    expect(baseline).toBeCloseTo(expected.ecg.flatLine, 5);
    // Half a point of risk.
    expect(gap(leads.map(shareOf), expected.ecg.leads)).toBeLessThan(0.005);
    expect(
      regions
        .slice(0, 2)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["QRS in lead III", "QRS in lead aVF"]);
  });

  test("a network agrees with itself as a rival", async () => {
    const [{ models }] = model.run("mapSpread", patient, { rivals: [await example("ecg")] });
    expect(models).toHaveLength(2);
    expect(gap(...models.map(({ shares }) => shares.regions.map(({ share }) => share)))).toBeLessThan(0.005);
  });

  test("its map is checked", () => {
    const [{ blocks }] = model.show("mapFirmness", patient);
    expect(blocks.filter(({ kind }) => kind === "verdict").length).toBeGreaterThanOrEqual(4);
  });

  test("cases outlive neither their own free nor their model's", async () => {
    const own = await example("ecg");
    const [first, second] = [0, 1].map(() => own.readRecords([header, samples]));
    first.free();
    expect(() => own.predict(first)).toThrow(/freed/);
    own.free();
    expect(() => own.predict(second)).toThrow(/freed/);
  });
});

test.each(["ecg", "pneumonia"])(
  "the %s example's reference cases are scored and audited as in Python",
  async (name) => {
    const model = await example(name);
    const cohort = model.readRecords(cohortOf(name));
    expect(cohort.findings).toEqual([]);
    expect(gap(model.predict(cohort).values, expected[name].cohort)).toBeLessThan(1e-5);
    const { auroc, brier } = model.evaluate(cohort);
    expect(gap([auroc, brier], [expected[name].auroc, expected[name].brier])).toBeLessThan(1e-5);

    const files = name === "ecg" ? [header, samples] : exampleFile("patient.png", name);
    const [{ prediction, findings }] = model.assess(model.readRecords(files), { background: cohort });
    expect(prediction.value).toBeCloseTo(expected[name].patient, 5);
    expect(findings.filter(({ severity }) => severity === "blocking")).toEqual([]);
  },
);
