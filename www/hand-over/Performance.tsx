// How well the model works on the cohort, in brief. The cohort view has the rest.

import { useMemo } from "preact/hooks";
import type { Evaluation } from "../../pkg/wasm/core.js";
import { Awaited } from "../answer/Awaited";
import { useMethod } from "../answer/useMethod";
import { RecalibrationChoice } from "../cohort/controls/Recalibration";
import { OutcomePicks } from "../cohort/OutcomePicks";
import { cohortRequest, outcomeColumns } from "../cohort/state";
import { overview } from "../files/state";
import { view } from "../views";
import { formatNumber, say } from "../words";

/** Those of them that the model has are shown. */
const FIGURES = ["auroc", "cIndex", "calibrationSlope", "calibrationIntercept", "mae", "r2"] as const;
const MOST_FIGURES = 3;

export function Performance() {
  const { cohort } = overview.value;
  if (!cohort) return <p class="guide">{say("hand_over_no_outcomes")}</p>;
  const { outcome, time } = outcomeColumns();
  const [cardOutcome, cardTime] = cohort.outcomeColumns;
  const lacksColumns = !cardOutcome || (cohort.expectsTimes && !cardTime);
  const hasOutcomes = outcome !== null && (time !== null || !cohort.expectsTimes);
  return (
    <>
      {hasOutcomes ? <Summary /> : <p class="guide">{say("hand_over_no_outcomes")}</p>}
      {cohort.columns.length > 0 && lacksColumns && (
        <div class="row settings">
          <OutcomePicks cohort={cohort} />
        </div>
      )}
      <RecalibrationChoice />
    </>
  );
}

function Summary() {
  const pending = useMethod("evaluate", {}, cohortRequest(), 1);
  const { answer, status } = pending;
  const warnings = useMemo(
    () => answer?.blocks.flatMap(({ kind, body }) => (kind === "warning" ? [body] : [])),
    [answer],
  );
  // Whatever stops the figures also stops the hand-over, and is told above.
  if (status === "failed") return <p class="guide">{say("hand_over_no_figures")}</p>;
  return (
    <Awaited name={say("hand_over_performance")} pending={pending}>
      {answer?.result && <Figures figures={answer.result.figures} horizon={answer.result.horizon} />}
      {answer?.result && (
        <p class="guide">
          {say("hand_over_patients", { count: answer.result.patients })}{" "}
          {warnings?.filter((warning) => warning !== answer.result?.misfit).join(" ")}{" "}
          <button type="button" class="link" onClick={() => (view.value = "cohort")}>
            {say("hand_over_all_figures")}
          </button>
        </p>
      )}
    </Awaited>
  );
}

function Figures({ figures, horizon }: Pick<Evaluation, "figures" | "horizon">) {
  const number = (value: number) =>
    formatNumber(
      value,
      Math.abs(value) < 10
        ? { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay: "negative" }
        : { maximumSignificantDigits: 3 },
    );
  // The C-index is over all of follow-up.
  const name = (figure: (typeof FIGURES)[number]) =>
    horizon && figure !== "cIndex"
      ? say("hand_over_figure_at", { figure, time: horizon })
      : say("hand_over_figure", { figure });
  const shown = FIGURES.flatMap((figure) => (figures[figure] ? [{ figure, ...figures[figure] }] : []));
  return (
    <dl class="brief">
      {shown.slice(0, MOST_FIGURES).map(({ figure, value, low, high }) => (
        <div key={figure}>
          <dt>{name(figure)}</dt>
          <dd>
            {/* One that cannot be estimated arrives as null, which would be written as zero. */}
            <strong>{Number.isFinite(value) ? number(value) : "–"}</strong>
            {Number.isFinite(low) && <span>{say("hand_over_interval", { low: number(low), high: number(high) })}</span>}
            <span>{say("hand_over_ideal", { figure, chance: 0.5 })}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
