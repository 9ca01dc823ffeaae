// A record file's patients, the worst first. It stands beside the result on a wide screen, and under it on others.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Ward, WardSort } from "../../pkg/wasm/core.js";
import "../answer/answer.css";
import { changesInHand } from "../files/actions";
import { landmark } from "../hand-over/previewed";
import { choosePatient, request } from "../result/state";
import { say, sayAround } from "../words";
import { NumberInput, numberIn, showNumber } from "../words/NumberInput";
import { browse, browsing, carriedFocus, isBeside, listControls } from "./state";
import { pagesOf, useWard } from "./useWard";
import { WardRow } from "./WardRow";
import "./ward.css";

export function WardList({ patients }: { patients: number }) {
  const isOpen = isBeside.value || browsing.value.isOpen;
  const title = (
    <>
      {say("ward_title")} <span class="method">{say("ward_count", { count: patients })}</span>
    </>
  );
  return (
    <section class="card ward" {...landmark(say("ward_title"))}>
      <h2>
        {isBeside.value ? (
          title
        ) : (
          <button
            type="button"
            class="ward-toggle chevron"
            aria-expanded={isOpen}
            onClick={() => browse({ isOpen: !isOpen })}
          >
            {title}
          </button>
        )}
      </h2>
      {isOpen && <Contents />}
    </section>
  );
}

/** The patient's reasons follow their result, so a list that would stand between the two folds away. */
function open(row: number): void {
  if (row !== request.value.row) choosePatient(row);
  const result = document.querySelector<HTMLElement>(".result");
  if (isBeside.value && (result?.getBoundingClientRect().top ?? 0) >= 0) return;
  if (!isBeside.value) browse({ isOpen: false });
  result?.focus({ preventScroll: true });
  // The patient picker is above it.
  document.querySelector(".answers")?.scrollIntoView();
}

function Contents() {
  const { shown, isCurrent, progress, halt, cancel, retry } = useWard();
  const list = useRef<HTMLDivElement>(null);
  // A row, or a button that has done its job, can go while it has the focus.
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) list.current?.focus({ preventScroll: true });
  });
  // The list itself holds a carried focus until its controls are back.
  const carried = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    carried.current = carriedFocus.peek();
    carriedFocus.value = undefined;
    if (carried.current !== undefined) list.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    if (carried.current === undefined || !isCurrent) return;
    if (document.activeElement === list.current) listControls()[carried.current]?.focus();
    carried.current = undefined;
  }, [isCurrent]);
  const isWorking = !halt && progress.value !== undefined;
  const { ward, start = 0, reasons } = shown ?? {};
  const unexplained = ward?.rows.find((row) => row.unexplained !== null)?.unexplained;
  return (
    <div ref={list} class="ward-contents" tabIndex={-1}>
      {ward && <Summary ward={ward} />}
      {(halt || isWorking) && (
        <p class="ward-progress">
          {halt ? (
            <span>{halt.message ?? say("ward_cancelled")}</span>
          ) : (
            <progress aria-label={say("ward_working")} value={progress.value} />
          )}
          <button type="button" onClick={halt ? retry : cancel}>
            {say(halt ? "ward_retry" : "ward_cancel")}
          </button>
        </p>
      )}
      {ward && (
        <>
          <ol start={start + 1} aria-busy={!isCurrent || changesInHand.value > 0}>
            {ward.rows.map((row) => (
              <WardRow
                key={row.row}
                row={row}
                reason={reasons?.get(row.row)}
                hasTitle={ward.title === null}
                isOpen={row.row === request.value.row}
                onOpen={() => open(row.row)}
              />
            ))}
          </ol>
          {unexplained && <p class="hint">{unexplained}</p>}
          {pagesOf(ward) > 1 && <Pager pages={pagesOf(ward)} />}
          <p class="unseen" aria-live="polite">
            {ward.listed > 0 &&
              say("ward_shown", { first: start + 1, last: start + ward.rows.length, count: ward.listed })}
          </p>
        </>
      )}
    </div>
  );
}

function Summary({ ward }: { ward: Ward }) {
  const { sort, withheldOnly, allVisits } = browsing.value;
  const sorts = new Map<WardSort, string>([["risk", ward.noun]]);
  if (ward.hasNames) sorts.set("name", say("ward_sort_name"));
  sorts.set("file", say("ward_sort_file"));
  return (
    <>
      <p class="guide">{ward.title ?? say("ward_mixed")}</p>
      {ward.earlierVisits > 0 && (
        <p class="ward-visits">
          <span>{allVisits ? say("ward_with_earlier") : say("ward_latest_only", { count: ward.earlierVisits })}</span>
          <button type="button" onClick={() => browse({ allVisits: !allVisits, page: 0 })}>
            {say(allVisits ? "ward_show_latest" : "ward_show_all_visits")}
          </button>
        </p>
      )}
      {(ward.withheld > 0 || withheldOnly) && (
        <p class="notice ward-withheld">
          <span>{say("ward_withheld", { count: ward.withheld })}</span>
          <button type="button" onClick={() => browse({ withheldOnly: !withheldOnly, page: 0 })}>
            {say(withheldOnly ? "ward_everyone" : "ward_only_withheld")}
          </button>
        </p>
      )}
      <fieldset class="switch">
        <legend>{say("ward_sort")}</legend>
        {[...sorts].map(([own, label]) => (
          <button key={own} type="button" aria-pressed={own === sort} onClick={() => browse({ sort: own, page: 0 })}>
            {label}
          </button>
        ))}
      </fieldset>
    </>
  );
}

function Pager({ pages }: { pages: number }) {
  const { page } = browsing.value;
  const turnTo = (next: number) => {
    if (Number.isInteger(next)) browse({ page: Math.max(0, Math.min(pages - 1, next)) });
  };
  const input = (
    <NumberInput
      aria-label={say("ward_page_number")}
      value={page + 1}
      min={1}
      max={pages}
      onChange={({ currentTarget: box }) => {
        turnTo((numberIn(box) ?? Number.NaN) - 1);
        showNumber(box, browsing.value.page + 1);
      }}
    />
  );
  return (
    <div class="ward-pager">
      <button
        type="button"
        class="chevron earlier"
        aria-label={say("ward_earlier")}
        aria-disabled={page === 0}
        onClick={() => turnTo(page - 1)}
      />
      <span>{sayAround("ward_page", { field: input, pages })}</span>
      <button
        type="button"
        class="chevron later"
        aria-label={say("ward_later")}
        aria-disabled={page >= pages - 1}
        onClick={() => turnTo(page + 1)}
      />
    </div>
  );
}
