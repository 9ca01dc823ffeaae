// What if a code were removed, added or moved. Each offer shows its effect, and the headline stays the patient's own.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { EditedHistory, HistoryEdit, HistoryTrial, OfferedCode, OfferedMeasure } from "../../../pkg/wasm/core.js";
import { Awaited } from "../../answer/Awaited";
import { Blocks } from "../../answer/Blocks";
import type { EntryProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { Pick } from "../../controls";
import { PRIVATE } from "../../private";
import { Unchanged } from "../../result/controls/WhatIf";
import { generation, isStale } from "../../result/state";
import { say } from "../../words";
import { NumberInput, numberIn } from "../../words/NumberInput";
import "./history.css";
import { setTried, tried } from "./tried";

type Try = (edits: HistoryEdit[]) => void;

/** Another patient has other visits. */
export const HistoryWhatIf = (props: EntryProps) => <Editor key={generation.value} {...props} />;

function Editor({ entry, request, rank }: EntryProps) {
  const visit = useSignal<number | null>(null);
  const search = useSignal("");
  const undo = useRef<HTMLButtonElement>(null);
  const changes = tried.value;
  const isTouched = changes.length > 0 || visit.value !== null || search.value !== "";
  const options = { tried: changes, visit: visit.value, search: search.value };
  const pending = useMethod("editedHistory", options, request, isTouched ? 0 : rank);
  // The controls outlast a change that is refused, so that it can be undone.
  const answered = useRef<EditedHistory | undefined>(undefined);
  answered.current = pending.answer?.result ?? answered.current;
  const offers = answered.current;
  const blocks = pending.answer?.blocks ?? [];
  const effect = blocks.find((block) => block.kind === "heading");
  const isBusy = pending.status === "working" || isStale.value;

  function onTry(edits: HistoryEdit[]): void {
    // An offer that is out of date may be of a code that has gone.
    if (offers?.steps.length !== changes.length) return;
    setTried([...changes, edits]);
    if (edits.some((edit) => "measure" in edit)) return;
    search.value = "";
    undo.current?.focus({ preventScroll: true });
  }

  const back = (count: number) => () => changes.length > 0 && setTried(changes.slice(0, count));
  return (
    <div class="what-if edited-history">
      <div class="effect">
        <div aria-live="polite" aria-busy={changes.length > 0 && isBusy}>
          {changes.length > 0 && effect ? <h3>{effect.body}</h3> : <Unchanged invitation={say("history_invitation")} />}
        </div>
        <div class="row unprinted">
          <button type="button" ref={undo} aria-disabled={changes.length === 0} onClick={back(-1)}>
            {say("history_undo")}
          </button>
          <button type="button" aria-disabled={changes.length === 0} onClick={back(0)}>
            {say("what_if_reset")}
          </button>
        </div>
      </div>
      {offers && (
        <div class="controls stack unprinted" aria-busy={isBusy}>
          <Pick
            label={say("history_visit")}
            value={String(visit.value ?? offers.visit)}
            choices={offers.visits.map((name, place) => [String(place), name])}
            onPick={(place) => (visit.value = Number(place))}
          />
          <ul class="offers">
            {offers.codes.map((code, place) => (
              <Code key={`${offers.visit} ${place} ${code.code}`} offered={code} offers={offers} onTry={onTry} />
            ))}
            {offers.measures.map((measure) => (
              <Measure
                key={`${offers.visit} m${measure.measure}`}
                offered={measure}
                visit={offers.visit}
                onTry={onTry}
              />
            ))}
          </ul>
          {offers.takesCodes && (
            <label class="code-search">
              {say("history_add")}
              <input
                type="search"
                {...PRIVATE}
                placeholder={say("history_search")}
                value={search.value}
                onInput={(event) => (search.value = event.currentTarget.value)}
              />
            </label>
          )}
          {search.value.trim() && <Matches offers={offers} isBusy={isBusy} onTry={onTry} />}
        </div>
      )}
      <Awaited name={entry.title} pending={pending}>
        <Blocks blocks={blocks.filter((block) => block !== effect)} />
      </Awaited>
    </div>
  );
}

function Offer({ label, trial, onTry }: { label: string; trial: HistoryTrial; onTry: Try }) {
  return (
    <button type="button" onClick={() => onTry(trial.edits)}>
      {label} <span class="unseen">{trial.name}</span> <span aria-hidden="true">→</span> <strong>{trial.figure}</strong>
    </button>
  );
}

/** Choosing is apart from moving, since an arrow key in a closed list chooses each visit that it passes. */
function Code({ offered, offers, onTry }: { offered: OfferedCode; offers: EditedHistory; onTry: Try }) {
  const { code, removed, everywhere } = offered;
  const { visit, visits } = offers;
  const to = useSignal("");
  return (
    <li>
      <span>{removed.name}</span>
      <div class="row">
        <Offer label={say("history_remove")} trial={removed} onTry={onTry} />
        {everywhere && (
          <Offer
            label={say("history_remove_all", { count: everywhere.edits.length })}
            trial={everywhere}
            onTry={onTry}
          />
        )}
        {visits.length > 1 && (
          <select
            aria-label={say("history_move_code", { code: removed.name })}
            value={to.value}
            onChange={(event) => (to.value = event.currentTarget.value)}
          >
            <option value="">{say("history_move_to")}</option>
            {visits.map(
              (name, place) =>
                place !== visit && (
                  <option key={place} value={place}>
                    {name}
                  </option>
                ),
            )}
          </select>
        )}
        {to.value && (
          <button type="button" onClick={() => onTry([{ move: { visit, code, to: Number(to.value) } }])}>
            {say("history_move")}
          </button>
        )}
      </div>
    </li>
  );
}

function Measure({ offered, visit, onTry }: { offered: OfferedMeasure; visit: number; onTry: Try }) {
  const { measure, name, value } = offered;
  return (
    <li>
      <span aria-hidden="true">{name}</span>
      <NumberInput
        aria-label={say("what_if_control", { label: name })}
        value={value}
        onChange={(event) => onTry([{ measure: { visit, measure, value: numberIn(event.currentTarget) ?? null } }])}
      />
    </li>
  );
}

function Matches({ offers, isBusy, onTry }: { offers: EditedHistory; isBusy: boolean; onTry: Try }) {
  const { matches, unlisted } = offers;
  return (
    <>
      <ul class="offers">
        {matches.map((trial) => (
          <li key={trial.name}>
            <span>{trial.name}</span>
            <Offer label={say("what_if_add")} trial={trial} onTry={onTry} />
          </li>
        ))}
      </ul>
      <p class="hint" role="status">
        {unlisted > 0 && say("history_unlisted", { count: unlisted })}
        {matches.length === 0 && !isBusy && say("history_no_match")}
      </p>
    </>
  );
}
