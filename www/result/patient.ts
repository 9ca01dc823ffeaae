// Everything that the page holds about one patient, as one value, so that it comes and goes together.

import type { Filter, KeptScenario, SavedPatient } from "../../pkg/wasm/core.js";

/** Typed values, by feature. */
export type Changes = Record<string, string>;

/** A patient's own answer to one question of their form. */
export interface Reply {
  text: string;
  /** The locale that it was typed in, which says what its marks mean. */
  tag: string;
  /** Which of the question's units. */
  unit: number;
  /** They have said that it is, so the input check does not doubt it. */
  isUnitSure?: boolean;
  isUnknown: boolean;
}

/** What the clinician has chosen to put on the handout. */
export interface HandoutChoices {
  name: string;
  date: string;
  group: boolean;
  reasons: boolean;
  questions: boolean;
  scenarios: Changes[];
}

export interface Patient {
  /** As their file has it, for a question that is asked while someone else is on screen. */
  name?: string | undefined;
  /** Typed over the record's values. With no record, they are all that there is. */
  edits: Changes;
  /** They narrow the group that this patient is compared with. */
  filters: Filter[];
  /** The error for which the filters were taken off, after a change of files. */
  filtersLost?: unknown;
  /** Of a long recording. The card's rule chooses until the user does. */
  window?: number;
  /** Typed in place of their text or sequence. */
  text?: string | undefined;
  /** The what-if in hand. */
  scenario: KeptScenario;
  kept: KeptScenario[];
  replies: Map<string, Reply>;
  /** The patient is filling in their own form, so their view must not bring the number up unasked. */
  isAnswering: boolean;
  handout: HandoutChoices;
  /** What `workOf` gave when the patient was last saved. */
  savedWork?: string;
}

export const NEW_PATIENT: Patient = {
  edits: {},
  filters: [],
  scenario: { changes: {}, from: {} },
  kept: [],
  replies: new Map(),
  isAnswering: false,
  handout: { name: "", date: "", group: true, reasons: true, questions: true, scenarios: [] },
};

export function restored({ edits, filters, work }: SavedPatient): Patient {
  const patient: Patient = {
    ...NEW_PATIENT,
    edits,
    filters,
    scenario: work.scenario ?? NEW_PATIENT.scenario,
    kept: work.scenarios ?? [],
    handout: { ...NEW_PATIENT.handout, name: work.handoutName ?? "" },
  };
  return { ...patient, savedWork: workOf(patient) };
}

/** What took effort to make, as text to compare. */
export function workOf({ edits, kept, replies, text }: Patient): string {
  const given = [...replies].filter(([, { text, isUnknown }]) => text.trim() || isUnknown);
  return JSON.stringify([edits, kept, given, text]);
}

export function hasUnsavedWork(patient: Patient): boolean {
  return ![workOf(NEW_PATIENT), patient.savedWork].includes(workOf(patient));
}

export function areSame(a: Changes, b: Changes): boolean {
  const sorted = (changes: Changes) => JSON.stringify(Object.entries(changes).sort());
  return sorted(a) === sorted(b);
}

/** `cells` are the patient's own values, by feature. */
export function scenarioFrom(cells: Map<string, string>, changes: Changes): KeptScenario {
  const from = Object.keys(changes).map((feature) => [feature, cells.get(feature) ?? ""]);
  return { changes, from: Object.fromEntries(from) };
}

/** The features whose own values have changed since. "Down to 140" is no longer that once 158 is corrected to 128. */
export function outdated({ from }: KeptScenario, cells: Map<string, string>): string[] {
  return Object.keys(from).filter((feature) => from[feature] !== cells.get(feature));
}
