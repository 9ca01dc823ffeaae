// How likely, and compared with whom.

import type { Prediction, PredictionRange } from "../../pkg/wasm/core.js";
import { say } from "../words";
import { Gauge } from "./Gauge";
import "./headline.css";

type Outcome = Prediction | PredictionRange;

/** A longer title goes under the figure, where it takes fewer lines. */
const LONGEST_BESIDE = 72;

const isPoint = (outcome: Outcome) => "value" in outcome;

export function Headline({ outcome }: { outcome: Outcome }) {
  const { headline, glance } = outcome;
  return (
    <>
      <div class={isPoint(outcome) ? "headline" : "headline ranged"}>
        <p class="figure">
          {headline.figure}
          {glance.unit && <span class="figure-unit"> {glance.unit}</span>}
        </p>
        <h2 class={headline.title.length > LONGEST_BESIDE ? "long" : undefined}>{headline.title}</h2>
      </div>
      {isPoint(outcome) && outcome.confidence && <p class="guide">{outcome.confidence}</p>}
      {glance.gauge && <Gauge gauge={glance.gauge} />}
      {glance.side && <p class="side">{glance.side}</p>}
      {!isPoint(outcome) && <p class="reading">{headline.sentence}</p>}
      {glance.reading && <p class="reading">{glance.reading}</p>}
    </>
  );
}

/** What comes late, once the cohort is scored, is folded, so that it moves nothing. */
export function SmallPrint({ outcome }: { outcome: Outcome }) {
  const { group, glance, awaitsCohort } = outcome;
  const trackRecord = isPoint(outcome) && outcome.trackRecord;
  const summary = group ? say("result_compared_with", { group: group.name }) : say("result_in_words");
  if (!glance.inWords && !trackRecord && !awaitsCohort) {
    return group && <p class="small-print figures">{summary}</p>;
  }
  return (
    <details class="small-print figures">
      <summary>{summary}</summary>
      <p>{glance.inWords}</p>
      {trackRecord && <p>{trackRecord}</p>}
    </details>
  );
}
