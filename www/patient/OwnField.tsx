// One question of a patient's own form.

import type { Prompt } from "../../pkg/wasm/core.js";
import { PRIVATE } from "../private";
import type { Reply } from "../result/patient";
import type { Label } from "../words";
import type { Speaker } from "./language";

interface Props {
  speaker: Speaker;
  question: Prompt;
  reply: Reply;
  fault: Label | undefined;
  /** A broken rule's sentence, in place of the fault's own. */
  conflict: string | undefined;
  onReply(reply: Reply): void;
}

export function OwnField({ speaker, question, reply, fault, conflict, onReply }: Props) {
  const { feature, plain, help, units, choices, mayBeUnknown } = question;
  const id = `own-${feature}`;
  const shared = {
    id,
    value: reply.text,
    disabled: reply.isUnknown,
    "aria-invalid": fault !== undefined,
    "aria-describedby": `${id}-help ${id}-fault`,
  };
  const type = ({ value }: { value: string }) => onReply({ ...reply, text: value });
  const settle = (text: string) => {
    type({ value: text });
    document.getElementById(id)?.focus();
  };
  return (
    <fieldset class="question" aria-labelledby={`${id}-label`}>
      <label id={`${id}-label`} for={id}>
        {plain}
      </label>
      <p id={`${id}-help`} class="guide">
        {help}
      </p>
      <div class="row">
        {choices ? (
          <select {...shared} autocomplete="off" onChange={(event) => type(event.currentTarget)}>
            <option value="">{speaker.say("own_choose")}</option>
            {choices.map(([cell]) => (
              <option key={cell} value={cell}>
                {speaker.value(question, cell)}
              </option>
            ))}
          </select>
        ) : (
          <input
            type="text"
            inputMode={units.length > 0 ? "decimal" : "text"}
            {...shared}
            {...PRIVATE}
            onInput={(event) => type(event.currentTarget)}
          />
        )}
        {units.length === 1 && <span>{speaker.unit(units[0] ?? "")}</span>}
        {units.length > 1 && (
          <select
            aria-label={speaker.say("own_unit", { measure: plain })}
            value={reply.unit}
            onChange={(event) => onReply({ ...reply, unit: event.currentTarget.selectedIndex })}
          >
            {units.map((unit, place) => (
              <option key={unit} value={place}>
                {speaker.unit(unit)}
              </option>
            ))}
          </select>
        )}
        {mayBeUnknown && (
          <label class="check">
            <input
              type="checkbox"
              checked={reply.isUnknown}
              onChange={(event) => onReply({ ...reply, isUnknown: event.currentTarget.checked })}
            />
            {speaker.say("own_unknown")}
          </label>
        )}
      </div>
      <p id={`${id}-fault`} class="fault" role={fault ? "alert" : undefined}>
        {fault && (conflict ?? speaker.say(fault))}
      </p>
      {fault === "own_ambiguous" && (
        <div class="row">
          {speaker.readings(reply.text)?.map((text) => (
            <button key={text} type="button" onClick={() => settle(text)}>
              {text}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
