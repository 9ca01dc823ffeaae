// Holds the open files and does the computing, off the page's thread.

import { expose } from "comlink";
import type { Assessment, Overview, Panel, PanelJob, Request, Slot, TreeChoice } from "../../pkg/wasm/core.js";
import { checkFileSize, initSync, recognise, Workspace } from "../../pkg/wasm/core.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

export type PanelKind = "reasons" | "crossCheck";

let workspace: Workspace;
let running: { id: number; job: PanelJob } | undefined;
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
  return workspace.overview();
}

const engine = {
  start(module: WebAssembly.Module): void {
    initSync({ module });
    workspace = new Workspace();
  },
  recognise: (file: File): Slot => recognise(read(file)),
  open: (slot: Slot, file: File) => change(() => workspace.open(slot, file.name, read(file))),
  close: (slot: Slot) => change(() => workspace.close(slot)),
  chooseTrees: (trees: TreeChoice) => change(() => workspace.chooseTrees(trees)),
  confirmOrder: (columns: string[] | undefined) => change(() => workspace.confirmOrder(columns)),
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
};

export type Engine = typeof engine;
expose(engine);
