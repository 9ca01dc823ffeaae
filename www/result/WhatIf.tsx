import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Control, ModelOverview } from "../../pkg/wasm/core.js";
import { Answer, Answered, about } from "../answer/Answer";
import { useAnswer } from "../answer/useAnswer";
import { overview } from "../files/state";
import { kept, scenario } from "./state";

export function WhatIf({ model, children }: { model: ModelOverview; children: ComponentChildren }) {
  const varied = useSignal<string[]>([]);
  const focus = useSignal<string | null>(null);
  const isChanged = Object.keys(scenario.value).length > 0;
  const answer = useAnswer(
    about({ whatIf: { scenario: scenario.value, varied: varied.value, focus: focus.value } }),
    isChanged ? 0 : 3,
  );
  // The controls outlast a scenario that the input check refuses, so that it can be undone.
  const controls = useRef<Control[]>([]);
  if (answer.panel?.data) controls.current = JSON.parse(answer.panel.data);
  const others = model.fields.filter(({ name }) => !controls.current.some((control) => control.name === name));
  const move = ({ name, stops, own }: Control, stop: number) => {
    const { [name]: _, ...rest } = scenario.value;
    [focus.value, scenario.value] = [name, stop === own ? rest : { ...rest, [name]: stops[stop]?.[0] ?? "" }];
    if (!varied.value.includes(name)) varied.value = [...varied.value, name];
  };
  const keep = () => {
    kept.value = [
      ...new Map([...kept.value, scenario.value].map((changes) => [JSON.stringify(changes), changes])).values(),
    ];
  };
  return (
    <section class="card stack" aria-labelledby="what-if-title">
      <div class="heading">
        <h2 id="what-if-title">
          What if <span class="method">The model's response, not the effect of a treatment</span>
        </h2>
        <div class="row">
          <button type="button" aria-disabled={!isChanged} onClick={() => isChanged && keep()}>
            Keep scenario
          </button>
          <button type="button" aria-disabled={!isChanged} onClick={() => (scenario.value = {})}>
            Reset
          </button>
        </div>
      </div>
      <div class="what-if">
        <div class="controls stack">
          {controls.current.map((control, place) => (
            <Lever
              key={control.name}
              id={`lever-${place}`}
              control={control}
              onMove={(stop) => move(control, stop)}
              onFocus={() => (focus.value = control.name)}
            />
          ))}
          {others.length > 0 && (
            <select
              aria-label="Vary another measure"
              value=""
              onChange={({ currentTarget: { value } }) =>
                ([varied.value, focus.value] = [[...varied.value, value], value])
              }
            >
              <option value="">Vary another measure…</option>
              {others.map(({ name, label }) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </div>
        <Answered name="What if" answer={answer} />
      </div>
      {isChanged && answer.status !== "failed" && (overview.value.cohort || !model.needsCohort) && (
        <Answer
          name="Bars with the changes"
          order={about({ reasons: { view: "steps", grouped: false, scenario: scenario.value } })}
          rank={2}
        />
      )}
      {kept.value.length > 0 && (
        <>
          <div class="heading">
            <h3>Kept scenarios</h3>
            <button type="button" onClick={() => (kept.value = [])}>
              Forget them
            </button>
          </div>
          <Answer name="Kept scenarios" order={about({ scenarios: kept.value })} rank={2} />
        </>
      )}
      {children}
    </section>
  );
}

interface LeverProps {
  id: string;
  control: Control;
  onMove(stop: number): void;
  onFocus(): void;
}

function Lever({ id, control: { name, label, isSlider, stops, own, isFocus }, onMove, onFocus }: LeverProps) {
  const asked = stops.findIndex(([cell]) => cell === scenario.value[name]);
  const stop = asked < 0 ? own : asked;
  const shared = { id, "aria-label": `What if: ${label}`, autocomplete: "off", value: stop, onFocus };
  return (
    <div class={isFocus ? "control focus" : "control"}>
      <label for={id}>{label}</label>
      {isSlider ? (
        <>
          <span class={stop === own ? undefined : "changed"}>{stops[stop]?.[1]}</span>
          <input
            type="range"
            min={0}
            max={stops.length - 1}
            {...shared}
            aria-valuetext={stops[stop]?.[1]}
            onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
          />
        </>
      ) : (
        <select
          {...shared}
          class={stop === own ? undefined : "changed"}
          onChange={(event) => onMove(event.currentTarget.selectedIndex)}
        >
          {stops.map(([cell, text], place) => (
            <option key={cell} value={place}>
              {text}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
