import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bundle, condition, icd, observation, person, pressure, quantity, snomed, status } from "../bundles.js";
import { bytes } from "../cases.js";
import { treeModel } from "../invented.js";
import { messages } from "./example.js";

const features = {
  age: { patient: "age", unit: "a" },
  sex: { patient: "gender", categories: { 1: { label: "Male" }, 2: { label: "Female" } } },
  sbp: { loinc: ["8480-6"], unit: "mm[Hg]" },
  crea: { loinc: ["2160-0", "38483-4"], unit: "mg/dL" },
  smoking: { loinc: ["72166-2"], categories: { 0: { codes: ["266919005"] }, 1: { codes: ["449868002"] } } },
  diabetes: { conditions: ["44054006", "E11"] },
};
const model = await loadModel(treeModel(Object.keys(features)), { card: { format: 1, features } });
const crea = (value, time, more) => observation("2160-0", time, { ...quantity(value, "mg/dL"), ...more });
const read = (resources, asOf) =>
  model.readRecords(bytes(bundle(person(), pressure("2024-03-01", 150, 90), ...resources)), { asOf });
const values = (resources, asOf) => read(resources, asOf).toObjects()[0];

test("a bundle gives the patient, components, coded values, units and conditions", () => {
  const records = read([
    observation("38483-4", "2022-01-01T10:00:00Z", quantity(212.2, "umol/L")),
    observation("72166-2", "2024-01-01", { valueCodeableConcept: snomed("449868002") }),
    condition(icd("E11.9"), { onsetDateTime: "2020" }),
    { resourceType: "Encounter", status: { other: "shape" } },
  ]);
  expect(records.toObjects()).toEqual([
    { age: 55, sex: 1, sbp: 150, crea: expect.closeTo(2.4, 2), smoking: 1, diabetes: 1 },
  ]);
  expect(records.sources).toContainEqual({ row: 0, feature: "crea", date: "2022-01-01", source: "LOINC 38483-4" });
  expect(messages(records, "blocking")).toEqual([]);
  expect(messages(records, "notice")).toEqual([
    expect.stringMatching(/This result is for 2024-03-01/),
    expect.stringMatching(/converted/),
    expect.stringMatching(/790 days old/),
  ]);
});

test("age is in completed years at the chosen date", () => {
  expect(["2024-03-01", "2024-03-02"].map((date) => values([], date).age)).toEqual([55, 56]);
});

test("the latest is by instant, and at or before the date", () => {
  const entries = [crea(1, "2024-02-01T23:00:00-08:00"), crea(2, "2024-02-02T01:00:00+01:00"), crea(3, "2024-02-20")];
  expect(["2024-01-31", "2024-02-19", "2024-02-20"].map((date) => values(entries, date).crea)).toEqual([null, 1, 3]);
  expect(values([crea(1, "2024-01-01"), crea(2, undefined, { effectivePeriod: { start: "2024-01-02" } })]).crea).toBe(
    2,
  );
});

test.each([
  { status: "cancelled" },
  { status: "entered-in-error" },
  { valueQuantity: undefined, dataAbsentReason: { text: "haemolysed" } },
  { code: snomed("2160-0") },
  { focus: [{ reference: "Patient/fetus" }] },
])("an observation with %j is left out", (change) => {
  expect(values([crea(1, "2024-01-01"), crea(9, "2024-02-01", change)]).crea).toBe(1);
});

test.each([
  [{ onsetDateTime: "2024-01-01" }, 1],
  [{ onsetDateTime: "2024-01-02" }, 0],
  [{ onsetDateTime: "2020-01-01", abatementDateTime: "2023-01-01" }, 0],
  [{ onsetDateTime: "2020-01-01", abatementDateTime: "2024-02-01", clinicalStatus: status("resolved") }, 1],
  [{ clinicalStatus: status("resolved") }, 0],
  [{ onsetAge: { value: 56, code: "a" }, recordedDate: "2020-01-01" }, 0],
  [{ onsetAge: { value: 40, code: "a" }, abatementAge: { value: 56, code: "a" } }, 1],
  [{ code: { coding: [{ system: "urn:oid:2.16.840.1.113883.6.90", code: "E11.9" }] } }, 1],
  [{ verificationStatus: status("entered-in-error") }, 0],
  [{ verificationStatus: status("refuted") }, 0],
])("on 2024-01-01, a condition with %j gives %i", (more, open) => {
  expect(values([condition(snomed("44054006"), more)], "2024-01-01").diabetes).toBe(open);
});

