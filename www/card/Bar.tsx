// What is at hand in every step: the card's state, Save, and the step's own button.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Proposal } from "../../pkg/wasm/core.js";
import { Refusal } from "../files/Refusal";
import { say } from "../words";
import { canUndo, confirm, undo } from "./decisions";
import { keepingFocus } from "./focus";
import { Misfit } from "./Misfit";
import { isAsking, isUnconfirmed, ofInputs, ofOutcome } from "./proposals";
import { saveCard } from "./saving";
import { fit, isUnsaved, wasSaved } from "./state";
import { goTo, type Step } from "./step";

export function Bar({ children }: { children: ComponentChildren }) {
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = () => document.documentElement.style.setProperty("--bar-height", `${bar.current?.offsetHeight}px`);
    const observer = new ResizeObserver(measure);
    if (bar.current) observer.observe(bar.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={bar} class="actions card">
      <Misfit />
      <Refusal at="card bar" />
      <div class="row">
        <button type="button" onClick={saveCard}>
          {say("card_save")}
        </button>
        <p class="guide">
          <span role="status">{status()}</span>{" "}
          {canUndo() && fit.value.state !== "misfit" && (
            <button type="button" class="link" onClick={() => keepingFocus(undo)}>
              {say("card_undo")}
            </button>
          )}
        </p>
        {children}
      </div>
    </div>
  );
}

function status(): string {
  if (fit.value.state === "misfit") return "";
  if (fit.value.state === "checking") return say("card_checking");
  if (isUnsaved()) return say("card_unsaved");
  if (!wasSaved.value) return say("card_edits_apply");
  const count = [...ofOutcome.value, ...ofInputs.value].filter(isUnconfirmed).length;
  return count > 0 ? say("card_saved_without", { count }) : say("card_saved");
}

/** Confirms all that a step proposes, and answers none of its questions. */
export function Continue({ waiting, next }: { waiting: () => Proposal[]; next: Step }) {
  const proposals = waiting();
  const all = proposals.some(isAsking) ? "step_confirm_rest" : "step_confirm";
  return (
    <button type="button" class="primary" onClick={async () => (await confirm(waiting)) && goTo(next)}>
      {say(proposals.some(isUnconfirmed) ? all : "step_continue")}
    </button>
  );
}
