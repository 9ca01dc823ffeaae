import { useSignal } from "@preact/signals";
import type { RecordOverview } from "../../pkg/wasm/core.js";
import { PRIVATE } from "../private";
import { say } from "../words";
import { NumberInput, numberIn, showNumber } from "../words/NumberInput";
import { choosePatient, request } from "./state";

/** A longer list is hard to search by eye. */
const MOST_SCANNED = 30;
const MOST_FOUND = 8;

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

/** For a network's cases, which have no ward list to be found in. */
export function PatientFinder({ names }: { names: string[] }) {
  const search = useSignal("");
  if (names.length <= MOST_SCANNED) return null;
  const wanted = search.value.trim().toLowerCase();
  const found = wanted ? [...names.entries()].filter(([, name]) => name.toLowerCase().includes(wanted)) : [];
  const choose = (row: number) => {
    search.value = "";
    choosePatient(row);
  };
  return (
    <div class="row unprinted">
      <input
        type="search"
        {...PRIVATE}
        aria-label={say("finder_label")}
        placeholder={say("finder_label")}
        value={search.value}
        onInput={(event) => (search.value = event.currentTarget.value)}
      />
      {found.slice(0, MOST_FOUND).map(([row, name]) => (
        <button key={row} type="button" onClick={() => choose(row)}>
          {name}
        </button>
      ))}
      <span class="hint" role="status">
        {wanted && say("finder_count", { count: found.length })}
      </span>
    </div>
  );
}
