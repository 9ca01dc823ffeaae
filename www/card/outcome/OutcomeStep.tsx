// The first step: what the model predicts.

import { computed } from "@preact/signals";
import type { ModelOverview } from "../../../pkg/wasm/core.js";
import { Fold } from "../../Fold";
import { ScalerForm } from "../../files/Scaler";
import { fileIn, isNetwork } from "../../files/state";
import { OutputsTopic } from "../../network/author/Outputs";
import { say } from "../../words";
import { Catalogue } from "../../words/catalogue";
import { OFFERED } from "../../words/reader";
import { Bar, Continue } from "../Bar";
import { enter } from "../entering";
import { FACTS } from "../Facts";
import { Amount, Choice, type Choices, type FieldProps, Lines, Range, Text, Unit } from "../fields";
import { keepingFocus } from "../focus";
import { markAnswered, ofOutcome, shownAt } from "../proposals";
import { useRenaming } from "../Renamed";
import { card, draft, setValue } from "../state";
import { Topic } from "../Topic";
import { Translated } from "../Translated";
import { writtenIn } from "../translations";
import { spelled } from "../units";
import { Adverse, Classes } from "./Tiles";
import "./outcome.css";
import { Thresholds } from "./Thresholds";

const TIME_UNITS = ["a", "mo", "wk", "d", "h"];

/** An example shows which language to write in. */
const inCardsLanguage = computed(() => new Catalogue(writtenIn()));

interface Props {
  model: ModelOverview;
}

export function OutcomeStep({ model }: Props) {
  const label = useRenaming(["outcome", "label"], [["outcome", "plain"], ["title"]], "card_renamed_outcome");
  const hasClasses = model.classes.length > 0;
  const isTimed = model.isSurvival || card.value?.baseline !== undefined;
  const isAmount =
    ["value", "count", "time"].includes(model.quantity) || shownAt(["outcome", "possible"]) !== undefined;
  return (
    <>
      <section class="card topics" aria-labelledby="outcome-title">
        <div>
          <h2 id="outcome-title">{say("step_outcome")}</h2>
          <p class="guide">{say("outcome_about", { hasCohort: fileIn("cohort") !== undefined })}</p>
        </div>
        {isNetwork() && <OutputsTopic />}
        <Topic
          title={say("outcome_which")}
          about={["column", "values", "class"]}
          unasked={hasClasses ? "class" : undefined}
        >
          {hasClasses && <Classes model={model} />}
          <div class="inputs">
            <Column label={say("card_outcome_column")} path={["outcome", "column"]} onEnter={chooseColumn} />
          </div>
          <Meanings />
        </Topic>
        <Topic title={say("outcome_name")} hint={say("outcome_name_hint")} about={["words", "title"]}>
          <div class="inputs">
            <Choice label={say("card_language")} path={["language"]} value={writtenIn()} choices={OFFERED} />
          </div>
          <div class="inputs">
            <Original
              label={say("card_outcome")}
              path={["outcome", "label"]}
              example={inCardsLanguage.value.say("card_outcome_example")}
              onEnter={label.enter}
            />
          </div>
          <div class="inputs">
            <Original
              label={say("card_title")}
              path={["title"]}
              example={inCardsLanguage.value.say("card_title_example")}
            />
          </div>
          <div class="inputs">
            <Original
              label={say("card_outcome_plain")}
              path={["outcome", "plain"]}
              example={inCardsLanguage.value.say("card_outcome_plain_example")}
            />
          </div>
          {label.note}
          {isAmount && (
            <div class="inputs">
              <Unit label={say("card_outcome_unit")} path={["outcome", "unit"]} />
              <Range label={say("card_outcome_possible")} path={["outcome", "possible"]} />
            </div>
          )}
        </Topic>
        <Topic title={say("outcome_period")} hint={isTimed ? undefined : say("outcome_period_hint")} about={["time"]}>
          {isTimed && <Times model={model} />}
          {(!isTimed || shownAt(["outcome", "horizon"]) !== undefined) && (
            <div class="inputs">
              <Original
                label={say("card_horizon")}
                path={["outcome", "horizon"]}
                example={inCardsLanguage.value.say("card_horizon_example")}
              />
            </div>
          )}
        </Topic>
        <Topic title={say("outcome_adverse")} hint={say("outcome_adverse_hint")}>
          <Adverse isAmount={isAmount} />
        </Topic>
        <Topic title={say("outcome_thresholds")} hint={say("outcome_thresholds_hint")}>
          <Thresholds inPercent={model.quantity === "probability"} />
        </Topic>
      </section>
      <Facts />
      {!isNetwork() && <Rarer model={model} />}
      <Bar>
        <Continue waiting={() => ofOutcome.value} next="inputs" />
      </Bar>
    </>
  );
}

