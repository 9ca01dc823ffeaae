import { computed } from "@preact/signals";
import { say } from "../words";
import { isOfFile } from "./origin";
import { assessment, request } from "./state";

/** What the patient on screen is called. A file's patient has no name until they have been assessed. */
export const patientName = computed(() => {
  if (isOfFile.value) return assessment.value?.name ?? "";
  const { edits, changes } = request.value;
  return say(Object.keys(edits).length > 0 || changes ? "result_typed" : "patient_none");
});
