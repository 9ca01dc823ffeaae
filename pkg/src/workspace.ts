// Every call of a model goes through a workspace, as the page's do.

import { CoreModel, type Request, type Work, Workspace } from "../wasm/core.js";
import type { Explainer } from "./explainer.js";
import type { Companions, OtherModel, Settings } from "./options.js";
import { Records } from "./records.js";

/** What a workspace holds beside the model. With a record, the cohort is its background. */
export interface Opening {
  record?: Records;
  cohort?: Records | undefined;
  companions?: Companions;
}

export function withTables<T>(model: CoreModel, opening: Opening, use: (workspace: Workspace) => T): T {
  const { cohort, companions = {} } = opening;
  return withWorkspace(model, (workspace) => {
    if ("record" in opening) {
      workspace.setRecord(Records.core(opening.record));
      if (cohort) workspace.setBackground(Records.core(cohort));
    } else if (cohort !== undefined) workspace.setCohort(Records.core(cohort));
    addSecondSides(workspace, companions);
    return use(workspace);
  });
}

export function withWorkspace<T>(model: CoreModel, use: (workspace: Workspace) => T): T {
  const workspace = Workspace.ofModel(model);
  try {
    const result = use(workspace);
    workspace.setAside();
    return result;
  } finally {
    workspace.free();
  }
}

/** One use of a workspace. For a patient's method, `ask` is called once for each row. */
export interface Session {
  /** Called once, before the first request. */
  prepare(workspace: Workspace, settings: Settings): void;
  ask(workspace: Workspace, request: Request): unknown;
}

export function inWorkspace(model: Explainer, rows: Records, settings: Settings, { prepare, ask }: Session): unknown {
  const { scope, request, companions } = settings;
  const held = scope === "cohort" ? { cohort: Records.checked(rows) } : { record: rows, cohort: companions.background };
  return model.withRows({ ...held, companions }, (workspace) => {
    workspace.checkRequest(request);
    prepare(workspace, settings);
    if (scope === "cohort") return ask(workspace, request);
    return Array.from({ length: rows.length }, (_, row) => ask(workspace, { ...request, row }));
  });
}

/** The model and the rows are judged by the cohort, as on the page. A row that is withheld throws. */
export function prepareAsPage(workspace: Workspace, { scope, request }: Settings): void {
  workspace.adoptCohort();
  if (scope === "patient") workspace.checkPatients(request);
}

function addSecondSides(workspace: Workspace, { secondCohort, secondModel, otherModels }: Companions): void {
  if (secondCohort) workspace.setSecondCohort(Records.core(secondCohort));
  if (secondModel) workspace.setSecondModel(coreOf(secondModel), Records.core(secondModel.rows));
  for (const other of otherModels ?? []) {
    workspace.addRival(coreOf(other), Records.core(other.rows), other.name, other.otherClass?.toString());
  }
}

function coreOf({ model }: OtherModel): CoreModel {
  if (!(model?.core instanceof CoreModel)) throw new TypeError("Pass a model that loadModel returned.");
  return model.core;
}

export function finished(work: Work): unknown {
  try {
    let step = work.step();
    while (typeof step === "number") step = work.step();
    return step;
  } finally {
    work.free();
  }
}
