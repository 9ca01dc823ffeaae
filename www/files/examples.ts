import card from "../../examples/support2/card.json?raw";
import cohort from "../../examples/support2/cohort.csv?raw";
import model from "../../examples/support2/model.json?raw";
import patient from "../../examples/support2/patient.csv?raw";
import type { Slot } from "../../pkg/wasm/core.js";

export interface Example {
  name: string;
  credit: string;
  files: Record<Slot, File>;
}

export const EXAMPLES: Example[] = [
  {
    name: "Six-month mortality",
    credit:
      "This example is not a validated clinical tool, and its patient is invented. Data: SUPPORT2 (Knaus et al., " +
      "Ann Intern Med 1995;122:191-203), from hbiostat.org/data by courtesy of the Vanderbilt University Department " +
      "of Biostatistics.",
    files: {
      model: new File([model], "model.json"),
      card: new File([card], "card.json"),
      record: new File([patient], "patient.csv"),
      cohort: new File([cohort], "cohort.csv"),
    },
  },
];
