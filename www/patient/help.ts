// What a patient is told about an answer that cannot be used, and what one tap would put in its place.

import type { Assessment, Prompt, Slip } from "../../pkg/wasm/core.js";
import type { Changes, Reply } from "../result/patient";
import type { Speaker } from "./language";
import { cellFor, hasOwnUnit, isAsked, readingsOf, replyOf } from "./replies";

export interface Offer {
  label: string;
  replies: [Prompt, Reply][];
}

export interface Help {
  /** Empty where another answer's help speaks for this one too. */
  text: string;
  offers: Offer[];
}

const only = (text: string): Help => ({ text, offers: [] });

/** A form's replies, beside what was last sent from it and the core's answer to that. */
export class SentForm {
  constructor(
    readonly speaker: Speaker,
    readonly replyTo: (question: Prompt) => Reply,
    readonly sent: Changes,
    readonly assessment: Assessment,
  ) {}

  /** It stays until an answer that it is about changes. */
  help(question: Prompt): Help | undefined {
    const { speaker } = this;
    const reply = this.replyTo(question);
    if (!isAsked(question) || reply.isUnknown || !this.#isAsSent(question.feature)) return undefined;
    const readings = readingsOf(question, reply);
    if (readings) {
      const offers = readings.map((text): Offer => ({ label: text, replies: [[question, { ...reply, text }]] }));
      return { text: speaker.say("own_ambiguous"), offers };
    }
    if (!reply.text.trim()) return only(speaker.say(question.choices ? "own_empty_choice" : "own_empty"));
    // A file writes "None" for a gap. A patient means 0.
    const isNone = !question.choices && /^none$/i.test(reply.text.trim()) && this.#isEmpty(question.feature);
    if (isNone) return only(speaker.say("own_none"));
    const slip = this.assessment.slips.find(({ feature }) => feature === question.feature);
    if (!slip) return this.#ofSeveral(question);
    return slip.meant.every(([feature]) => this.#isAsSent(feature)) ? this.#ofSlip(question, slip) : undefined;
  }

  /** Those ticked "I don't know", and those answered with a word such as "unknown". */
  unknown(): Prompt[] {
    return this.speaker.card.questions.filter((own) => isAsked(own) && this.#isEmpty(own.feature));
  }

  #ofSlip(question: Prompt, { fault, meant }: Slip): Help {
    const { speaker } = this;
    const reply = this.replyTo(question);
    const replies = meant.flatMap(([feature, cell]): Offer["replies"] => {
      const asked = this.#question(feature);
      if (!asked) return [];
      const found = replyOf(asked, cell, speaker.tag);
      // "About 5" is in the unit that was chosen beside it.
      return [
        [
          asked,
          !found.isUnitSure && !hasOwnUnit(found) && fault.kind === "notANumber"
            ? { ...found, unit: reply.unit }
            : found,
        ],
      ];
    });
    const amounts = replies.map(([asked, own]) => speaker.reply(asked, own));
    const amount = speaker.list(amounts);
    const accept = (label: string) => (replies.length > 0 ? [{ label, replies }] : []);
    const offers = accept(speaker.say("own_use", { amount }));
    const suggesting = (text: string) => ({
      text: replies.length > 0 ? `${text} ${speaker.say("own_did_you_mean", { amount })}` : text,
      offers,
    });
    switch (fault.kind) {
      case "range":
        return suggesting(
          speaker.say("own_range", { low: speaker.amount(fault.low), high: speaker.amount(fault.high, fault.unit) }),
        );
      case "unitInDoubt": {
        const typed = speaker.reply(question, reply);
        const keep: Offer = {
          label: speaker.say("own_keep", { amount: typed }),
          replies: [[question, { ...reply, isUnitSure: true }]],
        };
        return { ...suggesting(speaker.say("own_unusual", { amount: typed })), offers: [...offers, keep] };
      }
      case "unit":
        return only(speaker.say("own_other_unit", { unit: speaker.unit(question.units[0] ?? "") }));
      case "notANumber":
        return replies.length > 0 ? suggesting(speaker.say("own_numbers_only")) : only(speaker.say("own_no_number"));
      case "notOneNumber":
        return only(speaker.say("own_one_number"));
      case "date":
        return only(speaker.say("own_date"));
      case "feet":
        return { text: speaker.say("own_feet", { feet: fault.feet, inches: fault.inches, amount }), offers };
      case "stones":
        return { text: speaker.say("own_stones", { stones: fault.stones, pounds: fault.pounds, amount }), offers };
      case "bothPressures":
        return { text: speaker.say("own_both_pressures"), offers };
      case "swappedPressures":
        return { text: speaker.say("own_swapped"), offers: accept(speaker.say("own_swap")) };
      case "unlikely":
        return only(speaker.say("own_unlikely"));
      case "unlisted":
        return only(speaker.say("own_unlisted"));
    }
  }

  /** A broken rule, or a value that is worked out and is not possible. Each is told at the first of its answers. */
  #ofSeveral(question: Prompt): Help | undefined {
    const { speaker, assessment } = this;
    const broken = speaker.card.rules.filter((_, place) => assessment.brokenRules.includes(place));
    const isImpossible = ({ feature, sources }: Prompt) =>
      sources.length > 0 &&
      assessment.faulty.includes(feature) &&
      !broken.some(({ fields }) => fields.includes(feature)) &&
      !this.#behind(feature).some((own) => this.#isEmpty(own));
    const faults = [
      ...broken.map((rule) => ({
        fields: rule.fields.flatMap((own) => this.#behind(own)),
        text: speaker.broken(rule),
      })),
      ...speaker.card.questions.filter(isImpossible).map(({ feature, plain }) => {
        const fields = this.#behind(feature);
        const measures = speaker.list(speaker.namesOf(fields));
        return { fields, text: speaker.say("own_impossible_together", { measure: plain, measures }) };
      }),
    ].filter(({ fields }) => fields.includes(question.feature) && fields.every((own) => this.#isAsSent(own)));
    if (faults.length === 0) return undefined;
    const hasSlip = (feature: number) => assessment.slips.some((slip) => slip.feature === feature);
    const isFirst = (fields: number[]) =>
      speaker.card.questions.find(
        ({ feature }) => fields.includes(feature) && !this.#isEmpty(feature) && !hasSlip(feature),
      ) === question;
    return only(faults.flatMap(({ fields, text }) => (isFirst(fields) ? text : [])).join(" "));
  }

  /** The answers that a value rests on. */
  #behind(feature: number): number[] {
    const sources = this.#question(feature)?.sources ?? [];
    return sources.length > 0 ? sources.flatMap((own) => this.#behind(own)) : [feature];
  }

  #question(wanted: number): Prompt | undefined {
    return this.speaker.card.questions.find(({ feature }) => feature === wanted);
  }

  #isEmpty(feature: number): boolean {
    return this.assessment.cells[feature] === "";
  }

  #isAsSent(feature: number): boolean {
    const question = this.#question(feature);
    return !question || this.sent[question.name] === cellFor(question, this.replyTo(question));
  }
}
