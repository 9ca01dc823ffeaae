import { assessment, choosePatient } from "../result/state";
import { say } from "../words";

/** It stands above the figure of a row that may not be its patient's latest. */
export function OtherVisit() {
  const other = assessment.value?.otherVisit;
  if (!other) return null;
  const { notice, latest } = other;
  return (
    <p class="notice other-visit">
      <span>{notice}</span>
      {latest !== null && (
        <button type="button" class="unprinted" onClick={() => choosePatient(latest)}>
          {say("ward_open_latest")}
        </button>
      )}
    </p>
  );
}
