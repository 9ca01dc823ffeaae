// The package and the command in Spanish.

import { spawnSync } from "node:child_process";
import { afterEach, expect, test } from "vitest";
import { loadModel, setLocale } from "../../pkg/dist/index.js";
import { bytes, exampleFile, examplePath, root } from "../cases.js";
import { catalogue, messageIds } from "../catalogues.js";
import { treeModel } from "../invented.js";
import { around, oneOf, proposed } from "../proposing.js";

afterEach(() => setLocale("en"));

test.each(["core", "page"])("Spanish has every English message of the %s", (part) => {
  const translated = new Set(messageIds("es", part));
  expect(messageIds("en", part).filter((id) => !translated.has(id))).toEqual([]);
});

test.each(["support2", "coronary", "relapse", "cardiovascular"])("%s has Spanish for all its words", (example) => {
  const { features, facts, thresholds = [], outcome, translations } = JSON.parse(exampleFile("card.json", example));
  const { es } = translations;
  const whole = ["title", "label", "outcome", "purpose", "population", "validation", "owner"];
  expect(Object.keys(es)).toEqual(expect.arrayContaining(outcome.horizon ? [...whole, "horizon"] : whole));
  expect(Object.keys(es.warnings)).toEqual(facts.warnings);
  expect(Object.keys(es.thresholds ?? {})).toEqual(thresholds.map(({ label }) => label));
  for (const [name, entry] of Object.entries(features)) {
    const worded = ["label", "plain", "help", "group", "categories"].filter((key) => key in entry);
    expect(Object.keys(es.features[name])).toEqual(expect.arrayContaining(worded));
  }
});

test("a report has the card's Spanish where there is some, and a file is read as in English", async () => {
  const card = {
    format: 1,
    title: "Kidney model",
    facts: { purpose: "Triage", owner: "Ward 4", warnings: ["Adults only.", "Not in pregnancy."] },
    features: { crea: { label: "Creatinine" }, age: { label: "Age" }, sbp: { label: "Systolic" } },
    translations: {
      es: {
        title: "Modelo renal",
        purpose: "Triaje",
        warnings: { "Adults only.": "Solo adultos." },
        features: { crea: { label: "Creatinina", plain: "Prueba del riñón" }, age: { plain: "Edad" } },
      },
    },
  };
  const names = Object.keys(card.features);
  const trees = names.map((name, place) => [name, [1.3, 60, 110][place], 0, 1]);
  const model = await loadModel(treeModel(names, trees), { card });
  const read = () => model.readRecords(bytes("Creatinine,Age,sbp\n1.200,70,120"));
  const inEnglish = model.predict(read());
  await setLocale("es-ES");
  expect(model.predict(read())).toEqual(inEnglish);
  const [{ html }] = model.report("patient", read(), { html: true });
  const translated = ["Modelo renal", "Triaje", "Solo adultos.", "Creatinina, 1,2", "Edad, 70"];
  const original = ["Ward 4", "Not in pregnancy.", "Systolic, 120"];
  const marks = ['<html lang="es">', catalogue("es", "core")("translated_by_model")];
  for (const text of [...translated, ...original, ...marks]) expect(html).toContain(text);
  expect(html).not.toMatch(/Creatinine|Kidney model|Triage|Adults only/);
});

test("a list of values with decimal commas is parted by semicolons", async () => {
  const features = { a: { label: "Polvo" }, b: { label: "Ozono" }, c: { label: "Humo" } };
  const card = { format: 1, features, rules: [{ require: "a + b + c < 1" }] };
  const model = await loadModel(treeModel(["a", "b", "c"]), { card });
  const finding = () => model.readRecords(bytes("a,b,c\n1.5,2.5,3")).findings[0].message;
  expect(finding()).not.toContain(";");
  await setLocale("es-ES");
  expect(finding()).toMatch(/1,5\)?; Ozono/);
});

