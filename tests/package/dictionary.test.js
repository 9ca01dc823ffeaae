// Data dictionaries as authors have them. The expected entries are what a person would read from each.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { recognise } from "../../pkg/wasm/core.js";
import { bytes, exampleFile, fixture } from "../cases.js";
import { treeModel } from "../invented.js";
import { opened } from "./workspace.js";

await loadModel(treeModel(["x"]));
const contents = (file) => (typeof file === "string" ? bytes(file) : file);

/** The names mean nothing to the table of measures, so all that is proposed comes from the dictionary. */
function drafted(dictionary, names = ["va", "vb", "vc"], files = {}) {
  const workspace = opened({ model: treeModel(names), ...files, dictionary: contents(dictionary) });
  const draft = workspace.draft();
  expect(workspace.checkCard(bytes(JSON.stringify(draft.proposed))).filter(({ refuses }) => refuses)).toEqual([]);
  const said = (name) => [...draft.features, ...draft.groups].find((own) => own.name === name).remarks.join(" ");
  return { ...draft.proposed.features, said, remarks: draft.remarks.join(" "), outcome: draft.proposed.outcome };
}
const labels = ({ categories = {} }) =>
  Object.fromEntries(Object.entries(categories).map(([code, own]) => [code, own.label]));
const one = (heading, cell) => drafted(`Variable\tLabel\t${heading}\nva\tFirst\t${cell}`, ["va"]);

const ROWS = [
  ["Variable", "Description", "Units", "Range", "Coding"],
  ["va", "Marker A", "mg/dl", "0.5-15", ""],
  ["vb", "Arm", "", "", "1=Usual care, 2=New drug"],
  ["vc", "Seen before", "", "", "0=No, 1=Yes"],
];
const joined = (rows, separator) => rows.map((row) => row.join(separator)).join("\n");
const quoted = ROWS.map((row) => row.map((cell) => (cell.includes(",") ? `"${cell}"` : cell)));
const REDCAP = `va,labs,,text,"<div class=""rich-text-field-label""><p>Marker&nbsp;<b>A</b></p></div>",,mg/dL,number,0.5,15,,
intro,visit,,descriptive,Read this aloud,,,,,,,
vb,visit,,radio,Arm,"1, Usual care | 2, New drug",,,,,,
vc,visit,,yesno,Seen before,,,,,,,[vb] = '1'`;
const DOWNLOADED = `"Variable / Field Name","Form Name","Section Header","Field Type","Field Label","Choices, Calculations, OR Slider Labels","Field Note","Text Validation Type OR Show Slider Number","Text Validation Min","Text Validation Max",Identifier?,"Branching Logic (Show field only if...)"\n`;
const API = `field_name,form_name,section_header,field_type,field_label,select_choices_or_calculations,field_note,text_validation_type_or_show_slider_number,text_validation_min,text_validation_max,identifier,branching_logic\n`;

