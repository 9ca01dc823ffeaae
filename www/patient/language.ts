// The patient's sentences, in a language that is chosen apart from the page's.

import type { Prompt, RuleWording, Wording } from "../../pkg/wasm/core.js";
import { Catalogue, LANGUAGES, listed, type MessageId } from "../words/catalogue";
import { ENGLISH, FIRST_LOCALE } from "../words/locale";
import { language as pagesLanguage } from "../words/reader";
import { decimalMark } from "../words/typed";

/** Each a language, and its name for itself. */
export const HANDOUT_LANGUAGES = LANGUAGES.map((language) => new Catalogue(language))
  .filter((catalogue) => catalogue.translates("handout_language_name"))
  .map((catalogue): [string, string] => [catalogue.language, catalogue.say("handout_language_name")]);
export const FIRST_LANGUAGE = pagesLanguage.peek();
const HAS_DECIMAL_COMMA = decimalMark(FIRST_LOCALE.baseName) === ",";
const ONE_MARK = /^([+−-]?[1-9]\d{0,2})([.,])(\d{3})(?![\d.,]|e[+-]?\d)(.*)$/i;

const UNIT_WORDS = new Map<string, Extract<MessageId, `handout_unit_${string}`>>([
  ["years", "handout_unit_years"],
  ["months", "handout_unit_months"],
  ["weeks", "handout_unit_weeks"],
  ["days", "handout_unit_days"],
]);

/** A catalogue, with the card's words in the same language. */
export class Speaker extends Catalogue {
  constructor(
    language: string,
    readonly card: Wording,
  ) {
    super(language);
  }

  unit(unit: string, count = 2): string {
    const word = UNIT_WORDS.get(unit);
    return word ? this.say(word, { count }) : unit;
  }

  amount(value: number, unit?: string | null): string {
    const hasEnglishMarks = this.language === ENGLISH && !HAS_DECIMAL_COMMA;
    const number = this.conventions.number(value, { maximumSignificantDigits: 4, useGrouping: hasEnglishMarks });
    const clear = hasEnglishMarks ? number : (this.readings(number)?.[1] ?? number);
    return `${clear} ${this.unit(unit ?? "", value)}`.trim();
  }

  /** If the reader could take `1.200` for 1200 or for 1.2, a text for each that has only one reading. */
  readings(text: string): [string, string] | undefined {
    const [, whole, mark, digits, unit] = text.normalize("NFKC").trim().match(ONE_MARK) ?? [];
    // Someone whose language is not offered still writes numbers in their own way.
    const thousandsMarks = this.say("handout_thousands_marks") + (HAS_DECIMAL_COMMA ? "." : "");
    if (!mark || !digits || !thousandsMarks.includes(mark)) return undefined;
    const fraction = digits.endsWith("0") ? digits.replace(/0+$/, "") : `${digits}0`;
    const decimalMark = this.conventions.number(1.5)[1];
    return [`${whole}${digits}${unit}`, `${whole}${fraction && decimalMark}${fraction}${unit}`];
  }

  /** A feature's value, from its cell. */
  value({ choices, isYesOrNo, units }: Prompt, cell: string): string {
    if (isYesOrNo) return this.say(cell === "1" ? "handout_yes" : "handout_no");
    const label = choices?.find(([choice]) => choice === cell)?.[1];
    return label ?? (Number.isNaN(Number(cell)) ? cell : this.amount(Number(cell), units[0]));
  }

  /** What a patient calls each of these features. */
  namesOf(features: number[]): string[] {
    return features.map((own) => this.card.questions.find(({ feature }) => feature === own)?.plain ?? "");
  }

  /** What is said of a rule that a patient's answers break. It always names the fields. */
  broken({ fields, message, ordering }: RuleWording): string {
    const check = this.say("own_rule_check", { measures: this.list(this.namesOf(fields)) });
    if (message) return `${message}${/[.!?。]\s*$/.test(message) ? "" : "."} ${check}`;
    if (!ordering) return `${this.say("own_rule")} ${check}`;
    const [higher = "", lower = ""] = this.namesOf([ordering[0], ordering[1]]);
    return this.say(ordering[2] ? "own_rule_not_below" : "own_rule_above", { higher, lower });
  }

  list(items: string[]): string {
    return listed(items, this.language);
  }
}