test("the command takes --language, which changes no number of its JSON", () => {
  const files = ["model.txt", "patient.csv", "card.json"].map((name) => examplePath(name, "cardiovascular"));
  const explain = (...flags) =>
    spawnSync(process.execPath, [`${root}pkg/bedside.js`, "explain", ...flags, ...files.toSpliced(2, 0, "--card")], {
      encoding: "utf8",
    });
  expect(explain("--language", "es").stdout).toContain("infarto, muerte coronaria o ictus");
  const numbers = ({ stdout }) => stdout.match(/": ?-?\d[\d.e-]*/g);
  const inEnglish = numbers(explain("--json"));
  expect(inEnglish.length).toBeGreaterThan(5);
  expect(numbers(explain("--language=es", "--json"))).toEqual(inEnglish);
  expect(explain("--language", "no such").stderr).toContain("is not a locale");
});

test("Spain's numbers are written as the page and the messages write them", async () => {
  const [model, card, cohort, patient] = ["model.json", "card.json", "cohort.csv", "patient.csv"].map((name) =>
    exampleFile(name, "coronary"),
  );
  const coronary = await loadModel(model, { card });
  await setLocale("es-ES");
  const options = { html: true, background: coronary.readRecords(cohort) };
  const [{ html }] = coronary.report("patient", coronary.readRecords(patient), options);
  expect(html).toMatch(/1000 pacientes/);
  expect(html).toMatch(/\d%/);
  expect(html).not.toMatch(/1\.000 pacientes|\d\s%/);
});

test("a card that is written in Spanish is proposed Spanish, with the English as its translation", async () => {
  const columns = { creatinine: around(1.1, 2), sex: oneOf("F", "M") };
  const options = {
    others: { death: oneOf(0, 0, 1) },
    file: bytes('sex: F, M\nrisk = plogis(creatinine + (sex == "M"))'),
  };
  const { card: english } = await proposed(columns, options);
  const { card } = await proposed(columns, { ...options, card: { format: 1, language: "es-MX" } });
  const { es } = english.translations;
  expect(card).toMatchObject({ title: es.title, outcome: { label: es.label, plain: es.outcome } });
  expect(card.features.creatinine).toMatchObject(es.features.creatinine);
  expect(Object.keys(card.translations)).toEqual(["en"]);
  expect(card.translations.en).toMatchObject({
    title: english.title,
    outcome: english.outcome.plain,
    features: { creatinine: { label: "Creatinine" } },
  });
  const again = await proposed(columns, { ...options, card });
  expect(again.card).toEqual(card);
});

/** The risk is 0.2 for a woman and 0.8 for a man. */
const bySex = (woman, man) =>
  loadModel(bytes(`sex: ${woman}, ${man}\nrisk = 0.2 + 0.6 * (sex == "${man}") + 0 * age`), {
    card: { format: 1, features: { sex: { patient: "gender" } } },
  });
const sexes = (model, ...cells) => model.readRecords(bytes(`sex,age\n${cells.map((cell) => `${cell},60`).join("\n")}`));
const refused = ({ findings }) => findings.filter(({ severity }) => severity === "blocking").map(({ row }) => row);

test.each([
  ["Female", "Male"],
  ["F", "M"],
  ["M", "H"],
  ["mujer", "hombre"],
])("a model with %s and %s reads sex in either language", async (woman, man) => {
  const model = await bySex(woman, man);
  const { values } = model.predict(sexes(model, "Mujer", "female", woman, "Varón", "male", man));
  expect([...values].map((risk) => risk.toFixed(1))).toEqual(["0.2", "0.2", "0.2", "0.8", "0.8", "0.8"]);
});

test("an M that may be mujer is not read as a man", async () => {
  for (const labels of [
    ["Female", "Male"],
    ["F", "M"],
  ]) {
    const model = await bySex(...labels);
    expect(refused(sexes(model, "M", "F"))).toEqual([]);
    expect(refused(sexes(model, "M", "H"))).toEqual([0, 1]);
  }
  expect(refused(sexes(await bySex("mujer", "hombre"), "M"))).toEqual([0]);
});

test("a Spanish spreadsheet's yes, no and gap are read", async () => {
  const model = await loadModel(treeModel(["fuma", "edad"], [["fuma", 0.5, -1, 1]]), {
    card: { format: 1, features: { fuma: { yesOrNo: true } } },
  });
  const risks = (text) => model.predict(model.readRecords(bytes(text))).values;
  expect(risks("fuma;edad\nSI;1\nSÍ;1\nVERDADERO;1\nFALSO;sin datos")).toEqual(risks("fuma;edad\n1;1\n1;1\n1;1\n0;"));
  expect(risks("medida;resultado\nfuma;sí\nedad;1")).toEqual(risks("fuma;edad\n1;1"));
});

test("a report calls an equation one in Spanish", async () => {
  const model = await bySex("F", "M");
  await setLocale("es");
  const [{ html }] = model.report("patient", sexes(model, "F"), { html: true });
  expect(html).toContain("Ecuación");
  expect(html).not.toContain("Equation");
});

test.each(["nombre", "Nombre del paciente"])("a column headed %s names the patient", async (header) => {
  const model = await bySex("F", "M");
  const [{ html }] = model.report("patient", model.readRecords(bytes(`${header},sex,age\nAna Ruiz,F,60`)), {
    html: true,
  });
  expect(html).toContain("Ana Ruiz");
});
