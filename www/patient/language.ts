// The patient's sentences come from a Fluent catalogue for each language.

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import type { Prompt, Wording } from "../../pkg/wasm/core.js";
import en from "./en.ftl?raw";
import es from "./es.ftl?raw";

export const LANGUAGES = { en: "English", es: "Español" } as const;
export type Language = keyof typeof LANGUAGES;

/** The marks that may stand for thousands. Spanish has the point in Spain, and the comma in Mexico. */
const THOUSANDS: Record<Language, string> = { en: ",", es: ".," };
/** A whole part and three more digits, then perhaps a unit. */
const ONE_MARK = /^([+−-]?[1-9]\d{0,2})([.,])(\d{3})(?![\d.,]|e[+-]?\d)(.*)$/i;

/** A catalogue, with the card's words in the same language. */
export class Speaker {
  readonly #bundle: FluentBundle;
  readonly #numbers: Intl.NumberFormat;

  constructor(
    readonly language: Language,
    readonly card: Wording,
  ) {
    this.#bundle = new FluentBundle(language, { useIsolating: false });
    this.#bundle.addResource(new FluentResource({ en, es }[language]));
    this.#numbers = new Intl.NumberFormat(language, { maximumSignificantDigits: 4, useGrouping: language === "en" });
  }

  say(id: string, values?: Record<string, FluentVariable>): string {
    return this.#bundle.formatPattern(this.#bundle.getMessage(id)?.value ?? id, values);
  }

  unit(unit: string, count = 2): string {
    return this.#bundle.hasMessage(`unit-${unit}`) ? this.say(`unit-${unit}`, { count }) : unit;
  }

  amount(value: number, unit?: string | null): string {
    const number = this.#numbers.format(value);
    const clear = this.language === "en" ? number : (this.readings(number)?.[1] ?? number);
    return `${clear} ${this.unit(unit ?? "", value)}`.trim();
  }

  /** If this language's readers could take `1.200` for 1200 or for 1.2, a text for each that has only one reading. */
  readings(text: string): [string, string] | undefined {
    const [, whole, mark, digits, unit] = text.normalize("NFKC").trim().match(ONE_MARK) ?? [];
    if (!mark || !digits || !THOUSANDS[this.language].includes(mark)) return undefined;
    const fraction = digits.endsWith("0") ? digits.replace(/0+$/, "") : `${digits}0`;
    const decimalMark = this.#numbers.format(1.5)[1];
    return [`${whole}${digits}${unit}`, `${whole}${fraction && decimalMark}${fraction}${unit}`];
  }

  /** A feature's value, from its cell. */
  value({ choices, isYesOrNo, units }: Prompt, cell: string): string {
    if (isYesOrNo) return this.say(cell === "1" ? "yes" : "no");
    const label = choices?.find(([choice]) => choice === cell)?.[1];
    return label ?? (Number.isNaN(Number(cell)) ? cell : this.amount(Number(cell), units[0]));
  }

  list(items: string[]): string {
    return new Intl.ListFormat(this.language).format(items);
  }
}
