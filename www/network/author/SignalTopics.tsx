import type { InputCard } from "../../../pkg/wasm/core.js";
import { enter } from "../../card/entering";
import { Amount, Text } from "../../card/fields";
import { keepingFocus } from "../../card/focus";
import { Problems } from "../../card/Problems";
import { withValue } from "../../card/paths";
import { shownAt } from "../../card/proposals";
import { Topic } from "../../card/Topic";
import { say } from "../../words";
import { Among, at, Names, Pairs, Whether } from "./fields";

type Filter = NonNullable<InputCard["filters"]>[number];

/** The keys whose proposals each topic shows. */
export const SIGNAL_KEYS = {
  leads: ["channels", "aliases", "unit", "units"],
  rate: ["hz", "resampling"],
  filters: ["filters", "filterFirst"],
  length: ["samples", "pad", "crop", "context"],
};

/** A filter with nothing in it would be refused, so a new one starts as an ECG's usual. */
const NEW_FILTERS = { band: { low: 0.5, high: 40, order: 3 }, notch: { notch: 50, quality: 30 } };

export function SignalTopics() {
  return (
    <>
      <Topic title={say("preparation_leads")} among="input" about={SIGNAL_KEYS.leads}>
        <div class="inputs whole">
          <Names
            label={say("preparation_channels")}
            path={at("channels")}
            example={say("preparation_channels_example")}
          />
        </div>
        <div class="inputs">
          <Text label={say("preparation_unit")} path={at("unit")} example={say("preparation_unit_example")} />
          <Pairs label={say("preparation_units")} path={at("units")} example={say("preparation_units_example")} />
          <Pairs label={say("preparation_aliases")} path={at("aliases")} example={say("preparation_aliases_example")} />
        </div>
      </Topic>
      <Topic title={say("preparation_rate")} among="input" about={SIGNAL_KEYS.rate}>
        <div class="inputs">
          <Amount label={say("preparation_hz")} path={at("hz")} />
          <Among
            label={say("preparation_resampling")}
            path={at("resampling")}
            values={["polyphase", "fourier", "linear", "linspace"]}
            word={(how) => say("preparation_resampling_choice", { how })}
            absent={say("preparation_ask")}
          />
        </div>
      </Topic>
      <Topic
        title={say("preparation_filters")}
        hint={say("preparation_filters_hint")}
        among="input"
        about={SIGNAL_KEYS.filters}
      >
        <Filters />
      </Topic>
      <Topic title={say("preparation_length")} among="input" about={SIGNAL_KEYS.length}>
        <div class="inputs">
          <Among
            label={say("preparation_pad")}
            path={at("pad")}
            values={["end", "start", "both"]}
            word={(where) => say("preparation_pad_choice", { where })}
            absent={say("preparation_withhold")}
          />
          <Among
            label={say("preparation_crop")}
            path={at("crop")}
            values={["start", "centre"]}
            word={(where) => say("preparation_crop_choice", { where })}
            usual="windows"
          />
        </div>
        <div class="inputs">
          <Amount label={say("preparation_samples")} path={at("samples")} />
          <Amount label={say("preparation_context")} path={at("context")} />
        </div>
      </Topic>
    </>
  );
}

function Filters() {
  const filters = (shownAt(at("filters")) ?? []) as Filter[];
  const keep = (all: Filter[]) => enter(at("filters"), all.length > 0 ? all : undefined);
  return (
    <>
      {filters.map((filter, place) => {
        // The whole list is entered, since it may have been only proposed.
        const bound = (key: keyof Filter) => ({
          label: say("preparation_filter_part", { key }),
          path: at("filters", place, key),
          onEnter: (value: unknown) => keep(withValue(filters, [place, key], value) as Filter[]),
        });
        const isNotch = filter.notch !== undefined || filter.quality !== undefined;
        const keys: (keyof Filter)[] = isNotch ? ["notch", "quality"] : ["low", "high", "order"];
        return (
          <fieldset key={place} class="inputs filter">
            <legend>{say("preparation_filter", { number: place + 1 })}</legend>
            {keys.map((key) => (
              <Amount key={key} {...bound(key)} />
            ))}
            <Whether {...bound("causal")} />
            <button type="button" onClick={() => keepingFocus(() => keep(filters.toSpliced(place, 1)))}>
              {say("preparation_filter_remove", { number: place + 1 })}
            </button>
          </fieldset>
        );
      })}
      <Problems at={at("filters")} />
      {filters.length > 0 && (
        <div class="inputs">
          <Whether label={say("preparation_filter_first")} path={at("filterFirst")} />
        </div>
      )}
      <div class="row">
        {Object.entries(NEW_FILTERS).map(([kind, filter]) => (
          <button key={kind} type="button" onClick={() => keep([...filters, filter])}>
            {say("preparation_filter_add", { kind })}
          </button>
        ))}
      </div>
    </>
  );
}
