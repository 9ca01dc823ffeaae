// A text or a sequence that is pasted in, or the patient's own to edit.

import { useSignal } from "@preact/signals";
import { useMethod } from "../../answer/useMethod";
import { Fold } from "../../Fold";
import { overview } from "../../files/state";
import { PRIVATE } from "../../private";
import { isOfFile } from "../../result/origin";
import { amend, assessed, assessment, generation, patient } from "../../result/state";
import { say } from "../../words";
import "./text.css";

export function TypedText() {
  const { network } = overview.value;
  if (!network || network.lacks || (network.kind !== "text" && network.kind !== "sequence")) return null;
  const isDna = network.kind === "sequence";
  if (!isOfFile.value) {
    return (
      <div class="card unprinted">
        <Editor key={generation.value} isDna={isDna} own="" />
      </div>
    );
  }
  return (
    <div class="unprinted">
      <Fold title={say("typed_text_edit", { is_dna: isDna })}>
        {patient.value.text === undefined && assessment.value?.prediction ? (
          <OfFile key={generation.value} isDna={isDna} />
        ) : (
          <Editor key={generation.value} isDna={isDna} own="" />
        )}
      </Fold>
    </div>
  );
}

function OfFile({ isDna }: { isDna: boolean }) {
  const own = useMethod("caseText", {}, assessed.value, 0).answer?.result?.text;
  return own === undefined ? null : <Editor isDna={isDna} own={own} />;
}

/** `own` is the file's text. Nothing is computed until it is asked for, since a large model takes seconds. */
function Editor({ isDna, own }: { isDna: boolean; own: string }) {
  const { text } = patient.value;
  const draft = useSignal<string | undefined>(undefined);
  const inUse = text ?? own;
  const shown = draft.value ?? inUse;
  const use = (text: string | undefined) => {
    draft.value = undefined;
    amend({ text });
    document.getElementById("result")?.focus();
  };
  return (
    <div class={`typed-text stack ${isDna ? "bases" : ""}`}>
      <label>
        {isOfFile.value || text !== undefined
          ? say("typed_text_label", { is_dna: isDna })
          : say("typed_text_paste", { is_dna: isDna })}
        <textarea
          {...PRIVATE}
          translate={false}
          dir="auto"
          rows={7}
          value={shown}
          onInput={(event) => (draft.value = event.currentTarget.value)}
        />
      </label>
      <div class="actions">
        <button type="button" disabled={shown === inUse} onClick={() => use(shown || undefined)}>
          {say("typed_text_use")}
        </button>
        {isOfFile.value && text !== undefined && (
          <button type="button" onClick={() => use(undefined)}>
            {say("typed_text_undo")}
          </button>
        )}
        {shown !== inUse && assessment.value?.prediction && <span class="hint">{say("typed_text_pending")}</span>}
      </div>
    </div>
  );
}
