import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type AnswerTo, callOf, type MethodName, type OptionsOf } from "../../pkg/src/methods";
import type { Answer, Request, Workings } from "../../pkg/wasm/core.js";
import { messageOf } from "../engine/bridge";
import { isRough } from "../engine/jobs";
import { generation } from "../result/state";
import { readersTag } from "../words/reader";
import { Asker } from "./asker";

/** An answer that may still be on its way. */
export interface Pending<Given = Answer> {
  /** While the work goes on, this is the same patient's last answer. */
  answer: Given | undefined;
  status: "working" | "done" | "cancelled" | "failed";
  /** The answer is a first estimate. It may be shown, marked as such, and used for nothing else. */
  isRough: boolean;
  /** The work goes on, but the answer is this question's first estimate, or keeps up with a slider. */
  isFresh: boolean;
  progress: number;
  message: string;
  cancel(): void;
  retry(): void;
}

/** How some work ended, and what it was for. */
interface Ending<Given> {
  key: string;
  generation: number;
  status: Pending["status"];
  answer?: Given;
  message?: string;
}

interface Used {
  name: MethodName;
  workings: Workings;
}

/** How each answer on screen was made, by the component that shows it. */
export const methodsInUse = signal(new Map<object, Used>());

function noteMethods(owner: object, used: Used | undefined): void {
  const next = new Map(methodsInUse.peek());
  if (used) next.set(owner, used);
  else next.delete(owner);
  methodsInUse.value = next;
}

/** After so long, an answer to a slider's earlier position is no longer keeping up with it. */
const FRESH_MS = 150;

export interface Pace {
  /** Shapley values come as a first estimate, and then in full. */
  roughFirst?: boolean;
  /** A network's map gets better by degrees, and what there is of it stays if the rest is cancelled. */
  sharpens?: boolean;
  /** The options follow a slider. */
  isDragged?: boolean;
}

/** Computes a method while the component is on screen, and again whenever its options, the request or the language change. */
export function useMethod<Name extends MethodName>(
  name: Name,
  options: OptionsOf<Name>,
  request: Request,
  rank: number,
  { roughFirst = false, sharpens = false, isDragged = false }: Pace = {},
): Pending<AnswerTo<Name>> {
  const job = { request, call: callOf(name, options) };
  const attempt = useSignal(0);
  const asked = generation.value;
  const basis = JSON.stringify([request, asked, attempt.value, readersTag.value]);
  const key = basis + JSON.stringify(job.call);
  const progress = useSignal(0);
  const last = useSignal<Ending<AnswerTo<Name>> | undefined>(undefined);
  const keepsUp = useSignal(false);
  const lapse = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const asker = useMemo(() => new Asker(), []);

  function show(ending: Omit<Ending<AnswerTo<Name>>, "key" | "generation">): void {
    if (asked === generation.peek()) last.value = { key, generation: asked, ...ending };
  }

  function onAnswer(given: Answer, isLatest: boolean): void {
    const answer = given as AnswerTo<Name>;
    const isFinal = isLatest && !isRough(answer);
    show({ status: isFinal ? "done" : "working", answer });
    if (isFinal && asked === generation.peek()) noteMethods(asker, { name, workings: answer.workings });
    clearTimeout(lapse.current);
    keepsUp.value = isDragged && !isFinal;
    if (keepsUp.peek()) lapse.current = setTimeout(() => (keepsUp.value = false), FRESH_MS);
  }

  useLayoutEffect(() => {
    progress.value = 0;
    asker.ask({
      job,
      rank,
      roughFirst,
      sharpens,
      drag: isDragged ? basis : undefined,
      onProgress: (done) => (progress.value = done),
      onAnswer,
      onFailure: (error) => show({ status: "failed", message: messageOf(error) }),
    });
    return () => noteMethods(asker, undefined);
  }, [key]);
  useLayoutEffect(() => () => asker.stop(), []);

  const answer = last.value?.generation === asked ? last.value.answer : undefined;
  const status = last.value?.key === key ? last.value.status : "working";
  return {
    answer,
    status,
    isRough: answer !== undefined && isRough(answer),
    isFresh: status === "working" && answer !== undefined && (last.value?.key === key || keepsUp.value),
    progress: progress.value,
    message: last.value?.message ?? "",
    cancel() {
      asker.stop();
      show({ status: "cancelled", answer: sharpens && last.value?.key === key ? answer : undefined });
    },
    retry: () => attempt.value++,
  };
}
