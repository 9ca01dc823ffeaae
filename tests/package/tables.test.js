// Whatever stands beside a value is understood, passed over as harmless, or asked about.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, fixture } from "../cases.js";
import { times, treeModel } from "../invented.js";

const features = {
  age: { label: "Age", unit: "a" },
  crea: { label: "Creatinine", unit: "mg/dL", loinc: ["2160-0"] },
  weight: { label: "Weight", unit: "kg" },
};
const open = (features) => loadModel(treeModel(Object.keys(features)), { card: { format: 1, features } });
const model = await open(features);
const PATIENT = { age: 60, crea: 1.5, weight: 70 };
const OTHER = { age: 83, crea: 3, weight: 55 };
const POUNDS = expect.closeTo(130 * 0.45359237, 9);

const read = (text, answers, by = model) => by.readRecords(typeof text === "string" ? bytes(text) : text, { answers });
const blocking = (records) => records.findings.filter(({ severity }) => severity === "blocking");
const asked = (text, answers, by) => [...new Set(blocking(read(text, answers, by)).map((f) => f.question?.id))];

/** The patients of a file that needs no further word from the user. */
function patients(text, answers, by) {
  const records = read(text, answers, by);
  expect(blocking(records)).toEqual([]);
  return records.toObjects();
}

/** One measure a line, with a column that says `usual`, and `last` of a later creatinine of 9. */
const long = (column, usual, last) =>
  [
    `test,result,date,${column}`,
    ...Object.entries(PATIENT).map((pair) => `${pair},2024-01-05,${usual}`),
    `crea,9,2024-01-06,${last}`,
  ].join("\n");
const wide = (column, cell, weight = 70) => `age,crea,weight,${column}\n60,1.5,${weight},${cell}`;
const twoPatients = (column, [a, b] = [301, 302]) =>
  [
    `${column},test,result,date`,
    ...Object.entries(PATIENT).map((pair) => `${a},${pair},2024-01-05`),
    ...Object.entries(OTHER).map((pair) => `${b},${pair},2024-02-09`),
  ].join("\n");

