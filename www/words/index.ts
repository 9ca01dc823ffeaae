// The page's own words, from locales/<language>/page. The core words its results itself, for the same reader.

import { computed } from "@preact/signals";
import { type ComponentChild, isValidElement, type VNode } from "preact";
import { type Argument, type Arguments, Catalogue, listed, type MessageId } from "./catalogue";
import { language, readersTag } from "./reader";

export type { Label, MessageId } from "./catalogue";

/** Unicode keeps this character out of every text, so it can mark an element's place. */
const PLACE = "\ufdd0";

/** Whatever says something follows a change of language, so nothing may be said as a module loads. */
const catalogue = computed(() => new Catalogue(language.value, readersTag.value));

/** "And" is a word, so a list follows the reader's locale only if the sentence around it does. */
const listsTag = () => (readersTag.value.split("-")[0] === language.value ? readersTag.value : language.value);

/** `say("files_not_opened", { name })`. An unknown id, or a missing argument, does not compile. */
export function say<Id extends MessageId>(id: Id, ...values: Arguments<Id>): string {
  return catalogue.value.say(id, ...values);
}

/** A sentence with elements inside it: `sayAround("saved_as", { name: <strong>{name}</strong> })`. */
export function sayAround<Id extends MessageId>(
  id: Id,
  ...[values]: Arguments<Id, Argument | VNode>
): ComponentChild[] {
  const given: Record<string, Argument | VNode> = values ?? {};
  const marked = Object.entries(given).map(([name, value]) => [
    name,
    isValidElement(value) ? `${PLACE}${name}${PLACE}` : value,
  ]);
  const pieces = catalogue.value.format(id, Object.fromEntries(marked)).split(PLACE);
  return pieces.map((piece, place) => (place % 2 === 0 ? piece : given[piece]));
}

export const formatNumber = (value: number, options?: Intl.NumberFormatOptions) =>
  catalogue.value.conventions.number(value, options);
/** `day` is written 2027-01-31. */
export const formatDate = (day: string) => catalogue.value.conventions.date(day);
export const allOf = (items: string[]) => listed(items, listsTag());
export const anyOf = (items: string[]) => listed(items, listsTag(), "disjunction");
