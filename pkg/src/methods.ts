// The types of every method, from the core's list.

import type {
  Answer,
  Call,
  CaseMethods,
  CasesMethods,
  CohortMethods,
  PatientMethods,
  UnmatchedModel,
} from "../wasm/core.js";

type Methods = PatientMethods & CohortMethods & CaseMethods & CasesMethods;

export type PatientMethod = keyof PatientMethods;
export type CohortMethod = keyof CohortMethods;
/** A network's, for one signal or image. */
export type CaseMethod = keyof CaseMethods;
/** A network's, for many. */
export type CasesMethod = keyof CasesMethods;
export type MethodName = keyof Methods;
export type OptionsOf<Name extends MethodName> = Methods[Name][0];
/** Where the page asks how two models match, the package throws. */
export type ResultOf<Name extends MethodName> = Exclude<Methods[Name][1], UnmatchedModel>;

/** A method's result, with the blocks that the page shows for it. Only the holder is given a `result`. */
export interface AnswerTo<Name extends MethodName> extends Answer {
  result: ResultOf<Name> | null;
}

export function callOf<Name extends MethodName>(name: Name, options: OptionsOf<Name>): Call {
  return { [name]: options } as unknown as Call;
}
