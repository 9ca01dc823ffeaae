// What histories, texts and DNA share, against PyTorch's and Captum's stored answers. No network here has a mask, so
// padding a case to another's length would change its result.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, describe, expect, test } from "vitest";
import { Workspace } from "../../pkg/wasm/core.js";
import { bytes, fixture, gap, root } from "../cases.js";
import { finished, opened } from "./workspace.js";

const own = (name) => fixture(`networks/content/${name}`);
const json = (value) => bytes(JSON.stringify(value));
const expected = JSON.parse(own("expected.json"));
const bare = (kind) => ({ format: 1, input: { kind } });
const handedOver = (workspace) => Workspace.fromPack(finished(workspace.pack(workspace.review().key)));
const numbered = (count, name) => Array.from({ length: count }, (_, place) => name(place));

const CODES = numbered(30, (place) => `A${String(place).padStart(2, "0")}`);
const VISITS = {
  format: 1,
  outcome: { class: "B00.7", column: "B00.7", label: "Measles" },
  input: {
    kind: "visits",
    vocabulary: ["PAD", ...CODES],
    padToken: "PAD",
    others: { age: ["age"] },
    history: {
      encoding: "indices",
      order: "oldestFirst",
      system: "icd10",
      tree: [{ code: "B00.1", name: "Cold sores" }],
    },
  },
  scaler: { age: { mean: 60, deviation: 15 } },
  outputs: {
    link: "sigmoid",
    labels: numbered(300, (place) => `B${String(Math.floor(place / 10)).padStart(2, "0")}.${place % 10}`),
  },
};
const TEXT = {
  format: 1,
  outcome: { label: "Sepsis" },
  input: { kind: "text", padToken: "[PAD]", unknownToken: "[UNK]", text: { tokeniser: "split", lower: true } },
  outputs: { link: "sigmoid" },
};
const vocabulary = { name: "vocab.txt", bytes: bytes(expected.text.words.join("\n")) };
const WORDED = { ...TEXT, input: { ...TEXT.input, vocabulary: expected.text.words } };

describe.each([
  ["visits", "visits.npz", [3, 4, 3], 7],
  ["text", "text.npy", [3, 9], 0],
  ["sequence", "sequence.npy", [3, 4, 11], 0],
])("prepared %s", (kind, file, shape, output) => {
  const margins = (model, cases) =>
    model.predict(cases, { scale: "margin" }).values.filter((_, at) => model.outputs.length === 1 || at % 50 === 0);

  test("needs only its kind, and gives PyTorch's scores and Captum's map", async () => {
    const model = await loadModel(own(`${kind}.onnx`), { card: bare(kind) });
    const cases = model.readRecords(own(file));
    expect(gap(margins(model, cases), expected[kind].margins)).toBeLessThan(1e-5);
    const map = model.attribute(cases, { output, baseline: "zeros", steps: 200 });
    expect(map.shape).toEqual(shape);
    expect(gap(map.values, expected[kind].map)).toBeLessThan(1e-3);
  });

  test("is offered no view of a signal or an image, and has a report", async () => {
    const model = await loadModel(own(`${kind}.onnx`), { card: bare(kind) });
    const one = model.readRecords(own(file)).select([0]);
    expect(() => model.regions(one)).toThrow(/another kind of model/);
    const [{ parts }] = model.report("patient", one);
    expect(parts.map(({ method }) => method)).toContain("itemReasons");
    expect(parts.filter(({ answer }) => !answer.resolved).map(({ method }) => method)).toEqual([]);
  });

  test("can be handed over, at any length", () => {
    const author = opened({ model: own(`${kind}.onnx`), card: json(bare(kind)) });
    const page = handedOver(author);
    expect(page.overview().model.label.join(" ")).toMatch(/only input that is already prepared/);
    for (const workspace of [author, page]) workspace.open("record", file, own(file));
    expect(page.predict("margin")).toEqual(author.predict("margin"));
  });
});

test("an index that the model lacks withholds only its own case", async () => {
  const model = await loadModel(own("text.onnx"), { card: bare("text") });
  const file = Buffer.from(own("text.npy"));
  file[file.length - 1] = expected.text.words.length;
  const cases = model.readRecords(file);
  expect(cases.soundRows).toEqual([0, 1]);
  expect(cases.findings[0].message).toMatch(/indices from 0 to 11/);
});

