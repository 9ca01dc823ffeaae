// The second step: one table of the model's inputs.

import { useSignal } from "@preact/signals";
import type { ModelOverview } from "../../../pkg/wasm/core.js";
import { fileIn } from "../../files/state";
import { Notices } from "../../Messages";
import { PRIVATE } from "../../private";
import { say } from "../../words";
import { Bar, Continue } from "../Bar";
import { restoreDeclined } from "../decisions";
import { focusOn, keepingFocus } from "../focus";
import { ofInputs, rejected } from "../proposals";
import { draft } from "../state";
import { DictionaryFile, DictionaryPaste, DictionaryState } from "./Dictionary";
import { GroupMaker } from "./GroupMaker";
import { Offer } from "./Offer";
import { COLUMNS, Row } from "./Row";
import { Rules } from "./Rules";
import { lines, matching, nameOf, needsChecking, page, ROWS_A_PAGE, search, singledOut } from "./rows";
import "./sheet.css";
import "./sheet-narrow.css";
import "./details.css";
import "./tools.css";

/** With fewer rows than this, the eye is quicker than a search. */
const FEWEST_SEARCHED = 20;

export function InputsStep(_: { model: ModelOverview }) {
  const tool = useSignal<"paste" | "group" | undefined>(undefined);
  const toggle = (own: typeof tool.value) => ({
    "aria-expanded": tool.value === own,
    onClick: () => (tool.value = tool.value === own ? undefined : own),
  });
  const close = () => keepingFocus(() => (tool.value = undefined));
  const declined = rejected.value.declined.size;
  return (
    <>
      <section class="card stack" aria-labelledby="inputs-title">
        <div class="heading">
          <div>
            <h2 id="inputs-title">{say("step_inputs")}</h2>
            <p class="guide">{say("inputs_about", { hasCohort: fileIn("cohort") !== undefined })}</p>
          </div>
          <div class="row">
            <DictionaryFile />
            <button type="button" {...toggle("paste")}>
              {say("dictionary_paste")}
            </button>
            <button type="button" {...toggle("group")}>
              {say("group_columns")}
            </button>
          </div>
        </div>
        <DictionaryPaste isShown={tool.value === "paste"} onDone={close} />
        {tool.value === "group" && <GroupMaker onDone={close} />}
        <DictionaryState />
        <Notices messages={draft.value?.remarks ?? []} />
        <Finder />
        <Table />
        {declined > 0 && (
          <p class="guide">
            <button type="button" class="link" onClick={() => keepingFocus(restoreDeclined)}>
              {say("inputs_restore", { count: declined })}
            </button>
          </p>
        )}
      </section>
      <Rules />
      <Bar>
        <Continue waiting={() => ofInputs.value} next="handOver" />
      </Bar>
    </>
  );
}

function Finder() {
  const count = lines.value.length;
  if (count < FEWEST_SEARCHED && !search.value && !singledOut.value) return null;
  const doubted = lines.value.filter(needsChecking);
  const narrow = (change: () => unknown) => {
    change();
    page.value = 0;
  };
  return (
    <div class="row finder">
      <label class="row">
        {say("card_find_feature", { count })}
        <input
          type="search"
          {...PRIVATE}
          value={search.value}
          onInput={(event) => narrow(() => (search.value = event.currentTarget.value))}
        />
      </label>
      <button
        type="button"
        aria-pressed={singledOut.value !== undefined}
        onClick={() => narrow(() => (singledOut.value = singledOut.value ? undefined : new Set(doubted.map(nameOf))))}
      >
        {say("inputs_only_doubted", { count: doubted.length })}
      </button>
    </div>
  );
}

export function Table() {
  const count = matching.value.length;
  const lastPage = Math.max(0, Math.ceil(count / ROWS_A_PAGE) - 1);
  const shown = Math.min(page.value, lastPage);
  const first = shown * ROWS_A_PAGE;
  const turn = (to: number) => ({
    "aria-disabled": to < 0 || to > lastPage,
    onClick() {
      if (to < 0 || to > lastPage) return;
      page.value = to;
      void focusOn(".sheet .opener");
    },
  });
  return (
    <>
      <table class="sheet" aria-labelledby="inputs-title" onKeyDown={moveInColumn}>
        <thead>
          <tr>
            {COLUMNS.map(([name, title]) => (
              <th key={name} scope="col" class={name}>
                {say(title)}
              </th>
            ))}
          </tr>
        </thead>
        {matching.value
          .slice(first, first + ROWS_A_PAGE)
          .map((line) =>
            "offer" in line ? <Offer key={line.offer.id} {...line} /> : <Row key={`input ${line.name}`} {...line} />,
          )}
      </table>
      <div class={lastPage > 0 || count === 0 ? "row pages" : "unseen"}>
        <p class="guide" role="status">
          {say("inputs_shown", { count, first: first + 1, last: Math.min(count, first + ROWS_A_PAGE) })}
        </p>
        {lastPage > 0 && (
          <>
            <button type="button" {...turn(shown - 1)}>
              {say("inputs_previous")}
            </button>
            <button type="button" {...turn(shown + 1)}>
              {say("inputs_next")}
            </button>
          </>
        )}
      </div>
    </>
  );
}

/** As in a spreadsheet, Enter goes down a column, and with Shift it goes up. */
function moveInColumn(event: KeyboardEvent): void {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !(field instanceof HTMLInputElement)) return;
  const column = field.closest(".cells > td")?.classList[0];
  if (!column) return;
  const end = field.matches(":first-child") ? "first" : "last";
  const all = [...document.querySelectorAll<HTMLInputElement>(`.cells > .${column} input:${end}-child`)];
  const next = all[all.indexOf(field) + (event.shiftKey ? -1 : 1)];
  next?.focus();
  next?.select();
}
