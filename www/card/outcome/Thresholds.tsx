import { useSignal } from "@preact/signals";
import type { Threshold } from "../../../pkg/wasm/core.js";
import { say } from "../../words";
import { enter } from "../entering";
import { Amount, Text } from "../fields";
import { focusOn, keepingFocus } from "../focus";
import { Problems } from "../Problems";
import { card } from "../state";
import { Translated } from "../Translated";

export function Thresholds({ inPercent }: { inPercent: boolean }) {
  const kept = card.value?.thresholds ?? [];
  // An empty line is no part of the card, which would be refused for it.
  const lines = useSignal(0);
  const shown = Array.from({ length: Math.max(lines.value, kept.length) }, (_, place): Threshold => kept[place] ?? {});
  const keep = (all: Threshold[]) => {
    const filled = all.slice(0, all.findLastIndex((own) => Object.values(own).some((it) => it !== undefined)) + 1);
    lines.value = all.length;
    enter(["thresholds"], filled.length > 0 ? filled : undefined);
  };
  const add = () => {
    lines.value = kept.length + 1;
    void focusOn(".threshold-line:last-of-type input");
  };
  return (
    <>
      <div class="stack threshold-lines">
        {shown.map((own, place) => (
          <div key={place} class="inputs threshold-line">
            <Amount
              label={say("card_threshold", { number: place + 1, inPercent })}
              path={["thresholds", place, "value"]}
              inPercent={inPercent}
              onEnter={(value) => keep(shown.with(place, { ...own, value } as Threshold))}
            />
            <Text
              label={say("card_threshold_label")}
              path={["thresholds", place, "label"]}
              example={say("card_threshold_example")}
              onEnter={(label) => keep(shown.with(place, { ...own, label } as Threshold))}
            />
            {own.label && <Translated label={say("card_threshold_label")} path={["thresholds", place, "label"]} />}
            <button type="button" onClick={() => keepingFocus(() => keep(shown.toSpliced(place, 1)))}>
              {say("card_threshold_remove", { number: place + 1 })}
            </button>
          </div>
        ))}
      </div>
      <Problems at={["thresholds"]} />
      <div>
        <button type="button" onClick={add}>
          {say("card_threshold_add")}
        </button>
      </div>
    </>
  );
}
