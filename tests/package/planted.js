// A cohort in which a, b and c cause the outcome, and the decoys do nothing.

import { loadModel } from "bedside";
import { csv, ramp, random, times, treeModel } from "../invented.js";

export const CAUSES = ["a", "b", "c"];
export const NAMES = [...CAUSES, "d", "e", "f"];
/** The decoys have tiny effects, as a trained model would give them. */
export const TREES = [
  ...ramp("a", 0, 100, 0.05),
  ...ramp("b", 0, 100, 0.04),
  ...ramp("c", 0, 100, -0.03),
  ..."def".split("").map((name) => [name, 50, -0.01, 0.01]),
];

export const plantedModel = (more = [], features = {}) =>
  loadModel(treeModel(NAMES, [...TREES, ...more]), { card: { format: 1, features } });

/** `shift(patient)` adds to the log-odds of the outcome. */
export function patients(count, seed, shift = () => 0) {
  const next = random(seed);
  return times(count, (row) => {
    const patient = Object.fromEntries(NAMES.map((name) => [name, Math.floor(101 * next())]));
    Object.assign(patient, {
      site: ["North", "South", "East"][Math.floor(3 * next())],
      seen: `${2020 + Math.floor((4 * row) / count)}-03-15`,
    });
    const odds = Math.exp(0.05 * (patient.a - 50) + 0.04 * (patient.b - 50) - 0.03 * (patient.c - 50) + shift(patient));
    return { ...patient, y: Number(next() < odds / (1 + odds)) };
  });
}

export const read = (model, objects) => model.readRecords(csv(objects));
