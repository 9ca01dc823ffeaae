// The options that methods share, and how a caller's are divided and checked. None is ever passed over.

import {
  type Call,
  type FileRole,
  type Filter,
  fileDigest,
  type NamedFile,
  type Request,
  type Scope,
  type Signature,
  signatures,
} from "../wasm/core.js";
import { checkArray, checkBytes, checkOptions, plainOptions } from "./arguments.js";
import type { Audit } from "./audit.js";
import { type CohortMethod, callOf, type MethodName, type OptionsOf } from "./methods.js";
import type { CaseOptions } from "./network/options.js";
import type { Records } from "./records.js";

/** A column of the rows' file, or a value for each row. Null and NaN are not known. */
export type Column<T = number | boolean> = string | ArrayLike<T | null>;

export interface CohortOptions {
  /** Default: the card's outcome, or else a patient's likeliest class, or else the first output. */
  output?: number | null;
  /** Default: the card's, or else 0.5, or else a round number near the cohort's mean prediction. */
  threshold?: number | null;
  /** Default 0. */
  seed?: number;
  /** Default: the card's outcome column, if the rows have it. */
  outcomes?: Column<number | boolean | string>;
  /**
   * What each word or code of the outcomes means: `"event"` or true, `"no event"` or false, `"unknown"` or null,
   * or one of the model's classes. Default: the card's `outcome.values`.
   */
  outcomeValues?: Record<string, string | number | boolean | null>;
  /** For a survival model. */
  times?: Column;
  /** What the model and the rows were read from, for captions and reports to name. */
  files?: SourceFile[];
}

export interface SourceFile {
  role: FileRole;
  name: string;
  bytes: Uint8Array;
}

export interface HorizonOptions {
  /** The time by which a survival model is judged. Default: its own, if it is at one. */
  horizon?: number | null;
}

/** The outcomes are the background's, for the track record. */
export interface PatientOptions extends CohortOptions {
  /** The cohort that each row is compared with. */
  background?: Records;
  /** They narrow the background. */
  filters?: Filter[];
  /** Values to put over each row's own, as they would be typed. */
  edits?: Record<string, string>;
  /** For an additive model: a reference patient's values, in place of its own. */
  reference?: Reference;
}

/** By feature. A text may have a unit. */
export type Reference = Record<string, number | string | boolean>;

export function typedReference(reference: Reference): Record<string, string> {
  const isValue = (value: unknown) => ["number", "string", "boolean"].includes(typeof value);
  if (reference?.constructor !== Object || !Object.values(reference).every(isValue)) {
    throw new TypeError('A reference has a value for some features, as { age: 60, sex: "female" }.');
  }
  // A number's exponent keeps its point from being taken for a mark of thousands.
  const typed = (value: Reference[string]) =>
    typeof value === "number" && value % 1 ? value.toExponential() : `${value}`;
  return Object.fromEntries(Object.entries(reference).map(([feature, value]) => [feature, typed(value)]));
}

export interface PatientAudience {
  /** A patient's "record" names no other patient. Default: "holder", who may see everything. */
  audience?: "holder" | "record";
}

export interface CohortAudience {
  /** The "public" sees nothing that rests on under ten patients. Default: "holder", who may see everything. */
  audience?: "holder" | "public";
}

export interface SecondCohortOptions {
  /** Other patients, read by the same model. */
  secondCohort?: Records;
  /** Their outcomes. Default: the column that `outcomes` names, or else the card's. */
  secondOutcomes?: Column<number | boolean | string>;
  /** Default: the column that `times` names, or else the card's. */
  secondTimes?: Column;
}

export interface SecondModelOptions {
  /** Another model, and the same patients as it read them. */
  secondModel?: { model: Audit; rows: Records };
}

export interface OtherModel {
  model: Audit;
  /** The same patients in the same order, as it read them. Those that it cannot take are left out for all. */
  rows: Records;
  /** Default: its card's title. */
  name?: string;
  /** Its class for the first model's output. Default: what the classes' names or the cards say. */
  otherClass?: string | number | boolean | null;
}

export interface OtherModelsOptions {
  /** Up to five. */
  otherModels?: OtherModel[];
}

/** What a cohort is compared with. */
export interface ComparisonOptions extends SecondCohortOptions, SecondModelOptions, OtherModelsOptions {}

/** All that one of a cohort's methods takes. */
export type CohortOptionsOf<Name extends CohortMethod> = CohortOptions &
  HorizonOptions &
  OptionsOf<Name> &
  (Name extends "compareCohorts" ? SecondCohortOptions : unknown) &
  (Name extends "comparePerformance" ? OtherModelsOptions : unknown) &
  (Name extends "compareModels" ? SecondModelOptions : unknown);

/** What a workspace holds beside the rows. */
export type Companions = Pick<
  PatientOptions & ComparisonOptions & CaseOptions,
  "background" | "secondCohort" | "secondModel" | "otherModels" | "marks" | "encoder" | "decoder" | "rivals"
>;

