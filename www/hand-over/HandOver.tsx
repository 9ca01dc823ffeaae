// The third step: the checks, a preview of the clinic's page, and the button that saves it.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { withCore } from "../../pkg/src/core";
import { handOverPage } from "../../pkg/src/hand-over";
import { type ModelOverview, type OutcomeColumns, packLabel, type Review } from "../../pkg/wasm/core.js";
import { Task } from "../answer/Task";
import { Bar } from "../card/Bar";
import { focusOn } from "../card/focus";
import { settleCard, unkeptUnit } from "../card/saving";
import { fit } from "../card/state";
import { outcomeColumns } from "../cohort/state";
import { pristine } from "../contents";
import { Check } from "../controls";
import { call, messageOf } from "../engine/bridge";
import { compute, type Watch } from "../engine/jobs";
import { Fold } from "../Fold";
import { PredictionPick } from "../files/Author";
import { OpenQuestion } from "../files/Questions";
import { isNetwork, overview, sayByInput, takesItems } from "../files/state";
import { Alert } from "../Messages";
import { ClassChoice } from "../result/ClassChoice";
import { save } from "../save";
import { say } from "../words";
import "./hand-over.css";
import { LooseEnds } from "./LooseEnds";
import { Performance } from "./Performance";
import { Preview, usePreview } from "./Preview";

/** As in src/share. */
const INVENTED_PATIENTS = 1000;

export function HandOver({ model }: { model: ModelOverview }) {
  const { outcome, time } = outcomeColumns();
  const columns = { outcome, time };
  const review = useReview(columns);
  const isReady = review !== undefined && review.obstacles.length === 0 && review.questions.length === 0;
  const preview = usePreview(isReady ? review : undefined, columns);
  // A tick lasts only as long as the list that it was given for.
  const consent = useSignal<string | undefined>(undefined);
  const label = useSignal<string[]>([]);
  useEffect(() => {
    label.value = [];
  }, [review]);

  const run = async (watch: Watch) => {
    const isAllowed = review?.disclosures.length === 0 || consent.value === review?.key;
    if (!isAllowed) void focusOn(".disclosures input");
    const made = isAllowed ? preview.pack : undefined;
    const pack = made ?? (await compute<Uint8Array>({ pack: { consent: consent.value, columns } }, watch));
    if (!pack) return;
    const facts = await withCore(() => packLabel(pack));
    save(new Blob([await handOverPage(pristine(), pack)], { type: "text/html" }), "bedside-model.html");
    label.value = facts;
  };
  return (
    <>
      <h2 class="unseen">{say("step_hand_over")}</h2>
      <ClassChoice model={model} />
      {review && !model.needsClass && <Obstacles {...review} />}
      <LooseEnds model={model} />
      <div class="checks">
        <div class="stack">
          <Topic id="agreement" title={say("hand_over_agreement")}>
            <Agreement />
          </Topic>
          <Topic id="performance" title={say("hand_over_performance")}>
            <Performance />
          </Topic>
          <Topic id="disclosures" title={say("hand_over_disclosed")}>
            {review?.key && <Disclosures review={review} consent={consent} />}
            <Contents hasOutcomes={outcome !== null} />
          </Topic>
        </div>
        <Topic id="preview" title={say("hand_over_preview")}>
          <Preview {...preview} isStopped={review !== undefined && !isReady} />
        </Topic>
      </div>
      <Bar>
        {isReady && (
          <Task key={`${review.key} ${consent.value}`} primary label={say("hand_over_save")} basis={review} run={run} />
        )}
        <div role="status" class={label.value.length > 0 ? "handed-over" : "unseen"}>
          {label.value.length > 0 && (
            <details>
              <summary>{say("hand_over_saved")}</summary>
              {label.value.map((line) => (
                <p key={line}>{line}</p>
              ))}
            </details>
          )}
        </div>
      </Bar>
    </>
  );
}

