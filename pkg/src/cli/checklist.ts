// What `bedside card` prints: each proposal with its evidence, and then what only the author can say.

import {
  type Card,
  type CardLabels,
  type CardProblem,
  cardLabels,
  commandCardWritten,
  type Draft,
  type FeatureCard,
  type Overview,
  type Proposal,
} from "../../wasm/core.js";
import { columns, forShell, printable, wrapped } from "./terminal.js";

const INDENT = "      ";

export interface Checklist {
  path: string;
  draft: Draft;
  /** The ids of the proposals that were answered or skipped. */
  settled: Set<string>;
  skipped: string[];
  problems: CardProblem[];
  /** Whether the author gave one to extend. */
  hasCard: boolean;
  overview: Overview;
  /** The command to run next. */
  next: string[];
}

export const proposalsOf = ({ input, outcome, features, groups, derived, rules }: Draft) => [
  ...input,
  ...outcome,
  ...features,
  ...groups,
  ...derived,
  ...rules,
];

export function printChecklist({ path, draft, settled, skipped, problems, overview, hasCard, next }: Checklist): void {
  const labels = cardLabels();
  const card = draft.proposed;
  const isKept = ({ id }: Proposal) => !skipped.includes(id);
  const preparation = draft.input.filter(
    (proposal) => isKept(proposal) && (!proposal.question || settled.has(proposal.id)),
  );
  const inCard = ({ name }: Proposal) => card.features?.[name] !== undefined;
  const together = [...draft.groups.filter(inCard), ...draft.derived.filter(inCard), ...draft.rules].filter(isKept);
  const replaced = new Set(together.flatMap(({ replaces }) => replaces));
  const features = draft.features.filter((own) => isKept(own) && !(replaced.has(own.id) && !inCard(own)));
  const open = proposalsOf(draft).filter(({ id, question }) => question && !settled.has(id) && !replaced.has(id));
  const cohort = overview.files.find(({ slot }) => slot === "cohort");
  const questions = [
    ...(cohort?.questions ?? []).map(({ id, text, choices }) =>
      asked(
        id,
        text,
        choices.map(({ value, label }) => [value, label]),
      ),
    ),
    ...open.map(({ id, question }) =>
      asked(id, question?.text ?? "", question?.choices.map(({ id, label }) => [id, label]) ?? []),
    ),
  ];
  // A network's recordings await the card that has just been written.
  const awaitsCard = overview.network && !hasCard;
  const remarks = [
    ...problems.map(({ message }) => message),
    ...[!awaitsCard && cohort?.problem, overview.cohort?.notice].filter((text) => typeof text === "string"),
    ...draft.remarks,
  ];
  const item = (proposal: Proposal) => [
    wrapped(
      `${proposal.id} [${labels[settled.has(proposal.id) ? "sure" : proposal.certainty]}]  ${stated(proposal, card)}`,
      "  ",
      INDENT,
    ),
    ...reasons(proposal),
  ];
  const sections: [string, string[]][] = [
    [labels.outcome, [...outcomeLines(card), ...draft.outcome.filter(isKept).flatMap(reasons)]],
    [labels.inputs, [...preparation, ...features].flatMap(item)],
    [labels.together, together.flatMap(item)],
    [labels.remarks, remarks.map((text) => wrapped(text, "  - ", "    "))],
    [labels.questions, questions],
    [labels.unsaid, unsaid(draft, overview, labels).map((text) => wrapped(text, "  - ", "    "))],
    [labels.next, [`  ${printable(next.map(forShell).join(" "))}`]],
  ];
  console.log(
    wrapped(
      commandCardWritten(path, Object.keys(card.features ?? {}).length + (card.input ? 1 : 0), questions.length),
      "",
      "",
    ),
  );
  for (const [heading, lines] of sections) if (lines.length > 0) console.log(`\n${heading}:\n${lines.join("\n")}`);
}

