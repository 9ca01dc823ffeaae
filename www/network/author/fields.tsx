// What the steps for a network add to the editor's controls.

import { enter } from "../../card/entering";
import { Choice, type Choices, type FieldProps, Phrase } from "../../card/fields";
import type { Path } from "../../card/paths";
import { shownAt } from "../../card/proposals";
import { say } from "../../words";

export const at = (...keys: Path): Path => ["input", ...keys];

interface AmongProps extends FieldProps {
  values: string[];
  word(value: string): string;
  /** What leaving the key out means, in words, */
  absent?: string;
  /** or as the value that a card may also spell out. */
  usual?: string;
  value?: unknown;
}

export function Among({ values, word, absent = say("card_not_stated"), usual, ...field }: AmongProps) {
  const choices: Choices = values.map((value) => [value, word(value)]);
  const isSpelt = usual !== undefined && (field.value ?? shownAt(field.path)) === usual;
  return <Choice {...field} choices={[[isSpelt ? usual : undefined, usual ? word(usual) : absent], ...choices]} />;
}

/** Leaving the key out means no. */
export function Whether(field: FieldProps) {
  const choices: Choices = [
    [undefined, say("preparation_whether", { isSo: false })],
    [true, say("preparation_whether", { isSo: true })],
  ];
  return <Choice {...field} choices={choices} />;
}

/** For a key whose absence means nothing. */
export const yesOrNo = (): Choices => [
  [undefined, say("card_not_stated")],
  [true, say("preparation_whether", { isSo: true })],
  [false, say("preparation_whether", { isSo: false })],
];

export const itemsIn = (text = "") => text.split(/[,;]/).flatMap((item) => item.trim() || []);

/** A list of names on one line. */
export function Names(field: FieldProps) {
  const names = (shownAt(field.path) ?? []) as string[];
  const change = (text?: string) => enter(field.path, itemsIn(text).length > 0 ? itemsIn(text) : undefined);
  return <Phrase {...field} text={names.join(", ")} onEnter={change} />;
}

/** "MLII = II, ECG2 = V1". One with no "=" is kept, for the card's check to name. */
export function Pairs(field: FieldProps) {
  const pairs = Object.entries(shownAt(field.path) ?? {});
  const change = (text?: string) => {
    const typed = itemsIn(text).map((item) => `${item}=`.split("=", 2).map((side) => side.trim()));
    enter(field.path, typed.length > 0 ? Object.fromEntries(typed) : undefined);
  };
  return <Phrase {...field} text={pairs.map((pair) => pair.join(" = ")).join(", ")} onEnter={change} />;
}
