// A proposal that changes the table's rows: a group, a logged value or a derived input.

import type { FeatureCard, Proposal } from "../../../pkg/wasm/core.js";
import { formatNumber, say } from "../../words";
import { confirm, decline, reshape } from "../decisions";
import { Phrase } from "../fields";
import { keepingFocus } from "../focus";
import { isAsking, isUnconfirmed } from "../proposals";
import { Question, Remarks } from "../Question";
import { draft, setValue, valueAt } from "../state";
import { languages, translatedPath } from "../translations";
import { spelled } from "../units";
import { COLUMNS, changes, summaryOf } from "./Row";
import { needsChecking } from "./rows";

export function Offer({ offer }: { offer: Proposal }) {
  const { id, name, gives, evidence, remarks } = offer;
  const isNewGroup = draft.value?.groups.includes(offer) && valueAt(["features", name]) === undefined;
  const entries = Object.entries(gives.features ?? {}).filter(([, entry]) => entry.label !== undefined);
  const canAnswerNo = isAsking(offer) && offer.question?.choices.some((choice) => choice.id === "none");
  return (
    <tbody class={`offer ${needsChecking({ offer }) ? "to-check" : ""}`}>
      {entries.map(([key, entry]) => (
        <Entry key={key} name={key} entry={entry} />
      ))}
      <tr class="notes">
        <td colSpan={COLUMNS.length}>
          {isUnconfirmed(offer) && !canAnswerNo ? (
            <div class="choice">
              <span class="guide">{evidence.join(" ")}</span>
              <div class="row">
                {!isAsking(offer) && (
                  <button type="button" onClick={() => keepingFocus(() => confirm(() => [offer]), name)}>
                    {say(isNewGroup ? "card_group_as" : "inputs_confirm_one", { name })}
                  </button>
                )}
                <button type="button" onClick={() => keepingFocus(() => decline([id]), name)}>
                  {say(isNewGroup ? "offer_keep_apart" : "offer_leave")}
                </button>
              </div>
            </div>
          ) : (
            evidence.length > 0 && <p class="guide">{evidence.join(" ")}</p>
          )}
          <Question proposal={offer} />
          <Remarks remarks={remarks} />
          {isNewGroup && !isAsking(offer) && <Dropped offer={offer} />}
        </td>
      </tr>
    </tbody>
  );
}

/** The category that has no column, which only the author may know. */
function Dropped({ offer }: { offer: Proposal }) {
  const { name, gives } = offer;
  const [from] = Object.entries(gives.features?.[name]?.oneHot ?? {}).find(([, column]) => !column) ?? [];
  if (from === undefined) return null;
  const group = async (to: string) => {
    await confirm(() => [offer]);
    if (!valueAt(["features", name, "oneHot"])) return;
    // Its proposed label, codes and translations were those of another category.
    const entry = ["features", name, "categories", from];
    const translations = languages().map(([code]) => translatedPath(code, [...entry, "label"]));
    for (const path of translations.filter(valueAt)) setValue(path, undefined);
    if (valueAt(entry)) setValue(entry, {});
    await reshape(name, { category: { name, from, to } });
  };
  return (
    <div class="inputs dropped">
      <Phrase
        label={say("offer_dropped", { name })}
        path={["features", name, "oneHot"]}
        text={gives.features?.[name]?.categories?.[from]?.label ?? from}
        onEnter={(to: string | undefined) => void (to && keepingFocus(() => group(to), name))}
      />
    </div>
  );
}

/** It can be edited once it is confirmed, since until then the card has no place for it. */
function Entry({ name, entry }: { name: string; entry: FeatureCard }) {
  const { label, unit, possible, change, oneHot, categories = {}, formula, transform } = entry;
  const keys = Object.keys(oneHot ?? categories);
  const labelOf = (key: string) => categories[key]?.label;
  // A group's keys are no codes that anyone will meet.
  const summary = oneHot
    ? summaryOf(
        keys.map((key) => labelOf(key) ?? key),
        () => undefined,
      )
    : summaryOf(keys, labelOf);
  const cell = (column: string, title: string, text: string | undefined) => (
    <td class={column} data-title={title}>
      {text && <span class="summary proposed">{text}</span>}
    </td>
  );
  return (
    <tr class="cells">
      <th scope="row" class="input">
        <span class="offered">{name}</span>
      </th>
      {cell("label", say("inputs_name"), label ?? undefined)}
      {keys.length > 0 ? (
        <td class="categories" colSpan={2}>
          <span class="summary proposed">{summary}</span>
        </td>
      ) : (
        <>
          {cell("units", say("inputs_unit"), spelled(unit ?? ""))}
          {cell("possible", say("card_possible"), possible?.map((end) => formatNumber(end)).join(" – "))}
        </>
      )}
      {cell("change", say("card_change"), changes().find(([value]) => value === change)?.[1])}
      <td class="evidence" colSpan={2}>
        {formula && say("inputs_by_formula", { formula })} {transform && say("inputs_transformed", { transform })}
        {oneHot && say("inputs_grouped", { count: Object.values(oneHot).filter(Boolean).length })}
      </td>
    </tr>
  );
}