/** What a workspace is opened with, and asked. */
export interface Settings {
  scope: Scope;
  request: Request;
  companions: Companions;
}

/** The methods of one kind of model, and the options that they share. */
export interface Vocabulary {
  signatures(): Signature[];
  shared: Record<Scope, string[]>;
  comparisons: Partial<Record<MethodName, string[]>>;
}

const COHORT = ["outcomes", "outcomeValues", "times", "output", "threshold", "seed", "files"];

export const TABLES: Vocabulary = {
  signatures,
  shared: { patient: ["background", ...COHORT, "filters", "edits", "reference"], cohort: [...COHORT, "horizon"] },
  comparisons: {
    compareCohorts: ["secondCohort", "secondOutcomes", "secondTimes"],
    compareModels: ["secondModel"],
    comparePerformance: ["otherModels"],
  },
};

const known = new Map<Vocabulary, Signature[]>();

export function signatureOf(vocabulary: Vocabulary, name: string): Signature {
  const all = known.get(vocabulary) ?? vocabulary.signatures();
  known.set(vocabulary, all);
  const signature = all.find((own) => own.name === name);
  if (signature) return signature;
  throw new TypeError(`Unknown method "${name}". The methods are: ${all.map((own) => own.name).join(", ")}.`);
}

/** `extraNames` are options of the request that not every call takes. */
export function methodOptions(vocabulary: Vocabulary, method: MethodName, options: object, extraNames: string[] = []) {
  const { scope, optionNames } = signatureOf(vocabulary, method);
  const extra = [...(vocabulary.comparisons[method] ?? []), ...extraNames];
  const { own, settings } = divided(vocabulary, scope, options, extra, optionNames);
  return { settings, call: callOf(method, own) };
}

export function reportOptions(vocabulary: Vocabulary, scope: Scope, options: object) {
  if (scope !== "patient" && scope !== "cohort") throw new TypeError('A report is of a "patient" or a "cohort".');
  const extra = [...(scope === "cohort" ? Object.values(vocabulary.comparisons).flat() : []), "audience", "leftOut"];
  const { own, settings } = divided(vocabulary, scope, options, extra, ["calls", "html"]);
  const calls = checkArray((own.calls ?? []) as Call[], "calls");
  return {
    settings,
    calls: calls.map((call) => checkCall(vocabulary, call, scope)),
    masthead: own.html ? {} : undefined,
  };
}

/** A caller's options, divided into the workspace's settings and the call's own. */
export function divided(
  vocabulary: Vocabulary,
  scope: Scope,
  options: object,
  extraNames: string[] = [],
  ownNames: string[] = [],
) {
  const given = checkOptions(options as Record<string, unknown>, [
    ...vocabulary.shared[scope],
    ...extraNames,
    ...ownNames,
  ]);
  const { background, secondCohort, secondModel, otherModels, marks, encoder, decoder, rivals, ...others } = given;
  if (others.reference !== undefined) others.reference = typedReference(others.reference as Reference);
  if (others.files !== undefined) others.files = checkArray(others.files as SourceFile[], "files").map(namedFile);
  const entries = Object.entries(plainOptions(others));
  const settings: Settings = {
    scope,
    request: Object.fromEntries(entries.filter(([name]) => !ownNames.includes(name))),
    companions: { background, secondCohort, secondModel, otherModels, marks, encoder, decoder, rivals } as Companions,
  };
  checkNested(settings);
  return { settings, own: Object.fromEntries(entries.filter(([name]) => ownNames.includes(name))) };
}

function namedFile(file: SourceFile): NamedFile {
  const { role, name, bytes } = checkOptions(file, ["role", "name", "bytes"]);
  return { role, name, digest: fileDigest(checkBytes(bytes)) };
}

/** The core reads only the keys that it knows. */
function checkNested({ request, companions }: Settings): void {
  for (const filter of checkArray(request.filters ?? [], "filters")) {
    checkOptions(filter, ["feature", "relation", "value"]);
  }
  if (companions.secondModel) checkOptions(companions.secondModel, ["model", "rows"]);
  for (const other of checkArray(companions.otherModels ?? [], "otherModels")) {
    const { name } = checkOptions(other, ["model", "rows", "name", "otherClass"]);
    if (name !== undefined && typeof name !== "string") throw new TypeError("A model's name must be a string.");
  }
  if (!companions.secondCohort && (request.secondOutcomes || request.secondTimes)) {
    throw new TypeError("secondOutcomes and secondTimes need a secondCohort.");
  }
}

function checkCall(vocabulary: Vocabulary, call: Call, scope: Scope): Call {
  const [entry, ...others] = Object.entries(call ?? {});
  if (!entry || others.length > 0) throw new TypeError('Each call names one method, as { subgroups: { by: "sex" } }.');
  const [method, options] = entry;
  const signature = signatureOf(vocabulary, method);
  if (signature.scope !== scope) throw new TypeError(`${method} is not a method for a ${scope}.`);
  const given = checkOptions(options as Record<string, unknown>, signature.optionNames);
  return callOf(signature.name, plainOptions(given));
}
