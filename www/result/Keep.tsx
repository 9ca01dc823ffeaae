// The record of a consultation: a note, a report, or a saved result.

import { useSignal } from "@preact/signals";
import type { Answer, Call, ModelOverview, Report } from "../../pkg/wasm/core.js";
import { masthead, saveReport } from "../answer/report";
import { Task } from "../answer/Task";
import { compute, type Watch } from "../engine/jobs";
import type { JobRequest } from "../engine/worker";
import { isNetwork } from "../files/state";
import { tried } from "../network/history/tried";
import { save } from "../save";
import { trackUnsaved } from "../unsaved/state";
import { view } from "../views";
import { allOf, say } from "../words";
import { readersTag } from "../words/reader";
import { comparedDates } from "./controls/Course";
import type { Patient } from "./patient";
import {
  amend,
  assessed,
  assessment,
  generation,
  isStale,
  kept,
  patient,
  recordSaving,
  unsavedPatients,
} from "./state";

/** Nothing stops it, and it waits for nothing else. */
const AT_ONCE: Watch = { signal: new AbortController().signal, onProgress() {}, rank: 0 };
/** More names than this are counted. */
const MOST_NAMED = 5;

for (const scope of ["patient", "cohort"] as const) {
  const isOnScreen = () => unsavedPatients(scope).includes(patient.value);
  trackUnsaved({
    scope,
    what: () => workOn(unsavedPatients(scope)),
    save: {
      label: say("keep_save_first"),
      isPossible: () => !!assessment.value?.prediction && !isStale.value && isOnScreen() && !isNetwork(),
      run: () => recordSaving(() => saveResult(AT_ONCE)).then(() => true),
    },
  });
}

/** It names them, so that the user can go back to each. */
function workOn(patients: Patient[]): string | undefined {
  const count = patients.length;
  if (count === 0) return undefined;
  const names = patients.flatMap(({ name }) => name ?? []);
  const isNamed = names.length === count && count <= MOST_NAMED;
  return isNamed ? say("keep_unsaved_named", { names: allOf(names) }) : say("keep_unsaved", { count });
}

export function Keep({ model }: { model: ModelOverview }) {
  const basis = JSON.stringify([assessed.value, generation.value, chosenCalls(), readersTag.value]);
  const note = useSignal<{ basis: string; text: string; isCopied: boolean } | undefined>(undefined);
  const copyNote = async (watch: Watch) => {
    const text = await writeNote(watch);
    note.value = { basis, text, isCopied: false };
    await navigator.clipboard?.writeText(text).then(
      () => (note.value = { basis, text, isCopied: true }),
      () => {},
    );
  };
  const task = (label: string, run: (watch: Watch) => Promise<void>) => (
    <Task label={label} basis={basis} run={(watch) => recordSaving(() => run(watch))} />
  );
  return (
    <section class="stack" aria-label={say("keep_title")}>
      <div class="row">
        {!isNetwork() && task(say("keep_note"), copyNote)}
        {task(say("keep_report"), writeReport)}
        {!isNetwork() && task(say("keep_json"), saveResult)}
        {model.patientView && (
          <button type="button" onClick={prepareHandout}>
            {say("keep_handout")}
          </button>
        )}
      </div>
      {note.value?.basis === basis && (
        <div class="card stack panel" aria-busy={isStale.value}>
          <p role="status" class="guide">
            {say(note.value.isCopied ? "keep_copied" : "keep_select")}
          </p>
          <p class="note">{note.value.text}</p>
        </div>
      )}
    </section>
  );
}

function prepareHandout(): void {
  amend({ isAnswering: false });
  view.value = "handout";
}

async function writeNote(watch: Watch): Promise<string> {
  const job = { request: assessed.value, call: { note: { scenarios: kept.value } } };
  const { blocks } = await finished<Answer>(job, watch);
  const lines = blocks.map(({ body }) => String(body).trim());
  return lines.filter(Boolean).join("\n");
}

async function writeReport(watch: Watch): Promise<void> {
  const request = { ...assessed.value, audience: "record" as const };
  const title = assessment.value?.name ?? say("result_typed");
  const job = { request, report: "patient" as const, chosen: chosenCalls(), masthead: masthead(title) };
  saveReport("bedside-report.html", await finished<Report>(job, watch));
}

async function saveResult(watch: Watch): Promise<void> {
  const { scenario, kept: scenarios, handout } = patient.value;
  const work = { scenario, scenarios, handoutName: handout.name };
  const text = await finished<string>({ request: assessed.value, save: work, chosen: chosenCalls() }, watch);
  save(new Blob([text], { type: "application/json" }), "bedside-result.json");
}

/** The methods that a record holds with the user's own options. */
function chosenCalls(): Call[] {
  if (isNetwork()) return tried.value.length > 0 ? [{ editedHistory: { tried: tried.value } }] : [];
  return [{ scenarios: { scenarios: kept.value } }, { course: comparedDates.value }];
}

async function finished<Result>(job: JobRequest, watch: Watch): Promise<Result> {
  const result = await compute<Result>(job, watch);
  if (result === undefined) throw watch.signal.reason;
  return result;
}
