// Tries a set of changes, and shows their effect on the spot.

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Awaited } from "../../answer/Awaited";
import { useMethod } from "../../answer/useMethod";
import { overview } from "../../files/state";
import { Jump } from "../../values/Jump";
import { say } from "../../words";
import { areSame } from "../patient";
import { assessed, assessment, type Changes, keepScenario, kept, scenario, tryScenario } from "../state";

/** Straight after the moved control's own figure. */
const BARS_RANK = 0.5;

/** The plan that put the what-if in hand there. Two lists can hold the same changes. */
export const triedPlan = signal<object | undefined>(undefined);

interface Props {
  changes: Changes;
  text: string;
  figure: string;
}

export function TryPlan({ changes, text, figure }: Props) {
  const plan = useRef(null);
  const isTried = triedPlan.value === plan && areSame(changes, scenario.value);
  const leave = () => {
    if (triedPlan.peek() === plan) triedPlan.value = undefined;
  };
  useEffect(() => leave, []);
  useEffect(() => {
    if (!areSame(changes, scenario.peek())) leave();
  }, [isTried]);

  function toggle({ currentTarget }: Event): void {
    // Safari gives a clicked button no focus, and the page holds still around what has it.
    (currentTarget as HTMLElement).focus();
    tryScenario(isTried ? {} : changes);
    triedPlan.value = isTried ? undefined : plan;
  }

  const isKept = kept.value.some((other) => areSame(other, changes));
  const now = assessment.value?.prediction?.headline.figure ?? "";
  return (
    <>
      <button type="button" class="try" aria-expanded={isTried} onClick={toggle}>
        {say("answer_try")}
        <span class="unseen">{say("answer_try_which", { changes: text })}</span>
      </button>
      {isTried && (
        <div class="tried stack">
          <div class="row">
            <strong>{say("what_if_tried", { now, figure })}</strong>
            <button type="button" aria-disabled={isKept} onClick={() => isKept || keepScenario()}>
              {say(isKept ? "what_if_plan_kept" : "what_if_keep_plan")}
            </button>
            <Jump to="whatIf-title">{say("what_if_adjust")}</Jump>
          </div>
          <ChangedBars />
        </div>
      )}
    </>
  );
}

/** The reasons, as they would be with the what-if in hand. */
export function ChangedBars() {
  const { cohort, model } = overview.value;
  return cohort || !model?.needsCohort ? <Bars /> : null;
}

function Bars() {
  const pending = useMethod("reasons", { scenario: scenario.value }, assessed.value, BARS_RANK, {
    roughFirst: true,
    isDragged: true,
  });
  return (
    <>
      <h3>{say("what_if_bars_title")}</h3>
      <Awaited name={say("what_if_bars")} pending={pending} />
    </>
  );
}
