// The proposed card of a model of visits, text or DNA.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { startCore } from "../../pkg/dist/core.js";
import { Files, Workspace } from "../../pkg/wasm/core.js";
import { bytes, exampleFile, examplePath, fixture, root } from "../cases.js";
import { finished, opened } from "./workspace.js";

beforeAll(startCore);

const json = (value) => bytes(JSON.stringify(value));
const asked = ({ input }) => input.filter((own) => own.question).map(({ name }) => name);
const history = (name) => fixture(`networks/histories/${name}`);
const example = JSON.parse(exampleFile("card.json", "visits")).input;

function withFiles(files, slots) {
  const workspace = opened(files);
  for (const [slot, named] of Object.entries(slots)) {
    const together = new Files();
    for (const [name, contents] of Object.entries(named)) together.add(name, contents);
    workspace.openFiles(slot, together);
  }
  return workspace;
}

test("the author's predictions settle a history's order, padding, truncation and days", () => {
  const { input } = JSON.parse(history("card.json"));
  const typed = { kind: "visits", others: input.others, history: { measures: input.history.measures } };
  const tables = ["ADMISSIONS.csv", "DIAGNOSES_ICD.csv", "PATIENTS.csv"].map((name) => [name, history(name)]);
  const files = { model: history("model.onnx"), card: json({ format: 1, input: typed }) };
  const vocabulary = { "codes.txt": bytes(input.vocabulary.join("\n")) };
  const unverified = withFiles(files, { vocabulary }).draft({});
  expect(asked(unverified)).toEqual(["history.order", "padding", "truncation", "roles.days"]);
  expect(unverified.proposed.input.padding).toBeUndefined();

  const workspace = withFiles(files, { vocabulary, cohort: Object.fromEntries(tables) });
  const draft = workspace.draft({ answers: { "outputs:link": "sigmoid" } });
  expect(draft.proposed).toMatchObject({ input, outcome: { column: "died" } });
  expect(workspace.overview().network.lacks).not.toBeNull();
  workspace.open("card", "card.json", json(draft.proposed));
  expect(workspace.overview().author.agreement).toMatchObject({ matches: true, patients: 8 });
});

test.each([
  ["a table", "code,name\nI214,NSTEMI\nZ99,Unused"],
  ["a plain list", "I214    NSTEMI\nZ99     Unused"],
  ["JSON", '{ "I21.4": "NSTEMI", "Z99": "Unused" }'],
])("names in %s join the derived tree, before or after the vocabulary", (_, text) => {
  const files = [
    ["names", bytes(text)],
    ["codes", json(example.vocabulary)],
  ];
  for (const order of [files, files.toReversed()]) {
    const workspace = withFiles(
      { model: exampleFile("model.onnx", "visits") },
      { vocabulary: Object.fromEntries(order) },
    );
    const { tree } = workspace.draft({}).proposed.input.history;
    expect(tree).toContainEqual({ code: "I21.4", parent: "I21", name: "NSTEMI" });
    const parents = (branches) => Object.fromEntries(branches.map(({ code, parent }) => [code, parent]));
    expect(parents(tree)).toEqual(parents(example.history.tree));
  }
});

test("a table of visits waits for the card, and shows that a multi-hot model takes visits", () => {
  const workspace = opened({
    model: exampleFile("model.onnx", "visits"),
    record: exampleFile("patient.csv", "visits"),
  });
  expect(workspace.draft({}).proposed.input.kind).toBe("visits");
  workspace.open("card", "card.json", exampleFile("card.json", "visits"));
  expect(workspace.overview().record.patients).toBe(1);
});

test("RETAIN's attention is proposed from the names of its outputs", () => {
  const card = json({ format: 1, input: { kind: "visits" } });
  const proposed = (model) => opened({ model, card }).draft({}).proposed.outputs?.attention;
  expect(proposed(fixture("networks/items/hot.onnx"))).toEqual({ alpha: "alpha", beta: "beta" });
  expect(proposed(history("model.onnx"))).toBeUndefined();
});

