import { assessment, failure, isStale } from "../result/state";
import { say } from "../words";
import { stillNeeded } from "./Findings";
import { Jump } from "./Jump";
import { mistyped, obstacle } from "./remarks";

/** The result in brief, for when the whole of it is off the screen. It leads there. */
export function LiveFigure() {
  const { headline, glance } = assessment.value?.prediction ?? assessment.value?.range ?? {};
  const [wrong] = mistyped.value;
  const [brief, detail] = headline
    ? [headline.figure, headline.title]
    : obstacle.value === "unfinished"
      ? [say("form_live_unfinished"), stillNeeded()]
      : [say("form_live_none"), wrong ? say("form_go_check", { label: wrong.label }) : say("form_live_why")];
  const isBehind = isStale.value || (!headline && !obstacle.value && !failure.value);
  return (
    <Jump class={`live ${headline ? "has-figure" : ""} ${isBehind ? "behind" : ""}`} to="result">
      <strong>
        {brief}
        {glance?.unit && <small> {glance.unit}</small>}
      </strong>{" "}
      <span class="detail">{detail}</span>
      {isBehind && <span class="updating">{say("form_live_updating")}</span>}
    </Jump>
  );
}
