// Rules across fields, such as that the systolic pressure is above the diastolic.

import { batch, useSignal } from "@preact/signals";
import type { Proposal, RuleCard } from "../../../pkg/wasm/core.js";
import { Pick } from "../../controls";
import { say } from "../../words";
import { confirm, decline } from "../decisions";
import { Phrase, Text } from "../fields";
import { keepingFocus } from "../focus";
import { Problems } from "../Problems";
import { isAsking, markDeclined, ofRules, shownAt } from "../proposals";
import { Question, Remarks } from "../Question";
import { applyEdits, card, draft, refreshDraft, setValue, valueAt } from "../state";
import { Translated } from "../Translated";
import { languages } from "../translations";
import { inputs, kindOf } from "./rows";

const RELATIONS = [
  [">", "rules_above"],
  [">=", "rules_at_least"],
  ["<", "rules_below"],
  ["<=", "rules_at_most"],
] as const;

export function Rules() {
  const rules = card.value?.rules ?? [];
  const isAdding = useSignal(false);
  return (
    <section class="card stack rules" aria-labelledby="rules-title">
      <div class="heading">
        <div>
          <h2 id="rules-title">{say("rules_title")}</h2>
          <p class="guide">{say("rules_about")}</p>
        </div>
        <button type="button" aria-expanded={isAdding.value} onClick={() => (isAdding.value = !isAdding.value)}>
          {say("rules_add")}
        </button>
      </div>
      {isAdding.value && <NewRule onDone={() => keepingFocus(() => (isAdding.value = false))} />}
      {ofRules.value.map((proposal) => (
        <Proposed key={proposal.id} proposal={proposal} />
      ))}
      {rules.map((rule, place) => (
        <Rule key={place} rule={rule} place={place} />
      ))}
      <Problems at={["rules"]} />
    </section>
  );
}

function Proposed({ proposal }: { proposal: Proposal }) {
  const rule = proposal.gives.rules?.map(({ require }) => require).join(", ") ?? proposal.name;
  return (
    <div>
      <div class="choice">
        <span>
          <span class="summary proposed">{rule}</span> <span class="guide">{proposal.evidence.join(" ")}</span>
        </span>
        <div class="decide">
          {!isAsking(proposal) && (
            <button
              type="button"
              aria-label={say("inputs_confirm_one", { name: rule })}
              onClick={() => keepingFocus(() => confirm(() => [proposal]))}
            >
              {say("inputs_confirm")}
            </button>
          )}
          <button
            type="button"
            class="decline"
            aria-label={say("inputs_decline", { name: rule })}
            onClick={() => keepingFocus(() => decline([proposal.id]))}
          >
            ×
          </button>
        </div>
      </div>
      <Question proposal={proposal} />
      <Remarks remarks={proposal.remarks} />
    </div>
  );
}

/** A translation is kept under its rule's condition. With none, the rule goes, and is not proposed again. */
async function restate(place: number, require: string | undefined): Promise<void> {
  const rules = card.value?.rules ?? [];
  const offered = new Set(draft.value?.rules.filter(({ isPending }) => isPending).map(({ id }) => id));
  batch(() => {
    for (const [code] of languages()) {
      const at = (condition = "") => ["translations", code, "rules", condition];
      const translated = valueAt(at(rules[place]?.require));
      if (translated === undefined) continue;
      setValue(at(rules[place]?.require), undefined);
      if (require) setValue(at(require), translated);
    }
    const next = require ? rules.with(place, { ...rules[place], require }) : rules.toSpliced(place, 1);
    setValue(["rules"], next.length > 0 ? next : undefined);
  });
  await applyEdits();
  await refreshDraft();
  const fresh = ofRules.value.map(({ id }) => id).filter((id) => !offered.has(id));
  markDeclined(fresh);
}

function Rule({ rule, place }: { rule: RuleCard; place: number }) {
  const number = place + 1;
  const message = { label: say("rules_message"), path: ["rules", place, "message"] };
  return (
    <div class="inputs rule">
      <Phrase
        label={say("rules_rule", { number })}
        path={["rules", place, "require"]}
        text={rule.require ?? ""}
        onEnter={(require: string | undefined) => void restate(place, require)}
      />
      <Text {...message} />
      <Translated {...message} />
      <button type="button" onClick={() => keepingFocus(() => restate(place, undefined))}>
        {say("rules_remove", { number })}
      </button>
    </div>
  );
}

/** As a formula writes a name. */
const written = (name: string) => (/^[a-z][\w.]*$/i.test(name) ? name : `\`${name}\``);

function NewRule({ onDone }: { onDone(): void }) {
  const amounts = inputs.value.filter((input) => kindOf(input) === "amount");
  const names = amounts.map(({ name }): [string, string] => [
    name,
    String(shownAt(["features", name, "label"]) ?? name),
  ]);
  const left = useSignal(names[0]?.[0] ?? "");
  const right = useSignal(names[1]?.[0] ?? "");
  const relation = useSignal(">");
  const add = () => {
    const require = `${written(left.value)} ${relation.value} ${written(right.value)}`;
    setValue(["rules"], [...(card.value?.rules ?? []), { require }]);
    onDone();
  };
  return (
    <div class="tool stack">
      <div class="row">
        <Pick label={say("rules_left")} value={left.value} choices={names} onPick={(own) => (left.value = own)} />
        <Pick
          label={say("rules_relation")}
          value={relation.value}
          choices={RELATIONS.map(([sign, words]) => [sign, say(words)])}
          onPick={(own) => (relation.value = own)}
        />
        <Pick label={say("rules_right")} value={right.value} choices={names} onPick={(own) => (right.value = own)} />
        <button type="button" onClick={add}>
          {say("rules_use")}
        </button>
      </div>
      <p class="hint">{say("rules_hint")}</p>
    </div>
  );
}
