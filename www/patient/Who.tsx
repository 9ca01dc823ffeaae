// A hand-over page's first question. The record input and the form are under it, and need no answer.

import { effect, signal } from "@preact/signals";
import { IS_HAND_OVER } from "../contents";
import { cardsOpened, overview } from "../files/state";
import { amend } from "../result/state";
import { view } from "../views";
import { say } from "../words";
import { chooseLanguage, language, OFFERED } from "../words/reader";
import "./who.css";

const isAnswered = signal(false);

// Clear opens the page's card again, perhaps for someone else.
cardsOpened.subscribe(() => (isAnswered.value = false));
effect(() => {
  if (overview.value.record || view.value !== "patient") isAnswered.value = true;
});

function enterAsPatient(): void {
  amend({ isAnswering: true });
  view.value = "handout";
}

function enterAsClinician(): void {
  isAnswered.value = true;
}

const CHOICES = [
  ["who_patient", "who_patient_about", enterAsPatient],
  ["who_clinician", "who_clinician_about", enterAsClinician],
] as const;

export function Who() {
  const { model } = overview.value;
  if (!IS_HAND_OVER || !model?.patientView || isAnswered.value) return null;
  const choose = (button: HTMLElement, enter: () => void) => {
    // The button is about to go.
    const main = button.closest("main");
    main?.setAttribute("tabindex", "-1");
    main?.focus({ preventScroll: true });
    enter();
    scrollTo(0, 0);
  };
  return (
    <section class="who" aria-labelledby="who-title">
      {model.title && <p class="page-title">{model.title}</p>}
      <h2 id="who-title">{say("who_title")}</h2>
      <div class="choices">
        {CHOICES.map(([name, about, enter]) => (
          <button key={name} type="button" onClick={(event) => choose(event.currentTarget, enter)}>
            <strong>{say(name)}</strong> <span>{say(about)}</span>
          </button>
        ))}
      </div>
      <p class="guide">{say("who_change")}</p>
      {/* A clinic's tablet has the clinic's language. By place, a button outlasts the change and keeps the focus. */}
      <div class="row languages">
        {OFFERED.filter(([code]) => code !== language.value).map(([code, name], place) => (
          <button key={place} type="button" lang={code} onClick={() => chooseLanguage(code)}>
            {name}
          </button>
        ))}
      </div>
    </section>
  );
}
