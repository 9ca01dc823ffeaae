import { computed } from "@preact/signals";
import { overview } from "../files/state";
import { request } from "./state";

/** The patient is a row of the record or of the cohort, and not only typed. */
export const isOfFile = computed(() => Boolean(overview.value.record) || request.value.inCohort);
