// A proposal that changes the table's rows: a group, a logged value or a derived input.

import type { FeatureCard, Proposal } from "../../../pkg/wasm/core.js";
import { formatNumber, say } from "../../words";
import { confirm, decline } from "../decisions";
import { keepingFocus } from "../focus";
import { isAsking, isUnconfirmed } from "../proposals";
import { Question, Remarks } from "../Question";
import { draft, valueAt } from "../state";
import { spelled } from "../units";
import { COLUMNS, changes, summaryOf } from "./Row";
import { needsChecking } from "./rows";

export function Offer({ offer }: { offer: Proposal }) {
  const { id, name, gives, evidence, remarks } = offer;
  const isNewGroup = draft.value?.groups.includes(offer) && valueAt(["features", name]) === undefined;
  const entries = Object.entries(gives.features ?? {}).filter(([, entry]) => entry.label !== undefined);
  return (
    <tbody class={`offer ${needsChecking({ offer }) ? "to-check" : ""}`}>
      {entries.map(([key, entry]) => (
        <Entry key={key} name={key} entry={entry} />
      ))}
      <tr class="notes">
        <td colSpan={COLUMNS.length}>
          {isUnconfirmed(offer) ? (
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
        </td>
      </tr>
    </tbody>
  );
}

/** It can be edited once it is confirmed, since until then the card has no place for it. */
function Entry({ name, entry }: { name: string; entry: FeatureCard }) {
  const { label, unit, possible, change, oneHot, categories = {}, formula, transform } = entry;
  const keys = Object.keys(oneHot ?? categories);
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
          <span class="summary proposed">{summaryOf(keys, (key) => categories[key]?.label)}</span>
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
