import type { RecordOverview } from "../../pkg/wasm/core.js";
import { overview } from "../files/state";
import { say } from "../words";
import { NumberInput, numberIn, showNumber } from "../words/NumberInput";
import { SaveAll } from "./SaveAll";
import { choosePatient, request } from "./state";

export function PatientPicker({ record: { patients, names, withheld } }: { record: RecordOverview }) {
  const { row } = request.value;
  const { model, cohort } = overview.value;
  const choose = (next: number) => {
    if (Number.isInteger(next) && next >= 0 && next < patients) choosePatient(next);
  };
  return (
    <div class="picker">
      <label for="patient">{say("picker_label")}</label>
      {names ? (
        <select id="patient" value={row} onChange={(event) => choose(Number(event.currentTarget.value))}>
          {names.map((name, index) => (
            <option key={name} value={index}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <NumberInput
          id="patient"
          inputMode="numeric"
          value={row + 1}
          onChange={({ currentTarget: input }) => {
            choose((numberIn(input) ?? 0) - 1);
            showNumber(input, request.value.row + 1);
          }}
        />
      )}
      <button type="button" aria-disabled={row === 0} onClick={() => choose(row - 1)}>
        {say("picker_previous")}
      </button>
      <button type="button" aria-disabled={row === patients - 1} onClick={() => choose(row + 1)}>
        {say("picker_next")}
      </button>
      <span class="hint">
        {withheld > 0 ? say("picker_count_withheld", { patients, withheld }) : say("picker_count", { patients })}
      </span>
      {(cohort || !model?.needsCohort) && <SaveAll />}
    </div>
  );
}