function Rarer({ model }: Props) {
  return (
    <Fold title={say("outcome_rarer")} hint={say("outcome_rarer_hint")}>
      <div class="inputs">
        <Choice
          label={say("card_patient_view")}
          path={["patientView"]}
          choices={[
            [undefined, say("card_offered")],
            [false, say("card_turned_off")],
          ]}
        />
        <Text label={say("author_card_column")} path={["authorPredictions", "column"]} />
      </div>
      <Fold inner title={say("scaler_title")}>
        <ScalerForm model={model} />
      </Fold>
    </Fold>
  );
}

function Original(props: Parameters<typeof Text>[0]) {
  return (
    <>
      <Text {...props} />
      <Translated label={props.label} path={props.path} />
    </>
  );
}

/** What the words of one column mean is not true of the next. */
function chooseColumn(column: unknown): void {
  if (card.value?.outcome?.column !== undefined && draft.value?.columns.length) forgetMeanings();
  enter(["outcome", "column"], column);
}

function forgetMeanings(): void {
  setValue(["outcome", "values"], undefined);
  markAnswered("outcome:values", undefined);
}

function Meanings() {
  const meanings = Object.entries(card.value?.outcome?.values ?? {});
  if (meanings.length === 0) return null;
  return (
    <p class="hint">
      {meanings.map(([word, meaning]) => say("outcome_meaning", { word, meaning })).join(" ")}{" "}
      <button type="button" class="link" onClick={() => keepingFocus(forgetMeanings)}>
        {say("question_again")}
      </button>
    </p>
  );
}

/** With a cohort it is chosen, and so cannot be misspelt. */
function Column(props: FieldProps) {
  const columns = draft.value?.columns ?? [];
  if (columns.length === 0) return <Text {...props} />;
  const choices: Choices = columns.map((name) => [name, name]);
  return <Choice {...props} choices={[[undefined, say("cohort_no_column")], ...choices]} />;
}

/** A curve is typed in only for a hazard ratio that has none from its file or from a cohort. */
function Times({ model }: Props) {
  const baseline = card.value?.baseline;
  const hasOwnCurve = Boolean(baseline?.times || baseline?.survival) && !baseline?.fromCohort;
  const isTyped = hasOwnCurve || model.quantity === "hazardRatio" || model.horizons.length > 0;
  const units: Choices = TIME_UNITS.map((code) => [code, spelled(code)]);
  return (
    <>
      <div class="inputs">
        <Amount label={say("card_baseline_horizon")} path={["baseline", "horizon"]} />
        <Choice
          label={say("card_baseline_unit")}
          path={["baseline", "unit"]}
          choices={[[undefined, say("card_not_stated")], ...units]}
        />
        <Column label={say("card_time_column")} path={["outcome", "timeColumn"]} />
      </div>
      {isTyped && (
        <fieldset class="inputs">
          <legend>{say("card_baseline")}</legend>
          <Lines label={say("card_baseline_times")} path={["baseline", "times"]} numeric />
          <Lines label={say("card_baseline_survival")} path={["baseline", "survival"]} numeric />
        </fieldset>
      )}
    </>
  );
}

function Facts() {
  return (
    <Fold title={say("card_facts")} hint={say("card_facts_hint")}>
      {FACTS.map(({ key, label }) => (
        <div key={key} class="inputs wide">
          <Text label={say(label)} path={["facts", key]} />
          {key !== "version" && <Translated label={say(label)} path={["facts", key]} />}
        </div>
      ))}
      <div class="inputs wide">
        <Lines label={say("card_warnings")} path={["facts", "warnings"]} />
        {card.value?.facts?.warnings?.map((warning, place) => (
          <Translated key={place} label={say("language_warning", { warning })} path={["facts", "warnings", place]} />
        ))}
      </div>
    </Fold>
  );
}
