import { type EntryProps, MethodAnswer } from "../../answer/Sections";
import { overview } from "../../files/state";
import { say } from "../../words";
import { NumberInput, numberIn } from "../../words/NumberInput";
import { choices, choose } from "../state";

/** As many as papers show. */
const FURTHER_HORIZONS = [0, 1];

/** A survival model's can give the risk by further times. */
export function Nomogram(props: EntryProps) {
  const horizon = overview.value.model?.horizon;
  const { furtherHorizons } = choices();
  const set = (place: number, input: HTMLInputElement) =>
    choose({
      furtherHorizons: FURTHER_HORIZONS.map((own) => (own === place ? numberIn(input) : furtherHorizons[own])),
    });
  return (
    <>
      {horizon && (
        <div class="row settings">
          {FURTHER_HORIZONS.map((place) => (
            <label key={place} class="row threshold">
              {say(place === 0 ? "cohort_second_horizon" : "cohort_third_horizon")}
              <NumberInput
                min={0}
                value={furtherHorizons[place]}
                onChange={(event) => set(place, event.currentTarget)}
              />
            </label>
          ))}
        </div>
      )}
      <MethodAnswer {...props} name="nomogram" options={nomogramOptions()} />
    </>
  );
}

export function nomogramOptions(): { horizons?: number[] } {
  const shown = overview.value.model?.horizon;
  const further = choices().furtherHorizons.filter((time) => time !== undefined);
  return shown && further.length > 0 ? { horizons: [...new Set([shown, ...further])].sort((a, b) => a - b) } : {};
}
