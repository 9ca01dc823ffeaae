// A patient's own answers. The number is shown only once they have said that they want it.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Prompt } from "../../pkg/wasm/core.js";
import { Alert } from "../Messages";
import type { Reply } from "../result/patient";
import { amend, assessed, assessment, patient, request } from "../result/state";
import type { Label } from "../words";
import type { Speaker } from "./language";
import { OwnField } from "./OwnField";
import { WorkedOut } from "./WorkedOut";

const NO_REPLY: Reply = { text: "", unit: 0, isUnknown: false };

interface Props {
  speaker: Speaker;
  /** It is given the values that were typed in a unit other than the model's. */
  children(typed: Record<string, string>): ComponentChildren;
}

export function OwnValues({ speaker, children }: Props) {
  const { questions, rules } = speaker.card;
  const isAsked = ({ sources }: Prompt) => sources.length === 0;
  const { replies } = patient.value;
  const step = useSignal<"form" | "sent" | "result">("form");
  const replyTo = ({ name }: Prompt) => replies.get(name) ?? NO_REPLY;
  const readings = (question: Prompt) => {
    const { text, isUnknown } = replyTo(question);
    return isUnknown || question.choices ? undefined : speaker.readings(text);
  };
  // The model's own unit is left unsaid, so that the input check can still doubt it.
  const cell = (question: Prompt) => {
    const { text, unit, isUnknown } = replyTo(question);
    return isUnknown || !text.trim() || readings(question)
      ? ""
      : `${text} ${unit > 0 ? question.units[unit] : ""}`.trim();
  };
  const cellsOf = (asked: Prompt[]) => Object.fromEntries(asked.map((question) => [question.name, cell(question)]));
  // What was sent may not be what the same text means in a language that was chosen since.
  const isSent = questions.every((question) => request.value.edits[question.name] === cell(question));
  const isChecked = step.value !== "form" && isSent && assessed.value === request.value;
  /** The answers that a value rests on. For one that is missing, those that are missing too. */
  const behind = (own: number): number[] => {
    const sources = questions.find(({ feature }) => feature === own)?.sources ?? [];
    const isEmpty = (feature: number) => assessment.value?.cells[feature] === "";
    const blamed = isEmpty(own) && sources.some(isEmpty) ? sources.filter(isEmpty) : sources;
    return sources.length > 0 ? blamed.flatMap(behind) : [own];
  };
  const faulty = assessment.value?.faulty.flatMap(behind) ?? [];
  // A rule is told once, at the first of its answers.
  const conflict = (question: Prompt) => {
    const broken = isChecked ? rules.filter((_, place) => assessment.value?.brokenRules.includes(place)) : [];
    const firstOf = (fields: number[]) =>
      questions.find(({ feature }) => faulty.includes(feature) && fields.flatMap(behind).includes(feature));
    const told = broken.filter(({ fields }) => firstOf(fields) === question);
    return told.map((rule) => speaker.broken(rule)).join(" ") || undefined;
  };
  const fault = (question: Prompt) => {
    if (!isAsked(question)) return undefined;
    if (step.value !== "form" && readings(question)) return "own_ambiguous";
    if (step.value !== "form" && !cell(question) && !replyTo(question).isUnknown) return "own_empty";
    if (!isChecked || assessment.value?.range || !faulty.includes(question.feature)) return undefined;
    // An answer of "I don't know" is not at fault, unless the model can say nothing without it.
    if (!replyTo(question).isUnknown) return "own_check";
    return faulty.every((feature) => assessment.value?.cells[feature] === "") ? "own_needed" : undefined;
  };
  const isSound = isChecked && !!(assessment.value?.prediction ?? assessment.value?.range) && !questions.some(fault);
  const screen = isSound ? step.value : "form";
  const top = useRef<HTMLDivElement>(null);
  // Before paint, since a later move would take the focus from someone who is already typing.
  useLayoutEffect(() => top.current?.querySelector<HTMLElement>('[aria-invalid="true"], h2')?.focus(), [screen]);
  useLayoutEffect(() => top.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus(), [isChecked]);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    amend({ edits: cellsOf(questions), isAnswering: true });
    step.value = "sent";
  };
  const reply = ({ name }: Prompt, given: Reply) => {
    amend({ replies: new Map(patient.value.replies).set(name, given), isAnswering: true });
    step.value = "form";
  };
  const back = (id: Label) => (
    <button type="button" onClick={() => (step.value = "form")}>
      {speaker.say(id)}
    </button>
  );
  return (
    <div class="own stack" lang={speaker.language} ref={top}>
      {screen === "form" && (
        <form class="card stack" onSubmit={submit}>
          <h2 tabIndex={-1}>{speaker.say("own_title")}</h2>
          <p>{speaker.say("own_intro")}</p>
          {questions.map((question) =>
            !isAsked(question) ? (
              <WorkedOut key={question.name} speaker={speaker} question={question} edits={cellsOf(questions)} />
            ) : (
              <OwnField
                key={question.name}
                speaker={speaker}
                question={question}
                reply={replyTo(question)}
                fault={fault(question)}
                conflict={conflict(question)}
                onReply={(given) => reply(question, given)}
              />
            ),
          )}
          <Alert messages={isChecked && !questions.some(fault) ? [speaker.say("own_too_few")] : []} />
          <button type="submit" class="primary">
            {speaker.say("own_next")}
          </button>
        </form>
      )}
      {screen === "sent" && (
        <div class="card stack">
          <h2 tabIndex={-1}>{speaker.say("own_ask_title")}</h2>
          <p>{speaker.say("own_ask_text")}</p>
          <div class="row">
            <button type="button" class="primary" onClick={() => (step.value = "result")}>
              {speaker.say("own_ask_yes")}
            </button>
            {back("own_ask_no")}
          </div>
        </div>
      )}
      {screen === "result" && (
        <>
          <div class="row unprinted">
            {back("own_back")}
            <button type="button" onClick={() => print()}>
              {speaker.say("handout_print")}
            </button>
          </div>
          <div aria-live="polite">{children(cellsOf(questions.filter((question) => replyTo(question).unit > 0)))}</div>
        </>
      )}
    </div>
  );
}
