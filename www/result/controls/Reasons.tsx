import { signal } from "@preact/signals";
import type { View } from "../../../pkg/wasm/core.js";
import { Awaited } from "../../answer/Awaited";
import type { EntryProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { Check } from "../../controls";
import { Fold } from "../../Fold";
import { overview } from "../../files/state";
import { say } from "../../words";
import { useMainReasons } from "../MainReasons";
import { assessment } from "../state";
import { Narrow } from "./Narrow";
import { ReferencePatient } from "./ReferencePatient";

/** They last from one patient to the next. */
const chosenView = signal<View>("steps");
const grouped = signal(false);

/** With each one's label. */
function offeredViews(): Map<View, string> {
  const { cohort, model } = overview.value;
  const views = new Map<View, string>([
    ["steps", say("why_steps")],
    ["force", say("why_force")],
  ]);
  if (cohort) views.set("breakDown", say("why_break_down"));
  if (cohort && model?.exactMethod) views.set("exact", model.exactMethod);
  return views;
}

function shownView(): View {
  return offeredViews().has(chosenView.value) ? chosenView.value : "steps";
}

function hasGroups(): boolean {
  return overview.value.model?.fields.some(({ group }) => group) ?? false;
}

function choose(view: View, { currentTarget }: Event): void {
  // Safari gives a clicked button no focus, and the page holds still around what has it.
  (currentTarget as HTMLElement).focus();
  chosenView.value = view;
}

function ViewChoice() {
  const shown = shownView();
  return (
    <div class="row view-choice">
      <div class="switch">
        {[...offeredViews()].map(([view, label]) => (
          <button key={view} type="button" aria-pressed={view === shown} onClick={(event) => choose(view, event)}>
            {label}
          </button>
        ))}
      </div>
      {hasGroups() && shown !== "breakDown" && <Check state={grouped}>{say("why_by_group")}</Check>}
    </div>
  );
}

export function Reasons(props: EntryProps) {
  const { group, reference } = assessment.value?.prediction ?? {};
  const fields = overview.value.model?.fields ?? [];
  const options = { view: shownView(), grouped: hasGroups() && grouped.value };
  const pending = useMethod("reasons", options, props.request, props.rank, { roughFirst: true });
  useMainReasons(pending, props.request);
  return (
    <>
      <Awaited name={props.entry.title} pending={pending} />
      <ViewChoice />
      {!group && <p class="hint">{say("why_no_cohort")}</p>}
      {reference && (
        <Fold inner title={say("why_compared_with")} hint={say("reference_hint")}>
          <ReferencePatient fields={fields} usual={reference} typed={props.request.reference ?? {}} />
        </Fold>
      )}
      {group && (
        <Fold inner title={say("why_compared_with")} hint={group.narrowing ?? say("why_whole_cohort")}>
          <Narrow fields={fields} filters={props.request.filters ?? []} />
        </Fold>
      )}
    </>
  );
}
