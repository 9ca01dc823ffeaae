import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type AnswerTo, callOf, type MethodName, type OptionsOf } from "../../pkg/src/methods";
import type { Answer, Request, Workings } from "../../pkg/wasm/core.js";
import { compute, messageOf } from "../engine/bridge";
import { generation } from "../result/state";
import { readersTag } from "../words/reader";

/** An answer that may still be on its way. */
export interface Pending<Given = Answer> {
  /** While the work goes on, this is the same patient's last answer. */
  answer: Given | undefined;
  status: "working" | "done" | "cancelled" | "failed";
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

/** Computes a method while the component is on screen, and again whenever its options, the request or the language change. */
export function useMethod<Name extends MethodName>(
  name: Name,
  options: OptionsOf<Name>,
  request: Request,
  rank: number,
): Pending<AnswerTo<Name>> {
  const job = { request, call: callOf(name, options) };
  const attempt = useSignal(0);
  const key = JSON.stringify([job, generation.value, attempt.value, readersTag.value]);
  const progress = useSignal(0);
  const last = useSignal<Ending<AnswerTo<Name>> | undefined>(undefined);
  const work = useRef<AbortController | undefined>(undefined);

  function end(ending: Omit<Ending<AnswerTo<Name>>, "key" | "generation">): void {
    last.value = { key, generation: generation.peek(), ...ending };
  }

  async function start(stopped: AbortSignal): Promise<void> {
    const asked = generation.peek();
    const isCurrent = () => !stopped.aborted && asked === generation.peek();
    progress.value = 0;
    try {
      const onProgress = (done: number) => (progress.value = done);
      const answer = await compute<AnswerTo<Name>>(job, { signal: stopped, rank, onProgress });
      if (!answer || !isCurrent()) return;
      end({ status: "done", answer });
      noteMethods(work, { name, workings: answer.workings });
    } catch (error) {
      if (isCurrent()) end({ status: "failed", message: messageOf(error) });
    }
  }

  useLayoutEffect(() => {
    work.current = new AbortController();
    void start(work.current.signal);
    return () => {
      work.current?.abort();
      noteMethods(work, undefined);
    };
  }, [key]);

  return {
    answer: last.value?.generation === generation.value ? last.value.answer : undefined,
    status: last.value?.key === key ? last.value.status : "working",
    progress: progress.value,
    message: last.value?.message ?? "",
    cancel() {
      work.current?.abort();
      end({ status: "cancelled" });
    },
    retry: () => attempt.value++,
  };
}
