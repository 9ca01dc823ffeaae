// The page's ward list, for a program.

import type { CoreModel, MainReason, MainReasons, Ward, WardPatient, WardRow, WardSort } from "../wasm/core.js";
import { checkIndex, checkOptions } from "./arguments.js";
import { divided, type PatientOptions, TABLES } from "./options.js";
import type { Records } from "./records.js";
import { finished, withTables } from "./workspace.js";

export interface WardListOptions extends Pick<PatientOptions, (typeof SHARED)[number]> {
  /** Default "risk": the worst first, with the withheld last. */
  sort?: WardSort;
  /** Only the patients who have no single figure. */
  withheldOnly?: boolean;
  /** Also the rows of patients who have a later one. */
  allVisits?: boolean;
  /** The first place in the list, counting from 0. */
  start?: number;
  /** Default: all the rest. */
  count?: number;
  /** Values to put over a row's own, by its place in the file: `{ 3: { crea: "1.2" } }`. */
  edits?: Record<number, Record<string, string>>;
  /** Default true. They take nearly all the time. */
  reasons?: boolean;
}

export interface WardList extends Omit<Ward, "rows"> {
  /** `reason` is null for a row that is `withheld` or `unexplained`. */
  rows: (WardRow & { reason: (MainReason & { estimated: boolean }) | null })[];
}

const SHARED = ["background", "filters", "output", "threshold", "seed", "reference"] as const;
const OWN = ["sort", "withheldOnly", "allVisits", "start", "count", "edits", "reasons"] as const;

export function wardList(model: CoreModel, rows: Records, options: WardListOptions): WardList {
  const given = checkOptions(options, [...SHARED, ...OWN]);
  const { sort = "risk", withheldOnly = false, allVisits = false, start = 0, count, ...others } = given;
  const { edits = {}, reasons = true, ...shared } = others;
  const part = { sort, withheldOnly, allVisits, start, count };
  if (typeof reasons !== "boolean") throw new TypeError("reasons must be true or false.");
  const { request, companions } = divided(TABLES, "patient", shared).settings;
  return withTables(model, { record: rows, cohort: companions.background }, (workspace) => {
    const edited = editedPatients(edits, rows.length);
    workspace.checkRequest(request);
    for (const { edits } of edited) workspace.checkRequest({ edits });
    workspace.adoptCohort();
    const ward = finished(workspace.ward(request, { ...part, patients: edited })) as Ward;
    const withReason = (listed: WardRow) => {
      const { row, withheld, unexplained } = listed;
      if (!reasons || withheld !== null || unexplained !== null) return { ...listed, reason: null };
      const main = finished(
        workspace.mainReasons(request, { row, edits: edits[row] ?? {}, filters: [] }),
      ) as MainReasons;
      const [top] = main.reasons;
      return { ...listed, unexplained: main.instead, reason: top ? { ...top, estimated: main.estimated } : null };
    };
    return { ...ward, rows: ward.rows.map(withReason) };
  });
}

function editedPatients(byRow: NonNullable<WardListOptions["edits"]>, count: number): WardPatient[] {
  const isPlain = (value: unknown) => value?.constructor === Object;
  const isEdit = ([row, edits]: [string, unknown]) => /^(0|[1-9]\d*)$/.test(row) && isPlain(edits);
  if (!isPlain(byRow) || !Object.entries(byRow).every(isEdit)) {
    throw new TypeError('The edits of a ward list are by row, as { 3: { crea: "1.2" } }.');
  }
  return Object.entries(byRow).map(([row, edits]) => ({ row: checkIndex(+row, count, "row"), edits, filters: [] }));
}
