// The patient on screen, and the prediction for that patient.

import { batch, computed, signal } from "@preact/signals";
import type { Assessment, Filter, Overview, SavedComparison } from "../../pkg/wasm/core.js";
import { call, isBreakdown, messageOf } from "../engine/bridge";
import { compute } from "../engine/jobs";
import { WHEN_IDLE } from "../engine/turns";
import { changesInHand } from "../files/actions";
import { unlessHalfTyped } from "../values/typing";
import { view } from "../views";
import {
  areSame,
  type Changes,
  hasUnsavedWork,
  NEW_PATIENT,
  outdated,
  type Patient,
  scenarioFrom,
  workOf,
} from "./patient";
import {
  alteredPatients,
  continued,
  firstVisit,
  identityOf,
  isOfCohort,
  isTyped,
  NO_FILES,
  type PatientRequest,
  patientOf,
  requestOf,
  reworded,
  type Settings,
  type Visit,
  withPatient,
} from "./visit";

export type { Changes } from "./patient";

const visit = signal(firstVisit(NO_FILES));
let work = new AbortController();

export const patient = computed(() => patientOf(visit.value));
/** What the controls say. */
export const request = signal(requestOf(visit.value));
export const assessment = signal<Assessment | undefined>(undefined);
/** The request that `assessment` answers. Every panel follows it, so that none runs ahead of the headline. */
export const assessed = signal(request.value);
/** Beside what was saved, if the record is a saved result. */
export const comparison = signal<SavedComparison | undefined>(undefined);
export const failure = signal<string | undefined>(undefined);
/** How far a network has come through the case on screen. Undefined once it is done. */
export const scoring = signal<number | "cancelled" | undefined>(undefined);
/** Counts changes of patient or of files. No answer outlasts one. */
export const generation = signal(0);
/** Counts the times that every patient was forgotten. */
export const visits = signal(0);
/** What is on screen has yet to follow a change of the files, or of the request. */
export const isStale = computed(
  () => changesInHand.value > 0 || (assessment.value !== undefined && assessed.value !== request.value),
);

/** What the ward list is made from: the settings that all patients share, and what some have of their own. */
export const wardQuestion = computed(() => {
  const { output, threshold, seed, reference } = requestOf(visit.value);
  const request = { output, threshold, seed, reference };
  return { files: visit.value.files, request, patients: alteredPatients(visit.value) };
});

/** The patient's own values, by feature. */
const cells = computed(() => {
  const own = assessment.value?.cells;
  const fields = own ? (visit.value.files.model?.fields ?? []) : [];
  return new Map(fields.map(({ name, feature }) => [name, own?.[feature] ?? ""]));
});

/** The what-if in hand, without any measure whose own value has changed since it was moved. */
export const scenario = computed((): Changes => {
  const inHand = patient.value.scenario;
  const dropped = outdated(inHand, cells.value);
  return Object.fromEntries(Object.entries(inHand.changes).filter(([feature]) => !dropped.includes(feature)));
});
/** The kept scenarios that still start from the patient's own values. */
export const kept = computed(() =>
  patient.value.kept.filter((one) => outdated(one, cells.value).length === 0).map(({ changes }) => changes),
);
/** The others, each with the features that are the cause. One comes back if their values do. */
export const setAside = computed(() =>
  patient.value.kept
    .map((one) => ({ scenario: one, features: outdated(one, cells.value) }))
    .filter(({ features }) => assessment.value && features.length > 0),
);
/** Undoing a typed patient's values would drop other work too. */
export const hasMoreThanEdits = computed(
  () => unsavedPatients("cohort").length > 0 || (hasUnsavedWork(patient.value) && patient.value.kept.length > 0),
);
/** The values that were typed for a feature that the card has since grouped, or no longer groups. */
export const unusedEdits = computed(() => {
  const fields = visit.value.files.model?.fields ?? [];
  const isUnused = ([feature, text]: [string, string]) => text !== "" && !fields.some(({ name }) => name === feature);
  return Object.entries(patient.value.edits).filter(isUnused);
});

/** Those of the cohort, or the others. */
export function unsavedPatients(scope: "patient" | "cohort"): Patient[] {
  const inScope = [...visit.value.patients].filter(([identity]) => isOfCohort(identity) === (scope === "cohort"));
  return inScope.map(([, one]) => one).filter(hasUnsavedWork);
}

/** Call when the open files have changed. */
export function restart(files: Overview, whose: "same patient" | "first patient"): void {
  batch(() => {
    if (whose === "first patient") visits.value++;
    begin(whose === "first patient" ? firstVisit(files) : continued(visit.value, files));
  });
}

/** Call with the same files in another language. What is on screen stays until its new words arrive. */
export function reword(files: Overview): void {
  visit.value = reworded(visit.value, files);
  void update(requestOf(visit.value));
}

/** It takes effect at once, so that what is typed next is the next patient's. Nothing is computed until `restart`. */
export function forgetPatients(): void {
  restart(NO_FILES, "first patient");
}

export function choosePatient(row: number): void {
  view.value = "patient";
  begin({ ...visit.value, row, cohortRow: undefined, cohortOutput: undefined });
}

export function showCohortPatient(cohortRow: number, cohortOutput = visit.value.cohortOutput): void {
  view.value = "patient";
  begin({ ...visit.value, cohortRow, cohortOutput });
}

