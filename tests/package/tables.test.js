// Headers, gaps, rows and kinds of file, as people save them.

import { describe, expect, test } from "vitest";
import { fixture } from "../cases.js";
import { times } from "../invented.js";
import { asked, blocking, features, long, OTHER, open, PATIENT, POUNDS, patients, read, wide } from "./tables.js";

describe("a header", () => {
  test.each([
    "Creatinine:",
    "Creatinine *",
    "Serum creatinine",
    "crea_value",
    "Creatinine level (mg/dL)",
    "crea（mg/dL）",
  ])("%s is the feature's", (name) => {
    expect(patients(`Age (in years),${name},Patient weight\n60,1.5,70`)).toEqual([PATIENT]);
  });

  test("with an unknown qualifier is asked about, and keeps its unit", () => {
    const name = "Weight (dry) (lb)";
    for (const text of [`age,crea,${name}\n60,1.5,130`, `test,result\nage,60\ncrea,1.5\n${name},130`]) {
      expect(asked(text)).toEqual([`name:${name}`]);
      expect(patients(text, { [`name:${name}`]: "yes" })).toEqual([{ ...PATIENT, weight: POUNDS }]);
      expect(read(text, { [`name:${name}`]: "no" }).toObjects()[0].weight).toBe(null);
    }
  });

  test.each([50, 400])("is found under %i rows of titles", (count) => {
    const titles = times(count, (line) => `Title ${line}\n`).join("");
    expect(patients(titles + wide("note", ""))).toEqual([PATIENT]);
    expect(patients(titles + long("status", "F", "X"))).toEqual([PATIENT]);
  });
});

describe("a gap", () => {
  test.each(["?", "#NULL!", "-", "—", "UNK", "NASK", ".A", "not done"])("may be written %s", (marker) => {
    expect(patients(`age,crea,weight\n60,${marker},70`)).toEqual([{ ...PATIENT, crea: null }]);
    expect(patients(long("note", "", "").replace("crea,9", `crea,${marker}`))).toEqual([PATIENT]);
  });

  test("written as a dash may be a negative test", async () => {
    const tested = await open({ ...features, hiv: { yesOrNo: true } });
    const results = (text, answers) => patients(text, answers, tested).map(({ hiv }) => hiv);
    const text = wide("hiv", "-");
    expect(asked(text, {}, tested)).toEqual(["dash:hiv"]);
    expect(results(text, { "dash:hiv": "no" })).toEqual([0]);
    expect(results(text, { "dash:hiv": "missing" })).toEqual([null]);
    expect(results(`${text}\n60,1.5,70,+`)).toEqual([0, 1]);
  });
});

describe("a row", () => {
  const table = (column, ids, ...rows) =>
    [`${column},age,crea,weight`, `${ids[0]},60,1.5,70`, `${ids[1]},83,3,55`, ...rows].join("\n");

  test.each([
    ["Median,71.5,2.25,62.5"],
    ["SD,16.3,1.06,10.6"],
    ["Cohort mean,71.5,2.25,62.5", "Overall,71.5,2.25,62.5"],
    ["N,2,2,2"],
    [",71.5,2.25,62.5"],
    [",143,4.5,125"],
    ["(2 rows affected)"],
    ["Min,60,1.5,55"],
    ["Max,83,3,70"],
    ["N,2,2,2", "Mean (SD),71.5,2.25,62.5", "Std. Dev.,16.3,1.06,10.6", "Q1,65,2,60"],
  ])("headed %s is no patient", (...rows) => {
    expect(patients(table("id", ["P1", "P2"], ...rows))).toEqual([PATIENT, OTHER]);
    expect(patients(table("name", ["Ann", "Bob"], ...rows))).toEqual([PATIENT, OTHER]);
  });

  test.each([
    ["name", "Ann", "Max"],
    ["name", "Min", "Bob"],
    ["initials", "AB", "SD"],
    ["id", "M", "N"],
  ])("under %s, %s and %s are patients", (column, ...ids) => {
    expect(patients(table(column, ids))).toEqual([PATIENT, OTHER]);
    expect(patients(table(column, ids, "Total,143,4.5,125"))).toEqual([PATIENT, OTHER]);
  });

  test("with no identifier is a patient, if it holds no sums or means", () => {
    expect(patients(table("id", ["P1", "P2"], ",71,2,62"))).toEqual([PATIENT, OTHER, { age: 71, crea: 2, weight: 62 }]);
  });

  test("that holds a part of a patient's record is asked about", () => {
    const text = "record_id,age,crea,weight,died\n1,60,,70,0\n2,83,3,55,1\n1,,9,,\n1,,1.5,,";
    expect(asked(text)).toEqual(["rows"]);
    expect(read(text).soundRows).toEqual([1]);
    expect(patients(text, { rows: "last" })).toEqual([PATIENT, OTHER]);
    expect(patients(text, { rows: "first" })).toEqual([{ ...PATIENT, crea: 9 }, OTHER]);
    expect(read(text, { rows: "separate" }).length).toBe(4);
  });

  test("for each of a patient's visits is a record of its own", () => {
    expect(patients(table("mrn", [1, 1], "1,83,,55"))).toEqual([PATIENT, OTHER, { ...OTHER, crea: null }]);
  });
});

