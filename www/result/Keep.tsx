// The record of a consultation: a note, a report, or JSON.

import { useSignal } from "@preact/signals";
import type { Block, ModelOverview, Panel, PatientTopic, Prediction } from "../../pkg/wasm/core.js";
import { about } from "../answer/Answer";
import { saveReport } from "../answer/report";
import { computeAll, Task } from "../answer/Task";
import type { Watch } from "../engine/bridge";
import { overview } from "../files/state";
import { ownAnswers } from "../patient/OwnValues";
import { save } from "../save";
import { view } from "../views";
import { assessed, assessment, kept, subject } from "./state";

export function Keep({ model, prediction }: { model: ModelOverview; prediction: Prediction }) {
  const basis = JSON.stringify([assessed.value, subject.value, kept.value]);
  const note = useSignal<{ basis: string; text: string; copied: boolean } | undefined>(undefined);

  const copyNote = async (watch: Watch) => {
    const blocks = (await computeAll([["", about({ note: kept.value })]], watch)).flatMap(([, { blocks }]) => blocks);
    const text = blocks
      .map(({ body }) => String(body).trim())
      .filter(Boolean)
      .join("\n");
    note.value = { basis, text, copied: false };
    await navigator.clipboard?.writeText(text).then(
      () => (note.value = { basis, text, copied: true }),
      () => {},
    );
  };
  const everything = (namedBy: "key" | "title", watch: Watch) =>
    computeAll(
      sections(model, prediction).map(([key, title, question]) => [{ key, title }[namedBy], about(question)]),
      watch,
    );
  const report = async (watch: Watch) => {
    const panels = await everything("title", watch);
    const { headline, trackRecord } = assessment.value?.prediction ?? prediction;
    const said = [headline.sentence, headline.threshold, trackRecord].flatMap((body): Block[] =>
      body ? [{ kind: "text", body }] : [],
    );
    const opening: [string, Panel] = [
      `${headline.title}: ${headline.figure}`,
      { blocks: said, provenance: [], data: null },
    ];
    saveReport("bedside-report.html", assessment.value?.name ?? "Typed values", model, [opening, ...panels]);
  };
  const json = async (watch: Watch) => {
    const { inputs, ...results } = Object.fromEntries(
      (await everything("key", watch)).map(([key, { data, provenance }]) => [
        key,
        { result: JSON.parse(data ?? "null"), provenance },
      ]),
    );
    save(
      new Blob([JSON.stringify({ ...inputs?.result, results }, null, 2)], { type: "application/json" }),
      "bedside-result.json",
    );
  };
  return (
    <section class="stack" aria-label="Keep a record">
      <div class="row">
        <Task label="Copy as a note" basis={basis} run={copyNote} />
        <Task label="Save a report" basis={basis} run={report} />
        <Task label="Save as JSON" basis={basis} run={json} />
        {model.patientView && (
          <button type="button" onClick={() => ([ownAnswers.value, view.value] = [undefined, "handout"])}>
            Prepare the handout
          </button>
        )}
      </div>
      {note.value?.basis === basis && (
        <div class="card stack">
          <p role="status" class="guide">
            {note.value.copied ? "Copied." : "Select this to copy it."}
          </p>
          <p class="note">{note.value.text}</p>
        </div>
      )}
    </section>
  );
}

/** Each its key in the JSON, and its title in the report. */
function sections(model: ModelOverview, prediction: Prediction): [string, string, PatientTopic][] {
  const hasCohort = overview.value.cohort !== null;
  const isExplained = hasCohort || !model.needsCohort;
  const all: [boolean, string, string, PatientTopic][] = [
    [true, "inputs", "Values", "inputs"],
    [isExplained, "reasons", "Why", { reasons: { view: "steps", grouped: false, scenario: {} } }],
    [isExplained, "interactions", "Values that act together", "interactions"],
    [model.horizon !== null, "survival", "Over time", "survival"],
    [prediction.unrecorded.length > 0, "unmeasured", "Not measured", "unmeasured"],
    [kept.value.length > 0, "scenarios", "What if", { scenarios: kept.value }],
    [hasCohort, "counterfactuals", "What would cross the threshold?", "counterfactuals"],
    [hasCohort, "rules", "Rules", "rules"],
    [hasCohort, "firmness", "How firm is this?", { firmness: { similar: false } }],
    [hasCohort, "lime", "Cross-check by LIME", { crossCheck: { deterministic: false } }],
  ];
  return all.filter(([applies]) => applies).map(([, ...section]) => section);
}
