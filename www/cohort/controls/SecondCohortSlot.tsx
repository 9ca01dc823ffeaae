import { FileSlot } from "../../files/Files";
import { say } from "../../words";

export function SecondCohortSlot() {
  return <FileSlot slot="secondCohort" label={say("cohort_second_cohort")} hint={say("cohort_second_cohort_hint")} />;
}
