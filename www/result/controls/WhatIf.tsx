import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Control, Field, Request } from "../../../pkg/wasm/core.js";
import { Awaited } from "../../answer/Awaited";
import type { EntryProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { overview } from "../../files/state";
import { say } from "../../words";
import { keepScenario, scenario, tryScenario } from "../state";

/** A moved control is answered before anything else, and its bars straight after the first ones. */
const MOVED_RANK = 0;
const BARS_RANK = 2;

const isChanged = () => Object.keys(scenario.value).length > 0;

export function ScenarioButtons() {
  return (
    <div class="row">
      <button type="button" aria-disabled={!isChanged()} onClick={() => isChanged() && keepScenario()}>
        {say("what_if_keep")}
      </button>
      <button type="button" aria-disabled={!isChanged()} onClick={() => tryScenario({})}>
        {say("what_if_reset")}
      </button>
    </div>
  );
}

export function WhatIf({ entry, request, rank }: EntryProps) {
  const { cohort, model } = overview.value;
  const varied = useSignal<string[]>([]);
  const focus = useSignal<string | null>(null);
  const options = { scenario: scenario.value, varied: varied.value, focus: focus.value };
  const pending = useMethod("whatIf", options, request, isChanged() ? MOVED_RANK : rank);
  // The controls outlast a scenario that the input check refuses, so that it can be undone.
  const controls = useRef<Control[]>([]);
  controls.current = pending.answer?.result?.controls ?? controls.current;
  const others = model?.fields.filter(({ name }) => !controls.current.some((control) => control.name === name)) ?? [];
  const hasBars = isChanged() && pending.status !== "failed" && (cohort || !model?.needsCohort);

  function vary(name: string): void {
    focus.value = name;
    if (!varied.value.includes(name)) varied.value = [...varied.value, name];
  }

  function move({ name, stops, own }: Control, stop: number): void {
    // A derived value and its sources are one change, which the last control to move makes.
    const fieldOf = (own: string) => model?.fields.find((field) => field.name === own);
    const gives = (source: string, derived: string) =>
      fieldOf(derived)?.sources.includes(fieldOf(source)?.feature ?? -1);
    const isApart = ([other]: [string, string]) => other !== name && !gives(other, name) && !gives(name, other);
    const rest = Object.fromEntries(Object.entries(scenario.value).filter(isApart));
    vary(name);
    tryScenario(stop === own ? rest : { ...rest, [name]: stops[stop]?.cell ?? "" });
  }

  return (
    <>
      <div class="what-if">
        <div class="controls stack">
          {controls.current.map((control, place) => (
            <ValueControl
              key={control.name}
              id={`what-if-${place}`}
              control={control}
              onMove={(stop) => move(control, stop)}
              onFocus={() => (focus.value = control.name)}
            />
          ))}
          {others.length > 0 && <AnotherMeasure fields={others} onChoose={vary} />}
        </div>
        <Awaited name={entry.title} pending={pending} />
      </div>
      {hasBars && <ChangedBars request={request} />}
    </>
  );
}

function ChangedBars({ request }: { request: Request }) {
  const pending = useMethod("reasons", { scenario: scenario.value }, request, BARS_RANK);
  return <Awaited name={say("what_if_bars")} pending={pending} />;
}

function AnotherMeasure({ fields, onChoose }: { fields: Field[]; onChoose(name: string): void }) {
  return (
    <select aria-label={say("what_if_another")} value="" onChange={(event) => onChoose(event.currentTarget.value)}>
      <option value="">{say("what_if_another_prompt")}</option>
      {fields.map(({ name, label }) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface ValueControlProps {
  id: string;
  control: Control;
  onMove(stop: number): void;
  onFocus(): void;
}

function ValueControl({ id, control, onMove, onFocus }: ValueControlProps) {
  const { name, label, isSlider, stops, own, at, isFocus } = control;
  const asked = stops.findIndex(({ cell }) => cell === scenario.value[name]);
  const stop = asked >= 0 ? asked : isChanged() ? at : own;
  const marked = stop === own ? undefined : "changed";
  const shared = { id, "aria-label": say("what_if_control", { label }), autocomplete: "off", value: stop, onFocus };
  return (
    <div class={isFocus ? "control focus" : "control"}>
      <label for={id}>{label}</label>
      {isSlider ? (
        <>
          <span class={marked}>{stops[stop]?.label}</span>
          <input
            type="range"
            min={0}
            max={stops.length - 1}
            {...shared}
            aria-valuetext={stops[stop]?.label}
            onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
          />
        </>
      ) : (
        <select {...shared} class={marked} onChange={(event) => onMove(event.currentTarget.selectedIndex)}>
          {stops.map((choice, place) => (
            <option key={choice.cell} value={place}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
