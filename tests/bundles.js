// FHIR R4 resources, about invented patients.

const concept = (system, code) => ({ coding: [{ system, code }] });
export const loinc = (code) => concept("http://loinc.org", code);
export const snomed = (code) => concept("http://snomed.info/sct", code);
export const icd = (code) => concept("http://hl7.org/fhir/sid/icd-10-cm", code);
export const status = (code) => concept("http://terminology.hl7.org/CodeSystem/condition-clinical", code);
export const quantity = (value, code) => ({ valueQuantity: { value, system: "http://unitsofmeasure.org", code } });
const subject = { reference: "Patient/a" };

export const person = (more) => ({
  resourceType: "Patient",
  id: "a",
  gender: "male",
  birthDate: "1968-03-02",
  ...more,
});
export const condition = (code, more) => ({ resourceType: "Condition", subject, code, ...more });
export const observation = (code, effectiveDateTime, more) => ({
  resourceType: "Observation",
  status: "final",
  subject,
  code: loinc(code),
  effectiveDateTime,
  ...more,
});
export const pressure = (time, systolic, diastolic) =>
  observation("85354-9", time, {
    component: [
      { code: loinc("8462-4"), ...quantity(diastolic, "mm[Hg]") },
      { code: loinc("8480-6"), ...quantity(systolic, "mm[Hg]") },
    ],
  });

export const bundle = (...resources) =>
  JSON.stringify({ resourceType: "Bundle", type: "collection", entry: resources.map((resource) => ({ resource })) });
