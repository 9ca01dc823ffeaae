import { say } from "../words";
import { comparison, isStale } from "./state";

/** Says whether a saved result has come out the same again. */
export function SavedNotice() {
  if (!comparison.value) return null;
  const { isSame, summary, differences, findings } = comparison.value;
  return (
    <section
      class={`saved unprinted ${isSame ? "same" : "notice"}`}
      aria-label={say("saved_title")}
      aria-live="polite"
      aria-busy={isStale.value}
    >
      <p>
        <strong>{summary}</strong>
      </p>
      {differences.length > 0 && (
        // On a phone they would push the figure off the screen.
        <details open={matchMedia("(width >= 52rem)").matches}>
          <summary>{say("saved_differences")}</summary>
          {differences.map((difference) => (
            <p key={difference}>{difference}</p>
          ))}
        </details>
      )}
      {findings.length > 0 && (
        <details>
          <summary>{say("saved_findings")}</summary>
          {findings.map((finding) => (
            <p key={finding}>{finding}</p>
          ))}
        </details>
      )}
    </section>
  );
}
