// What is proposed for each feature, from invented cohorts. A wrong proposal is worse than none.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { around, cohortOf, equation, oneOf, proposed } from "../proposing.js";

async function entryOf(name, values, card) {
  const { card: after, of } = await proposed({ [name]: values }, { card });
  return { entry: after.features[name], spanish: after.translations?.es?.features?.[name], ...of(`feature:${name}`) };
}

const choices = (proposal) => proposal.question.choices.map(({ id }) => id);

describe("a unit", () => {
  test.each([
    ["crea", around(1.1, 2), "Creatinine", "mg/dL"],
    ["crea", around(88), "Creatinine", "umol/L"],
    ["num__Serum.Creatinine", around(88), "Creatinine", "umol/L"],
    ["creat_umol_l", around(88), "Creatinine", "umol/L"],
    ["Weight (kg)", around(100), "Weight", "kg"],
    ["weightlbs", around(105), "Weight", "[lb_av]"],
    ["height", around(1.7, 2, 0.1), "Height", "m"],
    ["AGE", around(60, 0, 0.3), "Age", "a"],
    ["age", around(19700, 0, 0.2), "Age", "d"],
    ["lvef", around(0.5, 2, 0.3), "Ejection fraction", "1"],
    ["lvef", around(50, 0, 0.3), "Ejection fraction", "%"],
    ["totChol", around(5.4, 1), "Total cholesterol", "mmol/L"],
    ["bun", around(15), "Urea nitrogen", "mg/dL"],
    ["ca_mg_dl", around(9.2, 1, 0.1), "Calcium", "mg/dL"],
    ["neutrophils", around(65, 0, 0.2), "Neutrophil percentage", "%"],
    ["d1_glucose_max", around(160), "Glucose (day 1, highest)", "mg/dL"],
    ["wait_in_days", around(20), "Wait", "d"],
  ])("of %s follows from its name and values", async (name, values, label, unit) => {
    const { entry, question } = await entryOf(name, values);
    expect([entry.label, entry.unit, question]).toEqual([label, unit, null]);
  });

  test("brings its ranges, codes, words and evidence", async () => {
    const { entry, spanish, evidence, certainty } = await entryOf("crea", (row) => 68 + (row % 41));
    expect([evidence, certainty]).toEqual([[expect.stringMatching(/^Median 8[78], so µmol\/L\.$/)], "sure"]);
    expect(entry).toMatchObject({ loinc: expect.arrayContaining(["14682-9"]), group: "Kidney", change: "down" });
    expect(entry.loinc).not.toContain("2160-0");
    expect(entry.normal[0]).toBeGreaterThan(40);
    expect([entry.plain, spanish.plain]).toEqual([
      expect.stringMatching(/creatinine/),
      expect.stringMatching(/creatinina/),
    ]);
  });

  test.each([
    ["age", (row) => Math.sin(row) * 1.4, /standardised/],
    ["age", (row) => row / 199, /rescaled/],
    ["chol", oneOf(1, 2, 3), /code/],
    ["sodium", around(40), /fits none/],
    ["age_z", around(1, 2), /rescaled/],
    ["creat_mg_dl", around(88), /µmol\/L and not mg\/dL/],
  ])("is not proposed for %s where it is contradicted", async (name, values, remark) => {
    const { entry, remarks, certainty } = await entryOf(name, values);
    expect([entry.unit, entry.possible, entry.loinc, entry.patient]).toEqual(times(4, () => undefined));
    expect([remarks.join(), certainty]).toEqual([expect.stringMatching(remark), "unsure"]);
  });

  test.each(["csf_glucose", "glucose_change", "father_age", "ldl_hdl_ratio", "visits_per_year", "last_30_days"])(
    "is not proposed for %s, which is something else",
    async (name) => {
      const { entry, certainty } = await entryOf(name, around(80));
      expect([Object.keys(entry), certainty]).toEqual([["label"], "unknown"]);
    },
  );

  test("is asked for an age that may be a band or months", async () => {
    for (const values of [(row) => 1 + (row % 13), (row) => row % 60]) {
      const own = await entryOf("age", values);
      expect([own.entry.unit, own.entry.patient]).toEqual([undefined, undefined]);
      expect(choices(own)).toEqual(expect.arrayContaining(["a", "none"]));
    }
  });

  test("comes from the model's splits where there is no cohort, and is asked where nothing shows it", async () => {
    const trees = await loadModel(treeModel(["crea"], ramp("crea", 50, 150, 0.01)));
    expect(trees.proposeCard().card.features.crea.unit).toBe("umol/L");
    const { card, proposals } = (await loadModel(equation(["crea", "sbp"]))).proposeCard();
    expect([card.features.crea.unit, card.features.sbp.unit]).toEqual([undefined, "mm[Hg]"]);
    expect(choices(proposals.find(({ id }) => id === "feature:crea"))).toEqual(["mg/dL", "umol/L", "none"]);
  });

  test("is asked where a long tail of splits could mislead", async () => {
    const cuts = [0.4, 0.7, 1.2, 2, 3.5, 5.5, 8, 12, 18, 25, 30].map((cut) => ["bili", cut, 0, 0.1]);
    const { card, proposals } = (await loadModel(treeModel(["bili"], cuts))).proposeCard();
    expect([card.features.bili.unit, choices(proposals[0]).sort()]).toEqual([undefined, ["mg/dL", "none", "umol/L"]]);
  });

  test("gives no code to a value that is not today's, or to two of one measure", async () => {
    const { card } = await proposed({ sbp_max: around(150), hr: around(80), pulse: around(82) });
    expect(Object.values(card.features).map(({ loinc }) => loinc)).toEqual(times(3, () => undefined));
    expect(card.features.hr.label).not.toBe(card.features.pulse.label);
  });
});

