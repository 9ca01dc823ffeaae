import type { Slot } from "../../pkg/wasm/core.js";
import { IS_HAND_OVER } from "../contents";
import { Alert } from "../Messages";
import "./files.css";
import { CohortQuestions, YourAnswers } from "./Questions";
import { closeFile, openFile, opening, overview, refusals } from "./state";

const SLOTS: { slot: Slot; label: string; hint: string }[] = [
  { slot: "model", label: "Model", hint: "scikit-learn, XGBoost, LightGBM, CatBoost or ONNX" },
  { slot: "record", label: "Patient record", hint: "CSV, xlsx, JSON or a FHIR bundle" },
  { slot: "cohort", label: "Reference cohort", hint: "Optional: patients to compare with" },
  { slot: "card", label: "Model card", hint: "Optional: plain names, units, ranges" },
];

export function Files() {
  const unused = overview.value.files.filter(({ problem, questions }) => problem && questions.length === 0);
  // A cohort or a card may only be waiting for the columns to be confirmed.
  const waiting = overview.value.record?.unorderedColumns;
  return (
    <section class="files" aria-label="Files">
      <div class="slots">
        {SLOTS.filter(({ slot }) => !IS_HAND_OVER || slot === "record").map((slot) => (
          <FileSlot key={slot.slot} {...slot} />
        ))}
      </div>
      <p class="opening" role="status">
        {opening.value && `Opening ${opening.value}…`}
      </p>
      <Alert
        messages={[
          ...refusals.value,
          ...(waiting ? [] : unused).map(({ name, problem }) => `${name} is not in use. ${problem}`),
        ]}
      />
      <CohortQuestions />
      <YourAnswers />
    </section>
  );
}

export function FileSlot({ slot, label, hint }: (typeof SLOTS)[number]) {
  const file = overview.value.files.find((open) => open.slot === slot);
  const id = `file-${slot}`;
  return (
    <div class={file ? "slot filled" : "slot"}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="file"
        title=""
        aria-describedby={`${id}-about`}
        onChange={({ currentTarget: input }) => {
          const chosen = input.files?.[0];
          if (chosen) openFile(slot, chosen);
          // So that a corrected file can be chosen again under the same name.
          input.value = "";
        }}
      />
      <div id={`${id}-about`}>
        <span class="file-name">{file?.name ?? "Choose a file"}</span>
        <span class="hint">
          {file ? (file.summary ?? (file.problem ? "Not in use" : "Waiting for a model")) : hint}
        </span>
      </div>
      {file && (
        <button type="button" class="remove" onClick={() => closeFile(slot)}>
          <span aria-hidden="true">×</span>
          <span class="unseen">Remove {file.name}</span>
        </button>
      )}
    </div>
  );
}
