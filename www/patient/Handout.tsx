// One page, in black and white, with one time period and one denominator.

import type { Clause, Handout as Figures, ModelOverview, Reason } from "../../pkg/wasm/core.js";
import type { Label } from "../words";
import type { Speaker } from "./language";
import { People } from "./People";

export interface Contents {
  name: string;
  date: string;
  group: boolean;
  reasons: boolean;
  questions: boolean;
  /** Values as the patient gave them, by feature. */
  typed: Record<string, string>;
}

export const EVERYTHING: Contents = { name: "", date: "", group: true, reasons: true, questions: true, typed: {} };

/** More would not fit on the page. */
const MOST_VALUES = 24;
const MOST_MISSING = 6;

interface Props {
  model: ModelOverview;
  speaker: Speaker;
  contents: Contents;
  figures: Figures;
  /** With a range, the missing value that would narrow it most. */
  mostTelling: number | undefined;
}

type OutcomeWords = Record<"label" | "within" | "outcome", string>;

export function Handout(props: Props) {
  const { model, speaker, contents, figures } = props;
  const { population, questions } = speaker.card;
  const narrowing = figures.group?.[1] ?? [];
  const say = speaker.say.bind(speaker);
  const missing = questions
    .filter(({ feature, isSource }) => !isSource && figures.cells[feature] === "")
    .map(({ plain }) => plain);
  const values = questions
    .filter(({ feature }) => figures.cells[feature] !== "")
    .map(({ feature }) => described(props, feature));
  const few = (items: string[], most: number, joint: string) =>
    items.slice(0, most).join(joint) + (items.length > most ? ` (+${items.length - most})` : "");
  const changes = (changed: [number, string][]) =>
    speaker.list(changed.map(([feature, cell]) => described(props, feature, cell)));
  const others = figures.reasons.some(({ changeable }) => changeable) ? "handout_reasons_fixed" : "handout_reasons";
  return (
    <article class="handout" lang={speaker.language}>
      <Answer {...props} />
      {contents.reasons && figures.reasons.length > 0 && (
        <div class="columns">
          {[true, false].map((changeable) => (
            <Reasons
              key={changeable}
              {...props}
              title={changeable ? "handout_reasons_changeable" : others}
              reasons={figures.reasons.filter((reason) => reason.changeable === changeable)}
            />
          ))}
        </div>
      )}
      {contents.reasons && figures.reasons.length > 0 && (
        <p>
          {narrowing.length > 0 &&
            say("handout_reasons_beside", {
              who: narrowing.map((clause) => narrowed(speaker, clause)).join("; "),
            })}{" "}
          {say("handout_reasons_note")}
        </p>
      )}
      {figures.scenarios.length > 0 && (
        <div>
          <h3>{say("handout_scenarios")}</h3>
          <ul>
            {figures.scenarios.map(([changed, value]) => (
              <li key={String(changed)}>
                {say("handout_scenario", { changes: changes(changed), result: result(props, value) })}
              </li>
            ))}
          </ul>
          <p>{say("handout_scenario_note")}</p>
        </div>
      )}
      <div>
        <h3>{say("handout_limits")}</h3>
        <ul>
          <li>{say("handout_limit_one")}</li>
          <li>{population ? say("handout_limit_data", { population }) : say("handout_limit_other")}</li>
          <li>
            {say("handout_limit_told")}{" "}
            {missing.length > 0 && say("handout_limit_missing", { measures: few(missing, MOST_MISSING, "; ") })}
          </li>
          {figures.isUnusual && figures.unstudied.length === 0 && <li>{say("handout_limit_unusual")}</li>}
        </ul>
      </div>
      {contents.questions && (
        <div class="columns">
          <div>
            <h3>{say("handout_questions")}</h3>
            <ul>
              {(["handout_question_mean", "handout_question_do", "handout_question_again"] as const).map((id) => (
                <li key={id}>{say(id)}</li>
              ))}
            </ul>
          </div>
          <div class="agreed">
            <h3>{say("handout_plan")}</h3>
          </div>
        </div>
      )}
      <p>
        <strong>{say("handout_medicines")}</strong>
      </p>
      <p class="small">
        {say("handout_footer_model", {
          title: speaker.card.title ?? say("card_library", { library: model.source.library }),
          version: model.facts.version ?? model.source.digest.slice(0, 8),
        })}{" "}
        {say("handout_footer_values", { values: few(values, MOST_VALUES, "; ") })} {say("handout_footer_caution")}{" "}
        {say("handout_translated")}
      </p>
    </article>
  );
}

