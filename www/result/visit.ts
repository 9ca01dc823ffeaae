// Who is on screen, and what is kept of each patient of the open files who has been looked at.

import type { Overview, Request, WardPatient } from "../../pkg/wasm/core.js";
import { NEW_PATIENT, type Patient, restored } from "./patient";

/** They last from one patient of a file to the next. */
export type Settings = Required<Pick<Request, "output" | "threshold" | "seed" | "reference">>;
export type PatientRequest = Request & Settings & Required<Pick<Request, "row" | "inCohort" | "edits" | "filters">>;

export interface Visit {
  files: Overview;
  /** Of the record file. */
  row: number;
  /** A patient of the cohort who is looked at meanwhile. */
  cohortRow?: number;
  /** The output of the plot that led to them. */
  cohortOutput?: number;
  /** Those that the user has chosen. The others are a saved result's, or the defaults. */
  settings: Partial<Settings>;
  /** By `identityOf`. */
  patients: Map<string, Patient>;
}

export const NO_FILES: Overview = {
  files: [],
  model: null,
  network: null,
  record: null,
  cohort: null,
  saved: null,
  unordered: null,
  answered: [],
  author: { agreement: null, columns: [], isNamed: false, hasSettled: false },
};

const firstRow = ({ record }: Overview) => record?.firstRow ?? 0;

export function firstVisit(files: Overview): Visit {
  return { files, row: firstRow(files), settings: {}, patients: new Map() };
}

/** The same visit after a change of files that leaves the record and the model in place. */
export function continued(visit: Visit, files: Overview): Visit {
  const { output: _, threshold: __, ...others } = visit.settings;
  const isSameCohort = digestOfCohort(files) === digestOfCohort(visit.files);
  // A record may have waited for a card or an answer before it had any rows to choose from.
  const isChosen = visit.files.record !== null || visit.row > 0;
  return {
    files,
    row: isChosen && visit.row < (files.record?.patients ?? Infinity) ? visit.row : firstRow(files),
    cohortRow: rowsOfCohort(files) === rowsOfCohort(visit.files) ? visit.cohortRow : undefined,
    // An output and a threshold belong to one outcome at one horizon.
    cohortOutput: outcomeOf(files) === outcomeOf(visit.files) ? visit.cohortOutput : undefined,
    settings: outcomeOf(files) === outcomeOf(visit.files) ? visit.settings : others,
    patients: new Map([...visit.patients].filter(([identity]) => isSameCohort || !isOfCohort(identity))),
  };
}

/** The same visit in another language, in which a patient may have another name, such as "Fila 2". */
export function reworded(visit: Visit, files: Overview): Visit {
  const renamed = ([identity, patient]: [string, Patient]): [string, Patient] => {
    const row = Number(identity.split(" ")[1]);
    const whose = { ...visit, row, cohortRow: isOfCohort(identity) ? row : undefined };
    return [identityOf(whose) === identity ? identityOf({ ...whose, files }) : identity, patient];
  };
  return { ...visit, files, patients: new Map([...visit.patients].map(renamed)) };
}

export const isOfCohort = (identity: string) => identity.startsWith("cohort ");

export const isTyped = ({ files, cohortRow }: Visit) => !files.record && cohortRow === undefined;

/** A row's number is not enough, since an answer or a card can divide a file into other patients. */
export function identityOf({ files, row, cohortRow }: Visit): string {
  if (cohortRow !== undefined) return `cohort ${cohortRow} ${rowsOfCohort(files)}`;
  return files.record ? `record ${row} ${files.record.patients} ${files.record.names?.[row]}` : "typed";
}

export function patientOf(visit: Visit): Patient {
  const saved = visit.cohortRow === undefined && visit.files.saved;
  return visit.patients.get(identityOf(visit)) ?? (saved ? restored(saved) : NEW_PATIENT);
}

export function withPatient(visit: Visit, patient: Patient): Visit {
  return { ...visit, patients: new Map(visit.patients).set(identityOf(visit), patient) };
}

export function requestOf(visit: Visit): PatientRequest {
  const { edits, filters, window, text } = patientOf(visit);
  const { output = null, threshold = null, seed = 0, reference = {} } = visit.files.saved ?? {};
  const inCohort = visit.cohortRow !== undefined;
  return {
    row: visit.cohortRow ?? visit.row,
    inCohort,
    edits,
    filters,
    window,
    ...(text !== undefined && { changes: { text } }),
    output,
    threshold,
    seed,
    reference,
    ...visit.settings,
    ...(inCohort && visit.cohortOutput !== undefined && { output: visit.cohortOutput }),
  };
}

/** The record's patients who have values or a group of their own. */
export function alteredPatients(visit: Visit): WardPatient[] {
  return [...visit.patients].flatMap(([identity, { edits, filters }]) => {
    const row = Number(identity.split(" ")[1]);
    const isOfRecord = identity === identityOf({ ...visit, row, cohortRow: undefined });
    return isOfRecord && Object.keys(edits).length + filters.length > 0 ? [{ row, edits, filters }] : [];
  });
}

/** A cohort's rows are counted after the unusable ones are left out. */
function rowsOfCohort(files: Overview): string {
  return JSON.stringify([digestOfCohort(files), files.cohort?.patients, files.cohort?.problems]);
}

function digestOfCohort({ files }: Overview): string | undefined {
  return files.find(({ slot }) => slot === "cohort")?.digest;
}

function outcomeOf({ model }: Overview): string {
  return JSON.stringify([model?.outputs, model?.horizon]);
}
