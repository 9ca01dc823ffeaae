import { Awaited } from "../answer/Awaited";
import { cancelScoring, scoreAgain, scoring } from "../result/state";
import { say } from "../words";

/** The network's way through a long recording, before there is any figure. */
export function Scoring() {
  const state = scoring.value;
  if (state === undefined) return null;
  const isCancelled = state === "cancelled";
  return (
    <Awaited
      name={say("result_title")}
      pending={{
        answer: undefined,
        status: isCancelled ? "cancelled" : "working",
        isRough: false,
        isFresh: false,
        progress: isCancelled ? 0 : state,
        message: "",
        cancel: cancelScoring,
        retry: scoreAgain,
      }}
    />
  );
}
