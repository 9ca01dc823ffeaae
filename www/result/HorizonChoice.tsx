import type { ModelOverview } from "../../pkg/wasm/core.js";
import { Refusal } from "../files/Refusal";
import { chooseHorizon, overview } from "../files/state";
import { say } from "../words";
import { NumberInput, numberIn, showNumber } from "../words/NumberInput";

/** The time by which a survival model's risk is shown: one of a card's, or any within follow-up. */
export function HorizonChoice({ model }: { model: ModelOverview }) {
  if (model.horizons.length === 1 || model.horizon === null) return null;
  return (
    <>
      {model.horizons.length > 1 ? <Listed model={model} /> : <AnyTime model={model} />}
      <Refusal at="horizon" />
    </>
  );
}

function Listed({ model: { horizon, horizons } }: { model: ModelOverview }) {
  return (
    <label class="row horizon">
      {say("result_horizon")}
      <select value={horizon ?? ""} onChange={(event) => chooseHorizon(Number(event.currentTarget.value))}>
        {horizons.map(([time, name]) => (
          <option key={time} value={time}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Once a time has been entered, the field shows the one in use. */
function AnyTime({ model: { horizon, followUp } }: { model: ModelOverview }) {
  const choose = async (input: HTMLInputElement) => {
    const [text, time] = [input.value, numberIn(input)];
    if (time !== undefined) await chooseHorizon(time);
    if (input.value === text) showNumber(input, overview.value.model?.horizon);
  };
  return (
    <div class="row horizon">
      <label for="horizon">{say("result_horizon")}</label>
      <NumberInput
        id="horizon"
        value={horizon}
        inputMode="decimal"
        aria-describedby="follow-up"
        onChange={(event) => choose(event.currentTarget)}
      />
      <span id="follow-up" class="hint">
        {followUp}
      </span>
    </div>
  );
}
