import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useMethod } from "../answer/useMethod";
import { Pick } from "../controls";
import { PRIVATE } from "../private";
import { areSame, type HandoutChoices } from "../result/patient";
import { amend, assessed, type Changes, kept, patient } from "../result/state";
import { say } from "../words";
import { ENGLISH } from "../words/locale";
import { language, OFFERED } from "../words/reader";
import type { Contents } from "./Handout";
import type { Speaker } from "./language";

/** As in src/methods/patient/handout. */
const MOST_SCENARIOS = 2;
/** Each line of text that the clinician may add, its label, and the most characters that fit. */
const LINES = [
  ["name", "prepare_name", 60],
  ["date", "prepare_date", 30],
] as const;
const PARTS = [
  ["group", "prepare_group"],
  ["reasons", "prepare_reasons"],
  ["questions", "prepare_questions"],
] as const;

/** The handout's language: the page's, until the clinician chooses another. */
export const printedIn = signal(language.peek());
language.subscribe((own) => (printedIn.value = own));

interface Props {
  speaker: Speaker;
  /** There is no record, so the patient could give the values themselves. */
  isTyped: boolean;
  children(contents: Contents, scenarios: Changes[]): ComponentChildren;
}

function choose(change: Partial<HandoutChoices>): void {
  amend({ handout: { ...patient.value.handout, ...change } });
}

/** The clinician's choices, beside the handout as it will print. */
export function Prepare({ speaker, isTyped, children }: Props) {
  const title = useRef<HTMLHeadingElement>(null);
  // The button that led here may be gone, and the focus with it, or parked on the page's main part.
  useLayoutEffect(() => {
    if (document.activeElement?.matches("body, main")) title.current?.focus();
  }, []);
  const { scenarios, ...choices } = patient.value.handout;
  // One that has been forgotten or set aside since is not printed.
  const chosen = scenarios.filter((scenario) => kept.value.some((other) => areSame(scenario, other)));
  return (
    <div class="prepare">
      <section class="card stack unprinted" aria-labelledby="prepare-title">
        <h2 id="prepare-title" tabIndex={-1} ref={title}>
          {say("prepare_title")}
        </h2>
        <Pick
          label={say("handout_language")}
          value={printedIn.value}
          choices={OFFERED}
          onPick={(chosen) => (printedIn.value = chosen)}
        />
        {!speaker.card.isTranslated && speaker.language !== ENGLISH && (
          <p class="hint">{say("handout_card_untranslated")}</p>
        )}
        <div class="inputs">
          {LINES.map(([line, label, most]) => (
            <label key={line}>
              {say(label)}
              <input
                type="text"
                maxLength={most}
                {...PRIVATE}
                value={choices[line]}
                onInput={(event) => choose({ [line]: event.currentTarget.value })}
              />
            </label>
          ))}
        </div>
        <div>
          {PARTS.map(([part, label]) => (
            <Tick key={part} isOn={choices[part]} onToggle={(isOn) => choose({ [part]: isOn })}>
              {say(label)}
            </Tick>
          ))}
        </div>
        <Scenarios chosen={chosen} />
        <button type="button" class="primary" onClick={() => print()}>
          {say("prepare_print")}
        </button>
        {isTyped && (
          <button type="button" onClick={() => amend({ isAnswering: true })}>
            {say("own_instead")}
          </button>
        )}
      </section>
      {children({ ...choices, typed: {} }, chosen)}
    </div>
  );
}

function Scenarios({ chosen }: { chosen: Changes[] }) {
  const { answer } = useMethod("scenarios", { scenarios: kept.value }, assessed.value, 0);
  const described = answer?.blocks.flatMap((block) => (block.kind === "plan" ? [block.body.text] : []));
  const toggle = (scenario: Changes, isOn: boolean) => {
    const others = chosen.filter((other) => !areSame(scenario, other));
    choose({ scenarios: isOn ? [...others, scenario].slice(-MOST_SCENARIOS) : others });
  };
  return (
    <>
      <h3>{say("prepare_scenarios")}</h3>
      {kept.value.length === 0 && <p class="hint">{say("prepare_no_scenarios")}</p>}
      {kept.value.map((scenario, place) => (
        <Tick
          key={place}
          isOn={chosen.some((other) => areSame(scenario, other))}
          onToggle={(isOn) => toggle(scenario, isOn)}
        >
          {described?.[place] || say("prepare_scenario", { number: place + 1 })}
        </Tick>
      ))}
    </>
  );
}

interface TickProps {
  isOn: boolean;
  onToggle(isOn: boolean): void;
  children: ComponentChildren;
}

function Tick({ isOn, onToggle, children }: TickProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={(event) => onToggle(event.currentTarget.checked)} />
      {children}
    </label>
  );
}
