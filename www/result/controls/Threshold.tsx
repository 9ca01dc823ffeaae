// The decision threshold, above the methods that explain one side of it.

import type { OutlineSection } from "../../../pkg/wasm/core.js";
import { type EntryProps, MethodAnswer } from "../../answer/Sections";
import { Threshold } from "../../controls";
import { overview } from "../../files/state";
import { goTo } from "../../values/Jump";
import { say } from "../../words";
import { assessment, request, revise } from "../state";

export function Counterfactuals(props: EntryProps) {
  return (
    <>
      <ThresholdChoice />
      <MethodAnswer {...props} name="counterfactuals" options={{}} />
    </>
  );
}

export function RulesOpening({ section }: { section: OutlineSection }) {
  return section.entries.some(({ needs }) => !needs) ? <ThresholdChoice /> : null;
}

/** It stands with the result, since the threshold's own box needs a cohort and the threshold outlasts that. */
export function UsualThreshold() {
  if (request.value.threshold === null || !assessment.value?.prediction) return null;
  const clear = () => {
    revise({ threshold: null });
    goTo("result", "nearest");
  };
  return (
    <button type="button" class="usual-threshold unprinted" onClick={clear}>
      {say("threshold_usual")}
    </button>
  );
}

function ThresholdChoice() {
  const { model } = overview.value;
  const prediction = assessment.value?.prediction;
  if (!model || !prediction) return null;
  return (
    <Threshold
      value={prediction.threshold}
      quantity={model.shownQuantity}
      onChoose={(threshold) => revise({ threshold })}
    />
  );
}
