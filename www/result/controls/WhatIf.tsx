import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Control, Field } from "../../../pkg/wasm/core.js";
import { Awaited } from "../../answer/Awaited";
import { Blocks } from "../../answer/Blocks";
import type { EntryProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { overview } from "../../files/state";
import { say } from "../../words";
import { assessment, isStale, keepScenario, scenario, tryScenario } from "../state";
import { ChangedBars, triedPlan } from "./Plan";
import "./controls.css";

/** A moved control is answered before anything else. */
const MOVED_RANK = 0;
const ANOTHER_ID = "what-if-another";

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
  const fields = overview.value.model?.fields ?? [];
  const varied = useSignal<string[]>([]);
  const focus = useSignal<string | null>(null);
  const justAdded = useRef<string | undefined>(undefined);
  const options = { scenario: scenario.value, varied: varied.value, focus: focus.value };
  const pending = useMethod("whatIf", options, request, isChanged() ? MOVED_RANK : rank, { isDragged: true });
  // The controls outlast a scenario that the input check refuses, so that it can be undone.
  const answered = useRef<Control[]>([]);
  answered.current = pending.answer?.result?.controls ?? answered.current;
  const controls = answered.current.filter(
    ({ name, isAdded }) => !isAdded || varied.value.includes(name) || Object.hasOwn(scenario.value, name),
  );
  const others = fields.filter(({ name }) => !controls.some((control) => control.name === name));
  const fieldOf = (own: string) => fields.find(({ name }) => name === own);
  const idOf = (name: string) => `what-if-${fieldOf(name)?.feature}`;
  const blocks = pending.answer?.blocks ?? [];
  const effect = blocks.find((block) => block.kind === "heading");

  useLayoutEffect(() => {
    const control = justAdded.current === undefined ? null : document.getElementById(idOf(justAdded.current));
    if (!control) return;
    justAdded.current = undefined;
    // The user may have moved on meanwhile.
    if (document.activeElement?.closest(".another") || document.activeElement === document.body) control.focus();
  });

  function vary(name: string): void {
    focus.value = name;
    if (!varied.value.includes(name)) varied.value = [...varied.value, name];
  }

  function add(name: string): void {
    justAdded.current = name;
    vary(name);
  }

  function remove(name: string): void {
    varied.value = varied.value.filter((other) => other !== name);
    if (focus.value === name) focus.value = null;
    tryScenario(Object.fromEntries(Object.entries(scenario.value).filter(([other]) => other !== name)));
    setTimeout(() => document.getElementById(ANOTHER_ID)?.focus());
  }

  function move({ name, stops, own }: Control, stop: number): void {
    // A derived value and its sources are one change, which the last control to move makes.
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
        <div
          class="effect"
          aria-live="polite"
          aria-busy={isChanged() && (pending.status === "working" || isStale.value)}
        >
          {isChanged() && effect ? (
            <h3>{effect.body}</h3>
          ) : (
            <Unchanged invitation={isChanged() ? undefined : say("what_if_invitation")} />
          )}
        </div>
        <div class="controls stack">
          {controls.map((control) => (
            <ValueControl
              key={control.name}
              id={idOf(control.name)}
              control={control}
              onMove={(stop) => move(control, stop)}
              onFocus={() => (focus.value = control.name)}
              onRemove={() => remove(control.name)}
            />
          ))}
          {others.length > 0 && <AnotherMeasure fields={others} onAdd={add} />}
        </div>
        <Awaited name={entry.title} pending={pending}>
          <Blocks blocks={blocks.filter((block) => block !== effect)} />
        </Awaited>
      </div>
      {isChanged() && pending.status !== "failed" && !triedPlan.value && <ChangedBars />}
    </>
  );
}

export function Unchanged({ invitation }: { invitation: string | undefined }) {
  const now = assessment.value?.prediction?.headline.figure ?? "";
  return (
    <p>
      <strong>{say("what_if_unchanged", { now })}</strong> {invitation && <small>{invitation}</small>}
    </p>
  );
}

/** Choosing is apart from adding, since an arrow key in a closed list chooses each measure that it passes. */
function AnotherMeasure({ fields, onAdd }: { fields: Field[]; onAdd(name: string): void }) {
  const chosen = useSignal("");
  const name = fields.some((field) => field.name === chosen.value) ? chosen.value : "";
  function add(): void {
    if (name) onAdd(name);
    else document.getElementById(ANOTHER_ID)?.focus();
    chosen.value = "";
  }
  return (
    <div class="another">
      <select
        id={ANOTHER_ID}
        aria-label={say("what_if_another")}
        value={name}
        onChange={(event) => (chosen.value = event.currentTarget.value)}
      >
        <option value="">{say("what_if_another_prompt")}</option>
        {fields.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      <button type="button" aria-disabled={!name} onClick={add}>
        {say("what_if_add")}
      </button>
    </div>
  );
}

interface ValueControlProps {
  id: string;
  control: Control;
  onMove(stop: number): void;
  onFocus(): void;
  onRemove(): void;
}

function ValueControl({ id, control, onMove, onFocus, onRemove }: ValueControlProps) {
  const { name, label, isSlider, stops, own, at, isFocus, isAdded } = control;
  const asked = stops.findIndex(({ cell }) => cell === scenario.value[name]);
  const stop = asked >= 0 ? asked : isChanged() ? at : own;
  const marked = stop === own ? undefined : "changed";
  const shared = { id, "aria-label": say("what_if_control", { label }), autocomplete: "off", value: stop, onFocus };
  return (
    <div class={isFocus ? "control focus" : "control"}>
      <label for={id}>{label}</label>
      {isSlider && <span class={marked}>{stops[stop]?.label}</span>}
      <div class="mover">
        {isSlider ? (
          <div class="track" style={{ "--own": own / (stops.length - 1) }}>
            <input
              type="range"
              min={0}
              max={stops.length - 1}
              {...shared}
              aria-valuetext={stops[stop]?.label}
              onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
            />
          </div>
        ) : (
          <select {...shared} class={marked} onChange={(event) => onMove(event.currentTarget.selectedIndex)}>
            {stops.map((choice, place) => (
              <option key={choice.cell} value={place}>
                {choice.label}
              </option>
            ))}
          </select>
        )}
        {isAdded && (
          <button type="button" onClick={onRemove}>
            <span aria-hidden="true">×</span>
            <span class="unseen">{say("what_if_remove", { label })}</span>
          </button>
        )}
      </div>
    </div>
  );
}
