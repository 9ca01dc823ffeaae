import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { handOverPage } from "../../pkg/src/contents";
import { type ModelOverview, type OutcomeColumns, packLabel, type Review } from "../../pkg/wasm/core.js";
import { Task } from "../answer/Task";
import { OutcomePicks } from "../cohort/OutcomePicks";
import { enquiry, isSurvival } from "../cohort/state";
import { PRISTINE } from "../contents";
import { Check } from "../controls";
import { call, compute, messageOf, type Watch } from "../engine/bridge";
import { OpenQuestion } from "../files/Questions";
import { isInUse, overview } from "../files/state";
import { Alert, Notices } from "../Messages";
import { ClassChoice } from "../result/ClassChoice";
import { save } from "../save";
import "./hand-over.css";

export function HandOver({ model }: { model: ModelOverview }) {
  const { cohort } = overview.value;
  const { outcome, time } = enquiry(model);
  const columns = { outcome, time };
  const review = useReview(columns);
  const [cardOutcome, cardTime] = cohort?.outcomeColumns ?? [];
  const hasOutcomes = Boolean(cardOutcome || outcome);
  const lacksColumns = !cardOutcome || (isSurvival(model) && !cardTime);
  const notices = [
    !isInUse("card") && "With no model card, it will have no labels or units.",
    !cohort && "With no reference cohort, it will have no comparison group, and rare categories cannot be counted.",
    !hasOutcomes && "With no outcomes from a cohort, nothing has checked the model's calibration.",
  ];
  return (
    <section class="card stack editor" aria-labelledby="hand-over-title">
      <h2 id="hand-over-title">One file for the clinic</h2>
      <p>
        It opens straight on the form, works with no network, and has the whole clinician's view. Mail it, or put it on
        a shared drive.
      </p>
      <dl>
        <dt>It holds</dt>
        <dd>
          The model's internal form with the names of its categories, the card, and a self-test
          {cohort && ". Also 1,000 invented patients who resemble the cohort"}
          {hasOutcomes && ", and any validation figures"}.
        </dd>
        <dt>It leaves out</dt>
        <dd>Your model file, the cohort's file, and the patient on screen.</dd>
        <dt>Take care</dt>
        <dd>
          This is not a formal privacy guarantee. Anyone with the file has the model, and any model can give away
          something of its training data.
        </dd>
      </dl>
      {cohort && cohort.columns.length > 0 && lacksColumns && (
        <div class="row settings">
          <OutcomePicks model={model} cohort={cohort} />
        </div>
      )}
      <Notices messages={notices.filter((notice) => typeof notice === "string")} />
      <ClassChoice model={model} />
      {review && <Decision key={review.key} review={review} columns={columns} />}
    </section>
  );
}

/** That of the files now open, once it is known. */
function useReview({ outcome, time }: OutcomeColumns): Review | undefined {
  const basis = useMemo(() => ({ outcome, time }), [overview.value, outcome, time]);
  const last = useSignal<{ basis: unknown; review: Review } | undefined>(undefined);
  useEffect(() => {
    void call((engine) => engine.review(basis))
      .catch((error) => ({ obstacles: [messageOf(error)], questions: [], disclosures: [], key: "" }))
      .then((review) => (last.value = { basis, review }));
  }, [basis]);
  return last.value?.basis === basis ? last.value.review : undefined;
}

/** Its tick lasts only as long as its review. */
function Decision({ review, columns }: { review: Review; columns: OutcomeColumns }) {
  const { obstacles, questions, disclosures, key } = review;
  const isAllowed = useSignal(false);
  const label = useSignal<string[]>([]);
  const run = async (watch: Watch) => {
    const pack = await compute<Uint8Array>({ pack: { consent: isAllowed.value ? key : undefined, columns } }, watch);
    if (!pack) return;
    label.value = ["Saved. Its facts label says:", ...packLabel(pack)];
    save(new Blob([await handOverPage(PRISTINE, pack)], { type: "text/html" }), "bedside-model.html");
  };
  if (questions.length > 0) {
    return questions.map((question) => (
      <OpenQuestion key={question.id} slot="cohort" question={question} message={question.text} />
    ));
  }
  if (obstacles.length > 0) return <Alert messages={["This model cannot be handed over yet.", ...obstacles]} />;
  return (
    <>
      <section class="stack disclosures" aria-labelledby="disclosures-title">
        <h3 id="disclosures-title">What it shows of single patients</h3>
        {disclosures.length === 0 ? (
          <p>Bedside found no stored rows, small leaves, identifiers or extremes in this model.</p>
        ) : (
          <>
            <ul>
              {disclosures.map(({ kind, message }) => (
                <li key={kind}>{message}.</li>
              ))}
            </ul>
            <Check state={isAllowed}>
              Hand it over although the model holds what is listed. The facts label will say so.
            </Check>
          </>
        )}
      </section>
      <Task key={isAllowed.value} primary label="Save the hand-over page" basis={key} run={run} />
      <div role="status" class="stack guide">
        {label.value.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </>
  );
}
