// Whatever stands beside a value is understood, passed over as harmless, or asked about.

import { describe, expect, test } from "vitest";
import { bytes } from "../cases.js";
import { asked, features, long, model, open, PATIENT, POUNDS, patients, read, wide } from "./tables.js";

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