test("a model of indices with no card asks for one in plain words, and cannot be handed over", () => {
  const workspace = opened({ record: bytes("no chest pain"), model: own("text.onnx") });
  const { files, network } = workspace.overview();
  expect(network.lacks).toMatch(/numbers that stand for codes or words\. Open its model card/);
  expect(files.find(({ slot }) => slot === "record").problem).toBe(network.lacks);
  expect(workspace.review().obstacles).toHaveLength(1);
  workspace.open("card", "card", json(WORDED));
  expect(workspace.assess({}).prediction.value).toBeCloseTo(expected.text.risks["no chest pain"], 6);
});

describe("a text", () => {
  const notes = Object.entries(expected.text.risks);

  test("takes its vocabulary from a file, and may be replaced", async () => {
    const model = await loadModel(own("text.onnx"), { card: TEXT, vocabulary });
    const cases = model.readRecords(notes.map(([note], place) => ({ name: `${place}.txt`, bytes: bytes(note) })));
    expect(gap(model.predict(cases).values, Object.values(expected.text.risks))).toBeLessThan(1e-6);
    const [text, risk] = notes[1];
    expect(model.assess(cases, { changes: { text } })[0].prediction.value).toBeCloseTo(risk, 6);
    expect(() => model.attribute(cases)).toThrow(/different lengths/);
  });

  test("is handed over only with its vocabulary and with consent, and may then be typed", () => {
    const author = opened({ model: own("text.onnx"), card: json(TEXT) });
    expect(author.review().obstacles[0]).toMatch(/could not read a patient's record yet.*input\.vocabulary/);
    author.open("vocabulary", vocabulary.name, vocabulary.bytes);
    expect(author.review().disclosures.map(({ kind }) => kind)).toEqual(["words"]);
    expect(() => author.pack()).toThrow(/only if you allow/);
    const page = handedOver(author);
    for (const [text, risk] of notes) expect(page.assess({ changes: { text } }).prediction.value).toBeCloseTo(risk, 6);
  });
});

describe("histories with an age and 300 labels", async () => {
  const model = await loadModel(own("visits.onnx"), { card: VISITS });
  const cohort = model.readRecords(own("histories.csv"));
  const history = (visits) => {
    const lines = visits.flatMap((codes, day) => codes.map((code) => `X,${2000 + day}-01-01,${code},60`));
    return bytes(["patient,date,code,age", ...lines].join("\n"));
  };
  const notices = (visits) =>
    model
      .readRecords(history(visits), { cohort })
      .findings.map(({ message }) => message)
      .join(" ");

  test("each is scored at its own length, and a label has the tree's name", () => {
    const risks = model.predict(cohort).values.filter((_, at) => at % 300 === 7);
    expect(gap(risks, expected.visits.risks)).toBeLessThan(1e-6);
    expect(model.outputs[1].name).toBe("Cold sores (B00.1)");
  });

  test("they are audited, and compared with", () => {
    const rows = String(own("histories.csv")).trim().split("\n").slice(1);
    const outcomes = [...new Map(rows.map((row) => row.split(",")).map((cells) => [cells[0], +cells[4]])).values()];
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const brier = mean(expected.visits.risks.map((risk, place) => (risk - outcomes[place]) ** 2));
    expect(model.evaluate(cohort).brier).toBeCloseTo(brier, 5);
    expect(model.run("subject", cohort, { output: 1 }).outcomeProblem).toBeNull();
    const [{ prediction }] = model.assess(cohort.select([0]), { background: cohort });
    expect(JSON.stringify(prediction)).toContain(`${Math.round(100 * mean(expected.visits.risks))}%`);
  });

  test("the author's predictions show a wrong order of visits", () => {
    const agreement = (order) => {
      const input = { ...VISITS.input, history: { ...VISITS.input.history, order } };
      const files = { model: own("visits.onnx"), card: json({ ...VISITS, input }), cohort: own("histories.csv") };
      return opened(files).overview().author.agreement.matches;
    };
    expect(["oldestFirst", "newestFirst"].map(agreement)).toEqual([true, false]);
  });

  test("one that is far longer, or of other codes, is warned of", () => {
    const usual = CODES.slice(0, 3);
    expect(notices([usual, usual, usual])).not.toMatch(/unlike/);
    expect(notices(numbered(16, () => usual))).toMatch(/unlike the 60 reference cases.*much longer/);
    expect(notices([CODES.slice(20, 23), CODES.slice(23, 26)])).toMatch(/Of its 6 codes or words, 6 are in none/);
  });

  test("a what-if is the history as if it had been so", () => {
    const before = model.readRecords(history([CODES.slice(0, 2), CODES.slice(2, 4)]));
    const after = model.readRecords(history([CODES.slice(0, 2), CODES.slice(3, 4)]));
    const changes = { history: [{ remove: { visit: 1, code: 3 } }] };
    expect(model.assess(before, { changes })[0].prediction.value).toBe(model.predict(after).values[7]);
    expect(model.predict(before).values[7]).not.toBe(model.predict(after).values[7]);
  });

  test("a hand-over page gives the same, and names no patient", () => {
    const author = opened({ model: own("visits.onnx"), card: json(VISITS), cohort: own("histories.csv") });
    expect(author.review().disclosures.map(({ kind }) => kind)).toEqual(["codes"]);
    const pack = finished(author.pack(author.review().key));
    expect(Buffer.from(pack).toString("latin1")).not.toMatch(/P17,|2020-0/);
    const page = Workspace.fromPack(pack);
    page.open("record", "histories.csv", own("histories.csv"));
    expect(page.assess({ row: 5 }).prediction.value).toBeCloseTo(expected.visits.risks[5], 6);
  });

  test("the cases keep an answer about their outcomes, for its own column alone", () => {
    const worded = bytes(String(own("histories.csv")).replace(/,([01]),(0\.\d+)$/gm, ",word$1,$2"));
    const answers = (column) => ({ [`outcome:${column}:word0`]: "B00.0", [`outcome:${column}:word1`]: "B00.7" });
    const brier = (column) => model.evaluate(model.readRecords(worded, { answers: answers(column) })).brier;
    expect(brier("B00.7")).toBe(model.evaluate(cohort).brier);
    expect(() => brier("other")).toThrow(/word/);
  });
});

describe("the command", () => {
  const folder = mkdtempSync(join(tmpdir(), "bedside-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const files = { "visits.json": json(VISITS), "text.json": json(TEXT), "vocab.txt": vocabulary.bytes };
  for (const name of ["visits.onnx", "text.onnx", "histories.csv"]) files[name] = own(name);
  files["note.txt"] = "No chest pain";
  files["one.csv"] = String(own("histories.csv")).replace(/^P[1-9].*\n/gm, "");
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);

  function bedside(line) {
    const args = [join(root, "pkg/bedside.js"), ...line.split(" ")];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    expect(status, stderr).toBe(0);
    return stdout;
  }

  test("explains a note by its words", () => {
    const line = "explain text.onnx note.txt --card text.json --vocabulary vocab.txt";
    expect(bedside(line)).toMatch(/of sepsis[\s\S]*"chest"/);
    const [{ prediction }] = JSON.parse(bedside(`${line} --json`)).records;
    expect(prediction).toBeCloseTo(expected.text.risks["no chest pain"], 6);
  });

  test("explains one label of a history, and lists only the likeliest", () => {
    const printed = bedside("explain visits.onnx one.csv --card visits.json --class B00.1");
    expect(printed).toMatch(/Cold sores/);
    expect(printed.split("\n").length).toBeLessThan(80);
  });

  test("audits and packs", () => {
    bedside("audit visits.onnx histories.csv --card visits.json -o audit");
    const { results } = JSON.parse(readFileSync(join(folder, "audit/numbers.json")));
    expect(results.evaluate.figures.brier.value).toBeGreaterThan(0);
    const pack = "pack visits.onnx --card visits.json --cohort histories.csv --allow-patient-rows -o page.html";
    expect(bedside(pack)).toMatch(/list of codes/);
  });
});
