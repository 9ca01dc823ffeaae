// Chooses the part of the cohort that the patient is compared with.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Field, Filter, Relation } from "../../../pkg/wasm/core.js";
import { messageOf } from "../../engine/bridge";
import { Alert } from "../../Messages";
import { PRIVATE } from "../../private";
import { typedCell } from "../../values/marks";
import { say } from "../../words";
import { useReadersMarks } from "../../words/NumberInput";
import { narrow } from "../state";

export function Narrow({ fields, filters }: { fields: Field[]; filters: Filter[] }) {
  const name = useSignal("");
  const refusal = useSignal<unknown[]>([]);
  const field = fields.find((field) => field.name === name.value) ?? fields[0];
  const choices = field?.choices ?? field?.likelyChoices;

  async function apply(next: Filter[]): Promise<void> {
    try {
      await narrow(next);
      refusal.value = [];
    } catch (error) {
      refusal.value = [error];
    }
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const relation = (form.get("relation") ?? "is") as Relation;
    const text = String(form.get("value"));
    if (field) void apply([...filters, { feature: field.name, relation, value: typedCell(field, text) }]);
  }

  function undo({ currentTarget }: Event): void {
    (currentTarget as HTMLButtonElement).form?.querySelector<HTMLElement>("[type=submit]")?.focus();
    void apply([]);
  }

  return (
    <>
      <form class="row narrow" onSubmit={submit}>
        {say("narrow_whose")}
        <select aria-label={say("narrow_measure")} onChange={(event) => (name.value = event.currentTarget.value)}>
          {fields.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        {choices ? <Category choices={choices} /> : <Bound />}
        <button type="submit">{say("narrow_apply")}</button>
        {filters.length > 0 && (
          <button type="button" onClick={undo}>
            {say("narrow_undo")}
          </button>
        )}
      </form>
      <Alert messages={refusal.value.map(messageOf)} />
    </>
  );
}

function Category({ choices }: { choices: NonNullable<Field["choices"]> }) {
  return (
    <>
      {say("narrow_is")}
      <select name="value" aria-label={say("narrow_category")}>
        {choices.map(([cell, label]) => (
          <option key={cell} value={cell}>
            {label}
          </option>
        ))}
      </select>
    </>
  );
}

function Bound() {
  const box = useRef<HTMLInputElement>(null);
  useReadersMarks(box);
  return (
    <>
      <select name="relation" aria-label={say("narrow_side")}>
        <option value="over">{say("narrow_over")}</option>
        <option value="up to">{say("narrow_up_to")}</option>
        <option value="is">{say("narrow_is")}</option>
      </select>
      <input ref={box} name="value" type="text" aria-label={say("narrow_bound")} required {...PRIVATE} />
    </>
  );
}
