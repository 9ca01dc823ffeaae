// Which language the page is in: the browser's, until the reader chooses another. The choice is not stored.

import { computed, signal } from "@preact/signals";
import { Catalogue, LANGUAGES } from "./catalogue";
import { BROWSERS_LOCALES, ENGLISH, FIRST_LOCALE, forIntl } from "./locale";
import { decimalMark } from "./typed";

/** Each a language, and its name for itself. */
export const OFFERED = LANGUAGES.map((code) => new Catalogue(code))
  .filter((catalogue) => catalogue.translates("language_name"))
  .map((catalogue): [string, string] => [catalogue.language, catalogue.say("language_name")]);

/** For a language that is written with either decimal mark, a locale that has the point. */
const WITH_DECIMAL_POINT = new Map([["es", "es-US"]]);

const isOffered = (locale: Intl.Locale) => OFFERED.some(([code]) => code === locale.language);

export const language = signal(BROWSERS_LOCALES.find(isOffered)?.language ?? ENGLISH);

export function chooseLanguage(code: string): void {
  language.value = code;
}

/** The locale whose numbers and dates stand in a language's sentences. Mexico's are not Spain's. */
export function tagFor(code: string): string {
  // Someone whose language is not offered still writes numbers in their own way.
  if (code === ENGLISH && !isOffered(FIRST_LOCALE)) return FIRST_LOCALE.toString();
  const listed = BROWSERS_LOCALES.find((locale) => locale.language === code);
  if (listed && (listed.region || listed === FIRST_LOCALE)) return listed.toString();
  // A clinic that writes 1.5 goes on doing so when it turns the page to Spanish.
  const withPoint = decimalMark(FIRST_LOCALE.baseName) === "." && WITH_DECIMAL_POINT.get(code);
  return withPoint || code;
}

/** The reader's locale as `Intl` and the core are given it. */
export const readersTag = computed(() => forIntl(tagFor(language.value)));
