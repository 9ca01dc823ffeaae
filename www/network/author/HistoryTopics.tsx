import { enter } from "../../card/entering";
import { Amount, Choice, Phrase, Text } from "../../card/fields";
import type { Path } from "../../card/paths";
import { shownAt } from "../../card/proposals";
import { Topic } from "../../card/Topic";
import { say } from "../../words";
import { Among, at, itemsIn, Names, Pairs, Whether, yesOrNo } from "./fields";
import { LengthTopic, VocabularyTopic } from "./ItemTopics";

const own = (...keys: Path) => at("history", ...keys);
const named = (...keys: string[]) => keys.map((key) => `history.${key}`);

/** The keys whose proposals each topic shows. */
export const HISTORY_KEYS = {
  codes: named("system", "prefixes", "characters", "tree"),
  visits: named("encoding", "order", "counts", "start", "separator"),
};

const SYSTEMS = [
  "icd9",
  "icd10",
  "icd9Procedures",
  "icd10Procedures",
  "snomed",
  "cpt",
  "rxnorm",
  "atc",
  "ndc",
  "other",
];

export function HistoryTopics() {
  const encoding = shownAt(own("encoding"));
  const roles = Object.values(shownAt(at("roles")) ?? {}) as string[];
  return (
    <>
      <VocabularyTopic kind="visits" />
      <Topic title={say("coding_codes")} among="input" about={HISTORY_KEYS.codes}>
        <div class="inputs">
          <Among
            label={say("coding_system")}
            path={own("system")}
            values={SYSTEMS}
            word={(system) => say("coding_system_choice", { system })}
          />
          <Pairs label={say("coding_prefixes")} path={own("prefixes")} example="D_ = icd9, RX_ = rxnorm" />
          <Amount label={say("coding_characters")} path={own("characters")} />
        </div>
      </Topic>
      <Topic title={say("coding_visits")} among="input" about={HISTORY_KEYS.visits}>
        <div class="inputs">
          <Among
            label={say("coding_encoding")}
            path={own("encoding")}
            values={["multiHot", "indices", "list", "bag"]}
            word={(how) => say("coding_encoding_choice", { how })}
          />
          {encoding === "bag" ? (
            <Choice label={say("coding_counts")} path={own("counts")} choices={yesOrNo()} />
          ) : (
            <>
              <Among
                label={say("coding_order")}
                path={own("order")}
                values={["oldestFirst", "newestFirst"]}
                word={(order) => say("coding_order_choice", { order })}
              />
              <Whether label={say("coding_keep_empty")} path={own("keepEmptyVisits")} />
            </>
          )}
          {encoding === "list" && <Text label={say("coding_start")} path={own("start")} />}
          {encoding === "list" && <Text label={say("coding_separator")} path={own("separator")} />}
          {roles.some((role) => role.startsWith("days")) && (
            <>
              <Amount label={say("coding_days_per")} path={own("days", "per")} />
              <Whether label={say("coding_days_log")} path={own("days", "log")} />
            </>
          )}
          {roles.includes("ages") && <Amount label={say("coding_age_offset")} path={own("ageOffset")} />}
        </div>
      </Topic>
      {encoding !== "bag" && <LengthTopic kind="visits" />}
      {encoding !== "bag" && encoding !== "list" && <Measures />}
    </>
  );
}

function Measures() {
  const measures = (shownAt(own("measures")) ?? []) as { name: string }[];
  // Each keeps what has been said of it while the list is typed.
  const rename = (text?: string) => {
    const next = itemsIn(text).map((name, place, names) => {
      const inPlace = names.length === measures.length ? measures[place] : undefined;
      return { ...(measures.find((earlier) => earlier.name === name) ?? inPlace), name };
    });
    enter(own("measures"), next.length > 0 ? next : undefined);
  };
  return (
    <Topic title={say("coding_measures")} hint={say("coding_measures_hint")}>
      <div class="inputs">
        <Phrase
          label={say("coding_measure_names")}
          path={own("measures")}
          text={measures.map(({ name }) => name).join(", ")}
          onEnter={rename}
        />
      </div>
      {measures.map(({ name }, place) => (
        <div key={place} class="inputs">
          <Text label={say("coding_measure_unit", { name })} path={own("measures", place, "unit")} />
          <Amount label={say("coding_measure_mean", { name })} path={own("measures", place, "mean")} />
          <Amount label={say("coding_measure_std", { name })} path={own("measures", place, "std")} />
          <Among
            label={say("coding_measure_fill", { name })}
            path={own("measures", place, "fill")}
            values={["forward", "mean", "zero"]}
            word={(how) => say("coding_fill_choice", { how })}
            absent={say("preparation_withhold")}
          />
          <Names label={say("coding_measure_aliases", { name })} path={own("measures", place, "aliases")} />
        </div>
      ))}
    </Topic>
  );
}
