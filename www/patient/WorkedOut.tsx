// A value that a patient's form works out from their answers, as they type them.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Prompt } from "../../pkg/wasm/core.js";
import { call } from "../engine/bridge";
import { type Changes, request } from "../result/state";
import type { Speaker } from "./language";

interface Props {
  speaker: Speaker;
  question: Prompt;
  /** The form's answers so far. */
  edits: Changes;
}

export function WorkedOut({ speaker, question, edits }: Props) {
  const { feature, plain, sources } = question;
  const cell = useSignal("");
  useEffect(() => {
    let isCurrent = true;
    call((engine) => engine.assess({ ...request.peek(), edits }))
      .then(
        ({ cells, faulty, workedOut }) => {
          const isSound = workedOut.includes(feature) && !faulty.includes(feature);
          return isSound ? (cells[feature] ?? "") : "";
        },
        // The form says what is wrong once it is sent.
        () => "",
      )
      .then((found) => {
        if (isCurrent) cell.value = found;
      });
    return () => {
      isCurrent = false;
    };
  }, [JSON.stringify(edits), feature]);
  const id = `own-${feature}`;
  return (
    <div class="question">
      <label for={id}>{plain}</label>
      <p class="guide">{speaker.say("own_worked_out", { measures: speaker.list(speaker.namesOf(sources)) })}</p>
      <output id={id}>{cell.value ? speaker.value(question, cell.value) : speaker.say("own_not_yet")}</output>
    </div>
  );
}
