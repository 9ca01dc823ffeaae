// One input: what most need in its cells, and the rest in a row that opens.

import { batch, useSignal } from "@preact/signals";
import type { Proposal } from "../../../pkg/wasm/core.js";
import { Refusal } from "../../files/Refusal";
import { say } from "../../words";
import { confirm, decline } from "../decisions";
import { enter } from "../entering";
import { Choice, type Choices, Range, Text, Unit } from "../fields";
import { keepingFocus } from "../focus";
import { Problems, pathOf, problemsAt } from "../Problems";
import { isAsking, isUnconfirmed, isWaiting, proposedAt, rejected, shownAt } from "../proposals";
import { Question, Remarks } from "../Question";
import { useRenaming } from "../Renamed";
import { setValue, valueAt } from "../state";
import { spelled } from "../units";
import { Details } from "./Details";
import { enterAll, otherNames, otherUnit } from "./listed";
import {
  CELL_KEYS,
  categoriesOf,
  hasStaleTranslation,
  type Input,
  kindOf,
  needsChecking,
  openRows,
  setOpen,
} from "./rows";

/** Each column's class and title. */
export const COLUMNS = [
  ["input", "inputs_column"],
  ["label", "inputs_name"],
  ["units", "inputs_unit"],
  ["possible", "inputs_values"],
  ["change", "card_change"],
  ["evidence", "inputs_evidence"],
  ["verdict-cell", "inputs_state"],
] as const;
const MOST_NAMED = 6;
/** The keys whose numbers are in the entry's unit. */
const IN_UNIT = ["possible", "normal", "studied", "error", "loinc"];

/** The keys that say what the input is, out of sight in its row. */
const OF_NAME = ["plain", "help", "loinc", "conditions", "analyte", "patient"];

export const changes = (): Choices => [
  [undefined, say("card_no")],
  ["down", say("card_down")],
  ["up", say("card_up")],
  ["either", say("card_either")],
];

