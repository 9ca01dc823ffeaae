// Holds the open files and does the computing, off the page's thread.

import { expose, transfer } from "comlink";
import { type Crash, startInstance } from "../../pkg/src/instance";
import type {
  Assessment,
  Call,
  Confirmation,
  Export,
  Masthead,
  OutcomeColumns,
  Overview,
  PatientWork,
  Request,
  Reshape,
  Scope,
  SharedPath,
  Slot,
  WardOptions,
  WardPatient,
  Work,
  WorkspaceChange,
} from "../../pkg/wasm/core.js";
import {
  BatchExplainer,
  Files,
  networkFile,
  networkSignatures,
  PathWorker,
  recognise,
  setLocale,
  signatures,
  Workspace,
} from "../../pkg/wasm/core.js";

export interface HeldFile {
  name: string;
  bytes: Uint8Array;
}

/** A file's slot, or else its part in one: a network's weights go with its model, and a recording is a case. */
export type FileKind = Slot | "weights" | "recording";

/** Posted ahead of the failed call's answer. The page then stops this worker. */
export interface CrashReport {
  crash: Crash;
}

/** Long work, which the page asks for a step at a time. */
export type JobRequest =
  | { request: Request; call: Call }
  | { request: Request; report: Scope; chosen: Call[]; masthead: Masthead }
  | { request: Request; save: PatientWork; chosen: Call[] }
  | { request: Request; ward: WardOptions }
  | { request: Request; mainReasons: WardPatient }
  | { scoreCase: Request }
  | "scoreCohort"
  | { pack: { consent: string | undefined; columns: OutcomeColumns } };

let workspace: Workspace;
const running = new Map<number, Work>();
let exporting: { id: number; plan: Export } | undefined;
let explainer: BatchExplainer;
const paths = new Map<number, SharedPath>();
let walker: PathWorker;
let jobs = 0;
let cohortMethods: string[] | undefined;

function started(job: JobRequest): Work {
  if (job === "scoreCohort") return workspace.scoreCohort();
  if ("scoreCase" in job) return workspace.scoreCase(job.scoreCase);
  if ("call" in job) return workspace.present(job.request, job.call);
  if ("report" in job) return workspace.report(job.request, job.report, job.chosen, job.masthead);
  if ("save" in job) return workspace.save(job.request, job.save, job.chosen);
  if ("ward" in job) return workspace.ward(job.request, job.ward);
  if ("mainReasons" in job) return workspace.mainReasons(job.request, job.mainReasons);
  return workspace.pack(job.pack.consent, job.pack.columns);
}

/** Whether its answer is the same whatever the record. */
function isOfCohort(job: JobRequest): boolean {
  cohortMethods ??= [...signatures(), ...networkSignatures()].flatMap(({ name, scope }) =>
    scope === "cohort" ? [name] : [],
  );
  return typeof job === "object" && "call" in job && cohortMethods.some((name) => name in job.call);
}

function replace(next: Workspace): void {
  workspace.free();
  workspace = next;
}

function change(action: () => void): Overview {
  action();
  stopExport();
  return workspace.overview();
}

function kindOf({ name, bytes }: HeldFile): FileKind {
  const slot = recognise(name, bytes);
  return ((slot === "model" || slot === "record") && networkFile(name, bytes)) || slot;
}

function together(held: HeldFile[]): Files {
  const files = new Files();
  for (const { name, bytes } of held) files.add(name, bytes);
  return files;
}

function stopExport(): void {
  exporting?.plan.free();
  exporting = undefined;
}

/** Undefined once the open files have changed. */
function exportPlan(id: number): Export | undefined {
  return exporting?.id === id ? exporting.plan : undefined;
}

function pathOf(id: number): SharedPath {
  const path = paths.get(id);
  if (!path) throw new Error("The path has ended.");
  return path;
}

const moved = <T extends ArrayBufferView>(view: T) => transfer(view, [view.buffer]);

