// A unit is asked where two are plausible, unless the cohort's other columns settle it.

import { expect, test } from "vitest";
import { around, proposed } from "../proposing.js";

const adult = around(60, 0, 0.3);
const bilirubin = around(12, 1);

// The first column is the one in question.
test.each(
  [
    [{ bilirubin }, ["mg/dL", "umol/L"]],
    [{ bilirubin, age: adult, creatinine: around(1.1, 2) }, ["mg/dL", "umol/L"]],
    [{ bilirubin, creatinine: around(70), birth_weight: around(3100) }, ["mg/dL", "umol/L"]],
    [{ tsb: around(12), age_hours: around(60) }, ["mg/dL", "umol/L"]],
    [{ urea: around(25, 1) }, ["mg/dL", "mmol/L"]],
    [{ lactate: around(12, 1) }, ["mg/dL", "mmol/L"]],
    [{ haemoglobin: around(6, 1, 0.2) }, ["g/dL", "mmol/L"]],
    [{ magnesium: around(1.8, 2, 0.1) }, ["mg/dL", "meq/L"]],
    [{ tumor_size: around(12, 1) }, ["mm", "cm"]],
    [{ weight: around(135, 1), height: around(170, 0, 0.1) }, ["kg", "[lb_av]"]],
    [{ weight: around(3200), age_days: around(20) }, ["g"]],
    [{ height: around(64, 1, 0.1) }, ["cm", "[in_i]"]],
    [{ height: around(64, 1, 0.1), weight: around(7, 1) }, ["cm", "[in_i]"]],
    [{ age: around(30), weight: around(13, 1) }, ["a", "mo"]],
    [{ age: (row) => 2 + (row % 130) }, ["a", "mo"]],
    [{ lymphocytes: around(30, 1) }, ["lymphocyte-percentage", "lymphocyte-count:10*9/L"]],
  ].map(([columns, ids]) => [Object.keys(columns), ids, columns]),
)("of %j, the first is asked among %j", async ([name], ids, columns) => {
  const { card, of } = await proposed(columns);
  expect(card.features[name].unit).toBeUndefined();
  expect(of(`feature:${name}`).question.choices.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
});

test.each(
  [
    [{ bilirubin, creatinine: around(80) }, "umol/L"],
    [{ bilirubin: around(0.8, 1) }, "mg/dL"],
    [{ bilirubin_mg_dl: bilirubin }, "mg/dL"],
    [{ urea: around(25, 1), creatinine: around(1.1, 2) }, "mg/dL"],
    [{ weight: around(135, 1), height: around(64, 1, 0.1) }, "[lb_av]"],
    [{ height: around(64, 1, 0.1), age: adult }, "[in_i]"],
    [{ age_hours: around(60) }, "h"],
    [{ gestational_age: around(38, 0, 0.1), birth_weight: around(3100) }, "wk"],
    [{ age_months: around(30) }, "mo"],
    [{ heart_rate: around(145, 0, 0.1), age_days: around(20) }, "{beats}/min"],
    [{ creatinine: around(28), age_months: around(30) }, "umol/L"],
  ].map(([columns, unit]) => [Object.keys(columns), unit, columns]),
)("of %j, the first is in %s", async ([name], unit, columns) => {
  const { card, of } = await proposed(columns);
  expect([card.features[name].unit, of(`feature:${name}`).question]).toEqual([unit, null]);
});

test("a child's weight keeps an adult's usual ranges out, with no age", async () => {
  const { card } = await proposed({ weight: around(13, 1), hr: around(110, 0, 0.1) });
  expect([card.features.hr.unit, card.features.hr.normal]).toEqual(["{beats}/min", undefined]);
  expect(card.features.weight.change).toBeUndefined();
});

test("a newborn's length is offered in centimetres first", async () => {
  const { of } = await proposed({ height: around(50, 1, 0.1), birth_weight: around(3100) });
  expect(of("feature:height").question.choices[0].id).toBe("cm");
});
