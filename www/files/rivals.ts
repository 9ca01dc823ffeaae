// The slots of the models that the first is compared with.

import type { Slot } from "../../pkg/wasm/core.js";

export const RIVALS = ["second", "third", "fourth", "fifth", "sixth"] as const;
export type Rival = (typeof RIVALS)[number];

/** Whose model, card or parts it holds, if a rival's. */
export const rivalOf = (slot: Slot) => RIVALS.find((rival) => slot.startsWith(rival) && slot !== "secondCohort");
