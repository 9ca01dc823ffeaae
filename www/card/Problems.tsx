// What is wrong with the card, beside the place that has it.

import type { CardProblem } from "../../pkg/wasm/core.js";
import { refusals } from "../files/actions";
import { say } from "../words";
import { enter } from "./entering";
import { keepingFocus } from "./focus";
import { keyOf, type Path, startsWith } from "./paths";
import { problems, valueAt } from "./state";
import { noteTyped, spelled, typedUnits } from "./units";

export function pathOf({ feature, key }: CardProblem): Path {
  return [...(feature === null ? [] : ["features", feature]), ...key.split(".").filter(Boolean)];
}

export const problemsAt = (path: Path) => problems.value.filter((problem) => startsWith(pathOf(problem), path));

/** An unknown unit that was typed may be a slip, so it holds back saving until it is mended or kept. */
export const isUnkeptUnit = (problem: CardProblem) =>
  !problem.refuses && problem.key.endsWith("unit") && typedUnits.value.get(String(valueAt(pathOf(problem)))) === false;

/** Of the element that tells them. */
export const problemsId = (path: Path) => `problem-${encodeURIComponent(keyOf(path))}`;

export function Problems({ at, among = problemsAt(at) }: { at: Path; among?: CardProblem[] }) {
  if (among.length === 0) return null;
  return (
    <div id={problemsId(at)} class="problems">
      {among.map((problem) => (
        <p key={problem.message} class={problem.refuses ? "fault" : "doubt"}>
          {problem.message} <Suggestion problem={problem} /> <Keep problem={problem} />
        </p>
      ))}
    </div>
  );
}

function Suggestion({ problem }: { problem: CardProblem }) {
  const { suggestion, key } = problem;
  const path = pathOf(problem);
  if (suggestion === null || typeof valueAt(path) !== "string") return null;
  return (
    <button type="button" class="link" onClick={() => enter(path, suggestion)}>
      {say("card_use_suggestion", { suggestion: key.endsWith("unit") ? spelled(suggestion) : suggestion })}
    </button>
  );
}

function Keep({ problem }: { problem: CardProblem }) {
  if (!isUnkeptUnit(problem)) return null;
  const keep = () => {
    noteTyped(String(valueAt(pathOf(problem))), true);
    refusals.value = [];
  };
  return (
    <button type="button" class="link" onClick={() => keepingFocus(keep, problem.feature ?? undefined)}>
      {say("card_keep_unit")}
    </button>
  );
}
