// Who is reading, and how they write numbers and dates.

export const ENGLISH = "en";
/** Browsers and Android use this tag to find text that is in no catalogue. */
const PSEUDO_LOCALE = "en-XA";
const FULL_WIDTH_OFFSET = 0xfee0;
/** A double holds this many faithfully, so 0.1 + 0.2 is written 0.3. */
const MOST_DIGITS = 15;

/** In the order of the reader's preference. */
export const BROWSERS_LOCALES = [...(navigator.languages ?? []), navigator.language].flatMap(wellFormed);
export const FIRST_LOCALE = BROWSERS_LOCALES[0] ?? new Intl.Locale(ENGLISH);
const IS_PSEUDO = FIRST_LOCALE.baseName === PSEUDO_LOCALE;

function wellFormed(tag: string): Intl.Locale[] {
  try {
    return [new Intl.Locale(tag)];
  } catch {
    return [];
  }
}

export function forIntl(tag: string): string {
  return IS_PSEUDO ? `${PSEUDO_LOCALE}-u-nu-fullwide` : tag;
}

/** Under the pseudo-locale it is full-width, so that any ASCII letter or digit on the screen came from no catalogue. */
export function markedAsWorded(text: string): string {
  if (!IS_PSEUDO) return text;
  return text.replace(/[a-z\d]/gi, (character) => String.fromCharCode(character.charCodeAt(0) + FULL_WIDTH_OFFSET));
}

export class Conventions {
  readonly #tag: string;
  /** By their options. Making a format costs far more than using it. */
  readonly #numbers = new Map<string, Intl.NumberFormat>();

  constructor(tag: string) {
    this.#tag = forIntl(tag);
  }

  /** With a true minus sign, and a percent sign attached. It is rounded only if `options` say so. */
  number(value: number, options: Intl.NumberFormatOptions = { maximumSignificantDigits: MOST_DIGITS }): string {
    const key = JSON.stringify(options);
    const format = this.#numbers.get(key) ?? new Intl.NumberFormat(this.#tag, options);
    this.#numbers.set(key, format);
    return markedAsWorded(format.format(value)).replace("-", "−").replace(/\s%/, "%");
  }

  /** `day` is written 2027-01-31. A month's name cannot be taken for its day. */
  date(day: string): string {
    const options = { dateStyle: "medium", timeZone: "UTC", calendar: "gregory" } as const;
    return markedAsWorded(new Date(day).toLocaleDateString(this.#tag, options));
  }
}