const LAYOUTS = {
  "pasted cells": joined(ROWS, "\t"),
  "pasted cells with no header": joined(ROWS.slice(1), "\t"),
  "a CSV under a title": `Study dictionary,,,,\n\n${joined(quoted, ",")}`,
  "a CSV whose codes nobody quoted": joined(ROWS, ","),
  "a workbook": fixture("dictionaries/one-sheet.xlsx"),
  Markdown: `# Data\n\n| ${ROWS[0].join(" | ")} |\n|---|:--|---|---|---|\n${ROWS.slice(1)
    .map(([name, ...rest]) => `| \`${name}\` | ${rest.join(" | ")} |`)
    .join("\n")}`,
  "a list": `- va: Marker A in mg/dl (range 0.5-15)\n- **vb**: Arm (1 = usual care; 2 = new drug)\n- vc: Seen before (yes/no)`,
  "a numbered list with codes under it": `1. va (mg/dL): Marker A, range 0.5 to 15\n2. vb: Arm\n   -- Value 1: usual care\n   -- Value 2: new drug\n3. vc - Seen before (1 = true; 0 = false)`,
  "Spanish headings and decimal commas": `Nombre de la variable;Descripción;Unidad;Mínimo;Máximo;Códigos\nva;Marker A;mg/dL;0,5;15;\nvb;Arm;;;;1: Usual care / 2: New drug\nvc;Seen before;;;;0 No, 1 Sí`,
  "one line a code": `variable,label,unit,min,max,code,meaning\nva,Marker A,mg/dL,0.5,15,,\nvb,Arm,,,,1,Usual care\n,,,,,2,New drug\nvc,Seen before,,,,0,No\nvc,Seen before,,,,1,Yes`,
  "codes on a sheet of their own": fixture("dictionaries/codes-apart.xlsx"),
  "REDCap's download": DOWNLOADED + REDCAP,
  "REDCap's API": API + REDCAP,
  "REDCap's JSON": JSON.stringify(
    [
      ["va", "text", "Marker A (mg/dL)", "", "0.5", "15"],
      ["vb", "dropdown", "Arm", "1, Usual care|2, New drug", "", ""],
      ["vc", "truefalse", "Seen before", "", "", ""],
    ].map(
      ([
        field_name,
        field_type,
        field_label,
        select_choices_or_calculations,
        text_validation_min,
        text_validation_max,
      ]) => ({
        field_name,
        field_type,
        field_label,
        select_choices_or_calculations,
        text_validation_min,
        text_validation_max,
      }),
    ),
  ),
};

describe.each(Object.entries(LAYOUTS))("%s", (_, file) => {
  test("gives labels, units, ranges and codes", () => {
    const { va, vb, vc } = drafted(file);
    expect(va).toMatchObject({ label: "Marker A", unit: "mg/dL", possible: [0.5, 15] });
    expect([vb.label, labels(vb)]).toEqual(["Arm", { 1: "Usual care", 2: "New drug" }]);
    expect(vc).toMatchObject({ label: "Seen before", yesOrNo: true });
  });

  test("is known for a dictionary when it is dropped", () => {
    expect(recognise("file", contents(file))).toBe("dictionary");
  });
});

test.each([
  "name,value,unit\nage,60,years\ncrea,1.5,mg/dL\nsex,male,",
  "test,result,units,reference range\nage,60,a,\ncrea,1.5,mg/dL,0.6-1.2",
  "code,description,value,units\n2160-0,Creatinine,1.5,mg/dL\n29463-7,Weight,70,kg",
  "age: 60 years\ncrea: 1.5 mg/dL\nweight: 70 kg",
  "name,type,age,notes\nAnn,elective,60,well\nBob,urgent,71,frail",
  '[{"name":"age","value":60,"unit":"a"},{"name":"crea","value":1.5,"unit":"mg/dL"}]',
])("patients' values are not taken for a dictionary: %j", (text) => {
  expect(recognise("predictions.csv", bytes(text))).toBe("record");
});

test("an equation with categories is no dictionary", () => {
  expect(recognise("file", bytes("va: no, yes\nvb: no, yes\nrisk = plogis((va == 'yes') + (vb == 'yes'))"))).toBe(
    "model",
  );
});

test("codes may start on the variable's line and go on under it", () => {
  expect(labels(drafted("va: Tracing -- Value 0: flat\n  -- Value 1: peaked\nvb: Other").va)).toEqual({
    0: "Flat",
    1: "Peaked",
  });
});

test("a normal range may have only its upper end", () => {
  expect(one("Normal range", "< 130").va.normal).toEqual([0, 130]);
});

test("a cohort is refused as a dictionary, and a workbook that holds both stays a table of patients", () => {
  expect(() => drafted(exampleFile("cohort.csv"))).toThrow(/describes no variables/);
  const both = fixture("dictionaries/with-data.xlsx");
  expect(recognise("study.xlsx", both)).toBe("record");
  expect(drafted(both)).toMatchObject({
    va: { unit: "mg/dL" },
    remarks: expect.stringMatching(/sheets .* not used: "Data"/),
  });
});

test.each([
  "1=Low, 2=Mid, 3=High",
  "1: low; 2: mid; 3: high",
  "1 = Low 2 = Mid 3 = High",
  "1, Low | 2, Mid | 3, High",
  "1 - Low; 2 - Mid; 3 - High",
  "1 Low, 2 Mid, 3 High",
  "Low (1), Mid (2), High (3)",
  "Low=1/Mid=2/High=3",
  '"1. Low\n2. Mid\n3. High"',
  "{1: Low, 2: Mid, 3: High}",
  "1 (Low), 2 (Mid), 3 (High)",
])("the codes %j", (cell) => {
  expect(labels(one("Values", cell).va)).toEqual({ 1: "Low", 2: "Mid", 3: "High" });
});

test("a label keeps its own commas, signs and brackets", () => {
  expect(labels(one("Values", "1=<5 mm, 2=>=5 mm (large, fixed), 3=Other, mixed").va)).toEqual({
    1: "<5 mm",
    2: ">=5 mm (large, fixed)",
    3: "Other, mixed",
  });
});

test.each([
  ["0.5–15", [0.5, 15]],
  ["[18, 100]", [18, 100]],
  ["-5 to -1", [-5, -1]],
  ["between 3 and 15", [3, 15]],
  ["0,5 a 1,5", [0.5, 1.5]],
  ["0-300; 999=missing", [0, 300]],
  ["15-3", undefined],
  ["1-1,200", undefined],
])("the range %j", (cell, possible) => {
  const { va, said } = one("Range", cell);
  expect(va.possible).toEqual(possible);
  if (!possible) expect(said("va")).toMatch(/not used/);
});

test.each([
  ["Wait in years", "Wait", "a"],
  ["Level, mmol/l", "Level", "mmol/L"],
  ["Push (in mm Hg on admission)", "Push (on admission)", "mm[Hg]"],
  ["Mass [kilograms]", "Mass", "kg"],
  ["Espera (días)", "Espera", "d"],
  ["Index (kg/m²)", "Index", "kg/m2"],
  ["Sugar > 120 mg/dl"],
  ["Sugary illness (DM)"],
  ["Salt (Cl)"],
  ["Output (24h)"],
  ["Lowest reading (min)"],
  ["Pill(s)"],
])("the unit in %j", (text, label = text, unit = undefined) => {
  const { va } = drafted(`name\tlabel\nva\t${text}`, ["va"]);
  expect([va.label, va.unit]).toEqual([label, unit]);
});

test.each([
  ["Values", "999 = unknown"],
  ["Missing code", "999"],
  ["Notes", "Enter 999 if not measured"],
  ["Notes", "Values that are missing were set to 999"],
  ["Values", "1=Low, 2=High, 999=Unknown / Not reported"],
  ["Range", "0-999 (999 = missing)"],
])("a code for a missing value is told, and is no category and in no range: %s %j", (heading, cell) => {
  const { va, said } = one(heading, cell);
  expect(said("va")).toMatch(/code for a missing value: "999/);
  expect(labels(va)).not.toHaveProperty("999");
  expect(va.possible?.[1]).not.toBe(999);
});

test("the ends of a scale are no categories, and yes is not always 1", () => {
  const scale = one("Values", "0 = no pain, 10 = worst pain");
  expect([labels(scale.va), scale.said("va")]).toEqual([{}, expect.stringMatching(/stays a number/)]);
  const { va } = one("Values", "0=Yes, 1=No");
  expect([va.yesOrNo, labels(va)]).toEqual([undefined, { 0: "Yes", 1: "No" }]);
});

test("what is not understood, contradicts itself or matches nothing is listed", () => {
  const text =
    "Variable,Label,Unit,Normal range,Source\nva,Marker (mg/dL),umol/L,,lab\nvb,Other,g/L,M 13-17 F 12-16,lab\nvcc,Third,,,\nAsk the registry about the rest of these.";
  const { va, vb, said, remarks } = drafted(text);
  expect([va.unit, vb.normal]).toEqual([undefined, undefined]);
  expect(said("va")).toMatch(/two units, "mg\/dL" and "µmol\/L"/);
  expect(said("vb")).toMatch(/not understood.*"M 13-17 F 12-16"/);
  for (const part of [
    /Line 5 .* not used/,
    /columns .* not used: "Source"/,
    /not an input.*"vcc"/,
    /no line for "vc"/,
    /"vcc" is the model's "vc"/,
  ]) {
    expect(remarks).toMatch(part);
  }
});

test("REDCap's checkboxes, sections, calculations, sliders and identifiers", () => {
  const text = `${DOWNLOADED}vm,history,Treatment,checkbox,Pills (check all that apply),"1, Red | B, Blue, dark | -1, Green",,,,,,
