// The patient's sentences, in a language that may not be the page's.

import type { Prompt, RuleWording, Wording } from "../../pkg/wasm/core.js";
import type { Reply } from "../result/patient";
import { Catalogue, listed, type MessageId } from "../words/catalogue";
import { tagFor } from "../words/reader";
import { cellOf, decimalMark, readings, shownAs } from "../words/typed";
import { hasOwnUnit } from "./replies";

const UNIT_WORDS = new Map<string, Extract<MessageId, `handout_unit_${string}`>>([
  ["years", "handout_unit_years"],
  ["months", "handout_unit_months"],
  ["weeks", "handout_unit_weeks"],
  ["days", "handout_unit_days"],
]);

/** A card's period that needs no translation from its author. */
const PLAIN_PERIOD = /^(\d+) (year|month|week|day)s?$/;

/** A catalogue, with the card's words in the same language. */
export class Speaker extends Catalogue {
  constructor(
    language: string,
    readonly card: Wording,
    readonly tag = tagFor(language),
  ) {
    super(language, tag);
  }

  unit(unit: string, count = 2): string {
    const word = UNIT_WORDS.get(unit);
    return word ? this.say(word, { count }) : unit;
  }

  amount(value: number, unit?: string | null): string {
    const useGrouping = decimalMark(this.tag) === "." && !readings("1.015", this.tag);
    const number = this.conventions.number(value, { maximumSignificantDigits: 4, useGrouping });
    const clear = useGrouping ? number : (readings(number, this.tag)?.[1] ?? number);
    return `${clear} ${this.unit(unit ?? "", value)}`.trim();
  }

  /** What was typed, with this language's decimal mark. */
  typed({ text, tag }: Reply): string {
    return tag === this.tag ? text : shownAs(cellOf(text, tag), this.tag);
  }

  /** " within 10 years", or nothing. It is the page's one period. */
  get within(): string {
    const { time, horizon } = this.card;
    const [, count, word] = horizon?.match(PLAIN_PERIOD) ?? [];
    const [amount, unit] = time ?? (count ? [Number(count), `${word}s`] : []);
    if (amount === undefined) return horizon ? this.say("handout_within", { horizon }) : "";
    const period = unit ? this.amount(amount, unit) : this.say("handout_time_units", { time: this.amount(amount) });
    return this.say("handout_within", { horizon: period });
  }

  /** An answer as the patient gave it. */
  reply(question: Prompt, reply: Reply): string {
    if (question.choices) return this.value(question, reply.text);
    const text = this.typed(reply).trim();
    return hasOwnUnit(reply) ? text : `${text} ${this.unit(question.units[reply.unit] ?? "", Number(text))}`.trim();
  }

  /** A feature's value, from its cell. */
  value({ choices, isYesOrNo, isCoded, units }: Prompt, cell: string): string {
    if (isCoded) {
      const whole = { useGrouping: false, maximumSignificantDigits: 21 };
      const code = String(Number(cell)) === cell ? this.conventions.number(Number(cell), whole) : cell;
      return this.say("handout_code", { code });
    }
    if (isYesOrNo && (cell === "0" || cell === "1")) return this.say(cell === "1" ? "handout_yes" : "handout_no");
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
