// Ways to reach a result whose first screen is worth measuring.

import { pathToFileURL } from "node:url";
import { exampleFile, examplePath } from "../cases.js";
import { csv } from "../invented.js";
import { NEW_PATIENT, pack } from "./packed.js";
import { button, choose, file, openCase } from "./page.js";

const LONG = "measured at the first visit to the clinic, after five minutes of rest";

export const coronaryCard = () => JSON.parse(exampleFile("card.json", "coronary"));

export async function openCoronary(page, { card = coronaryCard(), patients = [NEW_PATIENT], cohort = true } = {}) {
  await choose(page, "Model", examplePath("model.json", "coronary"));
  if (card) await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  if (cohort) await choose(page, "Reference cohort", examplePath("cohort.csv", "coronary"));
  await choose(page, "Patient record", file("patient.csv", csv(patients)));
}

function longCard() {
  const card = coronaryCard();
  card.title = "Ten-year risk of a first coronary event among adults of a town with no known heart disease at entry";
  card.outcome.label = "Fatal or non-fatal myocardial infarction, or coronary revascularisation";
  card.thresholds = [0.05, 0.075, 0.1, 0.2].map((value, step) => ({
    value,
    label: `discuss step ${step + 1} of the local pathway for lipid-lowering treatment`,
  }));
  for (const feature of Object.values(card.features)) feature.label += `, ${LONG}`;
  return card;
}

const example = (name) => (page) => button(page, name).click();

/** `scale` and `reasons` are false where the result has none. `caution` is one that must be read. */
export const SCREENS = {
  "the mortality example, with gaps": { open: example("Six-month mortality") },
  "the coronary example": { open: example("Coronary risk") },
  "a survival model": { open: example("Breast cancer relapse") },
  "an equation with no cohort": { open: example("Heart attack or stroke") },
  "a history of visits": { open: example("Heart failure from diagnoses") },
  "a model with no card": { open: (page) => openCase(page, "ebm-binary") },
  "several classes and several patients": { open: (page) => openCase(page, "xgboost-v17-wrapper") },
  "a regression with a cohort": {
    async open(page) {
      const patients = Array.from({ length: 40 }, (_, row) => ({ age: 30 + row, weight: 60 + ((7 * row) % 40) }));
      await choose(page, "Model", file("sbp.txt", "sbp = 90 + 0.6*age + 0.2*weight"));
      await choose(page, "Reference cohort", file("cohort.csv", csv(patients)));
      await choose(page, "Patient record", file("patient.csv", csv([{ age: 66, weight: 64 }])));
    },
  },
  "a hazard ratio": { open: (page) => openCase(page, "xgboost-cox"), scale: false },
  "a range": { open: (page) => openCoronary(page, { patients: [{ ...NEW_PATIENT, sbp: null }] }), reasons: false },
  "long labels and four thresholds": { open: (page) => openCoronary(page, { card: longCard() }) },
  "values outside the usual range": {
    open: (page) => openCoronary(page, { patients: [{ ...NEW_PATIENT, sbp: 260, dbp: 150, chol: 480, bmi: 52 }] }),
    caution: { en: /260 mmHg is outside/, es: /260 mmHg.* fuera/ },
  },
  "a hand-over page": {
    async open(page, testInfo) {
      await page.goto(pathToFileURL(pack(testInfo)).href);
      await choose(page, "Patient record", examplePath("patient.csv", "coronary"));
    },
  },
};
