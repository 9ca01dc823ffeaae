import type { Choice, EarlyStopping, ModelOverview, TreeChoice } from "../../pkg/wasm/core.js";
import { IS_HAND_OVER } from "../contents";
import { say } from "../words";
import { Refusal } from "./Refusal";
import { chooseLambda, chooseModel, chooseTrees, confirmOrder, overview } from "./state";

const TREE_CHOICES: TreeChoice[] = ["best", "all"];

/** What was decided while reading the files, and how to decide otherwise. */
export function ModelChoices({ model }: { model: ModelOverview }) {
  const { choice, lambda, earlyStopping } = model.source;
  const { cohort, author } = overview.value;
  return (
    <>
      {choice && !IS_HAND_OVER && <Chooser choice={choice} label={say("pick_model")} choose={chooseModel} />}
      {lambda && !IS_HAND_OVER && choice?.settled !== false && (
        <Chooser choice={lambda} label={say("pick_lambda")} choose={chooseLambda} />
      )}
      <Refusal at="pick" />
      {earlyStopping && <Trees {...earlyStopping} />}
      <Refusal at="trees" />
      {model.orderConfirmed && (
        <p class="notice choice">
          <span>{say(author.hasSettled ? "order_settled" : "order_confirmed")}</span>
          <button type="button" onClick={() => confirmOrder(null)}>
            {say("order_change")}
          </button>
        </p>
      )}
      <Refusal at="order" />
      {cohort?.notice && (
        <details class="notice">
          <summary>{cohort.notice}</summary>
          {cohort.problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </details>
      )}
    </>
  );
}

function Trees({ used, settled, bestTrees: best, allTrees: all }: EarlyStopping) {
  const labels = { best: say("trees_use_best", { best }), all: say("trees_use_all", { all }) };
  const states = { best: say("trees_using_best", { best, all }), all: say("trees_using_all", { all }) };
  return (
    <p class="notice choice">
      <span>{settled ? states[used] : say("trees_which")}</span>
      {TREE_CHOICES.filter((choice) => !settled || choice !== used).map((choice) => (
        <button key={choice} type="button" onClick={() => chooseTrees(choice)}>
          {labels[choice]}
        </button>
      ))}
    </p>
  );
}

interface ChooserProps {
  choice: Choice;
  label: string;
  choose: (name: string) => void;
}

function Chooser({ choice: { among, used, settled }, label, choose }: ChooserProps) {
  const shown = settled ? used : "";
  return (
    <label class="notice choice">
      <span>{label}</span>
      <select
        value={shown}
        onChange={({ currentTarget: menu }) => {
          choose(menu.value);
          // It shows the new choice only once that is accepted.
          menu.value = shown;
        }}
      >
        {!settled && (
          <option value="" disabled>
            {say("pick_none")}
          </option>
        )}
        {[...new Set([...among, used])].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
