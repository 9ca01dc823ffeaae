import type { ComponentChildren } from "preact";
import { Alert } from "../Messages";
import { isStale } from "../result/state";
import { say } from "../words";
import "./answer.css";
import { Blocks } from "./Blocks";
import type { Pending } from "./useMethod";

interface Props {
  /** Names its progress bar. */
  name: string;
  pending: Pending;
  /** Default: the answer's blocks. */
  children?: ComponentChildren;
}

/** An answer, with its progress, its failure or its cancellation. */
export function Awaited({ name, pending, children }: Props) {
  const { answer, status, isRough } = pending;
  const isFresh = pending.isFresh && !isStale.value;
  const isBusy = status === "working" || isStale.value;
  return (
    <div class={`answer ${isRough ? "rough" : ""} ${isFresh ? "fresh" : ""}`}>
      {status === "working" && (
        <div class="progress">
          {isRough && <p>{say("answer_rough")}</p>}
          <progress aria-label={say("answer_progress", { name })} value={pending.progress} />
          <button type="button" onClick={pending.cancel}>
            {say("answer_cancel")}
          </button>
        </div>
      )}
      {status === "failed" && <Alert messages={[pending.message]} />}
      {status === "cancelled" && (
        <p class="choice">
          <span>{say(isRough ? "answer_left_rough" : "answer_cancelled")}</span>
          <button type="button" onClick={pending.retry}>
            {say("answer_retry")}
          </button>
        </p>
      )}
      {(isBusy || isRough) && <p class="not-ready">{say("answer_unprinted")}</p>}
      <div class="panel" aria-busy={isBusy} data-rough={isRough || undefined}>
        {children ?? (answer && <Blocks blocks={answer.blocks} isRough={isRough} />)}
      </div>
    </div>
  );
}
