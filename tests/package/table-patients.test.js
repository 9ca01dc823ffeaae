// Which patient a line belongs to.

import { describe, expect, test } from "vitest";
import { asked, OTHER, PATIENT, patients, read, twoPatients } from "./tables.js";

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
