// Histories as people have them. tests/reference/networks/histories.py has the author's own preparation.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, fixture, gap } from "../cases.js";

const file = (name) => fixture(`networks/histories/${name}`);
const card = JSON.parse(file("card.json"));
const withCard = (input, history) =>
  loadModel(file("model.onnx"), {
    card: { ...card, input: { ...card.input, ...input, history: { ...card.input.history, ...history } } },
  });
const model = await withCard();
const named = (files) => Object.entries(files).map(([name, text]) => ({ name, bytes: bytes(text) }));
const FACTS = "patient,age,male\n7,70,1";

/** One patient's, with their static features in a file of their own. */
const read = (text, answers, by = model) =>
  by.readRecords(named({ "history.csv": text, "facts.csv": FACTS }), { answers });
const risk = (text, answers, by = model) => by.predict(read(text, answers, by)).values[0];
const asked = (text, answers) => read(text, answers).questions.map(({ id }) => id);
const told = (cases) => cases.findings.map(({ message }) => message).join("\n");

const CLEAN = `patient,date,code
7,2024-01-13,428.0
7,2024-01-13,038.9
7,2024-03-02,250.00`;
const RISK = risk(CLEAN);

test("MIMIC's three tables give the author's own predictions, and what is cut off is told", () => {
  const names = ["PATIENTS.csv", "DIAGNOSES_ICD.csv", "ADMISSIONS.csv"];
  const cases = model.readRecords(names.map((name) => ({ name, bytes: file(name) })));
  const rows = file("PATIENTS.csv").toString().trim().split("\n").slice(1);
  expect(
    gap(
      model.predict(cases).values,
      rows.map((row) => Number(row.split(",").at(-1))),
    ),
  ).toBeLessThan(1e-6);
  expect(told(cases.select([1]))).toMatch(/no room for 2 visits/);
  expect(told(cases.select([0]))).toMatch(/no room for one code of a visit.*038\.9/);
});

test("a history is called by its patient's whole id, also when it is alone", () => {
  const cases = model.readRecords(bytes("patient,date,code\nj.doe,2024-01-13,428.0\n12/345,2024-01-13,428.0"));
  expect([cases.name(0), cases.select([1]).name(0)]).toEqual(["Case 1 (j.doe)", "Case 2 (12/345)"]);
  expect(model.readRecords(bytes("date,code\n2024-01-13,428.0")).name(0)).toBe("Case 1");
});

test("a bad static feature is not blamed on a line of the file", () => {
  const text = "patient,date,code,age,male\n1,2024-01-13,428.0,70,1\n2,2024-01-13,428.0,old,1";
  expect(told(model.readRecords(bytes(text)))).toMatch(/^age: "old"/i);
});

describe("an audit", () => {
  const rows = Array.from({ length: 30 }, (_, patient) => [
    `${patient},2024-01-13,428.0,70,1,0`,
    `${patient},2024-03-02,${patient < 12 ? "999.9" : "250.00"},70,1,${patient % 2}`,
  ]);
  const cohort = model.readRecords(bytes(["patient,date,code,age,male,died", ...rows.flat()].join("\n")));
  const shown = (name, options) => JSON.stringify(model.show(name, cohort, { audience: "public", ...options }));

  test("counts the histories with unknown codes, and says which visit's outcome it takes", () => {
    const subject = shown("subject");
    expect(subject).toContain("does not know some of the codes of 12 patients");
    expect(subject).toMatch(/died.{1,2} differs between visits/);
    expect(subject).not.toContain("999.9");
  });

  test("names each file once", () => {
    const files = [{ role: "model", name: "mine.onnx", bytes: file("model.onnx") }];
    expect(shown("evaluate", { files })).toMatch(/Model: mine.onnx \(\w+\)\./);
  });
});

