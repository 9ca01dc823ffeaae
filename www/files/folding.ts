// Whether the user has unfolded the file inputs. They fold again when there is another patient to look at.

import { signal } from "@preact/signals";
import { visits } from "../result/state";

export const areFilesUnfolded = signal(false);

visits.subscribe(() => (areFilesUnfolded.value = false));