function Answer(props: Props) {
  const { speaker, contents, figures } = props;
  const { card } = speaker;
  const { naming, telling } = figures;
  const isOutcome = naming.kind === "outcome";
  const label = naming.kind === "output" ? naming.name : isOutcome ? card.label : null;
  const outcome = isOutcome ? card.outcome : null;
  const words = {
    label: label ?? "",
    within: speaker.within,
    outcome:
      outcome ?? (label ? speaker.say("handout_has_result", { label }) : speaker.say("handout_has_unnamed_result")),
  };
  const chanceTitle = outcome
    ? "handout_title_chance"
    : label
      ? "handout_title_chance_label"
      : "handout_title_chance_unnamed";
  const unstudied = figures.unstudied.map((feature) => described(props, feature));
  const topic = label && speaker.say("handout_topic", words);
  return (
    <>
      <h2>{speaker.say(telling === "frequency" ? chanceTitle : "handout_title_value", words)}</h2>
      {(contents.name || contents.date) && (
        <p>
          {(["name", "date"] as const)
            .filter((id) => contents[id])
            .map((id) => `${speaker.say(id === "name" ? "handout_name" : "handout_date")}: ${contents[id]}`)
            .join(" · ")}
        </p>
      )}
      {figures.upTo !== null && telling !== "rank" && telling !== "withheld" ? (
        <Range {...props} upTo={figures.upTo} topic={topic} words={words} />
      ) : telling === "frequency" ? (
        <Frequency {...props} words={words} />
      ) : (
        <Estimate {...props} topic={topic} within={words.within} />
      )}
      {unstudied.length > 0 && (
        <p class="caution">{speaker.say("handout_unstudied", { values: speaker.list(unstudied) })}</p>
      )}
      {card.isBaselineEstimated && <p>{speaker.say("handout_estimated_baseline")}</p>}
      {card.isRecalibrated && <p>{speaker.say("handout_recalibrated")}</p>}
      {!label && !outcome && <p>{speaker.say("handout_unnamed")}</p>}
    </>
  );
}

function Frequency({ words, ...props }: Props & { words: OutcomeWords }) {
  const { speaker, figures } = props;
  const { own, outOf } = figures;
  return (
    <>
      <p class="lead">{speaker.say("handout_out_of", { ...words, ...counted(speaker, own, outOf) })}</p>
      <Arrays {...props} figure={result(props, own)} />
    </>
  );
}

/** People like the patient, beside the reference group. `figure` is the patient's own. */
function Arrays({ figure, ...props }: Props & { figure: string }) {
  const { speaker, contents, figures } = props;
  const { own, upTo, outOf } = figures;
  const [average, clauses = []] = (contents.group && figures.group) || [];
  const who = clauses.map((clause) => narrowed(speaker, clause)).join("; ");
  const count = (chance: number) => Math.round(chance * outOf);
  const perhaps = count(upTo ?? own) - count(own);
  return (
    <>
      <div class="columns">
        <People name={speaker.say("handout_like_you")} count={count(own)} {...{ figure, perhaps, outOf }} />
        {average !== undefined && (
          <People
            name={who ? speaker.say("handout_group_narrowed", { who }) : speaker.say("handout_group")}
            figure={result(props, average)}
            count={count(average)}
            outOf={outOf}
          />
        )}
      </div>
      <p>
        {speaker.say("handout_key")} {perhaps > 0 && speaker.say("handout_key_range")}
      </p>
    </>
  );
}

/** In place of one number, for a gap that the model never learned. */
function Range({ upTo, topic, words, ...props }: Props & { upTo: number; topic: string | null; words: OutcomeWords }) {
  const { speaker, figures, mostTelling } = props;
  const { own, outOf: all, telling, rebalancing } = figures;
  const end = (chance: number) => {
    const count = Math.round(chance * all);
    return speaker.say("handout_end", { edge: edgeOf(count, all), count, most: all - 1 });
  };
  const ends = { all, low: end(own), high: end(upTo) };
  const measure = mostTelling !== undefined && speaker.namesOf([mostTelling])[0];
  return (
    <>
      {telling !== "frequency" ? (
        <p class="lead">
          {topic} {speaker.say("handout_range", { low: result(props, own), high: result(props, upTo) })}
        </p>
      ) : ends.low === ends.high ? (
        <Frequency {...props} words={words} />
      ) : (
        <>
          <p class="lead">{speaker.say("handout_range_out_of", { ...words, ...ends })}</p>
          <Arrays {...props} figure={speaker.say("handout_range_in_all", ends)} />
        </>
      )}
      {(telling !== "frequency" || ends.low !== ends.high) && (
        <p>
          {speaker.say("handout_range_why")}{" "}
          {measure && <strong>{speaker.say("handout_range_widest", { measure })}</strong>}{" "}
          {speaker.say("handout_range_ask")}{" "}
          {telling === "score" && speaker.say("handout_score_why", { cause: rebalancing ?? "" })}
        </p>
      )}
    </>
  );
}

