// The package and the command in Spanish.

import { spawnSync } from "node:child_process";
import { afterEach, expect, test } from "vitest";
import { loadModel, setLocale } from "../../pkg/dist/index.js";
import { bytes, exampleFile, examplePath, root } from "../cases.js";
import { catalogue, messageIds } from "../catalogues.js";
import { treeModel } from "../invented.js";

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
