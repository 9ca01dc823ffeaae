// A model whose file records class weights, and cohorts that do and do not bear it out.

import { bytes } from "./cases.js";
import { csv, random, times, treeModel } from "./invented.js";

const logit = (probability) => Math.log(probability / (1 - probability));
const scoreAt = (age) => (age <= 50 ? 0.2 : age <= 70 ? 0.4 : 0.7);

const trees = treeModel(["age", "crea"], [["age", 50, logit(0.2), ["age", 70, logit(0.4), logit(0.7)]]]);
export const weighted = bytes(
  `${new TextDecoder().decode(trees)}\nparameters:\n[is_unbalance: 1]\nend of parameters\n`,
);

export const CARD = {
  format: 1,
  outcome: { label: "Death", plain: "die", adverse: true, column: "died" },
  thresholds: [{ value: 0.3 }],
};

/** It scores 0.7. */
export const PATIENT = "age,crea\n80,1.2";

/** The outcome happens `share` times as often as the model's scores would have it. */
export function cohortOf(size, share) {
  const draw = random(size);
  const patient = () => {
    const age = 30 + Math.floor(60 * draw());
    return { age, crea: 0.6 + draw(), died: Number(draw() < share * scoreAt(age)) };
  };
  return csv(times(size, patient));
}