/** Anything that is no frequency. */
function Estimate({ topic, within, ...props }: Props & { topic: string | null; within: string }) {
  const { lead, caution } = estimated(props, topic ? "" : within);
  return (
    <>
      <p class="lead">{[topic, ...lead].filter(Boolean).join(" ")}</p>
      <p>{caution.join(" ")}</p>
    </>
  );
}

/** The sentences that give the result, and those that say what it is not. */
function estimated(props: Props, within: string): { lead: (string | null)[]; caution: string[] } {
  const { speaker, contents, figures } = props;
  const say = speaker.say.bind(speaker);
  const value = result(props, figures.own);
  const group = contents.group ? figures.group : null;
  const standing = contents.group && figures.standing ? say("handout_standing", { standing: figures.standing }) : null;
  const ask = say("handout_ask_meaning");
  switch (figures.telling) {
    case "amount": {
      const average = group && say("handout_estimate_group", { value: result(props, group[0]) });
      return { lead: [say("handout_estimate", { value, within }), average], caution: [say("handout_not_a_chance")] };
    }
    case "score": {
      const why = say("handout_score_why", { cause: figures.rebalancing ?? "" });
      return { lead: [say("handout_score", { value }), standing], caution: [why, ask] };
    }
    case "class":
      return { lead: [say("handout_class", { value })], caution: [say("handout_class_why"), ask] };
    case "rank":
      return { lead: [say("handout_rank"), standing], caution: [say("handout_rank_why"), ask] };
    default:
      return { lead: [say("handout_withheld")], caution: [ask] };
  }
}

function Reasons({ title, reasons, ...props }: Props & { title: Label; reasons: Reason[] }) {
  const { speaker, figures } = props;
  const tone = toneOf(figures, speaker);
  return (
    reasons.length > 0 && (
      <div>
        <h3>{speaker.say(title)}</h3>
        <ul class="reasons">
          {reasons.map(({ feature, raises }) => (
            <li key={feature}>
              <span aria-hidden="true">{raises ? "▲" : "▽"}</span>
              <span>
                <strong>{described(props, feature)}</strong>{" "}
                {speaker.say(raises ? "handout_raises" : "handout_lowers", { tone })}.
              </span>
            </li>
          ))}
        </ul>
      </div>
    )
  );
}

function toneOf({ telling, naming }: Figures, { card }: Speaker): string {
  if (telling === "frequency") return naming.kind === "outcome" && card.adverse ? "bad" : "other";
  return telling === "amount" ? "value" : "score";
}

/** Never none or all by rounding. */
const edgeOf = (count: number, all: number) => (count === 0 ? "none" : count === all ? "all" : "other");

function counted(speaker: Speaker, chance: number, all: number) {
  const count = Math.round(chance * all);
  const edge = edgeOf(count, all);
  return { edge, all, rest: all - count, count: speaker.say("handout_count", { edge, count, most: all - 1 }) };
}

function result({ speaker, figures }: Props, value: number): string {
  if (figures.telling === "frequency") return speaker.say("handout_in_all", counted(speaker, value, figures.outOf));
  if (figures.telling === "class") return speaker.say(value > 0 ? "handout_yes" : "handout_no");
  // A score is never rounded to either end of its scale.
  if (figures.telling === "score") return speaker.amount(Math.min(Math.max(Number(value.toFixed(2)), 0.01), 0.99));
  return speaker.amount(Number(value.toPrecision(3)), speaker.card.unit);
}

/** "Age (56 years)" */
function described({ speaker, figures, contents }: Props, feature: number, cell?: string): string {
  const question = speaker.card.questions.find((question) => question.feature === feature);
  if (!question) return "";
  const typed = cell === undefined && Object.hasOwn(contents.typed, question.name) && contents.typed[question.name];
  return `${question.plain} (${typed || speaker.value(question, cell ?? figures.cells[feature] ?? "")})`;
}

function narrowed(speaker: Speaker, { feature, among, above, atMost }: Clause): string {
  const question = speaker.card.questions.find(({ name }) => name === feature);
  if (!question) return "";
  const amount = speaker.value(question, String(among?.[0] ?? above ?? atMost));
  if (among) return `${question.plain} (${amount})`;
  const bound = speaker.say(above === null ? "handout_up_to" : "handout_over", { amount });
  return `${question.plain} ${bound}`;
}