test("a text's tokeniser is proposed from its vocabulary", () => {
  const vocabulary = { "vocab.txt": fixture("networks/text/vocab.txt") };
  const { proposed } = withFiles({ model: fixture("networks/text/notes.onnx") }, { vocabulary }).draft({});
  expect(proposed.input).toMatchObject({ kind: "text", text: { tokeniser: "wordPiece", lower: true } });
});

test("a transformer's positions bound the lengths that are offered", () => {
  const vocabulary = { "vocab.txt": bytes("[PAD]\n[UNK]\n[CLS]\n[SEP]\nwound\nclean\nthe\nis\n##s") };
  const workspace = withFiles({ model: fixture("networks/onnx/bert.script-17-free.onnx") }, { vocabulary });
  const { input } = workspace.draft({});
  expect(input.find(({ name }) => name === "maxLength").question.choices.map(({ id }) => id)).toEqual(["12"]);
  const answers = { "input:maxLength": "12", "input:truncation": "end" };
  expect(workspace.draft({ answers }).proposed.input).toMatchObject({ maxLength: 12, truncation: "end" });
});

test("FASTA shows that a model takes DNA, and its alphabet is asked", () => {
  const draft = opened({
    model: fixture("networks/dna/motif.onnx"),
    cohort: fixture("networks/dna/promoter.fasta"),
  }).draft({});
  expect(draft.proposed.input).toEqual({ kind: "sequence", dna: { encoding: "oneHot" } });
  expect(asked(draft)).toEqual(["dna.alphabet", "dna.ambiguous"]);
});

test("the command writes a card from a model and its codes", () => {
  const folder = mkdtempSync(join(tmpdir(), "bedside-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "codes.txt"), example.vocabulary.join("\n"));
  // As MIMIC is published: a folder of compressed tables.
  const [model, cohort] = [examplePath("model.onnx", "visits"), join(folder, "cohort")];
  mkdirSync(cohort);
  writeFileSync(join(cohort, "cohort.csv.gz"), gzipSync(exampleFile("cohort.csv", "visits")));
  const card = (...more) => {
    const line = ["card", model, "--vocabulary", "codes.txt", "--cohort", cohort, "-o", "card.json", ...more];
    const { stdout, stderr, status } = spawnSync(process.execPath, [join(root, "pkg/bedside.js"), ...line], {
      cwd: folder,
      encoding: "utf8",
    });
    expect(status, stderr).toBe(0);
    return { stdout, input: JSON.parse(readFileSync(join(folder, "card.json"))).input };
  };
  const first = card();
  expect(first.stdout).toContain("--answer input:history.order=oldestFirst");
  expect(first.input.history.order).toBeUndefined();
  const { encoding, order, system } = example.history;
  const { input } = card("--answer", "input:history.order=oldestFirst");
  expect(input).toMatchObject({ kind: "visits", vocabulary: example.vocabulary, history: { encoding, order, system } });
});

test("a history's model is handed over without invented scores if none fit, and with nothing of its patients", () => {
  const row = (_, place) => `ZQ-${place},2031-05-17,${place % 2 ? "428.0" : "038.9 584.9"},${20 + place},${place % 2}`;
  const cohort = bytes(["patient,date,code,age,male", ...Array.from({ length: 50 }, row)].join("\n"));
  const card = { ...JSON.parse(history("card.json")), outcome: {}, scaler: { age: { mean: 45, deviation: 3 } } };
  const workspace = opened({ model: history("model.onnx"), card: json(card), cohort });
  expect(workspace.overview().cohort.patients).toBe(50);
  const pack = finished(workspace.pack(workspace.review().key));
  expect(Workspace.fromPack(pack).overview().cohort).toBeNull();
  for (const own of ["ZQ-", "2031-05"]) expect(Buffer.from(pack).includes(own)).toBe(false);
});