describe("a possible range", () => {
  test("holds the cohort's real values, and does not give them away", async () => {
    const { entry } = await entryOf("bmi", (row) => (row ? around(28, 1)(row) : 113.7));
    expect(entry.possible[1]).toBe(150);
  });

  test("leaves out a few zeros, allows many, and remarks on both", async () => {
    const few = await entryOf("glucose", (row) => (row < 3 ? 0 : around(120)(row)));
    expect([few.entry.possible[0] > 0, few.remarks]).toEqual([true, [expect.stringMatching(/^3 patients have 0/)]]);
    const many = await entryOf("glucose", (row) => (row < 120 ? 0 : around(120)(row)));
    expect([many.entry.unit, many.entry.possible[0], many.remarks.length]).toEqual(["mg/dL", 0, 1]);
  });

  test("comes with no usual range among children", async () => {
    const { card } = await proposed({ age_years: (row) => 1 + (row % 15), sodium: around(139, 0, 0.03) });
    expect([card.features.sodium.unit, card.features.sodium.normal]).toEqual(["mmol/L", undefined]);
  });
});

describe("a question", () => {
  test.each([
    [around(9.2, 1, 0.1), "calcium"],
    [oneOf(0, 1, 2, 3), "major-vessels-on-fluoroscopy"],
    [oneOf(0, 1), "cancer"],
  ])("about ca has the likeliest choice first, and a safe entry meanwhile", async (values, first) => {
    const own = await entryOf("ca", values);
    expect([choices(own)[0], own.entry.label, own.entry.unit]).toEqual([first, "Ca", undefined]);
  });

  test("is not asked where nothing fits", async () => {
    expect((await entryOf("ca", around(5000))).question).toBeNull();
  });

  test("can still be answered once the rest is confirmed", async () => {
    const columns = { ca: around(9.2, 1, 0.1) };
    const { card } = await proposed(columns);
    const answered = await proposed(columns, { card, answers: { "feature:ca": "calcium" } });
    expect(answered.card.features.ca).toMatchObject({ label: "Calcium", unit: "mg/dL" });
    expect((await proposed(columns, { card: answered.card })).of("feature:ca").isPending).toBe(false);
  });

  test("settles which code of sex is male", async () => {
    const own = await entryOf("sex", oneOf(1, 2));
    expect([own.entry.categories, own.entry.patient, own.entry.yesOrNo]).toEqual(times(3, () => undefined));
    const { card, file } = await proposed({ sex: oneOf(1, 2) }, { answers: { "feature:sex": "1-male,2-female" } });
    const rows = (await loadModel(file, { card })).readRecords(bytes("sex\nF\nmale"));
    expect(rows.toObjects()).toEqual([{ sex: 2 }, { sex: 1 }]);
  });

  test("is asked of a cohort that has words where the model takes numbers", async () => {
    const columns = { age: around(60), sex: oneOf("M", "F") };
    const { card, file } = await proposed(columns, { answers: { "feature:sex": "0-F,1-M" } });
    const rows = (await loadModel(file, { card })).readRecords(cohortOf(columns));
    expect(
      rows
        .toObjects()
        .slice(0, 2)
        .map(({ sex }) => sex),
    ).toEqual([1, 0]);
  });

  test("refuses an answer that it does not have", async () => {
    await expect(proposed({ sex: oneOf(0, 1) }, { answers: { "feature:sex": "x" } })).rejects.toThrow(
      /0-female,1-male/,
    );
    await expect(proposed({ sex: oneOf(0, 1) }, { answers: { sex: "x" } })).rejects.toThrow(/No question/);
  });
});