describe("whose line it is", () => {
  test.each([
    ...["stay_id", "hadm_id", "encounter_id", "PAT_MRN_ID", "CSN", "record", "patid", "eid", "Study No", "NHI"],
    ...["CHI", "id", "Name", "SUBJID", "PAT_ENC_CSN_ID", "patientunitstayid", "Hospital Number", "Case #"],
  ])("%s keeps patients apart", (column) => {
    expect(patients(twoPatients(column))).toEqual([PATIENT, OTHER]);
  });

  test.each([
    ["lopnr", [301, 302]],
    ["Kürzel", ["AB", "CD"]],
    ["DOB", ["1964-01-01", "1941-01-01"]],
    ["sample_id", ["S1", "S2"]],
  ])("%s divides the lines, and is asked about", (column, ids) => {
    const text = twoPatients(column, ids);
    const id = `patient:${column}`;
    expect(asked(text)).toEqual([id]);
    expect(patients(text, { [id]: "yes" })).toEqual([PATIENT, OTHER]);
    expect(asked(text, { [id]: "no" })).toEqual(["one-patient"]);
    expect(patients(text, { [id]: "no", "one-patient": "yes" })).toEqual([OTHER]);
    expect(() => read(text, { [id]: "maybe" })).toThrow(/not an answer/);
  });

  test("codes that divide the lines are asked about though no measure is repeated", () => {
    expect(asked("lopnr,test,result\n1,age,60\n1,weight,70\n2,crea,3")).toEqual(["patient:lopnr"]);
  });

  test.each(["Clinic No", "Ref No", "code"])("%s is asked about though no age shows two patients", (column) => {
    const text = twoPatients(column).replaceAll(/^.*age.*\n/gm, "");
    expect(asked(text)).toEqual([`patient:${column}`]);
  });

  test("one number at two sites is asked about, unless it could be a transfer", () => {
    const text = twoPatients("site,patient", ["North,1", "South,1"]);
    expect(asked(text)).toEqual(["patient:site"]);
    expect(patients(text, { "patient:site": "yes" })).toEqual([PATIENT, OTHER]);
    expect(patients(text.replace("age,83", "age,60"))).toEqual([{ ...OTHER, age: 60 }]);
  });

  test("a blank identifier means the one above, unless the other lines repeat theirs", () => {
    const text = `${twoPatients("mrn")}\n,crea,9,2024-02-10`;
    const used = [PATIENT, { ...OTHER, crea: 9 }];
    expect(asked(text)).toEqual(["nameless"]);
    expect(patients(text, { nameless: "skip" })).toEqual([PATIENT, OTHER]);
    expect(patients(text, { nameless: "use" })).toEqual(used);
    expect(patients(text.replaceAll(/^30.(?=,crea|,weight)/gm, ""))).toEqual(used);
  });

  test("a name in doubt is asked about for the patient who has no other", () => {
    const text = twoPatients("mrn").replace("302,crea", "302,crea (POC)");
    expect(read(text).soundRows).toEqual([0]);
    expect(patients(text, { "name:crea (POC)": "yes" })).toEqual([PATIENT, OTHER]);
  });

  test("with no column at all, ages show whether the lines can be one patient's", () => {
    const text = (date) => `test,result,date\nage,57,${date}\nage,60,2024-01-05\ncrea,1.5\nweight,70`;
    expect(patients(text("2021-03-01"))).toEqual([PATIENT]);
    expect(asked(text("2023-12-01"))).toEqual(["one-patient"]);
  });

  test("a patient's several stays are one record", () => {
    const text = twoPatients("subject_id,hadm_id", ["7,301", "7,302"]);
    expect(patients(text)).toEqual([OTHER]);
  });

  test.each([
    ["id", 1, 2, 3, 4],
    ["", 0, 1, 2, 3],
    ["zeile", 1, 2, 3, 4],
    ["result_id", "R1", "R2", "R3", "R4"],
    ["Order No", 7, 7, 7, 8],
    ["Reference range", "", "0.6-1.3", "", "0.6-1.3"],
    ["Normwert", "18-99", "0.6-1.3", "40-120", "0.6-1.3"],
    ["Flag", "A", "H", "L", "HH"],
    ["H/L", "N", "H", "N", "N"],
    ["Comment", "", "Repeat advised", "", "Phoned to ward"],
    ["Visit", 1, 1, 1, 2],
    ["Ward", "4B", "4B", "4B", "ICU"],
    ["Unit", "ICU", "ICU", "ICU", "Ward 4"],
    ["Ordering doctor", "Dr Li", "Dr Li", "Dr Li", "Dr Roy"],
    ["Operator", "jb1", "jb1", "jb1", "kk2"],
    ["Gruppe", "Vitals", "Chemistry", "Vitals", "Chemistry"],
    ["Specimen", "", "Serum", "", "Plasma"],
    ["Sample", "", "S-1", "", "S-2"],
    ["Patient status", "Inpatient", "Inpatient", "Inpatient", "Outpatient"],
    ["Status", "Final", "Final result", "F", "Preliminary"],
    ["deleted", 0, 0, 0, "false"],
  ])("nothing is asked of a column %j", (column, ...cells) => {
    const lines = ["age,60,2024-01-05", "crea,9,2024-01-05", "weight,70,2024-01-05", "crea,1.5,2024-01-06"];
    const text = [`test,result,date,${column}`, ...lines.map((line, place) => `${line},${cells[place]}`)].join("\n");
    expect(read(text).findings).toMatchObject([
      { severity: "notice", message: expect.stringMatching(/for 2024-01-06/) },
    ]);
    expect(patients(text)).toEqual([PATIENT]);
  });

  test("a feature may have a column of its own beside the measures", () => {
    const text = "mrn,Age,test,result\na,60,crea,1.5\na,60,weight,70\nb,83,crea,3\nb,83,weight,55";
    expect(patients(text)).toEqual([PATIENT, OTHER]);
  });
});

