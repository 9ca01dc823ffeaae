import { loadModel } from "bedside";
import { exampleFile } from "../cases.js";

export async function openExample(name) {
  const card = JSON.parse(exampleFile("card.json", name));
  const model = await loadModel(exampleFile("model.json", name), { card });
  const [patient, cohort] = ["patient.csv", "cohort.csv"].map((file) => model.readRecords(exampleFile(file, name)));
  return { card, model, patient, cohort };
}

export const messages = (records, wanted) =>
  records.findings.filter(({ severity }) => severity === wanted).map(({ message }) => message);
