// An input's categories: their names in each language, and for a group, their columns.

import { batch, useSignal } from "@preact/signals";
import { PRIVATE } from "../../private";
import { say } from "../../words";
import { reshape } from "../decisions";
import { enter } from "../entering";
import { Lines, Phrase, Text } from "../fields";
import { keepingFocus } from "../focus";
import { Problems } from "../Problems";
import { shownAt } from "../proposals";
import { setValue, valueAt } from "../state";
import { Translated } from "../Translated";
import { languages, translatedPath } from "../translations";
import { categoriesOf, type Input } from "./rows";

/** More are shown on request. */
const MOST_SHOWN = 12;

type OneHot = Record<string, string | null>;

export function Categories(input: Input) {
  const { name } = input;
  const limit = useSignal(MOST_SHOWN);
  const base = ["features", name, "categories"];
  const oneHot = valueAt(["features", name, "oneHot"]) as OneHot | undefined;
  const all = categoriesOf(input);
  const dropped = all.find((category) => oneHot?.[category] === null);
  // A card's list of codes is all that a record may have, so one is never entered without the others.
  const listAll = () => {
    if (oneHot || valueAt(base) !== undefined) return;
    setValue(base, Object.fromEntries(all.map((category) => [category, shownAt([...base, category]) ?? {}])));
  };
  const change = (action: () => void) =>
    batch(() => {
      listAll();
      action();
    });
  const field = (category: string, key: string, title: string) => ({
    label: say("inputs_of", { title, name: category }),
    path: [...base, category, key],
    inCell: true,
    onEnter: (value: unknown) => change(() => enter([...base, category, key], value)),
  });
  const rename = (from: string | undefined) => (to: string | undefined) =>
    void keepingFocus(() => reshape(name, { category: { name, from: from ?? null, to: to ?? null } }));
  const remove = (category: string) => {
    for (const [code] of languages()) {
      const translated = translatedPath(code, [...base, category, "label"]);
      if (valueAt(translated) !== undefined) setValue(translated, undefined);
    }
    enter(all.length > 1 ? [...base, category] : base, undefined);
  };
  const isListedByModel = !all.every((category) => Number.isFinite(Number(category))) && input.field?.choices;
  const titles = [say("card_category_label"), say("card_category_synonyms"), say("card_category_codes")] as const;
  return (
    <div class="stack category-list">
      {all.length > 0 && (
        <div class="category titles" aria-hidden="true">
          <span>{say("card_category")}</span>
          <span>{titles[0]}</span>
          {languages().map(([code, language]) => (
            <span key={code}>{language}</span>
          ))}
          <span>{titles[1]}</span>
          <span>{titles[2]}</span>
        </div>
      )}
      {all.slice(0, limit.value).map((category) => (
        <div key={category} class="category">
          <div class="code">
            {oneHot && category !== dropped ? (
              <Phrase
                inCell
                label={say("group_category_of", { column: oneHot[category] ?? "" })}
                path={["features", name, "oneHot", category]}
                text={category}
                onEnter={rename(category)}
              />
            ) : (
              <strong>{category}</strong>
            )}
            {oneHot && <span class="hint">{oneHot[category] ?? say("group_no_column")}</span>}
            {!oneHot && !isListedByModel && (
              <button
                type="button"
                class="decline"
                aria-label={say("details_remove_code", { category })}
                onClick={() => keepingFocus(() => change(() => remove(category)))}
              >
                ×
              </button>
            )}
          </div>
          <div data-title={titles[0]}>
            <Text {...field(category, "label", titles[0])} />
          </div>
          <Translated inCell label={field(category, "label", titles[0]).label} path={[...base, category, "label"]} />
          <div data-title={titles[1]}>
            <Lines {...field(category, "synonyms", titles[1])} />
          </div>
          <div data-title={titles[2]}>
            <Lines {...field(category, "codes", titles[2])} />
          </div>
        </div>
      ))}
      <Problems at={base} />
      <div class="inputs">
        {all.length > limit.value && (
          <button type="button" onClick={() => keepingFocus(() => (limit.value *= 4))}>
            {say("app_more_messages", { count: all.length - limit.value })}
          </button>
        )}
        {oneHot ? (
          <Phrase
            label={say("card_dropped")}
            path={["features", name, "oneHot"]}
            text={dropped ?? ""}
            onEnter={rename(dropped)}
          />
        ) : (
          !isListedByModel && (
            <NewCode onAdd={(code) => all.includes(code) || change(() => enter([...base, code], {}))} />
          )
        )}
      </div>
    </div>
  );
}

function NewCode({ onAdd }: { onAdd(code: string): void }) {
  const add = (input: HTMLInputElement) => {
    if (input.value.trim()) onAdd(input.value.trim());
    input.value = "";
  };
  return (
    <label>
      {say("details_add_code")}
      <input type="text" {...PRIVATE} onChange={(event) => add(event.currentTarget)} />
    </label>
  );
}
