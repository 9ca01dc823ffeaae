// What was written for one name may be untrue of the next: "die" for a stroke, or cholesterol's codes for glucose.

import { batch, useSignal } from "@preact/signals";
import { say } from "../words";
import { enter } from "./entering";
import { keepingFocus } from "./focus";
import type { Path } from "./paths";
import { setValue, valueAt } from "./state";
import { languages, translatedPath } from "./translations";

const TRANSLATED = ["plain", "help"];

/** Enters the name at `path`, with a note until the places that rest on it are seen to. */
export function useRenaming(path: Path, resting: Path[], id: "card_renamed_outcome" | "card_renamed_input") {
  const old = useSignal<{ name: string; values: unknown[] } | undefined>(undefined);
  const left = resting.filter((own, place) => valueAt(own) !== undefined && same(own, old.value?.values[place]));
  const isOutdated = left.length > 0 && old.value?.name !== valueAt(path);
  const proposeAgain = () =>
    batch(() => {
      const texts = left.filter((own) => TRANSLATED.includes(String(own.at(-1))));
      const translations = texts.flatMap((own) => languages().map(([code]) => translatedPath(code, own)));
      for (const own of [...left, ...translations.filter(valueAt)]) setValue(own, undefined);
      old.value = undefined;
    });
  return {
    enter(next: unknown) {
      const name = valueAt(path);
      if (!isOutdated && typeof name === "string") old.value = { name, values: resting.map(valueAt) };
      enter(path, next);
    },
    note: isOutdated && (
      <p class="doubt">
        {say(id, { name: old.value?.name ?? "" })}{" "}
        <button type="button" class="link" onClick={() => keepingFocus(proposeAgain)}>
          {say("inputs_propose_again")}
        </button>
      </p>
    ),
  };
}

const same = (path: Path, value: unknown) => JSON.stringify(valueAt(path)) === JSON.stringify(value);