vk,history,,calc,Ratio,"round([a]/[b], 1)",,,,,,
vs,mood_survey,,slider,Mood,Sad | Happy,,,,,,
vz,mood_survey,,text,Area,,,integer,,,y,`;
  const card = drafted(text, ["vm___1", "vm___b", "vm____1", "vk", "vs", "vz"]);
  expect(["vm___1", "vm___b", "vm____1"].map((name) => card[name])).toMatchObject(
    ["Red", "Blue, dark", "Green"].map((choice) => ({ label: `Pills: ${choice}`, yesOrNo: true, group: "Treatment" })),
  );
  expect([card.vk.group, labels(card.vk)]).toEqual(["Treatment", {}]);
  expect(card.vs).toMatchObject({ possible: [0, 100], group: "Mood survey" });
  expect(card.said("vz")).toMatch(/identifier/);
});

test.each([
  [["vg_2", "vg_3"], { 1: null, 2: "vg_2", 3: "vg_3" }],
  [["vg_Mid", "vg_High", "vg_Low"], { Low: "vg_Low", Mid: "vg_Mid", High: "vg_High" }],
  [["C(vg)[T.2]", "C(vg)[T.3]"], { 1: null, 2: "C(vg)[T.2]", 3: "C(vg)[T.3]" }],
  [["vg_3"], undefined],
])("the one-hot columns %j", (names, oneHot) => {
  const card = drafted("name\tlabel\tcodes\nvg\tGrade\t1=Low, 2=Mid, 3=High", names);
  expect(card.vg?.oneHot).toEqual(oneHot);
  if (!oneHot)
    expect([card.vg_3.label, card.remarks]).toEqual(["Grade: High", expect.stringMatching(/not made one field/)]);
});

test("the outcome's own line names it", () => {
  const cohort = bytes(
    `va,vy,vz\n${Array.from({ length: 60 }, (_, row) => `${row},${row % 2},${+(row > 30)}`).join("\n")}`,
  );
  const { outcome } = drafted("name,label,role\nva,Marker,input\nvy,Site,\nvz,Flare,outcome", ["va"], { cohort });
  expect(outcome).toMatchObject({ column: "vz", label: "Flare" });
});

test("a dictionary that is too long is refused", () => {
  expect(() => drafted(`name,label\n${"a,b\n".repeat(50_001)}`)).toThrow(/number of lines is over the limit/);
});

describe("as forms and papers have it", () => {
  test.each([
    ["12b. Marker A:", "Marker A"],
    ["Q4) Marker A†", "Marker A"],
    ["Does the patient have marker A?", "Marker A"],
    ["Was marker A raised?", "Was marker A raised?"],
    ["25 OH marker", "25 OH marker"],
    ["Marker A (mmol/L or mg/dL)", "Marker A (mmol/L or mg/dL)"],
    ["Marker A (weight in kg/(height in m)^2)", "Marker A"],
    ["Marker A from 00:00 to 24:00", "Marker A from 00:00 to 24:00"],
    ["Marker A https://example.org/aid.pdf?v=3", "Marker A"],
  ])("the label %s is %s, with no unit or code", (written, label) => {
    const { va, said } = drafted(`Variable\tLabel\nva\t${written}`, ["va"]);
    expect([va, said("va")]).toEqual([{ label }, ""]);
  });

  test("an export headed by numbered labels finds its lines", () => {
    const found = drafted("Variable\tLabel\tUnit\nva\t3. Marker A:\tg/L", ["va"], {
      model: bytes("y = 2*`3. Marker A:`"),
    });
    expect(found["3. Marker A:"]).toMatchObject({ label: "Marker A", unit: "g/L" });
  });

  test("a laboratory's reference range withholds nobody", () => {
    const file = (range) => `Variable\tLabel\tUnit\tRange\ncreatinine\tCreatinine\tumol/L\t${range}`;
    const files = { model: bytes("y = 2*creatinine") };
    const { creatinine, said } = drafted(file("44-106"), ["creatinine"], files);
    expect(creatinine.normal).toEqual([44, 106]);
    expect(creatinine.possible[1]).toBeGreaterThan(2000);
    expect(said("creatinine")).toMatch(/about the normal one/);
    expect(drafted(file("20-1500"), ["creatinine"], files).creatinine.possible).toEqual([20, 1500]);
  });

  test.each([["crp\tC-reactive protein\tmg/L"], ["ln_crp\tC-reactive protein, log-transformed\tlog(mg/L)"]])(
    "a logged input has the unit of %j",
    (line) => {
      const { crp } = drafted(`Variable\tLabel\tUnit\n${line}`, ["ln_crp"]);
      expect(crp).toMatchObject({ label: "C-reactive protein", unit: "mg/L", transform: "log", loinc: ["1988-5"] });
    },
  );
});

test("codes for a missing value become gaps once the author says that they were", async () => {
  const file = treeModel(["va", "vb"], [["va", 50, -1, 1]]);
  const dictionary = bytes("Variable\tRange\tCodes\nva\t0-300\t999=not done\nvb\t\t1=Low, 2=High, -9=Unknown");
  const workspace = opened({ model: file, dictionary });
  expect(workspace.draft().proposed.features.va.missingCodes).toBeUndefined();
  const card = workspace.draft({ answers: { "missing:codes": "gaps" } }).proposed;
  expect([card.features.va.missingCodes, card.features.vb.missingCodes]).toEqual([[999], [-9]]);
  const rows = (await loadModel(file, { card })).readRecords(bytes("va,vb\n999.0,1\n99,-9"));
  expect(rows.toObjects()).toEqual([
    { va: null, vb: 1 },
    { va: 99, vb: null },
  ]);
  expect(rows.findings.map(({ message }) => message).join()).toMatch(/"999.0" is the card's code for a missing value/);
});