/** Back to whoever was on screen before a patient of the cohort. */
export function leaveCohortPatient(): void {
  choosePatient(visit.value.row);
}

export function revise(settings: Partial<Settings>): void {
  const cohortOutput = "output" in settings ? undefined : visit.value.cohortOutput;
  proceed({ ...visit.value, cohortOutput, settings: { ...visit.value.settings, ...settings } });
}

export function amend(change: Partial<Patient>): void {
  const name = assessment.value?.name ?? patient.value.name;
  proceed(withPatient(visit.value, { ...patient.value, name, ...change }));
}

export function edit(feature: string, text: string): void {
  const before = patient.value.edits;
  const edits = { ...before, [feature]: text };
  const isBlank = (values: Changes) => Object.values(values).every((value) => value.trim() === "");
  // Whoever is typed into an emptied form is someone else.
  if (isTyped(visit.value) && isBlank(edits) && !isBlank(before)) proceed(withPatient(visit.value, NEW_PATIENT));
  else amend({ edits, replies: new Map([...patient.value.replies].filter(([name]) => name !== feature)) });
}

/** It rejects with the reason, for the control that asked to show. */
export async function narrow(filters: Filter[]): Promise<void> {
  const asked = generation.value;
  await call((engine) => engine.assess({ ...request.value, filters }));
  if (generation.value === asked) amend({ filters, filtersLost: undefined });
}

export function tryScenario(changes: Changes): void {
  amend({ scenario: scenarioFrom(cells.value, changes) });
}

export function keepScenario(): void {
  const others = patient.value.kept.filter(({ changes }) => !areSame(changes, scenario.value));
  amend({ kept: [...others, scenarioFrom(cells.value, scenario.value)] });
}

export function forgetScenarios(which = patient.value.kept): void {
  amend({ kept: patient.value.kept.filter((one) => !which.includes(one)) });
}

/** Notes that the patient was saved as they were when `saving` began. */
export async function recordSaving(saving: () => Promise<void>): Promise<void> {
  const identity = identityOf(visit.value);
  const savedWork = workOf(patient.value);
  await saving();
  if (identityOf(visit.value) === identity) amend({ savedWork });
}

export function cancelScoring(): void {
  work.abort();
  batch(() => {
    assessment.value = undefined;
    scoring.value = "cancelled";
  });
}

export const scoreAgain = () => update(request.value);

/** Nothing computed for one patient or model may stay on screen under another's name. */
function begin(next: Visit): void {
  batch(() => {
    visit.value = next;
    assessment.value = undefined;
    comparison.value = undefined;
    generation.value++;
    void update(requestOf(next));
  });
}

/** The same patient and files. */
function proceed(next: Visit): void {
  const wanted = requestOf(next);
  batch(() => {
    visit.value = next;
    if (JSON.stringify(wanted) !== JSON.stringify(request.value)) void update(wanted);
  });
}

async function update(next: PatientRequest): Promise<void> {
  work.abort();
  work = new AbortController();
  const superseded = work.signal;
  request.value = next;
  failure.value = undefined;
  scoring.value = undefined;
  const { model, network, record } = visit.value.files;
  if (!model) return;
  try {
    if (network && (record || next.inCohort || next.changes)) await scoreCase(next, superseded);
    if (superseded.aborted) return;
    const first = await assess(next, superseded);
    const outcome = first.prediction ?? first.range;
    if (!outcome && visit.value.files.cohort) scoreAhead(superseded);
    if (!outcome?.awaitsCohort) return;
    // The bars share this work, and show its progress.
    await compute("scoreCohort", { signal: superseded, onProgress() {}, rank: 2 });
    if (!superseded.aborted) await assess(next, superseded);
  } catch (error) {
    if (!superseded.aborted) fail(next, error);
  }
}

/** A long recording can take a while, which `assess` would spend with no way to stop it. */
async function scoreCase(next: PatientRequest, superseded: AbortSignal): Promise<void> {
  const onProgress = (done: number) => (scoring.value = done);
  await compute({ scoreCase: next }, { signal: superseded, onProgress, rank: 0 }).finally(() => {
    if (!superseded.aborted) scoring.value = undefined;
  });
}

/** While there is no result yet, so that its bars do not wait for the cohort. They tell of any failure. */
function scoreAhead(superseded: AbortSignal): void {
  compute("scoreCohort", { signal: superseded, onProgress() {}, rank: WHEN_IDLE }).catch(() => {});
}

/** The comparison arrives with the figure, so that a figure that differs from the saved one is never shown alone. */
async function assess(next: PatientRequest, superseded: AbortSignal): Promise<Assessment> {
  const [answer, compared] = await Promise.all([
    call((engine) => engine.assess(next)),
    visit.value.files.saved ? call((engine) => engine.compareWithSaved(next)) : undefined,
  ]);
  await unlessHalfTyped(answer, assessment.peek());
  if (superseded.aborted) return answer;
  batch(() => {
    assessment.value = answer;
    assessed.value = next;
    comparison.value = compared ?? undefined;
  });
  return answer;
}

function fail({ filters }: PatientRequest, error: unknown): void {
  // A new cohort or card may leave too few patients in the group, or lack its measure.
  if (filters.length > 0 && !isBreakdown(error)) {
    amend({ filters: [], filtersLost: error });
    return;
  }
  batch(() => {
    assessment.value = undefined;
    comparison.value = undefined;
    failure.value = messageOf(error);
  });
}
