// The page's log drops what a new worker would not need. A replay of the rest must come to the same workspace.

import { loadModel } from "bedside";
import { beforeAll, expect, test } from "vitest";
import { Workspace } from "../../pkg/wasm/core.js";
import { ChangeLog, isOfRecordAlone } from "../../www/engine/changes.ts";
import { bytes, exampleFile, fixture } from "../cases.js";
import { csv, random, times, treeModel } from "../invented.js";
import { finished, opened, REQUEST } from "./workspace.js";

const NAMED = treeModel(["age", "crea"], [["age", 60, 0, 1]]);
const OTHER = treeModel(["age", "crea"], [["crea", 2, 0, 2]]);
const NAMELESS = treeModel(["Column_0", "Column_1"], [["Column_1", 2, 0, 1]]);
const table = (count, name = "crea") => csv(times(count, (row) => ({ age: 40 + row, [name]: 1 + (row % 3) })));
const card = (contents) => bytes(JSON.stringify({ format: 1, ...contents }));
const open = (slot, contents, name = slot) => ["open", slot, { name, bytes: contents }];
const decide = (decision) => ["change", decision];

beforeAll(() => loadModel(NAMED));

/** As the page's worker, with a log of what it accepts. */
class Logged {
  workspace = new Workspace();
  log = new ChangeLog();
  changes = [];
  engine = {
    open: (slot, { name, bytes }) => this.workspace.open(slot, name, bytes),
    change: (decision) => this.workspace.change(decision),
    clear: () => (this.workspace = new Workspace()),
  };

  make(change) {
    this.engine[change[0]](...change.slice(1));
    this.log.add(change, this.workspace.overview());
    this.changes.push(change);
  }

  async call(action) {
    const taking = (name) => [name, (...values) => this.make([name, ...values])];
    action(Object.fromEntries(Object.keys(this.engine).map(taking)));
  }

  async replayed() {
    const next = new Logged();
    await this.log.replay(next);
    return next;
  }
}

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.message;
  }
}

function stateOf({ workspace }) {
  attempt(() => finished(workspace.scoreCohort()));
  return [workspace.overview(), attempt(() => workspace.assess(REQUEST))];
}

const cohortOf = ({ workspace }) => attempt(() => finished(workspace.present({}, { subject: {} })));

function savedFrom(files, decision) {
  const workspace = opened(files);
  workspace.change(decision);
  return bytes(finished(workspace.save(REQUEST, {}, [])));
}

function anyChanges() {
  const relapse = (name) => exampleFile(name, "relapse");
  const survival = { model: relapse("model.json"), card: relapse("card.json"), record: relapse("patient.csv") };
  const records = [
    table(1),
    table(2),
    table(1, "kidney"),
    bytes("age,crea\n50,<2"),
    savedFrom({ model: NAMELESS, record: table(1) }, { order: ["age", "crea"] }),
    savedFrom(survival, { horizon: 10 }),
    survival.record,
  ];
  const cards = [card({ title: "One" }), card({ features: { urea: { label: "Urea" } } }), survival.card];
  const slots = ["model", "card", "record", "cohort", "secondCohort", "secondModel", "secondCard", "before"];
  return [
    ...[NAMED, OTHER, NAMELESS, survival.model].map((model) => open("model", model)),
    ...[NAMED, OTHER].map((model) => open("secondModel", model)),
    ...records.map((record) => open("record", record)),
    ...["card", "secondCard"].flatMap((slot) => cards.map((own) => open(slot, own))),
    ...["cohort", "secondCohort"].flatMap((slot) => [table(12), table(14, "kidney")].map((own) => open(slot, own))),
    ...["before", "secondBefore"].map((slot) => open(slot, bytes('["age","crea"]'), "features.json")),
    open("before", fixture("parts/bare-scaler.pkl")),
    ...slots.map((close) => decide({ close })),
    decide({ order: ["age", "crea"] }),
    decide({ match: { feature: "crea", column: "kidney" } }),
    decide({ unmatch: "record" }),
    decide({ date: "2020-01-01" }),
    decide({ horizon: 3 }),
    decide({ predictionColumn: "" }),
    ["clear"],
  ];
}

test("after any changes, a replay gives the same state, and the record alone leaves the cohort's answers", async () => {
  const choices = anyChanges();
  for (let seed = 0; seed < 40; seed++) {
    const draw = random(seed);
    const pick = (all) => all[Math.floor(draw() * all.length)];
    const page = new Logged();
    for (let step = 0; step < 30; step++) {
      const asked = page.workspace.overview().files.flatMap(({ slot, questions }) => {
        return questions.map((question) => decide({ answer: { slot, question, choice: pick(question.choices) } }));
      });
      const change = pick(asked.length > 0 && draw() < 0.4 ? asked : choices);
      const before = cohortOf(page);
      if (attempt(() => page.make(change))) continue;
      const about = `seed ${seed}, step ${step}`;
      if (isOfRecordAlone(change, page.workspace.overview())) expect(cohortOf(page), about).toEqual(before);
      if (step % 3 === 2) expect(stateOf(await page.replayed()), about).toEqual(stateOf(page));
    }
  }
});

test.each([
  ["models", [open("model", NAMED), open("card", card({})), decide({ predictionColumn: "" })]],
  ["rivals", [open("secondModel", OTHER), open("secondCard", card({}))]],
  ["patients", [open("record", table(1)), decide({ close: "record" })]],
  ["tables", [open("record", table(1)), open("cohort", table(12))]],
  ["whole sets", [open("model", NAMED), open("record", table(1)), open("cohort", table(12))]],
])("of many %s, the log holds only the last", async (_, round) => {
  const page = new Logged();
  page.make(open("model", NAMED));
  for (const change of times(10, () => round).flat()) page.make(change);
  const replayed = await page.replayed();
  expect(stateOf(replayed)).toEqual(stateOf(page));
  // A table that was open when the model came stays, beside the one that took its place.
  const most = page.workspace.overview().files.length + (round.length > 2 ? 2 : 0);
  expect(replayed.changes.filter(([name]) => name === "open").length).toBeLessThanOrEqual(most);
});

test("files that came one after the other are replayed together, and go together", async () => {
  const own = (slot, name) => open(slot, exampleFile(name, "ecg"), name);
  const [header, samples] = [own("record", "patient.hea"), own("record", "patient.dat")];
  const page = new Logged();
  for (const change of [own("model", "model.onnx"), own("card", "card.json")]) page.make(change);
  for (const pair of [
    [header, samples],
    [samples, header],
    [header, samples],
  ]) {
    page.make(decide({ close: "record" }));
    for (const change of pair) page.make([...change]);
    const replayed = await page.replayed();
    expect(stateOf(page)[1].prediction.value).toBeCloseTo(0.98884, 4);
    expect(stateOf(replayed)).toEqual(stateOf(page));
    expect(replayed.changes.filter(([name, slot]) => name === "open" && slot === "record")).toEqual(pair);
  }
});
