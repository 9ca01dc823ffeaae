// What does not stop a hand-over, and would make a poorer page.

import type { ModelOverview } from "../../pkg/wasm/core.js";
import { confirm } from "../card/decisions";
import { focusOn, keepingFocus } from "../card/focus";
import { lead } from "../card/Misfit";
import { isUnkeptUnit, pathOf } from "../card/Problems";
import { isAsking, isUnconfirmed, isWaiting, ofInputs, ofOutcome, replaced } from "../card/proposals";
import { card, problems, valueAt } from "../card/state";
import { goTo } from "../card/step";
import { categoriesOf, type Input, inputs, kindOf, reveal } from "../card/table/rows";
import { staleTranslations } from "../card/translations";
import { fileIn, isInUse, isNetwork, overview, sayByInput } from "../files/state";
import { say } from "../words";

/** The rest are told in their own steps. */
const MOST_REMARKS = 3;
const MOST_NAMED = 5;

/** A sentence, and perhaps a button with what it does. */
type End = [text: string, button?: string, action?: () => unknown];

export function LooseEnds({ model }: { model: ModelOverview }) {
  const ends = looseEnds(model).filter((end) => end !== false);
  if (ends.length === 0) return null;
  return (
    <ul class="notice loose-ends">
      {ends.map(([text, button, action]) => (
        <li key={text}>
          {text}{" "}
          {action && (
            <button type="button" class="link" onClick={() => keepingFocus(action)}>
              {button}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

function looseEnds(model: ModelOverview): (End | false)[] {
  const { cohort } = overview.value;
  const waiting = () => [...ofOutcome.value, ...ofInputs.value];
  const count = waiting().filter(isUnconfirmed).length;
  const questions = waiting().filter(isAsking);
  const [stale] = staleTranslations.value;
  const show = say("hand_over_show");
  const toOutcome = () => goTo("outcome");
  const toQuestion = ([first] = questions) => {
    if (!first || ofOutcome.value.includes(first)) return toOutcome();
    goTo("inputs");
    reveal(first.name, "label");
  };
  const remarks = problems.value
    .filter(({ refuses }) => !refuses)
    .filter((own, place) => place < MOST_REMARKS || isUnkeptUnit(own));
  return [
    !isInUse("card") && [
      say(isNetwork() ? "network_no_card" : "hand_over_no_card"),
      say("step_invitation_button"),
      toOutcome,
    ],
    isInUse("card") &&
      count > 0 && [say("hand_over_unconfirmed", { count }), say("hand_over_confirm"), () => confirm(waiting)],
    isInUse("card") &&
      questions.length > 0 && [say("hand_over_unanswered", { count: questions.length }), show, toQuestion],
    isInUse("card") &&
      !card.value?.outcome?.label &&
      card.value !== undefined && [say("hand_over_no_outcome"), show, toOutcome],
    ofInputsThat(takesAnyNumber, "hand_over_no_units", "unit"),
    ofInputsThat(hasBareCodes, "hand_over_bare_codes", "categories"),
    model.quantity === "probability" &&
      model.shownQuantity === "score" &&
      !!cohort && [say("hand_over_only_score"), show, () => focusOn(".performance summary")],
    stale !== undefined && [
      say("hand_over_stale", { count: staleTranslations.value.length }),
      show,
      () => lead(stale.path.slice(2)),
    ],
    ...remarks.map((remark): End => [remark.message, show, () => lead(pathOf(remark))]),
    model.lacksTimeUnit && [say("hand_over_no_time_unit"), show, toOutcome],
    !fileIn("cohort") && [sayByInput("hand_over_no_cohort", "network_no_cohort", "items_no_cohort")],
    !!cohort?.notice && [[cohort.notice, cohort.problems[0]].filter(Boolean).join(" ")],
  ];
}

const lacks = (name: string, ...keys: string[]) => valueAt(["features", name, ...keys]) === undefined;

const takesAnyNumber = (input: Input) =>
  kindOf(input) === "amount" && ["unit", "possible", "formula"].every((key) => lacks(input.name, key));

function hasBareCodes(input: Input): boolean {
  const codes = kindOf(input) === "category" ? categoriesOf(input) : [];
  const isBare = (code: string) => Number.isFinite(Number(code)) && lacks(input.name, "categories", code, "label");
  return codes.length > 0 && codes.every(isBare);
}

/** One whose proposal or question still waits is told as that. */
function ofInputsThat(
  test: (input: Input) => boolean,
  id: "hand_over_no_units" | "hand_over_bare_codes",
  key: string,
): End | false {
  const found = inputs.value.filter(
    (own) => !(own.proposal && (isWaiting(own.proposal) || replaced.value.has(own.proposal.id))) && test(own),
  );
  const [first] = found;
  if (!first || !isInUse("card")) return false;
  const more = found.length - MOST_NAMED;
  const named = found.slice(0, MOST_NAMED).map(({ name }) => name);
  const names = [...named, ...(more > 0 ? [say("app_more_messages", { count: more })] : [])].join(", ");
  return [say(id, { names }), say("hand_over_show"), () => lead(["features", first.name, key])];
}
