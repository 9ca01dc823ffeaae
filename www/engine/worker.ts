// Holds the open files and does the computing, off the page's thread.

import { expose } from "comlink";
import type { Assessment, Export, Overview, Panel, PanelJob, Request, Slot, TreeChoice } from "../../pkg/wasm/core.js";
import { checkFileSize, Helper, initSync, recognise, Workspace } from "../../pkg/wasm/core.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

export type PanelKind = "reasons" | "crossCheck";

let workspace: Workspace;
let running: { id: number; job: PanelJob } | undefined;
let exporting: { id: number; plan: Export } | undefined;
let helper: Helper;
let jobs = 0;

/** Synchronous, so that calls take effect in the order in which they were made. */
function read(file: File): Uint8Array {
  checkFileSize(file.size);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
}

function stop(): void {
  running?.job.free();
  running = undefined;
}

function change(action: () => void): Overview {
  action();
  stop();
  stopExport();
  return workspace.overview();
}

function stopExport(): void {
  exporting?.plan.free();
  exporting = undefined;
}

function exportPlan(id: number): Export {
  if (exporting?.id !== id) throw new Error("The open files have changed. Save again.");
  return exporting.plan;
}

interface Brief {
  model: Uint8Array;
  options: string;
  background: Float64Array;
}

const engine = {
  start(module: WebAssembly.Module): void {
    initSync({ module });
    workspace = new Workspace();
  },
  recognise: (file: File): Slot => recognise(read(file)),
  isCohort: (file: File) => workspace.isCohort(read(file)),
  open: (slot: Slot, file: File) => change(() => workspace.open(slot, file.name, read(file))),
  close: (slot: Slot) => change(() => workspace.close(slot)),
  chooseTrees: (trees: TreeChoice) => change(() => workspace.chooseTrees(trees)),
  confirmOrder: (columns: string[] | undefined) => change(() => workspace.confirmOrder(columns)),
  chooseDate: (date: string | undefined) => change(() => workspace.chooseDate(date)),
  matchColumns: (columns: Record<string, string>) => change(() => workspace.matchColumns(columns)),
  draft: () => workspace.draft(),
  clear: () =>
    change(() => {
      workspace.free();
      workspace = new Workspace();
    }),
  assess: (request: Request): Assessment => workspace.assess(request),

  /** Replaces the running job. */
  begin(kind: PanelKind, request: Request): number {
    stop();
    running = { id: ++jobs, job: workspace[kind](request) };
    return running.id;
  },
  /** The panel, or the progress from 0 to 1, or undefined if the job has been replaced. */
  step(id: number): Panel | number | undefined {
    return running?.id === id ? (running.job.step() ?? running.job.progress()) : undefined;
  },

  beginExport() {
    stopExport();
    const plan = workspace.export();
    exporting = { id: ++jobs, plan };
    const brief: Brief = { model: plan.model(), options: plan.options(), background: plan.background() };
    return { id: exporting.id, shares: plan.shares(), header: plan.header(), ...brief };
  },
  exportRows: (id: number, share: number) => exportPlan(id).rows(share),
  exportLines: (id: number, share: number, numbers: Float64Array) => new Blob([exportPlan(id).lines(share, numbers)]),

  /** For a worker of the pool, which holds no files. */
  becomeHelper({ model, options, background }: Brief): void {
    helper = new Helper(model, options, background);
  },
  explain: (rows: Float64Array) => helper.explain(rows),
};

export type Engine = typeof engine;
expose(engine);
