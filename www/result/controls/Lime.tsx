import { signal } from "@preact/signals";
import { randomSeed } from "../../../pkg/wasm/core.js";
import { type EntryProps, MethodAnswer } from "../../answer/Sections";
import { Check } from "../../controls";
import { say } from "../../words";
import { revise } from "../state";

const deterministic = signal(false);

export function Lime(props: EntryProps) {
  return (
    <section class="stack" aria-labelledby="lime-title">
      <div class="heading">
        <h3 id="lime-title">
          {props.entry.title} <span class="method">{say("lime_name")}</span>
        </h3>
        <div class="row">
          <Check state={deterministic}>{say("lime_deterministic")}</Check>
          <button type="button" onClick={() => revise({ seed: randomSeed() })}>
            {say("lime_sample_again")}
          </button>
        </div>
      </div>
      {/* It is quick, so it goes before the checks above it. */}
      <MethodAnswer {...props} rank={props.rank - 2} name="lime" options={{ deterministic: deterministic.value }} />
    </section>
  );
}
