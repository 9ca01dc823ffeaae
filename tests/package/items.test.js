// The views that histories, texts and DNA share, on networks with planted causes and decoys.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { exampleFile, fixture, gap } from "../cases.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const named = (name, bytes) => ({ name, bytes: Buffer.from(bytes) });
const own = (path) => named(path.split("/").at(-1), fixture(`networks/${path}`));
const oracle = (name) => JSON.parse(fixture(`networks/items/${name}.json`));
const strongest = (values) => values.map(Math.abs).indexOf(Math.max(...values.map(Math.abs)));
const said = (model, method, cases) => JSON.stringify(model.show(method, cases)[0].blocks);

describe("RETAIN on a history with a planted infarction, and reflux as a decoy", async () => {
  const card = JSON.parse(exampleFile("card.json", "visits"));
  const load = (attention) =>
    loadModel(exampleFile("model.onnx", "visits"), { card: { ...card, outputs: { ...card.outputs, attention } } });
  const [patient, cohort] = ["patient.csv", "cohort.csv"].map((name) => named(name, exampleFile(name, "visits")));
  const model = await load(card.outputs.attention);
  const cases = model.readRecords(patient);

  test("the reasons are exact, and name a code once for all of its visits", () => {
    const { reasons, baseline, prediction, rest, main, provenance } = model.run("itemReasons", cases)[0];
    const decoy = reasons.find(({ key }) => key === "K21.9");
    expect([reasons[0].key, decoy.detail, provenance.exact]).toEqual(["I21.4", "at 4 visits", true]);
    expect(Math.abs(decoy.share)).toBeLessThan(0.1 * reasons[0].share);
    expect(baseline + rest + sum(reasons.map(({ share }) => share))).toBeCloseTo(prediction, 5);
    expect(main.reasons[0].label).toContain("I21.4");
  });

  test("the bias and the contributions make the margin", () => {
    const { bias, contributions } = model.run("retain", cases)[0].sum;
    const [margin] = model.predict(cases, { scale: "margin" }).values;
    expect(bias + sum(contributions.map(({ value }) => value))).toBeCloseTo(margin, 4);
  });

  test("attention has a weight for each visit, and is said to have no sign", () => {
    const [{ positions }] = model.run("attention", cases)[0].readings;
    expect(positions).toHaveLength(6);
    expect(sum(positions.map(({ weight }) => weight))).toBeCloseTo(1, 5);
    expect(said(model, "attention", cases)).toMatch(/has no sign.*with the contributions/);
  });

  test("LIME and each other method find the infarction", () => {
    const { names, weights } = model.run("itemLime", cases)[0];
    expect(names[strongest(weights)]).toContain("I21.4");
    const { methods } = model.run("otherMaps", cases)[0];
    expect(methods).toHaveLength(6);
    for (const { method } of methods)
      expect(model.run("otherMap", cases, { method })[0].regions[0].name, method).toContain("I21.4");
  });

  test("the reasons are firm", () => {
    const { deletion, afterSmallEdit, methods } = model.run("itemFirmness", cases)[0];
    expect(deletion.passed).toBe(true);
    expect(Math.min(afterSmallEdit, ...methods.map(({ likeness }) => likeness))).toBeGreaterThan(0.8);
  });

  test("the cohort relies on the planted codes, and the public sees no rare one", () => {
    const all = model.readRecords(cohort);
    const { items } = model.run("itemImportance", all, { sample: 100 });
    expect(items[0].key).toMatch(/^(I21|I42|N18|E11)/);
    expect(items.find(({ key }) => key === "K21.9").importance).toBeLessThan(items[0].importance / 3);
    const shown = JSON.stringify(model.show("itemImportance", all, { sample: 100, audience: "public" }).blocks);
    expect(items.some(({ cases }) => cases < 10)).toBe(true);
    for (const { key, cases } of items) expect(shown.includes(`(${key})`), key).toBe(cases >= 10);
  });

  test("attentions that leave the score nonlinear give estimates, and say so", async () => {
    const other = await load({ alpha: "alpha", beta: "alpha" });
    const again = other.readRecords(patient);
    const { reasons, provenance } = other.run("itemReasons", again)[0];
    expect([reasons[0].key, provenance.exact]).toEqual(["I21.4", false]);
    expect(said(other, "retain", again)).toContain("no exact contributions");
  });

  test("a card that names what the model lacks is refused", async () => {
    await expect(load({ weights: ["gamma"] })).rejects.toThrow(/no output or layer called .gamma/);
    await expect(load({ beta: "beta" })).rejects.toThrow(/needs its "alpha"/);
  });
});

describe("a transformer that attends most to a decoy", async () => {
  const card = fixture("networks/items/planted.card.json");
  const model = await loadModel(fixture("networks/items/planted.onnx"), { card });
  const cases = model.readRecords(named("note.txt", "old fracture and new sepsis since today"));
  const expected = oracle("planted");
  const [DECOY, CAUSE] = [1, 4];

  test("rollout and attention are PyTorch's, and relevance alone finds the cause", () => {
    const [relevance, rollout, last] = model.run("relevance", cases)[0].readings;
    expect(gap(rollout.weights, expected.rollout[0].slice(1))).toBeLessThan(1e-5);
    expect(gap(last.weights, expected.last[0].slice(1))).toBeLessThan(1e-5);
    expect([relevance, rollout].map(({ weights }) => strongest(weights))).toEqual([CAUSE, DECOY]);
    expect(relevance.weights[DECOY]).toBeLessThan(0.05 * relevance.weights[CAUSE]);
  });

  test("the page says where attention and the contributions part", () => {
    const { body } = model.show("attention", cases)[0].blocks.find(({ kind }) => kind === "verdict");
    expect(body.detail).toContain('"fracture" has the most weight, but "sepsis" counts most');
    expect(body.passed).toBe(false);
  });
});

describe.each([
  ["text/notes", "text/note.txt", "text/notes.csv", /^septicaemia$/, /fracture/, ["text/tokenizer.json"]],
  ["dna/motif", "dna/promoter.fasta", "dna/promoters.csv", /ATAA/, /GGCG/, []],
])("%s", async (name, record, cohort, cause, decoy, files) => {
  const [bytes, card] = ["onnx", "card.json"].map((ending) => fixture(`networks/${name}.${ending}`));
  const model = await loadModel(bytes, { card, vocabulary: files.map(own) });
  const cases = model.readRecords(own(record));

  test("the reasons have the cause first, and not the decoy", () => {
    const { reasons, gap } = model.run("itemReasons", cases)[0];
    expect(reasons[0].key).toMatch(cause);
    for (const { share } of reasons.filter(({ key }) => decoy.test(key)))
      expect(Math.abs(share)).toBeLessThan(0.05 * reasons[0].share);
    expect(Math.abs(gap)).toBeLessThan(0.01);
  });

  test("they pass their checks, and the cohort has the same cause", () => {
    const { deletion, afterSmallEdit, withOtherShuffles } = model.run("itemFirmness", cases)[0];
    expect(deletion.passed).toBe(true);
    expect(afterSmallEdit ?? withOtherShuffles).toBeGreaterThan(0.8);
    expect(model.run("itemImportance", model.readRecords(own(cohort))).items[0].key).toMatch(cause);
  });

  test("LIME on words, and occlusion on bases, point into the cause", () => {
    const [{ region }] = model.run("otherMap", cases, { method: "occlusion" })[0].regions;
    const found = name.startsWith("text") ? strongest(model.run("itemLime", cases)[0].weights) : region;
    expect(model.run("itemReasons", cases)[0].reasons[0].items).toContain(found);
  });
});
