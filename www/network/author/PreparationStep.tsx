// A network's second step: what was done to a recording before the network saw it.

import type { FunctionComponent } from "preact";
import type { InputKind, ModelOverview, NetworkOverview } from "../../../pkg/wasm/core.js";
import { Bar, Continue } from "../../card/Bar";
import { Lines } from "../../card/fields";
import { ofInputs, shownAt } from "../../card/proposals";
import { draft, hasItems } from "../../card/state";
import { Topic } from "../../card/Topic";
import { Table } from "../../card/table/InputsStep";
import { fileIn, overview } from "../../files/state";
import { List } from "../../List";
import { Notices } from "../../Messages";
import { say } from "../../words";
import { Among, at, Names } from "./fields";
import { HISTORY_KEYS, HistoryTopics } from "./HistoryTopics";
import { IMAGE_KEYS, ImageTopics } from "./ImageTopics";
import { ITEM_KEYS, RoleChoice } from "./ItemTopics";
import { SIGNAL_KEYS, SignalTopics } from "./SignalTopics";
import { DnaTopics, TextTopics, TOKEN_KEYS } from "./TokenTopics";

const SCALING_KEYS = ["normalise", "mean", "std"];

/** Each kind's topics, and the keys whose proposals they show. */
const KINDS: Record<InputKind, [FunctionComponent, string[]]> = {
  signal: [SignalTopics, Object.values(SIGNAL_KEYS).flat()],
  image: [ImageTopics, Object.values(IMAGE_KEYS).flat()],
  visits: [HistoryTopics, Object.values(HISTORY_KEYS).flat()],
  text: [TextTopics, TOKEN_KEYS.text],
  sequence: [DnaTopics, TOKEN_KEYS.dna],
};

export function PreparationStep({ model }: { model: ModelOverview }) {
  const { network } = overview.value;
  if (!network) return null;
  const kind = (shownAt(at("kind")) ?? network.kind ?? "signal") as InputKind;
  const [Topics, keys] = KINDS[kind];
  const placed = [...keys, ...(hasItems(kind) ? ITEM_KEYS : SCALING_KEYS)];
  const others = draft.value?.input.map(({ name }) => name).filter((name) => !placed.includes(name));
  return (
    <>
      <section class="card topics" aria-labelledby="preparation-title">
        <div>
          <h2 id="preparation-title">{say("step_inputs")}</h2>
          <p class="guide">{say("preparation_about", { hasCohort: fileIn("cohort") !== undefined })}</p>
          <Notices messages={draft.value?.remarks ?? []} />
        </div>
        <Topic
          title={say("network_takes")}
          hint={kind === network.kind ? network.takes : undefined}
          among="input"
          about={others}
        >
          <Shape network={network} kind={kind} />
        </Topic>
        <Topics />
        {!hasItems(kind) && <Scaling isImage={kind === "image"} />}
        {network.steps.length > 0 && (
          <Topic title={say("preparation_in_use")} hint={say("preparation_in_use_hint")}>
            <List items={network.steps} />
          </Topic>
        )}
      </section>
      {model.fields.length > 0 && (
        <section class="card stack" aria-labelledby="inputs-title">
          <h2 id="inputs-title">{say("preparation_further")}</h2>
          <Table />
        </section>
      )}
      <Bar>
        <Continue waiting={() => ofInputs.value} next="handOver" />
      </Bar>
    </>
  );
}

function Scaling({ isImage }: { isImage: boolean }) {
  return (
    <Topic
      title={say("preparation_scaling")}
      hint={say("preparation_scaling_hint", { isImage })}
      among="input"
      about={SCALING_KEYS}
    >
      <div class="inputs">
        <Among
          label={say("preparation_normalise")}
          path={at("normalise")}
          values={["zScore", "zScoreTogether", "minMax", "minMaxTogether", "peakToPeak", "centre"]}
          word={(how) => say("preparation_normalise_choice", { how })}
          absent={say("preparation_whether", { isSo: false })}
        />
        <Lines label={say("preparation_mean")} path={at("mean")} numeric />
        <Lines label={say("preparation_std")} path={at("std")} numeric />
      </div>
    </Topic>
  );
}

function Shape({ network: { inputs }, kind }: { network: NetworkOverview; kind: InputKind }) {
  // A batch of plain values, such as age and sex, has two axes.
  const extended = inputs.filter(({ shape }) => shape.length > 2).map(({ name }) => name);
  const hasRole = (name: string) => shownAt(at("roles", name)) !== undefined;
  const main = shownAt(at("name")) ?? extended.find((name) => !hasRole(name)) ?? inputs[0]?.name;
  const further = inputs.map(({ name }) => name).filter((name) => name !== main);
  return (
    <div class="inputs">
      <Among
        label={say("preparation_kind")}
        path={at("kind")}
        values={Object.keys(KINDS)}
        word={(own) => say("preparation_kind_choice", { kind: own })}
      />
      {kind !== "visits" && kind !== "text" && (
        <Among
          label={say("preparation_layout")}
          path={at("layout")}
          values={["channelsFirst", "channelsLast"]}
          word={(layout) => say("preparation_layout_choice", { layout })}
          absent={say("preparation_layout_shown")}
        />
      )}
      {inputs.length > 1 && extended.length !== 1 && (
        <Among
          label={say("preparation_name")}
          path={at("name")}
          values={inputs.map(({ name }) => name)}
          word={String}
        />
      )}
      {hasItems(kind) && further.map((name) => <RoleChoice key={name} name={name} kind={kind} />)}
      {further.map(
        (name) =>
          !hasRole(name) && (
            <Names
              key={name}
              label={say("preparation_others", { name })}
              path={at("others", name)}
              example={say("preparation_others_example")}
            />
          ),
      )}
    </div>
  );
}
