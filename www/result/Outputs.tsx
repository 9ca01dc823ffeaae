// Which of a model's results the page is about.

import { useSignal } from "@preact/signals";
import type { Prediction } from "../../pkg/wasm/core.js";
import { Fold } from "../Fold";
import { PRIVATE } from "../private";
import { say } from "../words";
import { request, revise } from "./state";

/** More would push the bars a screen or two down. */
const MOST_UNFOLDED = 8;
/** With more, as where each code is a label, only the highest are listed, and the rest are searched for. */
const MOST_LISTED = 30;
const MOST_FOUND = 12;

export function Outputs(prediction: Prediction) {
  const count = prediction.outputs.length;
  const all = <Choice {...prediction} listed={[...prediction.outputs.keys()]} />;
  if (count <= MOST_UNFOLDED) return all;
  return (
    <Fold inner title={say("result_other_outputs")} hint={say("result_outputs_count", { count })}>
      {count <= MOST_LISTED ? all : <Searched {...prediction} />}
    </Fold>
  );
}

function Searched(prediction: Prediction) {
  const search = useSignal("");
  const plain = (text = "") => text.toLowerCase().replaceAll(".", "");
  const words = plain(search.value).split(/\s+/);
  const matches = (index: number) => words.every((word) => plain(prediction.outputs[index]?.[0]).includes(word));
  const found = prediction.ranked.filter(matches);
  const listed = found.slice(0, MOST_FOUND);
  return (
    <>
      <label class="row">
        {say("outputs_find")}
        <input
          type="search"
          {...PRIVATE}
          value={search.value}
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
      </label>
      <p class="hint" role="status">
        {say("outputs_found", { isAll: listed.length === found.length, listed: listed.length, count: found.length })}
      </p>
      {listed.length > 0 && <Choice {...prediction} listed={listed} />}
    </>
  );
}

function Choice({ output, outputs, listed }: Prediction & { listed: number[] }) {
  return (
    <fieldset class="outputs figures">
      <legend>{say("result_outputs")}</legend>
      {listed.map((index) => (
        <label key={index}>
          <input
            type="radio"
            name="output"
            checked={index === (request.value.output ?? output)}
            onChange={() => revise({ output: index })}
          />
          {outputs[index]?.[0]} <strong>{outputs[index]?.[1]}</strong>
        </label>
      ))}
    </fieldset>
  );
}
