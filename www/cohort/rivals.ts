// Opening the models that the first is compared with.

import { act, refuse } from "../files/actions";
import { RIVALS, type Rival } from "../files/rivals";
import { fileIn, open, openTogether, recognise } from "../files/state";
import { say } from "../words";

export const isOpen = (rival: Rival) => fileIn(`${rival}Model`) !== undefined;
export const freeRival = () => RIVALS.find((rival) => !isOpen(rival));

/** One model with its parts and its card, or several models that each stand alone. */
export const openRivalFiles = (rival: Rival, files: File[]) =>
  act(`${rival}Model`, async () => {
    const turnAway = ({ name }: File, reason: () => string) =>
      refuse(`${rival}Model`, () => say("files_not_opened", { name, reason: reason() }));
    const kinds = await Promise.all(files.map((file) => recognise(file).catch(() => "model")));
    const parts = files.filter((_, place) => kinds[place] === "before");
    const cards = files.filter((_, place) => kinds[place] === "card");
    const weights = files.filter((_, place) => kinds[place] === "weights");
    const belongings = [...parts, ...cards, ...weights];
    const [model, ...others] = files.filter((file) => !belongings.includes(file));
    const isUnclear = cards.length > 1 || (others.length > 0 && belongings.length > 0);
    if (isUnclear) return refuse(`${rival}Model`, () => say("cohort_rivals_one_at_a_time"));

    const isOpened = await openTogether(`${rival}Model`, model ? [model, ...weights] : weights, parts);
    for (const card of isOpened ? cards : []) {
      if (isOpen(rival)) await open(`${rival}Card`, [card]);
      else turnAway(card, () => say("cohort_rival_card_needs_model"));
    }
    for (const other of others) {
      const free = freeRival();
      if (free) await open(`${free}Model`, [other], `${rival}Model`);
      else turnAway(other, () => say("cohort_rivals_full", { count: RIVALS.length + 1 }));
    }
  });

/** Gives whether it was opened. */
export const openRivalEquation = (rival: Rival, name: string, text: string) =>
  act("rival equation", () => open(`${rival}Model`, [new File([text], name)], "rival equation"));
