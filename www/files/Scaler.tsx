// The ways to supply a scaler that a model's file lacks.

import { useSignal } from "@preact/signals";
import type { ModelOverview, Scaling } from "../../pkg/wasm/core.js";
import { Alert } from "../Messages";
import { say } from "../words";
import { NumberInput, numberIn } from "../words/NumberInput";
import { AddPart } from "./AddPart";
import "./parts.css";
import { Refusal } from "./Refusal";
import { overview, typeScaler } from "./state";

/** With more columns than this, nobody would type them. */
const MOST_TYPED = 300;

export function MissingScaler() {
  const { model } = overview.value;
  const isTyping = useSignal(false);
  return (
    model && (
      <div class="row">
        <AddPart slot="model" label={say("scaler_add")} />
        <button type="button" aria-expanded={isTyping.value} onClick={() => (isTyping.value = !isTyping.value)}>
          {say("scaler_type")}
        </button>
        {isTyping.value && <ScalerForm model={model} />}
      </div>
    )
  );
}

export function ScalerForm({ model: { fields, scaler } }: { model: ModelOverview }) {
  const fault = useSignal<string[]>([]);
  const known = new Map(Object.entries(scaler));
  const labels = new Map(fields.filter(({ isNumeric }) => isNumeric).map(({ name, label }) => [name, label]));
  const names = [...new Set([...known.keys(), ...[...labels.keys()].slice(0, MOST_TYPED)])];
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const inputs = [...(event.currentTarget as HTMLFormElement).querySelectorAll("input")];
    const typed = (place: number) => (inputs[place] && numberIn(inputs[place])) ?? Number.NaN;
    const rows = names.map((name, row): [string, Scaling] => [
      name,
      { mean: typed(2 * row), deviation: typed(2 * row + 1) },
    ]);
    const [half] = rows.find(([, { mean, deviation }]) => Number.isNaN(mean) !== Number.isNaN(deviation)) ?? [];
    fault.value = half === undefined ? [] : [say("scaler_half", { name: labels.get(half) ?? half })];
    if (half === undefined) typeScaler(Object.fromEntries(rows.filter(([, { mean }]) => !Number.isNaN(mean))));
  };
  const cell = (label: string, value: number | undefined) => (
    <td>
      <NumberInput aria-label={label} value={value} />
    </td>
  );
  return (
    <form class="scaler stack" onSubmit={submit}>
      <p>{say("scaler_guide")}</p>
      <table>
        <thead>
          <tr>
            <th scope="col">{say("scaler_measure")}</th>
            <th scope="col">{say("scaler_mean")}</th>
            <th scope="col">{say("scaler_deviation")}</th>
          </tr>
        </thead>
        <tbody>
          {names.map((key) => {
            const name = labels.get(key) ?? key;
            return (
              <tr key={key}>
                <th scope="row">{name}</th>
                {cell(say("scaler_mean_of", { name }), known.get(key)?.mean)}
                {cell(say("scaler_deviation_of", { name }), known.get(key)?.deviation)}
              </tr>
            );
          })}
        </tbody>
      </table>
      <Alert messages={fault.value} />
      <Refusal at="scaler" />
      <div>
        <button type="submit" class="primary">
          {say("scaler_use")}
        </button>
      </div>
    </form>
  );
}
