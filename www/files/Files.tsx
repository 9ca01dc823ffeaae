import { signal } from "@preact/signals";
import { withCore } from "../../pkg/src/core";
import { libraries, type OpenFile, type Slot } from "../../pkg/wasm/core.js";
import { IS_HAND_OVER } from "../contents";
import { landmark } from "../hand-over/previewed";
import { Alert } from "../Messages";
import { request } from "../result/state";
import { obstacle } from "../values/remarks";
import type { View } from "../views";
import { anyOf, say } from "../words";
import { AuthorCheck } from "./Author";
import { Matches } from "./ColumnMatch";
import { openDropped } from "./dropped";
import "./file-button.css";
import "./files.css";
import { areFilesUnfolded } from "./folding";
import { awaitedParts, ConfirmedParts } from "./Parts";
import { PasteEquation } from "./PasteEquation";
import { CohortQuestions, YourAnswers } from "./Questions";
import { Refusal } from "./Refusal";
import {
  closeFile,
  controlOf,
  fileIn,
  filesBefore,
  isModelSlot,
  isNetwork,
  nameOfAll,
  openFile,
  opening,
  openModelFiles,
  overview,
  sayByInput,
  takesItems,
} from "./state";

interface SlotProps {
  slot: Slot;
  label: string;
  hint: string;
  hidden?: boolean;
  /** In place of the usual way to open them. */
  onChoose?(files: File[]): void;
}

/** Those whose models open. If the core cannot start, the page says so elsewhere. */
const knownLibraries = signal<string[]>([]);
if (!IS_HAND_OVER) {
  withCore(libraries).then(
    (names) => (knownLibraries.value = names),
    () => {},
  );
}

const slots = (): SlotProps[] => [
  { slot: "model", label: say("files_model"), hint: anyOf(knownLibraries.value) },
  { slot: "record", label: say("files_record"), hint: recordHint() },
  {
    slot: "cohort",
    label: say("files_cohort"),
    hint: sayByInput("files_cohort_hint", "network_cohort_hint", "items_cohort_hint"),
  },
  {
    slot: "card",
    label: say("files_card"),
    hint: sayByInput("files_card_hint", "network_card_hint", "items_card_hint"),
  },
  ...vocabularySlot(),
];

function vocabularySlot(): SlotProps[] {
  const kind = overview.value.network?.kind ?? "";
  if (!fileIn("vocabulary") && (!takesItems() || kind === "sequence")) return [];
  return [{ slot: "vocabulary", label: say("items_vocabulary"), hint: say("items_vocabulary_hint", { kind }) }];
}

function recordHint(): string {
  const { model, network } = overview.value;
  if (takesItems()) return say("items_record_hint", { kind: network?.kind ?? "" });
  if (network) return say("network_record_hint", { kind: network.kind ?? "either" });
  return say(model ? "files_record_hint" : "files_any_record_hint");
}

/** `over` is the view that a ready model shows. The inputs then fold away, though a script can still set them. */
export function Files({ over }: { over: View | undefined }) {
  const { files, unordered } = overview.value;
  // A cohort or a card may only be waiting for the columns or the parts to be confirmed.
  const unused =
    unordered || awaitedParts("model")
      ? []
      : files.filter(({ problem, questions }) => problem && questions.length === 0);
  const offered = slots().filter(({ slot }) => !IS_HAND_OVER || slot === "record");
  const isFolded = over !== undefined && !areFilesUnfolded.value;
  const isHidden = ({ slot }: SlotProps) => isFolded && !isInvited(slot, over);
  return (
    <section class={isFolded ? "files folded" : "files"} {...landmark(say("files_title"))}>
      <div class="slots" hidden={offered.every(isHidden)}>
        {offered.map((slot) => (
          <FileSlot key={slot.slot} {...slot} hidden={isHidden(slot)} />
        ))}
      </div>
      <p class="opening" role="status">
        {opening.value && say("files_opening", { name: opening.value })}
      </p>
      <WaitingParts />
      {!IS_HAND_OVER && !isFolded && <PasteEquation />}
      <Refusal at="files" />
      <Alert messages={unused.map(({ name, problem }) => say("files_unused", { name, reason: problem ?? "" }))} />
      <CohortQuestions />
    </section>
  );
}

