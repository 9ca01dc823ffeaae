// The controls of a network's views. The others are shown as the core presents them.

import { useSignal } from "@preact/signals";
import type { Block } from "../../pkg/wasm/core.js";
import { Awaited } from "../answer/Awaited";
import { Blocks } from "../answer/Blocks";
import { type Controls, type EntryProps, MethodAnswer, type PromptProps } from "../answer/Sections";
import { useMethod } from "../answer/useMethod";
import { Rivals } from "../cohort/controls/Rivals";
import { IS_HAND_OVER } from "../contents";
import { Check, Pick } from "../controls";
import { FileSlot } from "../files/Files";
import { overview } from "../files/state";
import { useMainReasons } from "../result/MainReasons";
import { say } from "../words";
import { HistoryWhatIf } from "./history/WhatIf";
import "./network.css";
import { OtherMaps } from "./OtherMaps";
import { Substitution } from "./text/Substitution";

export const CASE_CONTROLS: Controls = {
  methods: {
    regions: Regions,
    itemReasons: ItemReasons,
    timeline: Timeline,
    editedHistory: HistoryWhatIf,
    replaced: Replaced,
    doctorXai: CodeRule,
    similarCases: (props) => <OfOthers {...props} name="similarCases" />,
    shapelets: (props) => <OfOthers {...props} name="shapelets" />,
    substitution: Substitution,
    otherMaps: OtherMaps,
  },
  prompts: { abele: PairSlots, marks: MarksSlot, mapSpread: RivalSlots },
  omitted: IS_HAND_OVER ? ["mapSpread", "codePeers"] : [],
};

function Regions({ entry, request, rank }: EntryProps) {
  const pending = useMethod("regions", {}, request, rank, { roughFirst: true, sharpens: true });
  useMainReasons(pending, request);
  return (
    <div class={`regions ${overview.value.network?.kind}`}>
      <Awaited name={entry.title} pending={pending}>
        {pending.answer && <Blocks blocks={mapFirst(pending.answer.blocks)} isRough={pending.isRough} />}
      </Awaited>
    </div>
  );
}

function ItemReasons({ entry, request, rank }: EntryProps) {
  const pending = useMethod("itemReasons", {}, request, rank);
  useMainReasons(pending, request);
  return <Awaited name={entry.title} pending={pending} />;
}

function Timeline(props: EntryProps) {
  return (
    <>
      <h3>{props.entry.title}</h3>
      <MethodAnswer {...props} name="timeline" options={{}} />
    </>
  );
}

/** A printed page goes into one patient's record, as a report does, so it shows no other's. */
function OfOthers(props: EntryProps & { name: "similarCases" | "shapelets" }) {
  return (
    <>
      <div class="stack unprinted">
        <MethodAnswer {...props} options={{}} />
      </div>
      <p class="guide only-printed">{say("network_others_unprinted")}</p>
    </>
  );
}

/** On screen the headline has named the regions, so the map comes before their bars. */
function mapFirst(blocks: Block[]): Block[] {
  const charts = blocks.filter(({ kind }) => kind === "chart");
  return blocks.map((block) => (block.kind === "chart" && charts.pop()) || block);
}

function Replaced({ entry, request, rank }: EntryProps) {
  // Another case has other regions.
  const chosen = useSignal({ request, region: "" });
  const region = chosen.value.request === request ? chosen.value.region : "";
  const pending = useMethod("replaced", region ? { region: Number(region) } : {}, request, rank);
  const regions = pending.answer?.result?.choices.map((name, place): [string, string] => [String(place), name]);
  return (
    <>
      {regions && (
        <Pick
          label={say("network_replace")}
          value={region}
          choices={[["", say("network_replace_largest")], ...regions]}
          onPick={(region) => (chosen.value = { request, region })}
        />
      )}
      <Awaited name={entry.title} pending={pending} />
    </>
  );
}

function CodeRule({ entry, request, rank }: EntryProps) {
  const allLabels = useSignal(false);
  const hasSeveral = (overview.value.model?.outputs.length ?? 0) > 1;
  const pending = useMethod("doctorXai", hasSeveral && allLabels.value ? { allLabels: true } : {}, request, rank);
  return (
    <>
      {hasSeveral && <Check state={allLabels}>{say("network_all_labels")}</Check>}
      <Awaited name={entry.title} pending={pending} />
    </>
  );
}

function MarksSlot({ needs }: PromptProps) {
  return (
    <>
      {needs && <p class="guide">{needs}</p>}
      <div class="rivals">
        <FileSlot slot="marks" label={say("network_marks")} hint={say("network_marks_hint")} />
      </div>
    </>
  );
}

function PairSlots({ needs }: PromptProps) {
  return (
    <>
      {needs && <p class="guide">{needs}</p>}
      {!IS_HAND_OVER && (
        <div class="rivals">
          <FileSlot slot="encoder" label={say("network_encoder")} hint={say("network_pair_hint")} />
          <FileSlot slot="decoder" label={say("network_decoder")} hint={say("network_pair_hint")} />
        </div>
      )}
    </>
  );
}

function RivalSlots({ needs }: PromptProps) {
  return (
    <>
      {needs && <p class="guide">{needs}</p>}
      <Rivals />
    </>
  );
}
