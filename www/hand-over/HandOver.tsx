import { useSignal } from "@preact/signals";
import { handOverPage } from "../../pkg/src/contents";
import { type ModelOverview, packLabel } from "../../pkg/wasm/core.js";
import { Task } from "../answer/Task";
import { PRISTINE } from "../contents";
import { Check } from "../controls";
import { compute, type Watch } from "../engine/bridge";
import { isInUse, overview } from "../files/state";
import { Notices } from "../Messages";
import { save } from "../save";

export function HandOver({ model }: { model: ModelOverview }) {
  const allowPatientRows = useSignal(false);
  const label = useSignal<{ basis: unknown; lines: string[] } | undefined>(undefined);
  const { cohort } = overview.value;
  const hasCard = isInUse("card");
  const run = async (watch: Watch) => {
    const pack = await compute<Uint8Array>({ pack: { allowPatientRows: allowPatientRows.value } }, watch);
    if (!pack) return;
    label.value = { basis: overview.value, lines: packLabel(pack) };
    save(new Blob([await handOverPage(PRISTINE, pack)], { type: "text/html" }), "bedside-model.html");
  };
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
          The model's internal form, the card, and a self-test
          {cohort &&
            ". Also 1,000 invented patients who resemble the cohort, and validation figures if the cohort has the card's outcome column"}
          .
        </dd>
        <dt>It leaves out</dt>
        <dd>Your model file, the cohort's rows and identifiers, any count under 10, and the patient on screen.</dd>
        <dt>Take care</dt>
        <dd>
          This is not a formal privacy guarantee. Anyone with the file has the model, and a model can give away
          something of its training data: the names of rare categories, or a scaler's extremes.
        </dd>
      </dl>
      <Notices
        messages={[
          ...(hasCard
            ? []
            : ["With no model card, it will have no labels or units, and cannot catch an impossible value."]),
          ...(cohort ? [] : ["With no reference cohort, it will have no comparison group, rules or checks."]),
        ]}
      />
      {model.holdsPatients && (
        <Check state={allowPatientRows}>Hand it over although the model holds {model.holdsPatients}</Check>
      )}
      <Task primary label="Save the hand-over page" basis={overview.value} run={run} />
      <div role="status" class="stack guide">
        {label.value?.basis === overview.value &&
          ["Saved. Its facts label says:", ...label.value.lines].map((line) => <p key={line}>{line}</p>)}
      </div>
    </section>
  );
}
