import { computed } from "@preact/signals";
import { isNetwork, overview } from "../files/state";
import { say } from "../words";
import { isOfFile } from "./origin";
import { assessment, request } from "./state";

/** What the patient on screen is called. A file's patient has no name until they have been assessed. */
export const patientName = computed(() => {
  if (isOfFile.value) {
    const name = assessment.value?.name ?? "";
    // A case's own name goes into reports, so only the list for the screen has its patient's id.
    const listed = isNetwork() && !request.value.inCohort && overview.value.record?.names?.[request.value.row];
    return (name && listed) || name;
  }
  const { edits, changes } = request.value;
  return say(Object.keys(edits).length > 0 || changes ? "result_typed" : "patient_none");
});