describe("a table", () => {
  test("is read by each of its parts", () => {
    const others = [CLEAN.replace("03-02", "03-03"), CLEAN.replace("038.9", "401.9"), CLEAN.replace("01-13", "04-13")];
    expect(new Set([RISK, ...others.map((own) => risk(own))]).size).toBe(4);
  });

  test.each([
    ["no dots", "patient,date,code\n7,2024-01-13,4280\n7,2024-01-13,0389\n7,2024-03-02,25000"],
    ["Spanish", "Paciente;Fecha;Código\n7;02/03/2024;250.00\n7;13/01/2024;428.0\n7;13/01/2024;038.9"],
    ["a title", `Export of diagnoses\n\n${CLEAN.replaceAll(",", "\t")}\nEnd of report`],
    ["a total", `${CLEAN}\nTotal,3,`],
    ["the year beside the date", CLEAN.replace("date", "year,date").replaceAll("7,", "7,2024,")],
    ["no header", CLEAN.replace(/.*\n/, "")],
    ["codes in a cell", 'patient,date,codes\n7,2024-01-13,"428.0, 038.9"\n7,2024-03-02,250.00'],
    ["Python's lists", `patient,date,codes\n7,2024-01-13,"['4280', '0389']"\n7,2024-03-02,['25000']`],
    ["names after codes", "patient,date,diagnosis\n7,2024-01-13,428.0 CHF; 038.9 Sepsis 042\n7,2024-03-02,DM (250.00)"],
    ["a column for each", "patient,admit_date,DX1,DX2\n7,13JAN2024,4280,0389\n7,02MAR2024,25000,"],
    ["columns named by rank", "patient,date,Principal,Secondary 1\n7,2024-01-13,4280,0389\n7,2024-03-02,25000,"],
    ["0 or 1 for each", "patient,date,4280,0389,25000\n7,2024-01-13,1,1,0\n7,2024-03-02,0,0,1"],
    ["days", "patient,day,code\n7,49,250.00\n7,0,428.0\n7,0,038.9"],
    ["a row twice", `${CLEAN}\n7,2024-03-02,250.00`],
    ["times of day", CLEAN.replace("13,428", "13 23:50,428").replace("02,250", "02 00:10,250")],
    ["a row taken back", `${CLEAN.replace("code", "code,status")}\n7,2024-03-02,584.9,entered-in-error`],
    ["a spreadsheet's numbers", "patient,date,code\n7,45304,428\n7,45304,38.9\n7,45353,250"],
    [
      "JSON",
      '[{"patient":7,"date":"2024-01-13","codes":["428.0","038.9"]},{"patient":7,"date":"2024-03-02","codes":["250.00"]}]',
    ],
  ])("with %s gives the same", (_, text) => {
    expect(risk(text)).toBe(RISK);
  });

  test.each([
    [
      "dayOrder",
      "monthFirst",
      "patient,date,code\n7,01/02/2024,428.0 038.9\n7,02/01/2024,250.00",
      CLEAN.replace("03-02", "02-12"),
    ],
    ["blank", "above", "patient,date,code\n7,2024-01-13,428.0\n,,038.9\n7,2024-03-02,250.00", CLEAN],
    ["status:maybe", "skip", `${CLEAN.replace("code", "code,status")}\n7,2024-03-02,584.9,maybe`, CLEAN],
    ["zeros", "no", "patient,date,code\n7,2024-01-13,389", "patient,date,code\n7,2024-01-13,389.\n7,2024-01-13,099"],
  ])("asks %s", (id, answer, text, meant) => {
    expect(asked(text)).toEqual([id]);
    expect(risk(text, { [id]: answer })).toBe(risk(meant));
  });

  test("asks which code lost its zero", () => {
    const text = "patient,date,code\n7,2024-01-13,4280\n7,2024-01-13,389\n7,2024-03-02,25000";
    expect(asked(text, { zeros: "yes" })).toEqual(["code:389"]);
    expect(risk(text, { zeros: "yes", "code:389": "0389" })).toBe(RISK);
    expect(told(read(text.replace(",389", ",42")))).toMatch(/42 → 042/);
  });

  test("tells of each code that plays no part", () => {
    const text = `${CLEAN}\n7,2024-03-02,999.9\n7,2024-04-02,I50.9\n7,2024-04-02,V45.81`;
    expect(risk(text)).toBe(RISK);
    expect(told(read(text))).toMatch(/does not know the code "999.9"/);
    expect(told(read(text))).toMatch(/2 codes are in ICD-10.*"I50.9", "V45.81"/);
  });

  test("tells of a column that looks like codes and is not read", () => {
    const text = `${CLEAN.replace("code", "code,extra")},5849`;
    expect(risk(text)).toBe(RISK);
    expect(told(read(text))).toMatch(/"extra" plays no part/);
    expect(told(read(text.replace("5849", "120")))).toBe("");
  });

  test.each([
    ["patient,date,code,age,male\n1.23457E+11,2024-01-13,428.0,70,1", /rounded by a spreadsheet/],
    ["patient;visit_id;date;code;age;male\n7;1,2E+11;2024-01-13;4280;70;1", /rounded by a spreadsheet/],
    ["patient,date,code,age,male\n7,9999-12-31,428.0,70,1", /stands for no date/],
    ["patient,date,code,age,male\n7,1900-01-01,428.0,70,1", /stands for no date/],
  ])("is withheld if an export has lost its ids or dates: %j", (text, reason) => {
    const cases = model.readRecords(bytes(text));
    expect(cases.soundRows).toEqual([]);
    expect(told(cases)).toMatch(reason);
  });

  test("goes by MIMIC-IV's version, and withholds a history that has nothing left", () => {
    const cases = read("subject_id,admittime,icd_code,icd_version\n7,2024-01-13,V4581,10");
    expect(cases.soundRows).toEqual([]);
    expect(told(cases)).toMatch(/nothing that the model takes.*ICD-10/);
  });

  test("with visits and no dates needs their order, and cannot give days", () => {
    const text = "patient,hadm_id,code\n7,193507,428.0\n7,129971,038.9";
    expect(asked(text)).toEqual(["order"]);
    expect(told(read(text, { order: "listed" }))).toMatch(/has no dates/);
    expect(asked(text.replace("193507", "2").replace("129971", "1"))).toEqual([]);
  });

  test("with an unknown column that varies may have several patients", () => {
    const text = "pseudonym,date,code,age,male\na,2024-01-13,428.0,70,1\nb,2024-01-13,038.9,60,0";
    const [{ id }] = model.readRecords(bytes(text)).questions;
    expect(model.readRecords(bytes(text), { answers: { [id]: "pseudonym" } }).soundRows).toEqual([0, 1]);
  });

  test("with a new id on each row may have one patient", () => {
    const text = "id,date,code,age,male\n1,2024-01-13,428.0,70,1\n2,2024-01-13,038.9,70,1\n3,2024-03-02,250.00,70,1";
    expect(model.readRecords(bytes(text)).soundRows).toEqual([]);
    const cases = model.readRecords(bytes(text), { answers: { "patientColumn:id": "none" } });
    expect([...model.predict(cases).values]).toEqual([RISK]);
  });

  test("has measures in columns or on lines, in any unit", () => {
    const wide = `${CLEAN.replace("code", "code,creatinine")},2`;
    const lines = "patient,date,test,value,unit\n7,2024-03-02,Creatinine,176.8,µmol/L";
    const cases = model.readRecords(named({ a: CLEAN, b: lines, c: FACTS }));
    expect(model.predict(cases).values[0]).toBeCloseTo(risk(wide), 3);
    expect(Math.abs(risk(wide) - RISK)).toBeGreaterThan(0.005);
    expect(read(wide.replace(/2$/, "<0.2")).soundRows).toEqual([]);
  });

  test("asks about a measure that is far beyond the card's scaling, as in a wrong unit", () => {
    const text = `${CLEAN.replace("code", "code,creatinine")},177`;
    expect(asked(text)).toEqual(["value:creatinine:177"]);
    expect(read(text, { "value:creatinine:177": "keep" }).soundRows).toEqual([0]);
    expect(asked(text.replace("177", "12"))).toEqual([]);
  });

  test("with measures is compared with their means, and says so", () => {
    const [{ against }] = model.run("itemReasons", read(`${CLEAN.replace("code", "code,creatinine")},2`));
    expect(against).toBe("the same visits with no codes and each measure at its mean");
  });
});

