// A ward for the coronary example, with one patient who has a range and one whose result is withheld.

import { csv, random, times } from "./invented.js";

const NAMES = ["Zoe Park", "Álvaro Ruiz", "Bed 10", "bed 2", "Mia Chen", "Omar Haddad", "Ida Berg", "Tom Reed"];
export const [RANGED, WITHHELD] = [4, 6];

export function wardPatients(count = 23) {
  const next = random(5);
  const between = (low, high) => Math.round(low + (high - low) * next());
  return times(count, (row) => ({
    name: NAMES[row] ?? `Ward C ${row}`,
    sex: row % 2 ? "Male" : "Female",
    age: row === WITHHELD ? "sixty" : between(36, 61),
    sbp: between(115, 185),
    dbp: between(70, 100),
    chol: row === RANGED ? null : between(170, 310),
    bmi: between(21, 34),
  }));
}

export const wardFile = (count) => csv(wardPatients(count));
