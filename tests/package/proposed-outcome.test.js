// What is proposed of the outcome, and that a proposed card fits whatever model it is for.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { caseFile, caseNames, modelFile } from "../cases.js";
import { around, equation, oneOf, proposed } from "../proposing.js";

const age = around(60);
const outcomeOf = (others, options) => proposed({ age }, { others, ...options });
const choices = (proposal) => proposal.question.choices.map(({ id }) => id);

describe("the outcome's words", () => {
  test.each([
    ["died", "Death", undefined, undefined],
    ["death_30d", "Death", "30 days", "30 días"],
    ["TenYearCHD", "Coronary heart disease", "10 years", "10 años"],
    ["readmit_1yr", "Readmission", "1 year", "1 año"],
    ["hospital_expire_flag", "Death in hospital", undefined, undefined],
  ])("follow from a column called %s", async (column, label, horizon, spanish) => {
    const { card, classes } = await outcomeOf({ site: oneOf(1, 2, 3), [column]: oneOf(0, 0, 0, 1) });
    expect(card.outcome).toEqual({ column, label, horizon, adverse: true, plain: expect.any(String) });
    expect([card.translations.es.horizon, card.title]).toEqual([spanish, expect.stringContaining(horizon ?? "death")]);
    expect(classes.map(({ share }) => share)).toEqual([0.75, 0.25]);
  });

  test.each(["target", "survival_status", "no_death"])("are not guessed from %s", async (column) => {
    const { card } = await outcomeOf({ [column]: oneOf(0, 1) });
    expect([card.outcome.column, card.outcome.adverse, card.outcome.plain]).toEqual([column, undefined, undefined]);
  });

  test("follow the column that is chosen among several", async () => {
    const others = { died: oneOf(0, 1), sepsis: oneOf(0, 0, 1) };
    const open = await outcomeOf(others);
    expect([open.card.outcome, choices(open.of("outcome:column"))]).toEqual([undefined, ["died", "sepsis", "none"]]);
    const { card } = await outcomeOf(others, { answers: { "outcome:column": "sepsis" } });
    expect(card.outcome).toMatchObject({ column: "sepsis", label: "Sepsis" });
  });

  test("wait until it is known which of the cohort's words is the model's class", async () => {
    const others = { death: oneOf("Died", "Survived") };
    expect((await outcomeOf(others)).card.outcome).toEqual({ column: "death" });
    const { card } = await outcomeOf(others, { answers: { "outcome:values": "Survived" } });
    expect(card.outcome).toMatchObject({ values: { Died: "0", Survived: "1" }, label: "Survival", adverse: false });
  });

  test("keep a dictionary's label", async () => {
    const { card } = await outcomeOf({ y: oneOf(0, 1) }, { dictionary: "name,label\nage,Age\ny,Relapse" });
    expect(card.outcome).toMatchObject({ column: "y", label: "Relapse", adverse: true });
  });

  test("are not the column's for its class 0", async () => {
    const { card } = await outcomeOf({ died: oneOf(0, 1) }, { card: { format: 1, outcome: { class: 0 } } });
    expect(card.outcome.label).toBeUndefined();
  });
});

describe("a survival model's", () => {
  test("columns come from R's formula", async () => {
    const others = { time: around(900), status: oneOf(0, 1), months: around(40), event: oneOf(1, 2) };
    const { card, of } = await outcomeOf(others, { file: modelFile("r-linear-coxph") });
    const values = { 1: "no event", 2: "event" };
    expect([card.outcome, card.baseline]).toEqual([{ column: "event", timeColumn: "months", values }, { unit: "mo" }]);
    expect(of("outcome:column").evidence).toEqual([expect.stringMatching(/model's file/)]);
  });

  test("event and unit of time are asked where nothing says them", async () => {
    const file = modelFile("xgboost-cox");
    const columns = Object.fromEntries((await loadModel(file)).features.map(({ name }) => [name, age]));
    const others = { futime: around(40), status: oneOf(1, 2) };
    const { of } = await proposed(columns, { file, others });
    expect([choices(of("outcome:values")), choices(of("outcome:time"))[0]]).toEqual([["2", "1"], "mo"]);
    const { card } = await proposed(columns, {
      file,
      others,
      answers: { "outcome:values": "2", "outcome:time": "mo" },
    });
    expect(card.outcome).toEqual({ column: "status", timeColumn: "futime", values: { 1: "no event", 2: "event" } });
    await loadModel(file, { card });
  });
});

test("a cohort may be given as records, or not at all", async () => {
  const model = await loadModel(equation(["crea"]));
  const rows = model.readRecords(new TextEncoder().encode(`crea\n${"80\n95\n71\n".repeat(5)}`));
  expect([model.proposeCard(rows), model.proposeCard()].map(({ card }) => card.features.crea.unit)).toEqual([
    "umol/L",
    undefined,
  ]);
});

test.each(caseNames.filter((_, place) => place % 7 === 0))(
  "%s takes its proposed card, and then has nothing more to confirm",
  async (name) => {
    const model = await loadModel(modelFile(name)).catch(() => undefined);
    if (!model?.source.named) return;
    for (const cohort of [undefined, caseFile(name, "background.csv")]) {
      const described = await loadModel(modelFile(name), { card: model.proposeCard(cohort).card });
      const left = described.proposeCard(cohort).proposals.filter(({ gives }) => Object.keys(gives).length);
      expect(left.map(({ gives }) => gives)).toEqual([]);
    }
  },
);

test("a period is read from a Spanish name", async () => {
  const { card } = await proposed({ edad: around(60) }, { others: { muerte_30_dias: oneOf(0, 0, 1) } });
  expect(card.outcome).toMatchObject({ column: "muerte_30_dias", label: "Death", horizon: "30 days" });
});