test("a thousand in Spanish is not taken for a million", async () => {
  const counts = await open({ plt: { unit: "10*9/L" } });
  const text = "id,plt\nA,250 mil/mm3";
  expect(asked(text, {}, counts)).toEqual(["unit:plt:mil/mm3"]);
  expect(patients(text, { "unit:plt:mil/mm3": "yes" }, counts)).toEqual([{ plt: 250 }]);
});

test("a workbook's cells are read as they show", () => {
  const file = fixture("workbooks/formats.xlsx");
  const records = read(file);
  expect(records.toObjects().map(({ weight }) => weight)).toEqual([POUNDS, POUNDS, 130, 130, null, 130, 0.13, 130]);
  expect(blocking(records)).toMatchObject([
    { row: 3, message: expect.stringMatching(/"<1.5".*a bound/) },
    { row: 4, message: expect.stringMatching(/"mmHg", which cannot be converted/) },
    { row: 7, feature: "crea", question: { id: "struck" } },
  ]);
  expect(read(file, { struck: "skip" }).toObjects()[7].crea).toBe(null);
});

test.each([
  ["45296.25", "45296.5"],
  ["1704434400000", "1704456000000"],
  ["20240105060000", "202401051200"],
  ["05JAN2024:06:00:00", "2024-01-05 12:00:00 UTC"],
])("%s is a time before %s", (earlier, later) => {
  const text = `test,result,date\nage,60\nweight,70\ncrea,1.5,${later}\ncrea,9,${earlier}`;
  expect(patients(text)).toEqual([PATIENT]);
  expect(read(text).asOf).toBe("2024-01-05");
});

test.each([
  ["RESULT_VAL,VALID_UNTIL_DT_TM,EVENT_END_DT_TM", "2100-12-31"],
  ["Result,Note,Verified", ""],
])("the time in %s is the last", (names, other) => {
  const text = `test,${names}\nage,60\nweight,70\ncrea,1.5,,2024-01-06\ncrea,9,${other},2024-01-05`;
  expect(patients(text)).toEqual([PATIENT]);
});

const json = JSON.stringify(PATIENT, null, 2);
const measures = Object.entries(PATIENT).map(([test, value]) => ({ test, value }));

