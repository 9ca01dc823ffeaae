// The two answers that turn a result round, each in plain sight and one click away.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { ModelOverview } from "../../../pkg/wasm/core.js";
import { formatNumber, say } from "../../words";
import { enter } from "../entering";
import { marks } from "../fields";
import { Problems } from "../Problems";
import type { Path } from "../paths";
import { isAsking, shownAt } from "../proposals";
import { Question } from "../Question";
import { applyEdits, card, draft } from "../state";

const CLASS: Path = ["outcome", "class"];
const ADVERSE: Path = ["outcome", "adverse"];

interface TileProps {
  path: Path;
  value: unknown;
  isChosen: boolean;
  children: ComponentChildren;
}

function Tile({ path, value, isChosen, children }: TileProps) {
  const { class: mark, ...described } = marks({ label: "", path });
  // A click on the one that is proposed changes nothing in the control, and yet confirms it.
  const choose = () => {
    enter(path, value);
    void applyEdits();
  };
  return (
    <label class={`tile ${(isChosen && mark) || ""}`}>
      <input type="radio" name={path.join()} checked={isChosen} {...described} onClick={choose} />
      {children}
    </label>
  );
}

export function Classes({ model }: { model: ModelOverview }) {
  const classes = draft.value?.classes ?? [];
  const stated = shownAt(CLASS);
  // A card may spell its class in another way than the model does, which then has it last of two.
  const spelt = classes.find((own) => own.class === String(stated))?.class;
  const isSettled = classes.length === 2 && !model.needsClass;
  const chosen = spelt ?? (isSettled ? model.classes[1] : undefined);
  const label = card.value?.outcome?.label;
  const named = useRef({ label, chosen });
  if (label !== named.current.label || named.current.chosen === undefined) named.current = { label, chosen };
  const isRenamed = label !== undefined && chosen !== named.current.chosen;
  const asking = draft.value?.outcome.find((own) => own.name === "class" && isAsking(own));
  const isPlain = asking?.question?.choices.every(({ id }) => classes.some((own) => own.class === id)) ?? true;
  return (
    <>
      <fieldset class="tiles">
        <legend class={asking && isPlain ? "doubt" : undefined}>
          {(isPlain && asking?.question?.text) || say("card_class")}
        </legend>
        {classes.map(({ class: label, share }) => (
          <Tile key={label} path={CLASS} value={label} isChosen={label === chosen}>
            <strong>{label}</strong>{" "}
            {share !== null && <span class="hint">{say("outcome_share", { share: percent(share) })}</span>}
          </Tile>
        ))}
        {classes.length > 2 && (
          <Tile path={CLASS} value={undefined} isChosen={stated === undefined}>
            {say("outcome_no_class")}
          </Tile>
        )}
        <Problems at={CLASS} />
      </fieldset>
      {isRenamed && <p class="doubt">{say("outcome_other_class", { class: named.current.chosen ?? "" })}</p>}
      {asking && !isPlain && <Question proposal={asking} />}
    </>
  );
}

const percent = (share: number) => formatNumber(share, { style: "percent", maximumSignificantDigits: 2 });

export function Adverse({ isAmount }: { isAmount: boolean }) {
  const choices = [
    [true, say("card_bad")],
    [false, say("card_good")],
    [undefined, say("card_not_stated")],
  ] as const;
  return (
    <fieldset class="tiles">
      <legend>{say("card_adverse", { isAmount })}</legend>
      {choices.map(([value, text]) => (
        <Tile key={text} path={ADVERSE} value={value} isChosen={shownAt(ADVERSE) === value}>
          {text}
        </Tile>
      ))}
    </fieldset>
  );
}
