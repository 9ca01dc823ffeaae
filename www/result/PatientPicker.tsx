import type { RecordOverview } from "../../pkg/wasm/core.js";
import { say } from "../words";
import { NumberInput, numberIn, showNumber } from "../words/NumberInput";
import { choosePatient, request } from "./state";

export function PatientPicker({ record: { patients, names } }: { record: RecordOverview }) {
  const { row } = request.value;
  const choose = (next: number) => {
    if (Number.isInteger(next) && next >= 0 && next < patients) choosePatient(next);
  };
  return (
    <div class="picker patient-picker">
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
      {!names && <span class="hint">{say("picker_count", { patients })}</span>}
      <button type="button" class="earlier" aria-disabled={row === 0} onClick={() => choose(row - 1)}>
        <span>{say("picker_previous")}</span>
      </button>
      <button type="button" class="later" aria-disabled={row === patients - 1} onClick={() => choose(row + 1)}>
        <span>{say("picker_next")}</span>
      </button>
    </div>
  );
}
