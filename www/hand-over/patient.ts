import { PATIENT } from "../../pkg/src/contents";
import { contents, HAS_PATIENT } from "../contents";
import { openFile } from "../files/state";
import { say } from "../words";

/** A page that is only a preview opens on an invented patient. */
export async function openPreviewPatient(): Promise<void> {
  if (HAS_PATIENT) await openFile("record", new File([await contents(PATIENT)], say("hand_over_invented_patient")));
}
