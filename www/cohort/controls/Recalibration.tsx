// Judges a recalibration, puts it in the card, and takes it back.

import { Awaited } from "../../answer/Awaited";
import { type Controls, Entry, type EntryProps, type PromptProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { Pick } from "../../controls";
import { Refusal } from "../../files/Refusal";
import { chooseRecalibration, overview } from "../../files/state";
import { say } from "../../words";
import { choices, choose, cohortRequest, outcomeColumns, revise } from "../state";
import { useOutline } from "../useOutline";

async function setRecalibrated(isWanted: boolean): Promise<void> {
  const { interceptOnly, request } = choices();
  const choice = { columns: outcomeColumns(), interceptOnly, horizon: request.horizon ?? undefined };
  await chooseRecalibration(isWanted ? choice : null);
  // A threshold that was tried on the other risks flags other patients now.
  revise({ threshold: null });
}

export function Recalibration({ entry, request, rank }: EntryProps) {
  const { interceptOnly } = choices();
  const pending = useMethod("recalibration", { interceptOnly }, request, rank);
  const corrects = pending.answer?.result?.corrects;
  const hasBaseline = corrects === "baseline";
  return (
    <>
      <div class="row settings">
        {corrects !== "level" && (
          <Pick
            label={say("recalibration_corrects")}
            value={interceptOnly ? "level" : "both"}
            choices={[
              ["both", say("recalibration_both", { hasBaseline })],
              ["level", say("recalibration_level", { hasBaseline })],
            ]}
            onPick={(what) => choose({ interceptOnly: what === "level" })}
          />
        )}
        <button type="button" onClick={() => setRecalibrated(true)}>
          {overview.value.model?.recalibration ? say("recalibration_apply_again") : say("recalibration_apply")}
        </button>
      </div>
      <Refusal at="recalibration" />
      <Awaited name={entry.title} pending={pending} />
    </>
  );
}

/** It can be taken back even where the open cohort cannot judge it. */
export function RecalibrationInUse({ needs }: PromptProps) {
  const recalibration = overview.value.model?.recalibration;
  return (
    <>
      {recalibration && (
        <p class="notice choice">
          <span role="status">
            {recalibration} {say("recalibration_keep")}
          </span>
          <button type="button" onClick={() => setRecalibrated(false)}>
            {say("recalibration_remove")}
          </button>
        </p>
      )}
      {needs && <p class="guide">{needs}</p>}
      {needs && <Refusal at="recalibration" />}
    </>
  );
}

const CONTROLS: Controls = {
  methods: { recalibration: Recalibration },
  prompts: { recalibration: RecalibrationInUse },
};

/** The cohort view's fold, for another view that has a cohort open. It is nothing where it does not apply. */
export function RecalibrationChoice() {
  const { last } = useOutline(cohortRequest());
  const entries = last?.outline.sections.flatMap((section) => section.entries);
  const entry = entries?.find(({ method }) => method === "recalibration");
  return last && entry ? <Entry entry={entry} request={last.request} rank={2} controls={CONTROLS} /> : null;
}
