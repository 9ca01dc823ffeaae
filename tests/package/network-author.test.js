// A network's proposed card, and input that is unlike its reference cases. tests/reference/networks/authoring.py has
// the preparation that gave the author's predictions.

import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { startCore } from "../../pkg/dist/core.js";
import { Files, Workspace } from "../../pkg/wasm/core.js";
import { bytes } from "../cases.js";
import { finished, opened, REQUEST } from "./workspace.js";

const json = (value) => bytes(JSON.stringify(value));
const folder = (kind) => new URL(`../fixtures/networks/authoring/${kind}/`, import.meta.url);
const read = (kind, name) => readFileSync(new URL(name, folder(kind)));
const unpredicted = (table) => table.replace(/,[^,\n]*$/gm, "");

function withCases(kind, { card, table = (text) => text, copies = 1 } = {}) {
  const workspace = opened({ model: read(kind, "model.onnx"), ...(card && { card: json({ format: 1, ...card }) }) });
  const files = new Files();
  for (const name of readdirSync(folder(kind)).filter((own) => own.startsWith("case"))) {
    for (let copy = 0; copy < copies; copy++) files.add("x".repeat(copy) + name, read(kind, name));
  }
  if (table) files.add("table.csv", bytes(table(read(kind, "table.csv").toString())));
  workspace.openFiles("cohort", files);
  return workspace;
}

beforeAll(startCore);

const asked = ({ input, outcome }) => [...input, ...outcome].filter((own) => own.question).map(({ id }) => id);

describe("the author's predictions", () => {
  const band = { low: 0.5, high: 40, order: 4 };
  test.each([
    [
      "signals",
      "sigmoid",
      { channels: ["I", "V1"], hz: 100, resampling: "fourier", filters: [band], normalise: "zScore" },
    ],
    ["images", "softmax", { resize: "stretch", library: "opencv", mean: [0.5], std: [0.5] }],
  ])("give the preparation of %s", (kind, link, input) => {
    const workspace = withCases(kind);
    const draft = workspace.draft({});
    expect(draft.proposed).toMatchObject({ input, outputs: { link }, outcome: { column: "outcome" } });
    expect(draft.input.map((own) => own.certainty)).toEqual(draft.input.map(() => "sure"));
    workspace.open("card", "card.json", json(draft.proposed));
    expect(workspace.overview().author.agreement).toMatchObject({ matches: true, patients: 12 });
    expect(workspace.draft({}).input).toEqual([]);
  });

  test("correct a card that is wrong", () => {
    const input = { kind: "image", resize: "stretch", library: "opencv", mean: [0.4], std: [0.5] };
    const workspace = withCases("images", { card: { input, outputs: { link: "softmax" } } });
    expect(workspace.draft({}).remarks).toEqual(["To give your own predictions, change input.mean to [0.5]."]);
  });

  test("that no preparation gives leave the questions open", () => {
    const draft = withCases("images", { table: (text) => text.replaceAll(",0.", ",0.3") }).draft({});
    expect(draft.remarks.join()).toMatch(/None of the usual preparations/);
    expect(asked(draft)).toEqual(expect.arrayContaining(["input:normalise", "input:resize", "outputs:link"]));
  });
});

test("without predictions, what the files cannot show is asked", () => {
  const workspace = withCases("signals", { table: unpredicted });
  const draft = workspace.draft({});
  expect(draft.proposed.input).toEqual({ kind: "signal", channels: ["I", "V1"], unit: "mV", scaling: "unknown" });
  expect(asked(draft).slice(0, 4)).toEqual(["input:hz", "input:resampling", "input:normalise", "outputs:link"]);
  const answers = { "input:hz": "100", "input:normalise": "zScore", "outputs:link": "sigmoid" };
  expect(workspace.confirmed({ answers })).toMatchObject({
    input: { hz: 100, normalise: "zScore" },
    outputs: { link: "sigmoid" },
  });
});

test.each([
  ["unit", { scaling: "none" }],
  ["symmetric", { mean: [0.5], std: [0.5] }],
])("a card gives no number until its scaling is answered (%s)", (choice, scaling) => {
  const workspace = withCases("images", { table: null });
  const use = (card) => {
    workspace.open("card", "card.json", json(card));
    workspace.open("record", "usual.png", read("images", "usual.png"));
    return workspace.assess(REQUEST);
  };
  const { prediction, findings } = use(workspace.confirmed({ answers: { "input:resize": "stretch" } }));
  expect(prediction).toBeNull();
  expect(findings[0].message).toMatch(/does not say how values were scaled/);
  const card = workspace.confirmed({ answers: { "input:normalise": choice } });
  expect(card.input).toEqual({ kind: "image", resize: "stretch", ...scaling });
  expect(use(card).prediction).not.toBeNull();
  expect(asked(workspace.draft({}))).not.toContain("input:normalise");
});

describe("an image that is unlike the reference cases", () => {
  const card = { input: { kind: "image", resize: "stretch" }, outputs: { link: "softmax" } };
  function assess(workspace, name) {
    workspace.open("record", name, read("images", name));
    return workspace.assess(REQUEST);
  }

  test("is withheld until someone asks for it, and then keeps its warning", () => {
    const workspace = withCases("images", { card, table: null });
    expect(assess(workspace, "usual.png")).toMatchObject({ findings: [], prediction: expect.anything() });
    const { findings, prediction } = assess(workspace, "inverted.png");
    expect(prediction).toBeNull();
    expect(findings[0].message).toMatch(/unlike the 12 reference cases.*inverted/);
    workspace.change({
      answer: { slot: "record", question: findings[0].question, choice: findings[0].question.choices[0] },
    });
    const shown = workspace.assess(REQUEST);
    expect(shown.prediction).not.toBeNull();
    expect(shown.findings).toMatchObject([{ severity: "notice", message: findings[0].message }]);
    expect(assess(workspace, "usual.png").findings).toEqual([]);
    expect(assess(workspace, "inverted.png").prediction).toBeNull();
  });

  test.each([
    [5, true],
    [1, false],
  ])("is known to a hand-over page only from enough cases (%i × 12)", (copies, isKnown) => {
    const workspace = withCases("images", { card, table: null, copies });
    const page = Workspace.fromPack(finished(workspace.pack(workspace.review().key)));
    expect(assess(page, "inverted.png").prediction === null).toBe(isKnown);
    expect(/a few averages/.test(page.overview().model.label.join())).toBe(isKnown);
  });
});