test("two patients are never mixed", () => {
  const other = { subject: { reference: "Patient/b" } };
  const both = read([
    person({ id: "b", gender: "female" }),
    crea(9, "2024-02-01", other),
    condition(icd("E11"), other),
  ]);
  expect(both.toObjects()).toMatchObject([
    { sex: 1, sbp: 150, crea: null, diabetes: 0 },
    { sex: 2, sbp: null, crea: 9, diabetes: 1 },
  ]);
  expect(values([crea(9, "2024-02-01", other)]).crea).toBe(null);
  expect(values([crea(9, "2024-02-01", { subject: { display: "Someone else" } })]).crea).toBe(null);
  expect(() => read([person({ birthDate: "1990-01-01" })])).toThrow(/same id/);
  expect(() => read([person({ id: "b" }), crea(9, "2024-02-01", { subject: undefined })])).toThrow(/which patient/);
});

test.each([
  [crea(1, "2024-01-01", { valueQuantity: { value: 0.2, comparator: "<", unit: "mg/dL" } }), /"<0.2".*bound/],
  [crea(1, "2024-01-01", quantity(60, "mL/min")), /cannot be converted/],
  [observation("72166-2", "2024-01-01", { valueCodeableConcept: snomed("8517006") }), /8517006.*unknown category/],
  [crea(1, "2024-01-01", { modifierExtension: [{ url: "x" }] }), /modifierExtension/],
  [crea(1, "yesterday"), /not a date/],
])("an entry that cannot be taken as it is withholds the result (%#)", (entry, message) => {
  expect(() => model.predict(read([entry]))).toThrow(message);
});

test("without codes in a card, the message says what to add", async () => {
  const bare = await loadModel(treeModel(["age"]));
  expect(() => bare.readRecords(bytes(bundle(person())))).toThrow(/model card.*LOINC/);
});

const whole = (resources, more) =>
  model.readRecords(bytes(JSON.stringify({ ...JSON.parse(bundle(...resources)), ...more }))).toObjects();

test.each([{ reference: "https://example.org/fhir/Patient/a" }, { identifier: { system: "mrn", value: "7" } }])(
  "a subject may be given as %j",
  (subject) => {
    expect(
      whole([
        person({ identifier: [{ use: "usual", system: "mrn", value: "7" }] }),
        crea(2, "2024-01-01", { subject }),
      ]),
    ).toMatchObject([{ sex: 1, crea: 2 }]);
  },
);

test("the record runs to its last visit that took place", () => {
  const visit = (start, status) => ({
    resourceType: "Encounter",
    status,
    subject: { reference: "Patient/a" },
    period: { start },
  });
  expect(read([visit("2026-01-01", "finished"), visit("2030-01-01", "planned")]).asOf).toBe("2026-01-01");
});

test("inner bundles and reports are read, a history gives its newest versions, and one page of several is refused", () => {
  const [older, newer] = [crea(1, "2024-01-01"), crea(2, "2024-02-01", { id: "x" })];
  for (const holder of [JSON.parse(bundle(newer)), { resourceType: "DiagnosticReport", contained: [newer] }]) {
    expect(whole([person(), older, holder])).toMatchObject([{ crea: 2 }]);
  }
  expect(whole([person(), { ...newer, status: "entered-in-error" }, newer, older], { type: "history" })).toMatchObject([
    { crea: 1 },
  ]);
  expect(() => whole([person(), older], { link: [{ relation: "next" }] })).toThrow(/one page of several/);
});
