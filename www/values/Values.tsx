// The clinician's form.

import { useSignal } from "@preact/signals";
import type { Field } from "../../pkg/wasm/core.js";
import { Paste } from "../files/Paste";
import { dropPatient, isNetwork, newPatient } from "../files/state";
import { PRIVATE } from "../private";
import { isOfFile } from "../result/origin";
import { amend, assessment, hasMoreThanEdits, request } from "../result/state";
import { allOf, say } from "../words";
import { Jump, visited } from "./Jump";
import { LiveFigure } from "./LiveFigure";
import { awaited, featuresOf, fieldRemarks, isUntouched, mistyped } from "./remarks";
import { useHeadingInSight, useInView, useSteadyFocus } from "./steady";
import { type Remark, Value } from "./Value";
import "./values.css";

/** A model with more fields than this gets a search box. */
const MOST_FIELDS = 60;

export function Values({ fields }: { fields: Field[] }) {
  useSteadyFocus();
  const search = useSignal("");
  const edits = new Map(Object.entries(request.value.edits));
  const sources = new Map(assessment.value?.sources.map((source) => [source.feature, source]));
  const wanted = search.value.trim().toLowerCase();
  const matching = fields.filter(({ label }) => label.toLowerCase().includes(wanted));
  const offered = new Set([...matching.slice(0, MOST_FIELDS), ...mistyped.value].map(({ feature }) => feature));
  const shown = fields.filter(({ feature }) => offered.has(feature) || feature === visited.value);
  const remarks = placeRemarks(shown, edits);
  const labelOf = (own: number) => fields.find(({ feature }) => feature === own)?.label ?? "";
  // A source with no heading of its own goes with what is worked out from it.
  const groupOf = ({ group, isSource, feature }: Field): string | null => {
    const derived = !group && isSource && fields.find(({ sources }) => sources.includes(feature));
    return derived ? groupOf(derived) : group;
  };
  return (
    <section id="values" class={`card values ${isOfFile.value ? "of-file" : ""}`} aria-labelledby="values-title">
      <WayIn />
      <Heading isEdited={edits.size > 0} />
      <div class="scroller">
        <div class="entries">
          <p class="hint">{hint(fields)}</p>
          {fields.length > MOST_FIELDS && (
            <label class="search">
              {say("form_search", { count: fields.length })}
              <input
                type="search"
                {...PRIVATE}
                onInput={(event) => {
                  search.value = event.currentTarget.value;
                  visited.value = undefined;
                }}
              />
            </label>
          )}
          {[...new Set(shown.map(groupOf))].map((group) => (
            <fieldset key={fields.findIndex((field) => groupOf(field) === group)} class="fields">
              {group && <legend>{group}</legend>}
              {shown
                .filter((field) => groupOf(field) === group)
                .map((field) => (
                  <Value
                    key={field.feature}
                    field={field}
                    typed={edits.get(field.name)}
                    madeFrom={allOf(field.sources.map(labelOf))}
                    source={sources.get(field.name)}
                    remarks={remarks.filter(({ finding }) => featuresOf(finding).includes(field.feature))}
                    isAwaited={awaited.value.includes(field)}
                  />
                ))}
            </fieldset>
          ))}
          {matching.length > MOST_FIELDS && (
            <p class="hint">{say("form_more", { count: matching.length - MOST_FIELDS })}</p>
          )}
          {!isNetwork() && <Paste />}
        </div>
      </div>
    </section>
  );
}

/** A finding on several fields stands once, under the last of them that was typed. */
function placeRemarks(shown: Field[], edits: Map<string, string>): Remark[] {
  return fieldRemarks.value.map((finding, place) => {
    const about = shown.filter(({ feature }) => featuresOf(finding).includes(feature));
    const under = about.filter(({ name }) => edits.has(name)).at(-1) ?? about.at(-1);
    return { id: `remark-${place}`, finding, under: under?.feature };
  });
}

/** It offers only what this model allows. */
function hint(fields: Field[]): string {
  const gaps = say(fields.every(({ required }) => required) ? "form_hint_all_needed" : "form_hint_gaps");
  const [unit] = fields.flatMap(({ otherUnits }) => otherUnits).reverse();
  return unit ? `${gaps} ${say("form_hint_unit", { unit })}` : gaps;
}

/** On a phone, while the form is off the screen. */
function WayIn() {
  const isNear = useInView(".values", "0px 0px -80px 0px");
  return (
    !isNear.value && (
      <Jump class="way-in unprinted" to="values">
        {say("form_way_in")}
      </Jump>
    )
  );
}

function Heading({ isEdited }: { isEdited: boolean }) {
  useHeadingInSight();
  const isResultInView = useInView(".result", "-160px 0px 0px 0px");
  const hasLive = !isUntouched.value;
  return (
    <div class={`values-heading ${hasLive ? "has-live" : ""} ${isResultInView.value ? "by-result" : ""}`}>
      <h2 id="values-title" tabIndex={-1}>
        {say("form_title")}
      </h2>
      {hasLive && <LiveFigure />}
      {isEdited && (
        <button type="button" onClick={undoEdits}>
          {say("form_undo")}
        </button>
      )}
    </div>
  );
}

/** A patient who was typed is nothing but their edits, so all that was kept for them goes too. */
async function undoEdits(): Promise<void> {
  if (isOfFile.value) amend({ edits: {} });
  else await (hasMoreThanEdits.value ? newPatient() : dropPatient());
  const isUndone = Object.keys(request.value.edits).length === 0;
  if (isUndone) document.getElementById("values-title")?.focus({ preventScroll: true });
}
