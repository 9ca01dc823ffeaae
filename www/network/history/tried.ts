// The changes that are being tried on the history on screen. They name places in it and in the vocabulary, so they
// outlast neither the patient nor the files.

import { computed, signal } from "@preact/signals";
import type { HistoryEdit } from "../../../pkg/wasm/core.js";
import { generation } from "../../result/state";

const inHand = signal({ generation: 0, changes: [] as HistoryEdit[][] });

export const tried = computed(() => (inHand.value.generation === generation.value ? inHand.value.changes : []));

export function setTried(changes: HistoryEdit[][]): void {
  inHand.value = { generation: generation.value, changes };
}
