// The largest of the bars, in words. It computes nothing: the bars hand it their own answer.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { AnswerTo } from "../../pkg/src/methods";
import type { Prediction, Request, MainReasons as Told } from "../../pkg/wasm/core.js";
import type { Pending } from "../answer/useMethod";
import { say } from "../words";
import { assessed, generation } from "./state";

/** What the bars on screen came to, and for whom. Nothing is `told` if they failed or were cancelled. */
const ending = signal<{ request: Request; generation: number; told: Told | undefined } | undefined>(undefined);

/** For the component that draws the bars. */
export function useMainReasons({ status, answer }: Pending<AnswerTo<"reasons">>, request: Request): void {
  useLayoutEffect(() => {
    if (status === "working") return;
    const told = status === "done" ? answer?.result?.main : undefined;
    ending.value = { request, generation: generation.peek(), told };
    return () => (ending.value = undefined);
  }, [status, answer, request]);
}

/** Its room is kept, so that nothing moves when the reasons arrive. */
export function MainReasons({ outline, reference }: Prediction) {
  const entry = outline.sections.flatMap(({ entries }) => entries).find(({ method }) => method === "reasons");
  if (!entry) return null;
  const last = ending.value;
  const isCurrent = last?.request === assessed.value && last.generation === generation.value;
  const told = isCurrent ? last.told : undefined;
  const whyNot = told ? told.instead : isCurrent && say("result_reasons_absent");
  const instead = entry.needs ? say("result_reasons_need_cohort") : whyNot;
  return (
    <div class="main-reasons figures" aria-busy={!told && !instead}>
      <div class="title">
        <h3>{say(told?.estimated ? "result_reasons_estimated" : "result_reasons")}</h3>
        {/* A high value can lower the result, where most patients' is higher still. */}
        {!instead && <p>{say(reference ? "result_against_reference" : "result_against_average")}</p>}
      </div>
      {instead ? (
        <p class="guide">{instead}</p>
      ) : (
        <ol>
          {told?.reasons.map(({ label, value, raises, effect, tone }, place) => (
            <li key={place} class={`${tone} ${raises ? "up" : "down"}`}>
              <span>
                <strong>{label}</strong> <span>{value}</span>
              </span>{" "}
              <em>{effect}</em>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
