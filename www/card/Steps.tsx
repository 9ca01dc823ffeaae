// The author's three steps.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { ModelOverview, Proposal } from "../../pkg/wasm/core.js";
import { cardsOpened, digests, isNetwork, overview } from "../files/state";
import { HandOver } from "../hand-over/HandOver";
import { Alert } from "../Messages";
import { PreparationStep } from "../network/author/PreparationStep";
import { say } from "../words";
import { readersTag } from "../words/reader";
import "./card.css";
import { PROPOSED_ID, UNITS_ID } from "./fields";
import { OutcomeStep } from "./outcome/OutcomeStep";
import { isAsking, isUnconfirmed, ofInputs, ofOutcome } from "./proposals";
import { noteEditorOpened } from "./saving";
import { applyEdits, card, draft, draftFailure, fit, refreshDraft, refreshProblems } from "./state";
import { goTo, STEPS, type Step, step } from "./step";
import { InputsStep } from "./table/InputsStep";
import { loadSpellings, spellings } from "./units";

const TITLES = { outcome: "step_outcome", inputs: "step_inputs", handOver: "step_hand_over" } as const;
const BODIES = { outcome: OutcomeStep, inputs: InputsStep, handOver: HandOver };

export function Steps({ model }: { model: ModelOverview }) {
  const shown = step.value;
  const isEditing = shown !== "handOver";
  const isAtRest = fit.value.state === "untouched" || fit.value.state === "inUse";
  useEffect(() => void loadSpellings(), []);
  useEffect(() => void refreshDraft(), [cardsOpened.value, overview.value]);
  useEffect(() => void (isAtRest && refreshProblems()), [isAtRest, card.value, digests("cohort"), readersTag.value]);
  useLayoutEffect(() => void (isEditing && noteEditorOpened()), [isEditing, cardsOpened.value]);
  // No other view may start from the card as it was before the last keystroke.
  useLayoutEffect(() => () => void applyEdits(), []);
  const panel = useFocusOnStep(shown);
  const Body = shown === "inputs" && isNetwork() ? PreparationStep : BODIES[shown];
  return (
    <div class="editor stack">
      <Tabs />
      <Alert messages={draftFailure.value ? [draftFailure.value] : []} />
      <div ref={panel} id="step" class="stack" role="tabpanel" tabIndex={-1} aria-labelledby={`step-${shown}`}>
        {card.value || !isEditing ? <Body key={cardsOpened.value} model={model} /> : <Drafting />}
      </div>
      <span id={PROPOSED_ID} hidden>
        {say("card_is_proposed")}
      </span>
      <datalist id={UNITS_ID}>
        {[...new Set(spellings.value.values())].map((spelling) => (
          <option key={spelling} value={spelling} />
        ))}
      </datalist>
    </div>
  );
}

function Drafting() {
  return draftFailure.value ? null : (
    <p class="card guide" aria-busy="true">
      {say("step_drafting")}
    </p>
  );
}

/** The button that led to a step goes with the last one, so the focus moves to the new step's start. */
function useFocusOnStep(shown: Step) {
  const panel = useRef<HTMLDivElement>(null);
  const first = useRef(shown);
  useLayoutEffect(() => {
    if (first.current === shown) return;
    first.current = shown;
    if (document.activeElement !== document.body) return;
    panel.current?.focus({ preventScroll: true });
    panel.current?.parentElement?.scrollIntoView();
  }, [shown]);
  return panel;
}

function Tabs() {
  const move = ({ key }: KeyboardEvent) => {
    const by = { ArrowRight: 1, ArrowLeft: STEPS.length - 1 }[key];
    const next = by && STEPS[(STEPS.indexOf(step.value) + by) % STEPS.length];
    if (!next) return;
    document.getElementById(`step-${next}`)?.focus();
    goTo(next);
  };
  return (
    <div class="steps" role="tablist" aria-label={say("step_all")} onKeyDown={move}>
      {STEPS.map((own, place) => {
        const isShown = own === step.value;
        const left = own === "handOver" ? "" : whatIsLeft(own === "outcome" ? ofOutcome.value : ofInputs.value);
        return (
          <button
            key={own}
            id={`step-${own}`}
            type="button"
            role="tab"
            aria-selected={isShown}
            aria-controls="step"
            tabIndex={isShown ? 0 : -1}
            onClick={() => goTo(own)}
          >
            <span class="number">{say("step_number", { number: place + 1 })}</span>{" "}
            <span class="name">{say(TITLES[own])}</span> {draft.value && left && <small>{left}</small>}
          </button>
        );
      })}
    </div>
  );
}

function whatIsLeft(waiting: Proposal[]): string {
  const questions = waiting.filter(isAsking).length;
  const count = waiting.filter((own) => !isAsking(own) && isUnconfirmed(own)).length;
  const parts = [count > 0 && say("step_to_confirm", { count }), questions > 0 && say("step_questions", { questions })];
  return parts.filter(Boolean).join(" · ");
}
