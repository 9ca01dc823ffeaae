// The largest of the bars, in words. It computes nothing: the bars hand it their own answer.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { AnswerTo } from "../../pkg/src/methods";
import type { Prediction, Request, MainReasons as Told } from "../../pkg/wasm/core.js";
import type { Pending } from "../answer/useMethod";
import { isNetwork, takesItems } from "../files/state";
import { say } from "../words";
import { assessed, generation } from "./state";

/** What the bars on screen came to, and for whom. */
interface Ending {
  request: Request;
  generation: number;
  /** Nothing, if they failed or were cancelled. */
  told: Told | undefined;
  isRough: boolean;
  /** Where a network's map starts: "a flat line". */
  baseline: string | undefined;
}

const ending = signal<Ending | undefined>(undefined);

/** For the component that draws the bars. A network's map can take a minute, so its first estimate is told too. */
export function useMainReasons(
  pending: Pending<AnswerTo<"reasons" | "regions" | "itemReasons">>,
  request: Request,
): void {
  const { status, answer, isFresh } = pending;
  const isRough = isNetwork() && pending.isRough && (isFresh || status === "cancelled");
  useLayoutEffect(() => {
    if (status === "working" && !isRough) return;
    const result = status === "done" || isRough ? answer?.result : undefined;
    const baseline = result && "against" in result ? result.against : undefined;
    ending.value = { request, generation: generation.peek(), told: result?.main, isRough, baseline };
    return () => (ending.value = undefined);
  }, [status, answer, request, isRough]);
}

/** Its room is kept, so that nothing moves when the reasons arrive. */
export function MainReasons({ outline, reference }: Prediction) {
  const bars = takesItems() ? "itemReasons" : isNetwork() ? "regions" : "reasons";
  const entry = outline.sections.flatMap(({ entries }) => entries).find(({ method }) => method === bars);
  if (!entry) return null;
  const last = ending.value;
  const isCurrent = last?.request === assessed.value && last.generation === generation.value;
  const told = isCurrent ? last.told : undefined;
  const whyNot = told ? told.instead : isCurrent && say("result_reasons_absent");
  const instead = entry.needs ? (isNetwork() ? entry.needs : say("result_reasons_need_cohort")) : whyNot;
  const title =
    bars === "regions"
      ? say("network_regions", { isRough: isCurrent && last.isRough })
      : say(told?.estimated ? "result_reasons_estimated" : "result_reasons");
  const baseline = isCurrent && !last.isRough && last.baseline;
  const against = isNetwork()
    ? baseline && say("network_against", { baseline })
    : say(reference ? "result_against_reference" : "result_against_average");
  return (
    <div class="main-reasons figures" aria-busy={!told && !instead}>
      <div class="title">
        <h3>{title}</h3>
        {/* A high value can lower the result, where most patients' is higher still. */}
        {!instead && <p>{against}</p>}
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