describe("FHIR", () => {
  const ICD_9 = "http://hl7.org/fhir/sid/icd-9-cm";
  const subject = { reference: "Patient/7" };
  const coded = (code, system = ICD_9) => ({ coding: [{ system, code }] });
  const condition = (code, more) => ({ resourceType: "Condition", subject, code: coded(code), ...more });
  const encounter = { reference: "Encounter/a" };
  const RESOURCES = [
    { resourceType: "Patient", id: "7", birthDate: "1953-06-01" },
    {
      resourceType: "Encounter",
      id: "a",
      status: "finished",
      subject,
      period: { start: "2024-01-13T23:00:00-05:00", end: "2024-01-20" },
    },
    condition("428.0", { encounter, onsetDateTime: "2001" }),
    condition("038.9", { recordedDate: "2024-01-15" }),
    condition("250.00", { recordedDate: "2024-03-02", clinicalStatus: coded("resolved", "") }),
  ];
  const read = (more, answers) => {
    const entry = [...RESOURCES, ...more].map((resource) => ({ resource }));
    const bundle = JSON.stringify({ resourceType: "Bundle", entry });
    return model.readRecords(named({ "bundle.json": bundle, "facts.csv": "patient,male\n7,1" }), { answers });
  };
  const riskOf = (more, answers) => model.predict(read(more, answers)).values[0];

  test("gives what the table does, and the age at the last visit", () => {
    expect(riskOf([])).toBe(RISK);
    expect(told(read([]))).toMatch(/age is taken as 70/);
  });

  test.each([
    [{ verificationStatus: coded("refuted", "") }, /"refuted" are left out/],
    [{ verificationStatus: coded("entered-in-error", "") }, /"entered-in-error" are left out/],
    [{ code: coded("14669001", "http://snomed.info/sct") }, /is in SNOMED CT/],
    [{ code: coded("V45.81", "http://hl7.org/fhir/sid/icd-10-cm") }, /is in ICD-10/],
    [{ code: { text: "Gout" } }, /"Gout" is not coded/],
  ])("tells of a condition that is left out: %j", (more, notice) => {
    const added = [condition("584.9", { encounter, ...more })];
    expect(riskOf(added)).toBe(RISK);
    expect(told(read(added))).toMatch(notice);
  });

  test.each([
    ["condition:584.9:provisional", { encounter, verificationStatus: coded("provisional", "") }],
    ["undated", {}],
  ])("asks %s", (id, more) => {
    const added = [condition("584.9", more)];
    expect(read(added).questions.map((own) => own.id)).toEqual([id]);
    expect(riskOf(added, { [id]: "skip" })).toBe(RISK);
  });

  test("takes an observation at the visit of its day", () => {
    const observation = {
      resourceType: "Observation",
      status: "final",
      subject,
      code: coded("2160-0", "http://loinc.org"),
      effectiveDateTime: "2024-03-02",
      valueQuantity: { value: 2, unit: "mg/dL" },
    };
    expect(riskOf([observation])).toBe(risk(`${CLEAN.replace("code", "code,creatinine")},2`));
    expect(riskOf([{ ...observation, status: "entered-in-error" }])).toBe(RISK);
  });

  test("takes drugs and procedures by their own systems", async () => {
    const vocabulary = card.input.vocabulary.map((own) => ({ "0389": "RX_197361", 25000: "P_3995" })[own] ?? own);
    const mixed = await withCard({ vocabulary }, { prefixes: { RX_: "rxnorm", P_: "icd9Procedures" } });
    const drug = coded("197361", "http://www.nlm.nih.gov/research/umls/rxnorm");
    const request = {
      resourceType: "MedicationRequest",
      subject,
      encounter,
      medicationReference: { reference: "Medication/m" },
    };
    const procedure = { resourceType: "Procedure", subject, code: coded("39.95"), performedDateTime: "2024-03-02" };
    const resources = [
      ...RESOURCES.slice(0, 3),
      { resourceType: "Medication", id: "m", code: drug },
      { ...request, status: "active" },
      { ...procedure, status: "completed" },
      { ...procedure, status: "not-done", performedDateTime: "2024-04-02" },
    ];
    const lines = resources.map((own) => JSON.stringify(own)).join("\n");
    expect(mixed.predict(mixed.readRecords(named({ a: lines, b: FACTS }))).values[0]).toBe(RISK);
  });
});
