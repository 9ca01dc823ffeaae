// Sorts the input check's findings by where the page tells them.

import { computed } from "@preact/signals";
import type { Field, Finding } from "../../pkg/wasm/core.js";
import { overview } from "../files/state";
import { assessed, assessment, request } from "../result/state";

/** No record is open, and the result on screen is not yet of anything typed. */
export const isUntouched = computed(() => {
  const { inCohort, edits, changes } = assessment.value ? assessed.value : request.value;
  const { record, network } = overview.value;
  return !record && !inCohort && !changes && (network !== null || Object.keys(edits).length === 0);
});

const findings = computed(() => assessment.value?.findings ?? []);

export const featuresOf = ({ inForm }: Finding) => inForm?.features ?? [];
export const isBlocking = ({ severity }: Finding) => severity === "blocking";

/** A value that has yet to be typed is not an error, and nor is one that a range makes up for. */
function isAwaited({ inForm }: Finding): boolean {
  return Boolean(inForm?.isGap && (inForm.isTyped || assessment.value?.range));
}

/** It is told beside its field, and not with the file's problems. */
export function isBesideField(finding: Finding): boolean {
  return Boolean(finding.inForm?.isTyped) && featuresOf(finding).length > 0;
}

const remarks = computed(() => findings.value.filter((finding) => !isAwaited(finding)));

/** What is wrong with a file, or with the patient as a whole. */
export const generalRemarks = computed(() =>
  isUntouched.value ? [] : remarks.value.filter((finding) => !isBesideField(finding)),
);

/** What stands beside the fields. A file's notices do not, since a record can have one for every value. */
export const fieldRemarks = computed(() =>
  remarks.value.filter(
    (finding) =>
      isBesideField(finding) || (!isUntouched.value && isBlocking(finding) && featuresOf(finding).length > 0),
  ),
);

function fieldsOf(some: Finding[]): Field[] {
  const features = new Set(some.flatMap(featuresOf));
  return overview.value.model?.fields.filter(({ feature }) => features.has(feature)) ?? [];
}

/** Those whose typed values withhold the result. */
export const mistyped = computed(() => fieldsOf(remarks.value.filter(isBesideField).filter(isBlocking)));
/** Those without which there is no single figure. */
export const awaited = computed(() => fieldsOf(findings.value.filter(isAwaited)));

/** Why there is neither a figure nor a range, if there is not. */
export const obstacle = computed((): "untouched" | "refused" | "mistyped" | "unfinished" | undefined => {
  if (isUntouched.value) return "untouched";
  if (!assessment.value || assessment.value.prediction || assessment.value.range) return undefined;
  if (generalRemarks.value.some(isBlocking)) return "refused";
  return mistyped.value.length > 0 ? "mistyped" : "unfinished";
});
