// Computes one page of the ward list: its figures, and then its reasons one by one.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MainReasons, Overview, Request, Ward, WardOptions, WardPatient } from "../../pkg/wasm/core.js";
import { isBreakdown, messageOf } from "../engine/bridge";
import { compute, recall } from "../engine/jobs";
import { wardQuestion } from "../result/state";
import { readersTag } from "../words/reader";
import { browse, browsing, PAGE_ROWS } from "./state";

/** After the open patient's bars. */
const FIGURES_RANK = 2;
/** After everything else. */
const REASONS_RANK = 1000;

/** A text is why it could not be found. */
export type Reason = MainReasons | string;

interface Shown {
  /** What it answers. */
  key: string;
  files: Overview;
  ward: Ward;
  start: number;
  /** By row. */
  reasons: Map<number, Reason>;
}

export function useWard() {
  const { files, request, patients } = wardQuestion.value;
  const { sort, withheldOnly, allVisits, page } = browsing.value;
  const start = page * PAGE_ROWS;
  const options: WardOptions = { sort, withheldOnly, allVisits, start, count: PAGE_ROWS, patients };
  const attempt = useSignal(0);
  const key = JSON.stringify([request, options, readersTag.value, attempt.value]);
  const last = useSignal<Shown | undefined>(undefined);
  /** Undefined unless the figures take more than a moment. */
  const progress = useSignal<number | undefined>(undefined);
  /** With no message, the user stopped it. */
  const halt = useSignal<{ message?: string } | undefined>(undefined);
  const work = useRef<AbortController | undefined>(undefined);

  async function run(signal: AbortSignal): Promise<void> {
    const onProgress = (done: number) => (progress.value = done);
    const ward = await compute<Ward>({ request, ward: options }, { signal, rank: FIGURES_RANK, onProgress });
    if (!ward || signal.aborted) return;
    progress.value = undefined;
    // An edit can take the last row off the last page.
    if (start > 0 && ward.rows.length === 0) return browse({ page: Math.max(0, pagesOf(ward) - 1) });

    const explained = ward.rows.filter(({ withheld, unexplained }) => withheld === null && unexplained === null);
    const wanted = explained.map(({ row }) => patients.find((own) => own.row === row) ?? untouched(row));
    const reasons = new Map<number, Reason>();
    const show = () => (last.value = { key, files, ward, start, reasons: new Map(reasons) });
    for (const patient of wanted) {
      const reason = recall<MainReasons>({ request, mainReasons: patient });
      if (reason) reasons.set(patient.row, reason);
    }
    show();
    for (const patient of wanted.filter(({ row }) => !reasons.has(row))) {
      const reason = await reasonOf(request, patient, signal);
      if (reason === undefined || signal.aborted) return;
      reasons.set(patient.row, reason);
      show();
    }
  }

  useLayoutEffect(() => {
    const controller = new AbortController();
    work.current = controller;
    halt.value = undefined;
    progress.value = undefined;
    // The patients are forgotten a moment before their file is closed.
    if (!files.record) return;
    run(controller.signal).catch((error) => {
      if (!controller.signal.aborted) halt.value = { message: messageOf(error) };
    });
    return () => controller.abort();
  }, [key, files]);

  // Nothing that was computed for other files may stay on screen, nor what will not be brought up to date.
  const shown = last.value?.files === files && !halt.value ? last.value : undefined;
  return {
    shown,
    isCurrent: shown?.key === key,
    progress,
    halt: halt.value,
    cancel() {
      work.current?.abort();
      halt.value = {};
    },
    retry: () => attempt.value++,
  };
}

export const pagesOf = ({ listed }: Ward) => Math.ceil(listed / PAGE_ROWS);

const untouched = (row: number): WardPatient => ({ row, edits: {}, filters: [] });

/** A crash ends the list, since the next row would be likely to repeat it. */
async function reasonOf(request: Request, patient: WardPatient, signal: AbortSignal): Promise<Reason | undefined> {
  try {
    return await compute<MainReasons>(
      { request, mainReasons: patient },
      { signal, rank: REASONS_RANK, onProgress() {} },
    );
  } catch (error) {
    if (isBreakdown(error)) throw error;
    return messageOf(error);
  }
}
