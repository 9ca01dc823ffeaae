import { useLayoutEffect } from "preact/hooks";
import type { ModelOverview } from "../../pkg/wasm/core.js";
import { HorizonChoice } from "../result/HorizonChoice";
import { say } from "../words";
import { NumberInput, numberIn } from "../words/NumberInput";
import { choices, outcomeColumns, revise } from "./state";

/** When outcomes are judged: at the model's own horizon, or at any for a model that only ranks. */
export function HorizonPick({ model }: { model: ModelOverview }) {
  const chosen = choices().request.horizon ?? null;
  const isAsked = model.horizon === null && outcomeColumns().time !== null;
  // A time that is no longer on screen must not overrule the model's.
  useLayoutEffect(() => {
    if (!isAsked && chosen !== null) revise({ horizon: null });
  }, [isAsked, chosen]);
  if (!isAsked) return <HorizonChoice model={model} />;

  const choose = (input: HTMLInputElement) => {
    const horizon = numberIn(input) ?? null;
    input.setCustomValidity(horizon !== null && horizon <= 0 ? say("cohort_horizon_not_positive") : "");
    if (input.reportValidity()) revise({ horizon });
  };
  return (
    <div class="row horizon">
      <label for="judged-at">{say("cohort_horizon")}</label>
      <NumberInput
        id="judged-at"
        inputMode="decimal"
        aria-describedby="judged-at-hint"
        value={chosen}
        onChange={(event) => choose(event.currentTarget)}
      />
      <span id="judged-at-hint" class="hint">
        {say("cohort_horizon_hint")}
      </span>
    </div>
  );
}
