import type { Slot } from "../../pkg/wasm/core.js";
import { contents } from "../contents";

export interface Example {
  folder: string;
  name: string;
  about: string;
  credit: string;
}

const EXAMPLE_FILES: Partial<Record<Slot, string>> = {
  model: "model.json",
  card: "card.json",
  record: "patient.csv",
  cohort: "cohort.csv",
};

const CAUTION = "This example is not a validated clinical tool, and its patient is invented.";

export const EXAMPLES: Example[] = [
  {
    folder: "support2",
    name: "Six-month mortality",
    about: "Categories and missing tests",
    credit: `${CAUTION} Data: SUPPORT2 (Knaus et al., Ann Intern Med 1995;122:191-203), from hbiostat.org/data by courtesy of the Vanderbilt University Department of Biostatistics.`,
  },
  {
    folder: "coronary",
    name: "Coronary risk",
    about: "Factors that can change",
    credit: `${CAUTION} So is its reference group. Data: the Framingham Heart Study, from the SurvSet collection.`,
  },
  {
    folder: "relapse",
    name: "Breast cancer relapse",
    about: "A survival model",
    credit: `${CAUTION} So is its reference group. Data: the Rotterdam tumour bank and the German Breast Cancer Study Group (Royston and Altman, BMC Med Res Methodol 2013;13:33).`,
  },
];

export async function exampleFile({ folder }: Example, slot: Slot): Promise<File> {
  const name = EXAMPLE_FILES[slot] ?? "";
  return new File([await contents(`${folder}/${name}`)], name);
}
