// One question of a patient's own form.

import type { Prompt } from "../../pkg/wasm/core.js";
import { PRIVATE } from "../private";
import type { Reply } from "../result/patient";
import type { Help, Offer } from "./help";
import type { Speaker } from "./language";

/** More choices than this are a menu. */
const MOST_BUTTONS = 5;

interface Props {
  speaker: Speaker;
  question: Prompt;
  reply: Reply;
  help: Help | undefined;
  onReply(replies: Offer["replies"]): void;
}

export function OwnField(props: Props) {
  const { speaker, question, reply, help, onReply } = props;
  const { feature, plain, choices, isCoded, mayBeUnknown } = question;
  const id = `own-${feature}`;
  const hasButtons = choices !== null && choices.length <= MOST_BUTTONS;
  const accept = ({ replies }: Offer) => {
    onReply(replies);
    document.getElementById(id)?.focus();
  };
  return (
    <fieldset class={help ? "question faulty" : "question"} aria-labelledby={`${id}-label`}>
      {hasButtons ? (
        <p id={`${id}-label`} class="asked">
          {plain}
        </p>
      ) : (
        <label id={`${id}-label`} class="asked" for={id}>
          {plain}
        </label>
      )}
      <p id={`${id}-help`} class="guide">
        {question.help} {isCoded && speaker.say("own_coded")}
      </p>
      <div class="reply">
        {hasButtons ? <Buttons {...props} id={id} /> : <Box {...props} id={id} />}
        <label class="check">
          <input
            type="checkbox"
            checked={reply.isUnknown}
            onChange={(event) => onReply([[question, { ...reply, isUnknown: event.currentTarget.checked }]])}
          />
          {speaker.say("own_unknown")}
        </label>
      </div>
      <p id={`${id}-fault`} class="fault" role={help?.text ? "alert" : undefined}>
        {help?.text}
      </p>
      <p class="needed" aria-live="polite">
        {reply.isUnknown && !mayBeUnknown && speaker.say("own_needed")}
      </p>
      {!!help?.offers.length && (
        <div class="row offers">
          {help.offers.map((offer) => (
            <button key={offer.label} type="button" onClick={() => accept(offer)}>
              {offer.label}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}

const describing = (id: string, help: Help | undefined) => ({
  "aria-invalid": help !== undefined,
  "aria-describedby": `${id}-help ${id}-fault`,
});

function Buttons({ id, speaker, question, reply, help, onReply }: Props & { id: string }) {
  return (
    <div class="picks" role="radiogroup" aria-labelledby={`${id}-label`} {...describing(id, help)}>
      {question.choices?.map(([cell]) => (
        <label key={cell}>
          <input
            type="radio"
            name={id}
            autocomplete="off"
            checked={!reply.isUnknown && reply.text === cell}
            onChange={() => onReply([[question, { ...reply, text: cell, isUnknown: false }]])}
          />
          {speaker.value(question, cell)}
        </label>
      ))}
    </div>
  );
}

/** A menu, or a text box and its unit. Giving an answer takes back "I don't know". */
function Box({ id, speaker, question, reply, help, onReply }: Props & { id: string }) {
  const { plain, units, choices } = question;
  const change = (given: Partial<Reply>) => onReply([[question, { ...reply, isUnitSure: false, ...given }]]);
  const type = ({ value }: { value: string }) => change({ text: value, tag: speaker.tag, isUnknown: false });
  const text = choices ? reply.text : speaker.typed(reply);
  const shared = { id, value: reply.isUnknown ? "" : text, ...describing(id, help) };
  if (choices) {
    return (
      <select {...shared} autocomplete="off" onChange={(event) => type(event.currentTarget)}>
        <option value="">{speaker.say("own_choose")}</option>
        {choices.map(([cell]) => (
          <option key={cell} value={cell}>
            {speaker.value(question, cell)}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div class="amount">
      <input
        type="text"
        inputMode={units.length > 0 ? "decimal" : "text"}
        {...shared}
        {...PRIVATE}
        aria-describedby={`${units.length === 1 ? `${id}-unit ` : ""}${shared["aria-describedby"]}`}
        onInput={(event) => type(event.currentTarget)}
      />
      {units.length === 1 && <span id={`${id}-unit`}>{speaker.unit(units[0] ?? "")}</span>}
      {units.length > 1 && (
        <select
          aria-label={speaker.say("own_unit", { measure: plain })}
          value={reply.unit}
          onChange={(event) => change({ unit: event.currentTarget.selectedIndex })}
        >
          {units.map((unit, place) => (
            <option key={unit} value={place}>
              {speaker.unit(unit)}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