describe("categories", () => {
  test.each([
    ["hx_diabetes", { label: "Diabetes", yesOrNo: true }],
    ["onWidget", { label: "On widget", yesOrNo: true }],
    ["male", { label: "Sex", patient: "gender", categories: { 0: { label: "Female" }, 1: { label: "Male" } } }],
  ])("of %s are known from its name", async (name, entry) => {
    expect((await entryOf(name, oneOf(0, 1))).entry).toMatchObject(entry);
  });

  test("of 0 and 1 stay a yes or no where a tree sets its gaps apart", async () => {
    const model = await loadModel(treeModel(["vent"], [["vent", 1e300, 0, 0.1]]));
    expect(model.proposeCard(cohortOf({ vent: oneOf(0, 1) })).card.features.vent.yesOrNo).toBe(true);
  });

  test("of a one-hot column for level 0 do not mean that the patient has it", async () => {
    const { entry, certainty } = await entryOf("diabetes_0", oneOf(0, 1));
    expect([entry, certainty]).toEqual([{ label: "Diabetes 0", yesOrNo: true }, "unknown"]);
  });

  test("of smoking are listed for labels, with no question of what it is", async () => {
    const { entry, question } = await entryOf("smoking", oneOf(1, 2, 3));
    expect([entry.label, Object.keys(entry.categories), question]).toEqual(["Smoking status", ["1", "2", "3"], null]);
  });

  test("that have no column are labelled by a guess that says so", async () => {
    const is = (level) => (row) => Number(row % 5 === level);
    const { of } = await proposed({ race_black: is(0), race_white: is(1), race_hispanic: is(2), race_other: is(3) });
    expect(of("group:race").remarks).toEqual([expect.stringMatching(/labelled Asian, which is a guess/)]);
  });

  test("of 1 and 2 are no yes or no until that is answered", async () => {
    const own = await entryOf("diabetes", oneOf(1, 2));
    expect([own.entry.yesOrNo, choices(own)]).toEqual([undefined, ["1-no,2-yes", "1-yes,2-no", "none"]]);
  });

  test("are spelled out and translated, unless two would be the same", async () => {
    const of = async (a, b) =>
      (await loadModel(bytes(`sexo: ${a}, ${b}\nrisk = plogis(sexo == "M")`))).proposeCard().card;
    expect((await of("F", "M")).translations.es.features.sexo.categories).toEqual({ F: "Mujer", M: "Hombre" });
    const { categories, patient } = (await of("H", "M")).features.sexo;
    expect([categories, patient]).toEqual([{ H: {}, M: {} }, undefined]);
  });

  test("in columns of their own become a group, and conditions that share a prefix do not", async () => {
    const is = (level) => (row) => Number(row % 3 === level);
    const { card } = await proposed({
      cat__ward_icu: is(0),
      cat__ward_surgical: is(1),
      hx_gout: is(0),
      hx_asthma: is(1),
    });
    expect(Object.keys(card.features)).toEqual(["hx_asthma", "hx_gout", "ward"]);
    expect(card.features.ward.oneHot).toEqual({
      icu: "cat__ward_icu",
      surgical: "cat__ward_surgical",
      "none of these": null,
    });
  });
});

