import type { Controls } from "../../answer/Sections";
import { Course } from "./Course";
import { Lime } from "./Lime";
import { Reasons } from "./Reasons";
import { KeptScenarios } from "./Scenarios";
import { Counterfactuals, RulesOpening } from "./Threshold";
import { ScenarioButtons, WhatIf } from "./WhatIf";

/** Only a method that has controls is listed. The others are shown as the core presents them. */
export const PATIENT_CONTROLS: Controls = {
  methods: {
    reasons: Reasons,
    whatIf: WhatIf,
    scenarios: KeptScenarios,
    course: Course,
    counterfactuals: Counterfactuals,
    lime: Lime,
  },
  headings: { whatIf: ScenarioButtons },
  openings: { rules: RulesOpening },
};