export function Row(input: Input) {
  const { name, proposal } = input;
  const isOpen = openRows.value.has(name);
  const cell = (key: string, title: string) => ({
    label: say("inputs_of", { title, name }),
    path: ["features", name, key],
    inCell: true,
  });
  const kind = kindOf(input);
  const isDeclined = rejected.value.declined.has(proposal?.id ?? "");
  const unit = useUnitOfRanges(name);
  const at = (key: string) => ["features", name, key];
  const label = useRenaming(at("label"), OF_NAME.map(at), "card_renamed_input");
  return (
    <tbody data-input={name} class={`${needsChecking(input) ? "to-check" : ""} ${isOpen ? "open" : ""}`}>
      <tr class="cells">
        <th scope="row" class="input">
          <button type="button" class="opener" aria-expanded={isOpen} onClick={() => setOpen(name, !isOpen)}>
            {name}
          </button>
        </th>
        <td class="label" data-title={say("inputs_name")}>
          <Text {...cell("label", say("inputs_name"))} onEnter={label.enter} />
        </td>
        {kind === "amount" ? (
          <>
            <td class="units" data-title={say("inputs_unit")}>
              <Unit {...cell("unit", say("inputs_unit"))} onEnter={unit.enter} />
            </td>
            <td class="possible" data-title={say("card_possible")}>
              <Range {...cell("possible", say("card_possible"))} />
            </td>
          </>
        ) : (
          <td class="categories" colSpan={2}>
            <CategorySummary input={input} />
          </td>
        )}
        <td class="change" data-title={say("card_change")}>
          <Choice {...cell("change", say("card_change"))} choices={changes()} />
        </td>
        <td class="evidence">
          <Wiring name={name} />
          {proposal && <Evidence proposal={proposal} isDeclined={isDeclined} isAmount={kind === "amount"} />}
        </td>
        <td class="verdict-cell">
          <Verdict {...input} />
        </td>
      </tr>
      <tr class="notes">
        <td colSpan={COLUMNS.length}>
          {proposal && <Question proposal={proposal} />}
          {proposal && !isDeclined && <Remarks remarks={proposal.remarks} />}
          <RowProblems name={name} isOpen={isOpen} />
          {label.note}
          {unit.note}
          <Listed input={input} onUnit={unit.enter} />
          {!isOpen && hasStaleTranslation(name) && (
            <p class="doubt">
              {say("inputs_stale")}{" "}
              <button type="button" class="link" onClick={() => keepingFocus(() => setOpen(name, true), name)}>
                {say("inputs_show_stale")}
              </button>
            </p>
          )}
          <Refusal at={`card ${name}`} />
        </td>
      </tr>
      {isOpen && (
        <tr class="details">
          <td colSpan={COLUMNS.length}>
            <Details {...input} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** Ranges that were confirmed in one unit do not hold in the next, so the row says so until they are seen to. */
function useUnitOfRanges(name: string) {
  const at = (key: string) => ["features", name, key];
  const old = useSignal<{ unit: string; possible: unknown } | undefined>(undefined);
  const isOutdated =
    old.value && old.value.unit !== valueAt(at("unit")) && old.value.possible === valueAt(at("possible"));
  const proposeAgain = () => batch(() => IN_UNIT.map((key) => setValue(at(key), undefined)));
  return {
    enter(next: unknown) {
      const [unit, possible] = [valueAt(at("unit")), valueAt(at("possible"))];
      if (!isOutdated && typeof unit === "string" && possible) old.value = { unit, possible };
      enter(at("unit"), next);
    },
    note: isOutdated && (
      <p class="doubt">
        {say("inputs_old_unit", { unit: spelled(old.value?.unit ?? "") })}{" "}
        <button type="button" class="link" onClick={() => keepingFocus(proposeAgain, name)}>
          {say("inputs_propose_again")}
        </button>
      </p>
    ),
  };
}

/** A dictionary replaces nothing unasked. */
function Listed({ input, onUnit }: { input: Input; onUnit(unit: string): void }) {
  const [names, unit] = [otherNames(input), otherUnit(input)];
  const texts = names.map(([[, , key, code = ""], label]) =>
    key === "label" ? label : say("inputs_code", { code, label }),
  );
  return (
    <>
      {names.length > 0 && (
        <p class="guide">
          {say("dictionary_other_names", { names: texts.join(" · ") })}{" "}
          <button type="button" class="link" onClick={() => keepingFocus(() => enterAll(names), input.name)}>
            {say("dictionary_use_names")}
          </button>
        </p>
      )}
      {unit && (
        <p class="doubt">
          {say("dictionary_other_unit", { unit: spelled(unit) })}{" "}
          <button type="button" class="link" onClick={() => keepingFocus(() => onUnit(unit), input.name)}>
            {say("card_use_suggestion", { suggestion: spelled(unit) })}
          </button>
        </p>
      )}
    </>
  );
}

/** An open row's fields tell their own. */
function RowProblems({ name, isOpen }: { name: string; isOpen: boolean }) {
  const entry = ["features", name];
  const others = problemsAt(entry).filter((problem) => {
    const key = pathOf(problem)[2];
    return key === undefined || !(isOpen || CELL_KEYS.includes(String(key)));
  });
  return (
    <>
      {CELL_KEYS.map((key) => (
        <Problems key={key} at={[...entry, key]} />
      ))}
      <Problems at={entry} among={others} />
    </>
  );
}

export function summaryOf(categories: string[], labelOf: (category: string) => unknown): string {
  const named = categories.slice(0, MOST_NAMED).map((code) => {
    const label = labelOf(code);
    if (typeof label !== "string") return code || say("inputs_blank");
    return label.toLowerCase() === code.toLowerCase() ? label : say("inputs_code", { code, label });
  });
  const more = categories.length - named.length;
  return [...named, ...(more > 0 ? [say("app_more_messages", { count: more })] : [])].join(" · ");
}

function CategorySummary({ input }: { input: Input }) {
  const { name } = input;
  const isYesOrNo = kindOf(input) === "yesOrNo";
  const isProposed = proposedAt(["features", name, isYesOrNo ? "yesOrNo" : "categories"]) !== undefined;
  const summary = summaryOf(categoriesOf(input), (own) => shownAt(["features", name, "categories", own, "label"]));
  return (
    <button type="button" class={isProposed ? "summary proposed" : "summary"} onClick={() => setOpen(name, true)}>
      {isYesOrNo ? say("card_yes_or_no") : summary || say("inputs_name_categories")}
    </button>
  );
}

/** How it reaches the model, if not as it is entered. */
function Wiring({ name }: { name: string }) {
  const [formula, transform, oneHot] = ["formula", "transform", "oneHot"].map((key) =>
    valueAt(["features", name, key]),
  );
  const count = Object.values(oneHot ?? {}).filter(Boolean).length;
  const sentences = [
    typeof formula === "string" && say("inputs_by_formula", { formula }),
    typeof transform === "string" && say("inputs_transformed", { transform }),
    count > 0 && say("inputs_grouped", { count }),
  ];
  return <>{sentences.map((own) => own && `${own} `)}</>;
}

function Evidence({ proposal, isDeclined, isAmount }: { proposal: Proposal; isDeclined: boolean; isAmount: boolean }) {
  const { certainty, evidence, seen, name } = proposal;
  const isUnnamed = valueAt(["features", name, "label"]) === undefined;
  const isMarked =
    isAsking(proposal) || (isUnconfirmed(proposal) && (certainty === "unsure" || certainty === "unknown"));
  return (
    <>
      {isMarked && (
        <strong class="flag">
          {certainty === "unknown" ? say("inputs_unknown", { isUnnamed }) : say("inputs_unsure")}
        </strong>
      )}{" "}
      {!isDeclined && evidence.join(" ")} {isAmount && seen && <span class="seen">{seen}</span>}
    </>
  );
}

function Verdict({ name, proposal }: Input) {
  if (proposal && isWaiting(proposal)) return <Decide proposal={proposal} />;
  return valueAt(["features", name]) === undefined ? null : <span class="confirmed">{say("inputs_confirmed")}</span>;
}

function Decide({ proposal }: { proposal: Proposal }) {
  const { id, name } = proposal;
  return (
    <div class="decide">
      {isUnconfirmed(proposal) && !isAsking(proposal) && (
        <button
          type="button"
          aria-label={say("inputs_confirm_one", { name })}
          onClick={() => keepingFocus(() => confirm(() => [proposal]), name)}
        >
          {say("inputs_confirm")}
        </button>
      )}
      <button
        type="button"
        class="decline"
        title={say("inputs_decline", { name })}
        aria-label={say("inputs_decline", { name })}
        onClick={() => keepingFocus(() => decline([id]), name)}
      >
        ×
      </button>
    </div>
  );
}
