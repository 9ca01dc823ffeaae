// A patient's own answers. The number is shown only once they have said that they want it.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Prompt } from "../../pkg/wasm/core.js";
import { Alert } from "../Messages";
import { amend, assessed, assessment, failure, patient, request } from "../result/state";
import type { Label } from "../words";
import { type Offer, SentForm } from "./help";
import type { Speaker } from "./language";
import { OwnField } from "./OwnField";
import "./own.css";
import { cellFor, hasOwnUnit, isAsked, replyOf } from "./replies";
import { ToAsk } from "./ToAsk";
import { WorkedOut } from "./WorkedOut";

interface Props {
  speaker: Speaker;
  /** It is given the values that were typed in a unit other than the model's. */
  children(typed: Record<string, string>): ComponentChildren;
}

export function OwnValues({ speaker, children }: Props) {
  const { questions, outcome, label, population } = speaker.card;
  const { replies, edits } = patient.value;
  const step = useSignal<"form" | "sent" | "result">("form");
  const attempts = useSignal(0);
  // What a clinician has typed is there to be finished.
  const replyTo = (question: Prompt) =>
    replies.get(question.name) ?? replyOf(question, edits[question.name] ?? "", speaker.tag);
  const cells = Object.fromEntries(questions.map((own) => [own.name, isAsked(own) ? cellFor(own, replyTo(own)) : ""]));
  const answer = attempts.value > 0 ? assessment.value : undefined;
  const sent = answer && new SentForm(speaker, replyTo, assessed.value.edits, answer);
  const helps = questions.map((question) => sent?.help(question));
  const isSent = questions.every(({ name }) => request.value.edits[name] === cells[name]);
  const isChecked = sent !== undefined && step.value !== "form" && isSent && assessed.value === request.value;
  const unknown = sent?.unknown() ?? [];
  const needed = unknown.filter(({ mayBeUnknown }) => !mayBeUnknown);
  const hasResult = needed.length === 0 && !!(answer?.prediction ?? answer?.range);
  const screen = !isChecked || helps.some(Boolean) ? "form" : hasResult ? step.value : "lacking";

  const top = useRef<HTMLDivElement>(null);
  // Before paint, since a later move would take the focus from someone who is already typing.
  useLayoutEffect(() => {
    top.current?.querySelector<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [screen]);
  useLayoutEffect(() => {
    const first = isChecked ? top.current?.querySelector(".faulty") : undefined;
    first?.querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
    first?.scrollIntoView({ block: "center" });
  }, [isChecked, attempts.value]);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    // The edits are about to be replaced, so a reply that came from one is kept as it stands.
    reply(questions.filter(isAsked).map((question) => [question, replyTo(question)]));
    amend({ edits: cells });
    step.value = "sent";
    attempts.value++;
  };
  const reply = (given: Offer["replies"]) => {
    const named = given.map(([{ name }, own]) => [name, own] as const);
    amend({ replies: new Map([...patient.value.replies, ...named]), isAnswering: true });
    step.value = "form";
  };
  const back = (id: Label) => (
    <button type="button" onClick={() => (step.value = "form")}>
      {speaker.say(id)}
    </button>
  );
  const tools = (
    <div class="row tools unprinted">
      {back("own_back")}
      <button type="button" onClick={() => print()}>
        {speaker.say("handout_print")}
      </button>
    </div>
  );
  const shown = (asked: Prompt[]) => asked.map((own): [Prompt, string] => [own, speaker.reply(own, replyTo(own))]);
  const answered = questions.filter((own) => isAsked(own) && !unknown.includes(own));
  const converted = answered.filter(
    (own) => own.units.length > 0 && (replyTo(own).unit > 0 || hasOwnUnit(replyTo(own))),
  );
  return (
    <div class="own stack" lang={speaker.language} ref={top}>
      {screen === "form" && (
        <form class="card stack" onSubmit={submit}>
          <h2 tabIndex={-1}>{speaker.say("own_title")}</h2>
          <p>
            {outcome
              ? speaker.say("own_about", { outcome, within: speaker.within })
              : label && speaker.say("handout_topic", { label, within: speaker.within })}{" "}
            {speaker.say("own_intro")}
          </p>
          {population && <p class="guide">{speaker.say("own_population", { population })}</p>}
          {!speaker.card.isTranslated && <p class="guide">{speaker.say("handout_not_in_language")}</p>}
          {questions.map((question, place) =>
            isAsked(question) ? (
              <OwnField
                key={question.name}
                speaker={speaker}
                question={question}
                reply={replyTo(question)}
                help={helps[place]}
                onReply={reply}
              />
            ) : (
              <WorkedOut key={question.name} speaker={speaker} question={question} edits={cells} />
            ),
          )}
          <Alert messages={step.value !== "form" && failure.value ? [failure.value] : []} />
          <button type="submit" class="primary">
            {speaker.say("own_next")}
          </button>
        </form>
      )}
      {screen === "lacking" && (
        <>
          <ToAsk speaker={speaker} needed={needed} unknown={unknown} answers={shown(answered)} />
          {tools}
        </>
      )}
      {screen === "sent" && (
        <div class="card stack">
          <h2 tabIndex={-1}>{speaker.say("own_ask_title")}</h2>
          <p>{speaker.say("own_ask_text")}</p>
          <div class="row tools">
            <button type="button" class="primary" onClick={() => (step.value = "result")}>
              {speaker.say("own_ask_yes")}
            </button>
            {back("own_ask_no")}
          </div>
        </div>
      )}
      {screen === "result" && (
        <>
          <section tabIndex={-1} aria-label={speaker.say("own_yours")} aria-live="polite">
            {children(Object.fromEntries(shown(converted).map(([{ name }, text]) => [name, text])))}
          </section>
          {tools}
        </>
      )}
    </div>
  );
}
