// What `bedside audit` takes.

import { parseArgs } from "node:util";
import type { Call, Numbers } from "../../../wasm/core.js";
import type { FigureOptions } from "../../figure.js";
import { MODEL_OPTIONS } from "../input.js";

const { cohort: _, ...OPENING } = MODEL_OPTIONS;
const OPTIONS = {
  ...OPENING,
  output: { type: "string", short: "o" },
  column: { type: "string", multiple: true },
  "in-order": { type: "boolean" },
  outcome: { type: "string" },
  time: { type: "string" },
  horizon: { type: "string" },
  class: { type: "string" },
  threshold: { type: "string" },
  seed: { type: "string" },
  compare: { type: "string", multiple: true },
  "compare-card": { type: "string", multiple: true },
  "compare-before": { type: "string", multiple: true },
  "compare-names": { type: "string", multiple: true },
  "compare-class": { type: "string", multiple: true },
  group: { type: "string", multiple: true },
  numbers: { type: "string" },
  period: { type: "string", multiple: true },
  feature: { type: "string", multiple: true },
  "full-beeswarm": { type: "boolean" },
  "nomogram-horizon": { type: "string", multiple: true },
  concept: { type: "string", multiple: true },
  "find-concepts": { type: "string" },
  "concept-layer": { type: "string" },
  width: { type: "string" },
  "font-size": { type: "string" },
  title: { type: "string", multiple: true },
  "no-title": { type: "boolean" },
  "no-caption": { type: "boolean" },
  "show-patients": { type: "boolean" },
  "no-patients": { type: "boolean" },
} as const;

export const FOR_TABLES: (keyof typeof OPTIONS)[] = [
  "time",
  "horizon",
  "compare",
  "group",
  "numbers",
  "period",
  "feature",
  "full-beeswarm",
  "nomogram-horizon",
];

export const FOR_NETWORKS: (keyof typeof OPTIONS)[] = ["concept", "find-concepts", "concept-layer"];

export const AUDIT_USAGE = `  bedside audit MODEL COHORT -o FOLDER   Write the report, every figure as SVG, and the numbers as JSON
      --outcome COLUMN, --time COLUMN   The cohort's outcomes, and their times. Default: the card's
      --horizon TIME        Judge a survival model by this time
      --class NAME          Which class, of a model that has several
      --threshold P         The decision threshold, as 0.2 or 20%
      --compare MODEL       Another model or equation, on the same patients. May be repeated
      --compare-card, --compare-before, --compare-names, --compare-class   That model's own, as MODEL=VALUE
      --group COLUMN        Check each group of this column. May be repeated
      --numbers amounts|codes   Whether a column of many numbers is cut at its quartiles
      --period COLUMN       Compare the earlier and the later patients. May be repeated
      --feature NAME        Plot this feature's effect, beside the four strongest. May be repeated
      --full-beeswarm       Draw every feature and patient in the beeswarm
      --nomogram-horizon TIME   A time for the nomogram's risks. May be repeated
      --concept COLUMN      Test a network for this concept. May be repeated. Default: each column of yes and no
      --find-concepts N     Find up to N concepts in a network's cases. It needs --show-patients
      --concept-layer NAME  Where to look for concepts. Default: the last layer's input
      --width MM            Or one-column, one-and-a-half-columns (the default) or two-columns
      --font-size POINTS    Of the smallest text. Default 8
      --title FIGURE=TEXT   Your own title for the figure FIGURE.svg. May be repeated
      --no-title, --no-caption   Leave them off the figures. captions.txt has both
      --show-patients       Show single patients in the report and the numbers too
      --no-patients         Show them in no file, and nothing that rests on under ten
      --seed N              For what is sampled. Default 0
      --card, --before, --part, --pick, --lambda, --trees, --names, --in-order, --column, --answer, --data, --vocabulary, --table   As above`;

export const parse = (args: string[]) => parseArgs({ args, options: OPTIONS, allowPositionals: true });
export type Flags = ReturnType<typeof parse>["values"];

export function numberOf(text: string, flag: string): number {
  const value = text.trim() ? Number(text) : Number.NaN;
  if (!Number.isFinite(value)) throw new Error(`--${flag} takes a number, and "${text}" is not one.`);
  return value;
}

export function thresholdOf(text: string): number {
  if (!text.endsWith("%")) return numberOf(text, "threshold");
  // Without the stray digits that dividing leaves.
  return Number((numberOf(text.slice(0, -1), "threshold") / 100).toPrecision(12));
}

export function figureOptions(flags: Flags): FigureOptions {
  const width = flags.width?.replace(/(?<=\d) ?mm$/, "");
  return {
    width: width && /^[\d.]+$/.test(width) ? numberOf(width, "width") : (width as FigureOptions["width"]),
    fontSize: flags["font-size"] === undefined ? undefined : numberOf(flags["font-size"], "font-size"),
    title: flags["no-title"] ? false : undefined,
    caption: !flags["no-caption"],
  };
}

/** The methods whose options the flags set. */
export function callsOf(flags: Flags): Call[] {
  const { numbers } = flags;
  if (numbers !== undefined && numbers !== "amounts" && numbers !== "codes") {
    throw new Error("--numbers is amounts or codes.");
  }
  if (numbers && !flags.group) throw new Error("--numbers goes with --group.");
  const horizons = (flags["nomogram-horizon"] ?? []).map((time) => numberOf(time, "nomogram-horizon"));
  return [
    { reliance: { all: flags["full-beeswarm"] ?? false } },
    { nomogram: { horizons } },
    { effects: { features: once(flags.feature) } },
    ...once(flags.group).map((by) => ({ subgroups: { by, numbers: numbers as Numbers | undefined } })),
    ...once(flags.period).map((by) => ({ comparePeriods: { by } })),
  ];
}

/** The same, for a network. */
export function networkCallsOf(flags: Flags): Call[] {
  const { "find-concepts": count, "concept-layer": layer = null } = flags;
  if (count !== undefined && !flags["show-patients"]) {
    throw new Error("--find-concepts needs --show-patients, since only the patients' own examples say what was found.");
  }
  const concepts = once(flags.concept);
  const calls: Call[] = [{ tcav: { concepts, layer } }, { cace: { concepts } }];
  return count === undefined ? calls : [...calls, { ace: { count: numberOf(count, "find-concepts"), layer } }];
}

export const once = (values: string[] = []) => [...new Set(values)];
