// What histories, texts and DNA share: a vocabulary, a length, and the inputs that follow from a case.

import type { ComponentChildren } from "preact";
import { Amount, Text } from "../../card/fields";
import { shownAt } from "../../card/proposals";
import { Topic } from "../../card/Topic";
import { AddPart } from "../../files/AddPart";
import { openFile } from "../../files/state";
import { say } from "../../words";
import { Among, at } from "./fields";

const VOCABULARY_KEYS = ["vocabulary", "padToken", "unknownToken"];
const LENGTH_KEYS = ["maxLength", "padding", "truncation"];
/** The keys whose proposals these topics show. */
export const ITEM_KEYS = [...VOCABULARY_KEYS, ...LENGTH_KEYS];

const SIDES = ["start", "end"];
const ROLES = ["mask", "paddingMask", "lengths", "segments", "positions"];
const OF_VISITS = [
  "visitNumbers",
  "daysBetween",
  "daysSinceFirst",
  "daysBeforeLast",
  "ages",
  "measures",
  "measureMask",
];

export function VocabularyTopic({ kind, children }: { kind: string; children?: ComponentChildren }) {
  const entries = Object.values(shownAt(at("vocabulary")) ?? {}).length;
  return (
    <Topic
      title={say("coding_vocabulary")}
      hint={say("coding_vocabulary_hint", { kind })}
      among="input"
      about={VOCABULARY_KEYS}
    >
      <p>
        <AddPart slot="model" label={say("coding_open")} onChoose={(files) => openFile("vocabulary", ...files)} />{" "}
        {entries > 0 && say("coding_entries", { count: entries })}
      </p>
      <div class="inputs">
        <Text label={say("coding_pad_token")} path={at("padToken")} />
        <Text label={say("coding_unknown_token")} path={at("unknownToken")} />
        {children}
      </div>
    </Topic>
  );
}

export function LengthTopic({ kind }: { kind: string }) {
  return (
    <Topic title={say("coding_length")} hint={say("coding_length_hint", { kind })} among="input" about={LENGTH_KEYS}>
      <div class="inputs">
        <Amount label={say("coding_fixed_length")} path={at("length")} />
        <Amount label={say("coding_most")} path={at("maxLength")} />
        <Among
          label={say("coding_padding")}
          path={at("padding")}
          values={SIDES}
          word={(side) => say("coding_side", { side })}
        />
        <Among
          label={say("coding_truncation")}
          path={at("truncation")}
          values={SIDES}
          word={(side) => say("coding_side", { side })}
          absent={say("preparation_withhold")}
        />
      </div>
    </Topic>
  );
}

export function RoleChoice({ name, kind }: { name: string; kind: string }) {
  return (
    <Among
      label={say("coding_role", { name })}
      path={at("roles", name)}
      values={kind === "visits" ? [...ROLES, ...OF_VISITS] : ROLES}
      word={(role) => say("coding_role_choice", { role })}
      absent={say("coding_role_choice", { role: "others" })}
    />
  );
}
