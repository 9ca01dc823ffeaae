// The patient's sentences come from a Fluent catalogue for each language.

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import type { Prompt, Wording } from "../../pkg/wasm/core.js";
import en from "./en.ftl?raw";
import es from "./es.ftl?raw";

export const LANGUAGES = { en: "English", es: "Español" } as const;
export type Language = keyof typeof LANGUAGES;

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
    this.#numbers = new Intl.NumberFormat(language, { maximumSignificantDigits: 4 });
  }

  say(id: string, values?: Record<string, FluentVariable>): string {
    return this.#bundle.formatPattern(this.#bundle.getMessage(id)?.value ?? id, values);
  }

  unit(unit: string, count = 2): string {
    return this.#bundle.hasMessage(`unit-${unit}`) ? this.say(`unit-${unit}`, { count }) : unit;
  }

  amount(value: number, unit?: string | null): string {
    return `${this.#numbers.format(value)} ${this.unit(unit ?? "", value)}`.trim();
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