test.each(
  Object.entries({
    "JSON in a code fence": `Here it is:\n\`\`\`json\n${json}\n\`\`\`\nAnything else?`,
    "JSON in an indented fence": `1. Values:\n   \`\`\`json\n${json}\n   \`\`\``,
    "JSON in a fence of tildes": `~~~json\n${json}\n~~~`,
    "JSON on its fence's line": `\`\`\`${JSON.stringify(PATIENT)}\`\`\``,
    "JSON in a fence that is never closed": `\`\`\`json\n${json}\n`,
    "CSV under a title between tildes": `~~~~~\nWard 5\n~~~~~\n${wide("note", "")}`,
    "CSV in a code fence": `\`\`\`\n${wide("note", "")}\n\`\`\``,
    "JSON between comments": `// Ward 5\n/* exported\ntoday */\n# by hand\n${json}\n// end`,
    "a Markdown table": "| age | crea | weight |\n|---|:--:|---|\n| 60 | 1.5 | 70 |",
    "JSON in sections": JSON.stringify({ demographics: { age: 60 }, labs: { crea: 1.5 }, vitals: { weight: 70 } }),
    "JSON with units beside its wrapper": JSON.stringify({ units: { crea: "mg/L" }, data: [{ ...PATIENT, crea: 15 }] }),
    "JSON with measures in a list": JSON.stringify({ status: "ok", age: 60, results: measures.slice(1) }),
    "pandas' split JSON": JSON.stringify({ columns: Object.keys(PATIENT), index: [0], data: [Object.values(PATIENT)] }),
  }),
)("the patient is read from %s", (_, text) => {
  expect(patients(text)).toEqual([PATIENT]);
});

test("a second fence of JSON is not passed over", () => {
  const fenced = (patient) => `\`\`\`json\n${JSON.stringify(patient)}\n\`\`\`\n`;
  expect(() => read(fenced(PATIENT) + fenced(OTHER))).toThrow(/The JSON cannot be read/);
});

test("JSON may have a key for each patient", () => {
  const records = read(JSON.stringify({ A17: PATIENT, A18: OTHER }));
  expect(records.toObjects()).toEqual([PATIENT, OTHER]);
  expect(records.name(1)).toBe("A18 (row 2)");
});

test.each([
  ["<table><tr><td>age</td></tr></table>", /XML or HTML/],
  ["%PDF-1.7\n", /a PDF/],
  ["MSH|^~\\&|LAB|\rOBX|1|NM|2160-0||1.5", /HL7 version 2/],
])("another kind of file is named (%#)", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  "age,crea (\xb5mol/L),weight\n60,132.6,70",
  "age,crea,weight\n60,132.6 \xb5mol/L,70",
  "test;result;unit\nage;60;\ncrea;132,6;\xb5mol/l\nweight;70;kg",
  "name,age,crea,crea_unit,weight\nM\xfcller,60,132.6,\xb5mol/L,70",
])("Excel's plain CSV keeps its units (%#)", (text) => {
  expect(patients(Buffer.from(text, "latin1"))).toEqual([{ ...PATIENT, crea: expect.closeTo(1.5, 3) }]);
});

describe("a huge bad file", () => {
  const names = times(20, (column) => `x${column}`);
  const row = (cell) => names.map(cell).join();
  // Every hundredth row is sound. The last bad one has its only problem after 19 notices.
  const rows = times(12_000, (place) => row(() => (place % 100 === 0 ? "1" : "bad")));
  const text = [names.join(), ...rows, row((_, column) => (column < 19 ? "1000 g" : "bad")), row(() => "1")].join("\n");

  test("lists its first findings, and withholds every bad row with a reason", async () => {
    const heavy = await open(Object.fromEntries(names.map((name) => [name, { unit: "kg" }])));
    const records = read(text, {}, heavy);
    expect(records.soundRows).toEqual([...times(120, (place) => 100 * place), 12_001]);
    const listed = blocking(records);
    expect(listed.length).toBe(1001);
    expect(listed.at(-1).message).toContain(`${(11_880 * 20 + 1 - 1000).toLocaleString("en")} more problems`);
    expect(records.select([99]).findings.length).toBe(20);
    expect(records.select([11_999]).findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/Row 12000.*"x0".*"bad" is not a number/),
      expect.stringMatching(/"x1"/),
      expect.stringMatching(/18 more problems/),
    ]);
    expect(() => heavy.predict(records.select([12_000]))).toThrow(/"x19".*"bad" is not a number/);
  });
});
