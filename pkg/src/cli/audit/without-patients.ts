// What is left of each result when no patient's own values may be written.

import type { CasesMethod, CohortMethod, MethodName, ResultOf } from "../../methods.js";

/** A smaller group's averages come too near its patients' own values. */
const FEWEST_IN_GROUP = 10;

const whole = (result: unknown) => result;
const nothing = () => undefined;

const partialDependence = ({ rows, ice, ...rest }: ResultOf<"partialDependence">) => rest;
const shapDependence = ({ rows, values, ...rest }: ResultOf<"shapDependence">) => rest;

/** The grid's ends are the lowest and the highest patient's values. */
const ale = ({ grid, effect, counts, ...rest }: ResultOf<"ale">) => ({
  ...rest,
  grid: grid.slice(1, -1),
  effect: effect.slice(1, -1),
  counts: counts.slice(1, -1),
});

/** With only the concepts that are `kept`, and none of their rows. */
function withoutExamples(result: ResultOf<"tcav" | "cace">, kept: { name: string; shown: unknown }[]) {
  const dropped = result.concepts.map(({ name }) => name).filter((name) => kept.every((own) => own.name !== name));
  return { ...result, concepts: kept.map(({ shown, ...rest }) => rest), omitted: [...result.omitted, ...dropped] };
}

/** A new method does not compile until it is listed. */
const KEPT: { [Name in CohortMethod | CasesMethod]: (result: ResultOf<Name>) => unknown } = {
  subject: whole,
  reliance: ({ beeswarm, ...rest }) => ({
    ...rest,
    beeswarm: { lines: beeswarm.lines.map(({ feature, centiles }) => ({ feature, centiles })) },
  }),
  importance: whole,
  sensitivity: whole,
  reversals: whole,
  effects: ({ features }) => ({
    features: features.map((effect) => ({
      partialDependence: partialDependence(effect.partialDependence),
      ale: effect.ale && ale(effect.ale),
      shapDependence: shapDependence(effect.shapDependence),
    })),
  }),
  partialDependence,
  ale,
  shapDependence,
  pairs: whole,
  nomogram: whole,
  surrogate: whole,
  ruleList: whole,
  prototypes: nothing,
  evaluate: whole,
  atThreshold: whole,
  comparePerformance: whole,
  compareModels: whole,
  recalibration: whole,
  subgroups: (result) => {
    const groups = result.groups.filter(({ patients }) => patients >= FEWEST_IN_GROUP);
    const withheld = result.withheld + result.groups.length - groups.length;
    // Each is a group's median, which in a small group is a patient's own value.
    return { ...result, groups, withheld, switched: withheld > 0 ? [] : result.switched };
  },
  periods: nothing,
  comparePeriods: whole,
  compareCohorts: whole,
  // A rare word may be a patient's name.
  itemImportance: (result) => ({ ...result, items: result.items.filter(({ cases }) => cases >= FEWEST_IN_GROUP) }),
  classMaps: (result) => {
    const classes = result.classes.filter(({ cases }) => cases >= FEWEST_IN_GROUP);
    return { ...result, classes, omitted: result.omitted + result.classes.length - classes.length };
  },
  tcav: (result) => {
    const concepts = result.concepts.filter(({ examples, others }) => Math.min(examples, others) >= FEWEST_IN_GROUP);
    const conceptShap = concepts.length === result.concepts.length ? result.conceptShap : null;
    return { ...withoutExamples(result, concepts), conceptShap };
  },
  cace: (result) =>
    withoutExamples(
      result,
      result.concepts.filter(({ pairs }) => pairs >= FEWEST_IN_GROUP).map(({ mixed, ...rest }) => rest),
    ),
  ace: nothing,
};

export function withoutPatients(method: MethodName, result: unknown): unknown {
  const keep = (KEPT[method as CohortMethod] ?? nothing) as (result: unknown) => unknown;
  return result && keep(result);
}
