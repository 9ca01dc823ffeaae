import { computed } from "@preact/signals";
import { overview } from "../files/state";
import { say } from "../words";
import { assessment, request } from "./state";

/** What the patient on screen is called. A file's patient has no name until they have been assessed. */
export const patientName = computed(() => {
  const { inCohort, edits } = request.value;
  if (inCohort || overview.value.record) return assessment.value?.name ?? "";
  return say(Object.keys(edits).length > 0 ? "result_typed" : "patient_none");
});
