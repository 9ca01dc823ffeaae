// What a hand-over page does differently inside the frame of its preview.

import { PATIENT } from "../../pkg/src/contents";
import { contents, HAS_PATIENT } from "../contents";
import { openFile } from "../files/state";
import { say } from "../words";

/** A page that is only a preview opens on an invented patient. */
export async function openPreviewPatient(): Promise<void> {
  if (HAS_PATIENT) await openFile("record", new File([await contents(PATIENT)], say("hand_over_invented_patient")));
}

const IS_PREVIEW = location.protocol === "about:";

/** A preview's landmarks stand among those of the page around it, and so need other names. */
export function landmark(name?: string) {
  return { "aria-label": IS_PREVIEW ? [say("hand_over_preview"), name].filter(Boolean).join(": ") : name };
}