/** That of the files now open, with the card as the editor showed it, once it is known. */
function useReview({ outcome, time }: OutcomeColumns): Review | undefined {
  const basis = useMemo(() => ({ outcome, time }), [overview.value, fit.value, outcome, time]);
  const last = useSignal<{ basis: unknown; review: Review } | undefined>(undefined);
  useEffect(() => {
    let isCurrent = true;
    void reviewed(basis).then((review) => {
      if (isCurrent) last.value = { basis, review };
    });
    return () => {
      isCurrent = false;
    };
  }, [basis]);
  return last.value?.basis === basis ? last.value.review : undefined;
}

async function reviewed(columns: OutcomeColumns): Promise<Review> {
  const stoppedBy = (obstacle: string) => ({ obstacles: [obstacle], questions: [], disclosures: [], key: "" });
  await settleCard();
  if (fit.value.state === "misfit") return stoppedBy(say("hand_over_card_misfit"));
  if (await unkeptUnit()) return stoppedBy(say("card_unkept_unit"));
  return call((engine) => engine.review(columns)).catch((error) => stoppedBy(messageOf(error)));
}

function Topic({ id, title, children }: { id: string; title: string; children: ComponentChildren }) {
  return (
    <section class={`card stack ${id}`} aria-labelledby={`${id}-check`}>
      <h3 id={`${id}-check`}>{title}</h3>
      {children}
    </section>
  );
}

function Obstacles({ questions, obstacles }: Review) {
  if (questions.length === 0)
    return <Alert messages={obstacles.length > 0 ? [say("hand_over_stopped"), ...obstacles] : []} />;
  return questions.map((question) => (
    <OpenQuestion key={question.id} slot="cohort" question={question} message={question.text} />
  ));
}

function Verdict({ isPassed, children }: { isPassed: boolean; children: ComponentChildren }) {
  return (
    <div class={`verdict ${isPassed ? "passed" : "doubted"}`}>
      <span aria-hidden="true">{isPassed ? "✓" : "!"}</span>
      <div>{children}</div>
    </div>
  );
}

function Agreement() {
  const { agreement, columns } = overview.value.author;
  return (
    <>
      {agreement ? (
        <Verdict isPassed={agreement.matches}>
          {agreement.matches ? say("hand_over_agrees", { count: agreement.patients }) : say("hand_over_disagrees")}
        </Verdict>
      ) : (
        <p class="guide">{say(isNetwork() ? "network_no_predictions" : "hand_over_no_predictions")}</p>
      )}
      {!agreement && columns.length > 0 && (
        <div class="settings">
          <PredictionPick />
        </div>
      )}
    </>
  );
}

function Disclosures({ review, consent }: { review: Review; consent: Signal<string | undefined> }) {
  const { disclosures, key } = review;
  const isTicked = {
    get value() {
      return consent.value === key;
    },
    set value(isOn) {
      consent.value = isOn ? key : undefined;
    },
  };
  return (
    <section class="stack" aria-label={say("hand_over_disclosures")}>
      <Verdict isPassed={disclosures.length === 0}>
        {disclosures.length === 0 ? (
          sayByInput("hand_over_no_disclosures", "network_no_disclosures", "items_no_disclosures")
        ) : (
          <ul>
            {disclosures.map(({ kind, message }) => (
              <li key={kind}>{say("hand_over_disclosure", { message })}</li>
            ))}
          </ul>
        )}
      </Verdict>
      {disclosures.length > 0 && <Check state={isTicked}>{say("hand_over_consent")}</Check>}
    </section>
  );
}

function Contents({ hasOutcomes }: { hasOutcomes: boolean }) {
  const kind = hasOutcomes ? "withOutcomes" : "plain";
  const hasCohort = overview.value.cohort !== null;
  const held = isNetwork()
    ? say(takesItems() ? "items_hand_over_contents" : "network_hand_over_contents", { hasCohort })
    : say("hand_over_contents", { cohort: hasCohort ? kind : "none", count: INVENTED_PATIENTS });
  return (
    <>
      <p class="guide">{say("hand_over_no_guarantee")}</p>
      <Fold inner title={say("hand_over_holds")}>
        <p>{held}</p>
        <p>{say("hand_over_left_out")}</p>
      </Fold>
    </>
  );
}