interface BatchSetup {
  model: Uint8Array;
  background: Float64Array;
}

const engine = {
  async start(module: WebAssembly.Module): Promise<void> {
    await startInstance(module, (crash) => postMessage({ crash } satisfies CrashReport));
    workspace = new Workspace();
  },
  setLocale: (tag: string) => setLocale(tag),
  /** What is open, worded anew. */
  look: () => ({ overview: workspace.overview(), refusals: workspace.refusals() }),
  recognise: kindOf,
  isCohort: (file: HeldFile) => workspace.isCohort(file.bytes),
  open: (slot: Slot, file: HeldFile, ...more: HeldFile[]) =>
    change(() =>
      more.length > 0
        ? workspace.openFiles(slot, together([file, ...more]))
        : workspace.open(slot, file.name, file.bytes),
    ),
  change: (decision: WorkspaceChange) => change(() => workspace.change(decision)),
  draft: (except: string[] = []) => workspace.draft({ except }),
  confirmed: (confirmation: Confirmation) => workspace.confirmed(confirmation),
  reshaped: (card: Uint8Array, edit: Reshape) => workspace.reshaped(card, edit),
  checkCard: (card: Uint8Array) => workspace.checkCard(card),
  review: (columns: OutcomeColumns) => workspace.review(columns),
  wording: (language: string) => workspace.wording(language),
  /** A hand-over page starts again from its pack. */
  clear: (pack?: Uint8Array) => change(() => replace(pack ? Workspace.fromPack(pack) : new Workspace())),
  assess: (request: Request): Assessment => workspace.assess(request),
  compareWithSaved: (request: Request) => workspace.compareWithSaved(request),
  outline: (request: Request, scope: Scope) => workspace.outline(request, scope),

  begin(job: JobRequest) {
    running.set(++jobs, started(job));
    return { id: jobs, isOfCohort: isOfCohort(job) };
  },
  /** The progress from 0 to 1, or at last the result. */
  step: (id: number): unknown => running.get(id)?.step(),
  end(id: number): void {
    running.get(id)?.free();
    running.delete(id);
  },

  beginExport(ofCohort: boolean) {
    stopExport();
    const plan = workspace.export(ofCohort);
    exporting = { id: ++jobs, plan };
    const setup: BatchSetup = { model: plan.model(), background: plan.background() };
    return { id: exporting.id, batches: plan.batches(), header: plan.header(), ...setup };
  },
  exportRows(id: number, batch: number) {
    const rows = exportPlan(id)?.rows(batch);
    return rows && moved(rows);
  },
  exportLines(id: number, batch: number, numbers: Uint8Array) {
    const lines = exportPlan(id)?.lines(batch, numbers);
    return lines && new Blob([lines as Uint8Array<ArrayBuffer>]);
  },

  /** A case's map, whose gradients other workers may take. */
  beginPath(request: Request) {
    const path = workspace.sharedPath(request);
    paths.set(++jobs, path);
    return { id: jobs, milliseconds: path.cost() };
  },
  pathSetup: (id: number) => moved(pathOf(id).setup()),
  nextPositions: (id: number) => [...pathOf(id).next()],
  /** Gives the progress. */
  acceptGradient(id: number, position: number, gradient: Float32Array): number {
    pathOf(id).accept(position, gradient);
    return pathOf(id).progress();
  },
  endPath(id: number): void {
    paths.get(id)?.free();
    paths.delete(id);
  },

  /** For a worker of the pool, which holds no files. */
  joinPool({ model, background }: BatchSetup): void {
    explainer = new BatchExplainer(model, background);
  },
  explain: (rows: Float64Array) => moved(explainer.explain(rows)),
  joinPath(setup: Uint8Array): void {
    walker = new PathWorker(setup);
  },
  gradientAt: (position: number) => moved(walker.at(position)),
};

export type Engine = typeof engine;
expose(engine);
