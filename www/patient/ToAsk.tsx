// In place of a result: what a patient should ask for, as a page to take along.

import type { Prompt } from "../../pkg/wasm/core.js";
import type { Speaker } from "./language";

interface Props {
  speaker: Speaker;
  /** Those of `unknown` that the model cannot do without. */
  needed: Prompt[];
  unknown: Prompt[];
  answers: [Prompt, string][];
}

export function ToAsk({ speaker, needed, unknown, answers }: Props) {
  const wanted = needed.length > 0 ? needed : unknown;
  const why = needed.length > 0 ? "own_lacking_needed" : unknown.length > 0 ? "own_lacking_many" : "own_lacking_other";
  return (
    <div class="card stack to-ask">
      <h2 tabIndex={-1}>{speaker.say("own_lacking_title")}</h2>
      <p>{speaker.say(why)}</p>
      {wanted.length > 0 && (
        <>
          <ul>
            {wanted.map(({ name, plain }) => (
              <li key={name}>
                <strong>{plain}</strong>
              </li>
            ))}
          </ul>
          <p>{speaker.say("own_lacking_next")}</p>
        </>
      )}
      {answers.length > 0 && (
        <>
          <h3>{speaker.say("own_so_far")}</h3>
          <ul>
            {answers.map(([{ name, plain }, answer]) => (
              <li key={name}>{speaker.say("own_answer", { measure: plain, answer })}</li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
