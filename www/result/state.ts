// The patient on screen, and the answers for that patient.

import { batch, type Signal, signal } from "@preact/signals";
import type { Assessment, Panel, Request } from "../../pkg/wasm/core.js";
import { call, computePanel, messageOf } from "../engine/bridge";
import type { PanelKind } from "../engine/worker";

export type PanelState =
  | { status: "absent" | "cancelled" }
  /** `previous` is the same patient's, before an edit. */
  | { status: "working"; progress: number; previous: Panel | undefined }
  | { status: "done"; panel: Panel }
  | { status: "failed"; message: string };

const FIRST_PATIENT: Request = { row: 0, edits: {}, output: null, seed: 0 };

export const request = signal(FIRST_PATIENT);
export const assessment = signal<Assessment | undefined>(undefined);
export const failure = signal<string | undefined>(undefined);
export const panels: Record<PanelKind, Signal<PanelState>> = {
  reasons: signal({ status: "absent" }),
  crossCheck: signal({ status: "absent" }),
};

/** The panels that the open files allow. Undefined while there is no model. */
let offered: PanelKind[] | undefined;
let work = new AbortController();

/** Call when the open files have changed. */
export function restart(kinds: PanelKind[] | undefined, patient: "same patient" | "first patient"): void {
  offered = kinds;
  forget();
  void update(patient === "same patient" ? request.value : FIRST_PATIENT);
}

export function choosePatient(row: number): void {
  forget();
  void update({ ...request.value, row, edits: {} });
}

export function revise(change: Partial<Request>): void {
  void update({ ...request.value, ...change });
}

export function edit(feature: string, text: string): void {
  revise({ edits: { ...request.value.edits, [feature]: text } });
}

export function cancel(): void {
  work.abort();
  for (const panel of Object.values(panels)) {
    if (panel.value.status === "working") panel.value = { status: "cancelled" };
  }
}

/** Nothing computed for one patient or model may stay on screen under another's name. */
function forget(): void {
  batch(() => {
    assessment.value = undefined;
    for (const panel of Object.values(panels)) panel.value = { status: "absent" };
  });
}

async function update(next: Request): Promise<void> {
  work.abort();
  work = new AbortController();
  const { signal: superseded } = work;
  request.value = next;
  failure.value = undefined;
  if (!offered) return;
  const kinds = offered;
  try {
    const answer = await call((engine) => engine.assess(next));
    // Cancelling stops the explanations, but never leaves an older prediction standing.
    if (superseded !== work.signal) return;
    batch(() => {
      assessment.value = answer;
      for (const kind of kinds) {
        if (!answer.prediction) panels[kind].value = { status: "absent" };
        else panels[kind].value = superseded.aborted ? { status: "cancelled" } : working(panels[kind].value, 0);
      }
    });
    for (const kind of answer.prediction ? kinds : []) {
      if (!superseded.aborted) await fill(kind, next, superseded);
    }
  } catch (error) {
    if (superseded !== work.signal) return;
    forget();
    failure.value = messageOf(error);
  }
}

async function fill(kind: PanelKind, next: Request, superseded: AbortSignal): Promise<void> {
  const state = panels[kind];
  try {
    const panel = await computePanel(kind, next, superseded, (progress) => {
      state.value = working(state.value, progress);
    });
    if (panel) state.value = { status: "done", panel };
  } catch (error) {
    if (!superseded.aborted) state.value = { status: "failed", message: messageOf(error) };
  }
}

function working(state: PanelState, progress: number): PanelState {
  return { status: "working", progress, previous: shownPanel(state) };
}

export function shownPanel(state: PanelState): Panel | undefined {
  if (state.status === "done") return state.panel;
  return state.status === "working" ? state.previous : undefined;
}