describe("a status", () => {
  test.each(["In Error", "Deleted", "Erroneous", "Invalid", "Rejected", "Retracted", "Void", "W", "D", "X"])(
    "%s leaves the value out",
    (status) => {
      const gap = [{ ...PATIENT, crea: null }];
      expect(patients(long("Result Status", "F", status))).toEqual([PATIENT]);
      expect(patients(long("OBX-11", "F", status))).toEqual([PATIENT]);
      expect(patients(wide("crea_status", status))).toEqual(gap);
      expect(patients(JSON.stringify({ ...PATIENT, crea: { value: 9, status } }))).toEqual(gap);
    },
  );

  test.each([
    ["is_deleted", 0, 1],
    ["valid", "Y", "N"],
  ])("may be a flag, %s", (...column) => {
    expect(patients(long(...column))).toEqual([PATIENT]);
  });

  test("that is not known is asked about, where the value would be used", () => {
    const text = long("status", "Final", "Held");
    expect(asked(text)).toEqual(["status:Held"]);
    expect(patients(text, { "status:Held": "skip" })).toEqual([PATIENT]);
    expect(patients(text, { "status:Held": "use" })).toEqual([{ ...PATIENT, crea: 9 }]);
    expect(patients(text.replace("01-06", "01-04"))).toEqual([PATIENT]);
    expect(asked(wide("crea_status", "Held"))).toEqual(["status:Held"]);
  });

  test("of a whole row is nothing to the training library", () => {
    const records = model.readRecords(bytes(wide("status", "Deleted")), { unchecked: true });
    expect([records.findings, records.toObjects()]).toEqual([[], [PATIENT]]);
  });

  test("in a comment, or of a whole row, is asked about", () => {
    const text = long("comment", "", "Entered in error");
    expect(asked(text)).toEqual(["column:comment"]);
    expect(patients(text, { "column:comment": "yes" })).toEqual([PATIENT]);
    expect(asked(wide("status", "Deleted"))).toEqual(["column:status"]);
    expect(asked(JSON.stringify({ status: "entered-in-error", patient: PATIENT }))).toEqual(["column:status"]);
  });

  test.each([
    ["Preliminary", "Final"],
    ["P", "F"],
    ["Final", "Corrected"],
    ["prelim", "Amended"],
  ])("%s is replaced by %s, in either order", (earlier, later) => {
    const lines = [`crea,9,2024-01-06,${earlier}`, `crea,1.5,2024-01-06,${later}`];
    for (const pair of [lines, lines.toReversed()]) {
      const text = ["test,result,date,status", "age,60", "weight,70", ...pair].join("\n");
      expect(patients(text)).toEqual([PATIENT]);
    }
  });

  test("the later of two corrections counts, but two final results conflict", () => {
    const text = (status) =>
      `test,result,collected,reported,status\nage,60\nweight,70\ncrea,1.5,2024-01-06,2024-01-08,${status}\ncrea,9,2024-01-06,2024-01-07,${status}`;
    expect(patients(text("C"))).toEqual([PATIENT]);
    expect(() => model.predict(read(text("F")))).toThrow(/different values/);
  });

  test("a result that is sent again as deleted is asked about", () => {
    const text = `${long("status", "F", "F")}\ncrea,9,2024-01-06,D`;
    expect(asked(text)).toEqual(["withdrawn"]);
    expect(patients(text, { withdrawn: "skip" })).toEqual([PATIENT]);
  });
});

