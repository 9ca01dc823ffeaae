import type { Proposal } from "../../pkg/wasm/core.js";
import { answer } from "./decisions";
import { keepingFocus } from "./focus";
import { isAsking } from "./proposals";

/** A proposal's question, while it is open. One click answers it. */
export function Question({ proposal }: { proposal: Proposal }) {
  const { question, name } = proposal;
  if (!question || !isAsking(proposal)) return null;
  return (
    <fieldset class="asked">
      <legend>{question.text}</legend>
      {question.choices.map((choice) => (
        <button key={choice.id} type="button" onClick={() => keepingFocus(() => answer(proposal, choice), name)}>
          {choice.label}
        </button>
      ))}
    </fieldset>
  );
}

export function Remarks({ remarks }: { remarks: string[] }) {
  return remarks.map((remark) => (
    <p key={remark} class="doubt">
      {remark}
    </p>
  ));
}
