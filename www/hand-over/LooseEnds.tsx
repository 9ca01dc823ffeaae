// What does not stop a hand-over, and would make a poorer page.

import type { ModelOverview } from "../../pkg/wasm/core.js";
import { confirm } from "../card/decisions";
import { keepingFocus } from "../card/focus";
import { lead } from "../card/Misfit";
import { pathOf } from "../card/Problems";
import { isAsking, isUnconfirmed, ofInputs, ofOutcome } from "../card/proposals";
import { card, problems } from "../card/state";
import { goTo } from "../card/step";
import { reveal } from "../card/table/rows";
import { staleTranslations } from "../card/translations";
import { fileIn, isInUse, overview } from "../files/state";
import { say } from "../words";

/** The rest are told in their own steps. */
const MOST_REMARKS = 3;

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
  const remarks = problems.value.filter(({ refuses }) => !refuses).slice(0, MOST_REMARKS);
  return [
    !isInUse("card") && [say("hand_over_no_card"), say("step_invitation_button"), toOutcome],
    isInUse("card") &&
      count > 0 && [say("hand_over_unconfirmed", { count }), say("hand_over_confirm"), () => confirm(waiting)],
    isInUse("card") &&
      questions.length > 0 && [say("hand_over_unanswered", { count: questions.length }), show, toQuestion],
    isInUse("card") &&
      !card.value?.outcome?.label &&
      card.value !== undefined && [say("hand_over_no_outcome"), show, toOutcome],
    stale !== undefined && [
      say("hand_over_stale", { count: staleTranslations.value.length }),
      show,
      () => lead(stale.path.slice(2)),
    ],
    ...remarks.map((remark): End => [remark.message, show, () => lead(pathOf(remark))]),
    model.lacksTimeUnit && [say("hand_over_no_time_unit"), show, toOutcome],
    !fileIn("cohort") && [say("hand_over_no_cohort")],
    !!cohort?.notice && [[cohort.notice, cohort.problems[0]].filter(Boolean).join(" ")],
  ];
}