describe("a mark on one value", () => {
  const USED = [{ ...PATIENT, crea: 9 }];

  test.each([
    ["active", "Y", "N"],
    ["is_current", 1, 0],
    ["QC", "pass", "fail"],
    ["multiplier", 1, 10],
    ["exclude", 0, 1],
    ["void_date", "", "2024-01-07"],
    ["cancel_reason", "", "duplicate"],
    ["type", "measured", "target"],
    ["scale type", "linear", "log"],
    ["comment", "", "Above the measuring range"],
  ])("in %s, of %j and then %j, is asked about", (column, usual, last) => {
    const id = `marked:${column}`;
    const text = long(column, usual, last);
    expect(asked(text)).toEqual([id]);
    expect(patients(text, { [id]: "skip" })).toEqual([PATIENT]);
    expect(patients(text, { [id]: "use" })).toEqual(USED);
    expect(patients(long(column, usual, usual))).toEqual(USED);
  });

  test.each(["Specimen mislabelled at collection; a new one has been requested", "Cancelled by the laboratory"])(
    "may be a sentence: %s",
    (comment) => {
      const text = long("comment", "Phoned to the ward", comment);
      expect(asked(text)).toEqual(["column:comment"]);
      expect(patients(text, { "column:comment": "yes" })).toEqual([PATIENT]);
      expect(asked(wide("crea_comment", comment))).toEqual(["column:crea_comment"]);
    },
  );

  test.each([
    ["RESULT_STAT", "F", "X"],
    ["Statut", "Validé", "Annulé"],
    ["Befundstatus", "Endbefund", "storniert"],
  ])("in %s is a status", (...column) => {
    expect(patients(long(...column))).toEqual([PATIENT]);
  });

  test("may be deeper in JSON", () => {
    const { crea, ...others } = PATIENT;
    const deleted = { meta: { status: "deleted" } };
    const json = (more) => JSON.stringify({ ...others, ...more });
    expect(patients(json({ crea: { value: crea, ...deleted } }))).toEqual([{ ...PATIENT, crea: null }]);
    expect(asked(json({ crea, ...deleted }))).toEqual(["column:status"]);
    expect(asked(json({ labs: { specimen: "urine", crea } }))).toEqual(["column:specimen"]);
    expect(patients(json({ labs: { specimen: "serum", crea }, meta: { status: "ok" } }))).toEqual([PATIENT]);
  });
});

describe("a heading", () => {
  const serum = "test,result,date\nage,60\nweight,70\nSERUM,,\ncrea,1.5,2024-01-05";

  test("between the lines covers them until the next", () => {
    const text = `${serum}\nURINE,,\ncrea,9,2024-01-06`;
    expect(asked(text)).toEqual(["heading:URINE"]);
    expect(patients(text, { "heading:URINE": "skip" })).toEqual([PATIENT]);
    expect(patients(`${text}\nChemistry,,\ncrea,2,2024-01-07`)).toEqual([{ ...PATIENT, crea: 2 }]);
  });

  test.each([
    ["Specimen: Urine", "Specimen:,Urine"],
    ["Status: Cancelled", "Status: Cancelled"],
    ["24 h urine", ",24 h urine,Vitals"],
  ])("above the header, %s, is asked about", (heading, title) => {
    expect(asked(`${title}\n${wide("note", "")}`)).toEqual([`heading:${heading}`]);
  });

  test.each(["Joint replacement audit", "Status: Final", "Specimen: Serum", ",,,Urine", "Weight in kg"])(
    "such as %j changes nothing",
    (title) => expect(patients(`${title}\n${wide("ph", 6)}`)).toEqual([PATIENT]),
  );

  test.each(["Weight in lb", '"Units: creatinine in mg/dL, weight in lb"', "Weight:,lb"])(
    "%s gives a unit",
    (title) => {
      expect(patients(`${title}\n${wide("note", "", 130)}`)).toEqual([{ ...PATIENT, weight: POUNDS }]);
    },
  );

  test("that names a second patient is refused", () => {
    const text = (next) => `MRN: 301\n${serum}\nMRN: ${next}\ncrea,2,2024-01-06`;
    expect(() => read(text(302))).toThrow(/several patients.*"MRN: 302"/);
    expect(patients(text(301))).toEqual([{ ...PATIENT, crea: 2 }]);
  });
});

