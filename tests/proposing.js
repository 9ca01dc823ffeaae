// Invented cohorts, as a function of the row for each column, and the card that is proposed from them.

import { loadModel } from "bedside";
import { bytes } from "./cases.js";
import { csv, times } from "./invented.js";

/** Values spread evenly on a log scale, up to `spread` each side of the median. */
export const around =
  (median, places = 0, spread = 0.4) =>
  (row) =>
    Number((median * Math.exp(spread * (((row * 37) % 101) / 50 - 1))).toFixed(places));

export const oneOf =
  (...values) =>
  (row) =>
    values[row % values.length];

export const cohortOf = (columns) =>
  csv(times(200, (row) => Object.fromEntries(Object.entries(columns).map(([name, value]) => [name, value(row)]))));

export const equation = (names) => bytes(`risk = plogis(${names.map((name) => `0.001 * \`${name}\``).join(" + ")})`);

/** `others` are the cohort's columns that the model does not take. */
export async function proposed(columns, { card, others, file = equation(Object.keys(columns)), ...options } = {}) {
  const model = await loadModel(file, { card });
  const result = model.proposeCard(cohortOf({ ...columns, ...others }), options);
  return { ...result, model, file, of: (id) => result.proposals.find((own) => own.id === id) };
}