function reasons({ evidence, seen, remarks }: Proposal): string[] {
  const why = [...evidence, ...(seen ? [`(${seen})`] : [])].join(" ");
  return [...(why ? [wrapped(why, INDENT, INDENT)] : []), ...remarks.map((text) => wrapped(text, "    ! ", INDENT))];
}

function asked(id: string, text: string, choices: [string, string][]): string {
  const ways = choices.map(([choice, label]) => ["", `--answer ${forShell(`${id}=${choice}`)}`, label]);
  return `${wrapped(text, "  - ", "    ")}\n${columns(ways)}`;
}

const shown = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** By the card's own keys, which are what the author would edit. */
function outcomeLines({ title, outcome, outputs, baseline, recalibration }: Card): string[] {
  const keys = Object.entries({
    title,
    ...outcome,
    "outputs.link": outputs?.link,
    "baseline.unit": baseline?.unit,
    "baseline.horizon": baseline?.horizon,
    "baseline.fromCohort": baseline?.fromCohort,
    "recalibration.intercept": recalibration?.intercept.toPrecision(3),
    "recalibration.slope": recalibration?.slope.toPrecision(3),
  });
  const rows = keys.filter(([, value]) => value !== undefined && value !== null);
  return rows.length > 0 ? [columns(rows.map(([key, value]) => [key, shown(value)]))] : [];
}

/** What could change a number or its meaning. The card has the words for patients too. */
function stated({ id, name, gives }: Proposal, card: Card): string {
  if (id.startsWith("input:")) {
    // A vocabulary or a tree is too long to print.
    if (name === "vocabulary" || name === "history.tree") return "";
    const [outer = "", inner] = name.split(/\.(.*)/s);
    if (inner) return shown(Object(Object(card.input)[outer])[inner]);
    const keys = name === "normalise" ? [name, "mean", "std"] : [name];
    const given = Object.entries(card.input ?? {}).filter(([key]) => keys.includes(key));
    return given.map(([key, value]) => (key === name ? shown(value) : `${key} ${shown(value)}`)).join("; ");
  }
  if (gives.rules?.length) return gives.rules.map((rule) => rule.require).join("; ");
  const entry: FeatureCard = card.features?.[name] ?? {};
  const range = (key: "possible" | "normal") => entry[key] && `${key} ${entry[key].join("–")}`;
  const level = ([code, own]: [string, { label?: string | null }]) =>
    own.label && own.label !== code ? `${code} = ${own.label}` : code;
  const levels = {
    ...Object.fromEntries(Object.keys(entry.oneHot ?? {}).map((code) => [code, {}])),
    ...entry.categories,
  };
  const keys = (["unit", "formula", "transform", "column", "change"] as const).map(
    (key) => entry[key] && `${key} ${entry[key]}`,
  );
  const parts = [entry.label, keys[0], range("possible"), range("normal"), entry.yesOrNo && "yesOrNo"];
  return [...parts, Object.entries(levels).map(level).join(", "), ...keys.slice(1)].filter(Boolean).join("; ");
}

function unsaid(
  { proposed: { outcome = {}, baseline }, outcome: proposals }: Draft,
  { model, network, cohort, files }: Overview,
  labels: CardLabels,
): string[] {
  const lacks = (value: unknown) => value === undefined || value === null;
  const isAsked = (id: string) => proposals.some((own) => own.id === id && own.question);
  const isClassifier = (model?.classes.length ?? 0) > 0;
  return [
    model?.source.named === false && !model.orderConfirmed && labels.names,
    (cohort || files.some(({ slot }) => slot === "cohort")) &&
      lacks(outcome.column) &&
      !isAsked("outcome:column") &&
      labels.column,
    model?.needsClass && lacks(outcome.class) && !isAsked("outcome:class") && labels.class,
    model?.isSurvival && model.lacksBaseline && !baseline?.times?.length && labels.baseline,
    lacks(outcome.label) && labels.label,
    isClassifier && !network && lacks(outcome.horizon) && labels.horizon,
    lacks(outcome.adverse) && labels.adverse,
  ].filter((text) => typeof text === "string");
}