describe("a specimen", () => {
  test.each([
    ["specimen", "Urine"],
    ["fluid", "Pleural"],
    ["Sample type", "24h urine"],
    ["Probe", "CSF"],
  ])("in %s of %s is not the blood test", (column, specimen) => {
    expect(patients(long(column, "Blood", specimen))).toEqual([PATIENT]);
  });

  test("is the one that the feature names", async () => {
    const urine = await open({ ...features, crea: { label: "Urine creatinine" } });
    const text = "test,result,specimen\nage,60\nweight,70\ncrea,1.5,Serum\ncrea,90,Urine";
    expect(patients(text, {}, urine)).toEqual([{ ...PATIENT, crea: 90 }]);
  });

  test("may be the key that JSON holds values under", () => {
    expect(read(JSON.stringify({ urine: PATIENT })).toObjects()[0].crea).toBe(null);
  });

  test("or a code that is not known is asked about", () => {
    expect(asked(long("specimen", "", "Swab"))).toEqual(["specimen:crea:Swab"]);
    const coded = long("loinc", "", "2161-8");
    expect(asked(coded)).toEqual(["code:2161-8"]);
    expect(patients(coded, { "code:2161-8": "skip" })).toEqual([PATIENT]);
  });
});

test.each([
  long("operator", "=", ">"),
  long("Vorz", "", "<"),
  long("operator_concept_id", 4172703, 4171756),
  long("value_text", "", ">9"),
  wide("crea_sign", "<"),
  wide("Comparator (creatinine)", "GT"),
  JSON.stringify({ ...PATIENT, crea: { value: 4, operator: ">=" } }),
])("a sign apart from its number makes it a bound (%#)", (text) => {
  expect(() => model.predict(read(text))).toThrow(/"crea".*a bound/);
});

describe("a column beside a feature", () => {
  test.each(["unit_weight", "Units (weight)", "weight_u", "WeightUOM", "weightunit", "unit of weight", "Unit.1"])(
    "%s holds its unit",
    (column) => {
      expect(patients(wide(column, "lb", 130))).toEqual([{ ...PATIENT, weight: POUNDS }]);
    },
  );

  test.each([
    ["weight_x", "column:weight_x"],
    ["weight_original_unit", "column:weight_original_unit"],
    ["wt_unit", "column:wt_unit:weight"],
    ["Unnamed: 3", "column:Unnamed: 3"],
  ])("%s is asked about only if it has another unit", (column, id) => {
    const text = wide(column, "lb", 130);
    expect(asked(text)).toEqual([id]);
    expect(patients(text, { [id]: "yes" })).toEqual([{ ...PATIENT, weight: POUNDS }]);
    expect(patients(text, { [id]: "no" })).toEqual([{ ...PATIENT, weight: 130 }]);
    expect(patients(wide(column, "kg"))).toEqual([PATIENT]);
  });

  test.each([
    ["crea_x", "<", "column:crea_x"],
    ["crea_flag", ">", "column:crea_flag"],
    ["crea_raw", "<1.5", "column:crea_raw"],
    ["note", "Entered in error by the night team", "column:note"],
    ["crea_x", "urine", "column:crea_x"],
    ["crea_below_lod", "1", "marked:crea_below_lod"],
    ["specimen", "urine", "column:specimen"],
  ])("%s with %s is asked about", (column, cell, id) => {
    expect(asked(wide(column, cell))).toEqual([id]);
  });

  test.each([
    ["crea_baseline", "1.1"],
    ["crea_date", "2024-01-05"],
    ["crea_flag", "H"],
    ["crea_ref_range", "0.6-1.3"],
    ["crea_comment", "Slightly haemolysed"],
    ["age_group", "<65"],
    ["age_x", "H"],
    ["weight_status", "normal"],
    ["status", "D"],
    ["status", "Withdrawn"],
    ["code_status", "DNR"],
    ["status_code", "D"],
    ["surgery_status", "Cancelled"],
    ["graft_status", "Rejected"],
    ["note", "Appointment cancelled"],
    ["active", "N"],
    ["crea_u", "88"],
    ["crea_x", "<1.2"],
    ["censored", "1"],
    ["unit", "ICU"],
    ["urea,urea_unit", "5,mmol/L"],
    ["urea,Unit,sodium,Unit", "5,mmol/L,140,mmol/L"],
    ["Serum creatinine", "1.4"],
  ])("%s with %s is harmless", (column, cell) => {
    expect(read(wide(column, cell)).findings).toEqual([]);
    expect(patients(wide(column, cell))).toEqual([PATIENT]);
  });
});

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
