// What the view's lists offer: each a value and its text.

import { overview } from "../files/state";
import { say } from "../words";

type Choice = [string, string];

export const features = (): Choice[] =>
  overview.value.model?.fields.filter(({ isSource }) => !isSource).map(({ name, label }) => [name, label]) ?? [];

/** The cohort's columns that are not the model's. */
export const otherColumns = (): Choice[] => overview.value.cohort?.columns.map((name) => [name, name]) ?? [];

export const dividingColumns = (): Choice[] => [["", say("cohort_choose_column")], ...otherColumns(), ...features()];