describe("what is stated", () => {
  const cardOf = (features) => ({ format: 1, features });

  test("in the card stays, and the rest follows from it", async () => {
    const stated = { label: "Creatinine", plain: "Kidneys", unit: "umol/L", possible: [10, 900] };
    const { entry, spanish } = await entryOf("x7", around(88), cardOf({ x7: stated }));
    expect(entry).toMatchObject({ ...stated, loinc: expect.arrayContaining(["14682-9"]) });
    expect(spanish.plain).toBeUndefined();
  });

  test("in the card is flagged where the values speak against it", async () => {
    const { entry, remarks, question } = await entryOf("crea", around(88), cardOf({ crea: { unit: "mg/dL" } }));
    expect([entry.unit, entry.possible, remarks.length, question]).toEqual(["mg/dL", undefined, 1, null]);
  });

  test("in a dictionary comes after the card and before the table", async () => {
    const dictionary = "name,label,unit\nv1,Serum creatinine,umol/L\nca,Number of calls,\nglu,Sugar,mmol/L\nhb,Hb,g/L";
    const columns = { v1: around(88), ca: around(9), glu: around(120), hb: around(130, 0, 0.2) };
    const { card, of } = await proposed(columns, { dictionary, card: cardOf({ hb: { label: "Mine" } }) });
    expect(card.features.v1).toMatchObject({ label: "Serum creatinine", unit: "umol/L", group: "Kidney" });
    expect(of("feature:v1").evidence[0]).toMatch(/dictionary/);
    expect([card.features.ca, of("feature:ca").question]).toEqual([{ label: "Number of calls" }, null]);
    expect([card.features.glu.unit, choices(of("feature:glu"))]).toEqual([undefined, ["mg/dL", "mmol/L", "none"]]);
    expect(card.features.hb).toMatchObject({ label: "Mine", unit: "g/L" });
  });
});

describe("a derived input", () => {
  const logged =
    (median, undo = Math.log) =>
    (row) =>
      undo(around(median, 2)(row));

  test.each([
    ["log_crea", Math.log, "log"],
    ["log_crea", Math.log10, "log10"],
    ["ln.crea", Math.log, "log"],
  ])("is proposed for %s, in the base that its values show", async (name, log, transform) => {
    const columns = { [name]: logged(1.1, log) };
    const { card, file, model } = await proposed(columns);
    expect(card.features).toEqual({ crea: expect.objectContaining({ transform, column: name, unit: "mg/dL" }) });
    const described = await loadModel(file, { card });
    const [own] = described.predict(described.readRecords(bytes("crea\n2"))).values;
    expect(own).toBeCloseTo(model.predict(model.readRecords(csv([{ [name]: log(2) }]))).values[0], 12);
  });

  test("is asked where 1 may have been added first", async () => {
    const { card, of } = await proposed({ log_ferritin: logged(200) });
    expect(choices(of("derived:ferritin"))).toEqual(["log", "log1p", "none"]);
    expect(card.features.log_ferritin).toEqual({ label: "Log ferritin" });
  });

  test("is a formula where the model takes the measured value too", async () => {
    const age = around(60);
    const { card } = await proposed({ age, age2: (row) => age(row) ** 2, log_age: (row) => Math.log(age(row)) });
    expect([card.features.age2.formula, card.features.log_age.formula]).toEqual(["age^2", "log(age)"]);
  });

  test("for body mass index is offered, and works it out", async () => {
    expect((await proposed({ BMI: around(27, 1) })).card.features.BMI.formula).toBeUndefined();
    const { card, file } = await proposed({ BMI: around(27, 1) }, { answers: { "derived:BMI": "kg,cm" } });
    const rows = (await loadModel(file, { card })).readRecords(bytes("weight,height\n81,180"));
    expect(rows.toObjects()[0].BMI).toBeCloseTo(25, 10);
  });
});

test("a rule is proposed only if the cohort bears it out", async () => {
  const sbp = around(130, 0, 0.2);
  const { card } = await proposed({ "sys BP": sbp, dbp: around(75, 0, 0.2) });
  expect(card.rules).toEqual([{ require: "`sys BP` > dbp" }]);
  expect((await proposed({ sbp, dbp: (row) => (row % 9 ? 75 + (row % 20) : 200) })).card.rules).toBeUndefined();
});
