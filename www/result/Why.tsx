import { signal, useSignal } from "@preact/signals";
import type { CohortOverview, Field, Filter, ModelOverview, View } from "../../pkg/wasm/core.js";
import { Answer, about } from "../answer/Answer";
import { Check } from "../controls";
import { messageOf } from "../engine/bridge";
import { Fold } from "../Fold";
import { narrow, overview } from "../files/state";
import { Alert } from "../Messages";
import { PRIVATE } from "../private";

/** They last from one patient to the next. */
const chosenView = signal<View>("steps");
const grouped = signal(false);

export function Why({ model }: { model: ModelOverview }) {
  const { cohort } = overview.value;
  const offered: [View, string | null][] = [
    ["steps", "Steps"],
    ["force", "Force"],
    ["breakDown", cohort && "Break-down"],
    ["exact", cohort && model.exactMethod],
  ];
  const views = offered.filter(([, name]) => name);
  const view = views.some(([name]) => name === chosenView.value) ? chosenView.value : "steps";
  const hasGroups = model.fields.some(({ group }) => group);
  const isExplained = cohort || !model.needsCohort;
  return (
    <section class="card stack" aria-labelledby="reasons-title">
      <div class="heading">
        <h2 id="reasons-title">Why</h2>
        {isExplained && (
          <div class="row">
            <div class="switch">
              {views.map(([name, label]) => (
                <button key={name} type="button" aria-pressed={name === view} onClick={() => (chosenView.value = name)}>
                  {label}
                </button>
              ))}
            </div>
            {hasGroups && view !== "breakDown" && <Check state={grouped}>By group</Check>}
          </div>
        )}
      </div>
      {isExplained ? (
        <Answer
          name="Why"
          order={about({ reasons: { view, grouped: hasGroups && grouped.value, scenario: {} } })}
          rank={1}
        />
      ) : (
        <p class="guide">{model.needsCohort}</p>
      )}
      {!cohort && isExplained && (
        <p class="hint">A reference cohort would add a comparison with its average, suggestions, rules and checks.</p>
      )}
      {cohort && (
        <Fold
          inner
          title="Compared with"
          hint={cohort.filters.map(([, text]) => text).join(" and ") || "The whole cohort"}
        >
          <Narrow fields={model.fields} cohort={cohort} />
        </Fold>
      )}
      {isExplained && (
        <Fold inner title="Values that act together">
          <Answer name="Pairs" order={about("interactions")} />
        </Fold>
      )}
    </section>
  );
}

function Narrow({ fields, cohort }: { fields: Field[]; cohort: CohortOverview }) {
  const name = useSignal("");
  const refusal = useSignal<string[]>([]);
  const field = fields.find((field) => field.name === name.value) ?? fields[0];
  const filters = cohort.filters.map(([filter]) => filter);
  const apply = (next: Filter[]) => narrow(next).catch((error) => (refusal.value = [messageOf(error)]));
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    void apply([
      ...filters,
      {
        feature: field?.name ?? "",
        relation: (form.get("relation") ?? "is") as Filter["relation"],
        value: String(form.get("value")),
      },
    ]);
  };
  return (
    <>
      <form class="row narrow" onSubmit={submit}>
        Only patients whose
        <select aria-label="Measure to narrow by" onChange={(event) => (name.value = event.currentTarget.value)}>
          {fields.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        {field?.choices ? (
          <>
            is
            <select name="value" aria-label="Category to keep">
              {field.choices.map(([cell, label]) => (
                <option key={cell} value={cell}>
                  {label}
                </option>
              ))}
            </select>
          </>
        ) : (
          <>
            <select name="relation" aria-label="Side to keep">
              <option value="over">is over</option>
              <option value="up to">is up to</option>
              <option value="is">is</option>
            </select>
            <input name="value" type="text" aria-label="Bound" required {...PRIVATE} />
          </>
        )}
        <button type="submit">Narrow</button>
        {filters.length > 0 && (
          <button type="button" onClick={() => apply([])}>
            Use the whole cohort
          </button>
        )}
      </form>
      <Alert messages={refusal.value} />
    </>
  );
}
