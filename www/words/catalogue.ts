// One language's messages, with English behind them for any that it lacks.

import { FluentBundle, FluentNumber, FluentResource, type FluentVariable } from "@fluent/bundle";
import { Conventions, ENGLISH, markedAsWorded } from "./locale";
import type { Variables } from "./messages";
import { decimalMark } from "./typed";

export type MessageId = keyof Variables;
/** A message that has no variables. */
export type Label = { [Id in MessageId]: [Variables[Id]] extends [never] ? Id : never }[MessageId];
/** A number is localised and chooses a plural. A boolean chooses `[yes]` or `[no]`. A string is used as it is. */
export type Argument = string | number | boolean;
/** What follows a message's id: nothing, or a value for each of its variables. */
export type Arguments<Id extends MessageId, Value = Argument> = [Variables[Id]] extends [never]
  ? []
  : [Record<Variables[Id], Value>];

const FILES = import.meta.glob<string>("../../locales/*/page/*.ftl", { query: "?raw", import: "default", eager: true });
const languageOf = (path: string) => path.split("/").at(-3) ?? ENGLISH;

/** Each folder of locales/ that has something for the page. */
export const LANGUAGES = [...new Set(Object.keys(FILES).map(languageOf))];

const resources = new Map<string, FluentResource>();

/** A language's files as one, parsed when they are first needed. */
function resourceOf(language: string): FluentResource {
  const files = Object.entries(FILES).filter(([path]) => languageOf(path) === language);
  const resource = resources.get(language) ?? new FluentResource(files.map(([, text]) => text).join("\n"));
  resources.set(language, resource);
  return resource;
}

function bundleOf(language: string): FluentBundle {
  // The isolating marks would end up in copied text and in files' names.
  const bundle = new FluentBundle(language, { useIsolating: false, transform: markedAsWorded });
  // A translation may refer to a part that it has not translated.
  bundle.addResource(resourceOf(ENGLISH));
  bundle.addResource(resourceOf(language), { allowOverrides: true });
  return bundle;
}

/** It chooses a plural by the language of the sentence, and is written by the reader's conventions. */
class WrittenNumber extends FluentNumber {
  constructor(
    value: number,
    readonly written: string,
  ) {
    super(value);
  }

  override toString(): string {
    return this.written;
  }
}

export class Catalogue {
  readonly conventions: Conventions;
  readonly #translatedIds: Set<string>;
  readonly #translated: FluentBundle;
  readonly #english: FluentBundle;

  /** `tag` is the locale whose numbers and dates stand in the sentences. */
  constructor(
    readonly language: string,
    tag = language,
  ) {
    this.conventions = new Conventions(tag);
    this.#translatedIds = new Set(resourceOf(language).body.map(({ id }) => id));
    this.#english = bundleOf(ENGLISH);
    this.#translated = language === ENGLISH ? this.#english : bundleOf(language);
  }

  translates(id: MessageId): boolean {
    return this.#translatedIds.has(id);
  }

  say<Id extends MessageId>(id: Id, ...[values]: Arguments<Id>): string {
    return this.format(id, values ?? {});
  }

  /** `say`, with nothing to check its values. */
  format(id: MessageId, values: Record<string, Argument>): string {
    const bundle = this.translates(id) ? this.#translated : this.#english;
    const variables = Object.entries(values).map(([name, value]) => [name, this.#forFluent(value)]);
    // Given a list for its errors, Fluent names a missing variable and does not throw.
    return bundle.formatPattern(bundle.getMessage(id)?.value ?? id, Object.fromEntries(variables), []);
  }

  #forFluent(value: Argument): FluentVariable {
    if (typeof value === "boolean") return value ? "yes" : "no";
    return typeof value === "number" ? new WrittenNumber(value, this.conventions.number(value)) : value;
  }
}

/** "a, b, and c", as the locale `tag` joins them. */
export function listed(items: string[], tag: string, type: Intl.ListFormatType = "conjunction"): string {
  const parts = new Intl.ListFormat(tag, { type }).formatToParts(items);
  // "1,5, 2,5" could be four numbers.
  const comma = decimalMark(tag) === "," && items.some((item) => /\d,\d/.test(item)) ? ";" : ",";
  const joint = (text: string) => markedAsWorded(text.replace(",", comma));
  return parts.map((part) => (part.type === "literal" ? joint(part.value) : part.value)).join("");
}