/** An empty input stays out of the fold while the view is waiting for its file. */
function isInvited(slot: Slot, over: View): boolean {
  const file = fileIn(slot);
  // A header waits for its samples, and a recording for the card that says how to prepare it.
  if (file)
    return isNetwork() && file.problem !== null && (slot === "record" || (slot === "cohort" && over !== "card"));
  const isUndescribed = Boolean(overview.value.network?.lacks);
  if (slot === "vocabulary") return isUndescribed && fileIn("card") !== undefined;
  if (slot === "card" && isUndescribed) return true;
  if (slot === "card" && over === "patient" && isNetwork() && obstacle.value === "refused") return true;
  return over === "patient" ? !fileIn("record") && !request.value.inCohort : slot === "cohort";
}

/** What has been settled about the files, and how to settle it otherwise. */
export function FileNotes() {
  return (
    <>
      <ConfirmedParts slot="model" />
      <AuthorCheck />
      <Matches slot="cohort" />
      <YourAnswers />
    </>
  );
}

function WaitingParts() {
  const names = fileIn("model") ? [] : filesBefore("model").map(({ name }) => name);
  return (
    names.length > 0 && (
      <p class="aside">
        <span>{say("parts_waiting", { names: names.join(", ") })}</span>{" "}
        <button type="button" onClick={() => closeFile("before")}>
          {say("parts_remove_waiting")}
        </button>
      </p>
    )
  );
}

export function FileSlot({ slot, label, hint, hidden, onChoose }: SlotProps) {
  const file = fileIn(slot);
  const id = `file-${slot}`;
  const choose = (input: HTMLInputElement) => {
    const chosen = [...(input.files ?? [])];
    if (onChoose && chosen[0]) onChoose(chosen);
    else if (slot === "model" && chosen.length > 1) openDropped(chosen);
    else if (isModelSlot(slot) && chosen[0]) openModelFiles(slot, chosen);
    else if (chosen[0]) openFile(slot, ...chosen);
    // So that a corrected file can be chosen again under the same name.
    input.value = "";
  };
  return (
    <>
      <div class={file ? "slot filled" : "slot"} data-slot={slot} hidden={hidden}>
        <label for={id}>{label}</label>
        <input
          id={id}
          type="file"
          multiple={isModelSlot(slot) || takesSeveral(slot) || isOfPair(slot)}
          title=""
          aria-describedby={`${id}-about`}
          onChange={(event) => choose(event.currentTarget)}
        />
        <div id={`${id}-about`}>
          <span class="file-name">{file ? nameOfAll(file.names) : say("files_choose")}</span>
          <span class="hint">{(file && stateOf(file)) ?? hint}</span>
        </div>
        {file && (
          <button type="button" class="remove" onClick={() => closeFile(slot)}>
            <span aria-hidden="true">×</span>
            <span class="unseen">{say("files_remove", { name: file.name })}</span>
          </button>
        )}
      </div>
      {controlOf(slot) !== "files" && <Refusal at={controlOf(slot)} />}
    </>
  );
}

/** A script may choose them while a tabular model is still closing, so the open model has no say. */
const takesSeveral = (slot: Slot) => ["record", "cohort", "marks", "vocabulary"].includes(slot);

const isOfPair = (slot: Slot) => slot === "encoder" || slot === "decoder";

function stateOf({ slot, summary, problem }: OpenFile): string | undefined {
  // These have no summary, and wait for nothing.
  if ((slot === "marks" || isOfPair(slot)) && !problem) return undefined;
  return summary ?? say(problem ? "files_not_in_use" : "files_waiting");
}
