import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Card, Draft, ModelOverview } from "../../pkg/wasm/core.js";
import { Fold } from "../Fold";
import { overview } from "../files/state";
import { Alert } from "../Messages";
import "./card.css";
import { FACT_LABELS } from "./Facts";
import { FeatureEditor } from "./FeatureEditor";
import { Amount, Choice, Lines, Text } from "./inputs";
import { applyCard, draft, droppedOf, group, outcome, setDropped, setValue, startDraft } from "./state";

const MOST_FEATURES = 60;

export function CardEditor({ model }: { model: ModelOverview }) {
  const applying = useSignal(false);
  useEffect(() => {
    if (!applying.value) void startDraft();
  }, [overview.value]);
  const apply = async (andSave: boolean) => {
    applying.value = true;
    await applyCard(andSave);
    applying.value = false;
  };
  return (
    <div class="editor stack">
      <p class="guide">
        A card holds what the model file lacks. This draft comes from the model
        {overview.value.cohort ? " and the cohort" : "; a reference cohort would add to it"}. Units and ranges are left
        to you, since a wrong guess would change results.
      </p>
      {draft.value && (
        <>
          <Proposals {...draft.value} />
          <About card={draft.value.card} model={model} />
          <Features {...draft.value} />
        </>
      )}
      <div class="actions card">
        <Alert messages={outcome.value?.failed ? [outcome.value.message] : []} />
        <div class="row">
          <button type="button" class="primary" onClick={() => apply(true)}>
            Save the card
          </button>
          <button type="button" onClick={() => apply(false)}>
            Use without saving
          </button>
          <span role="status">{outcome.value?.failed === false && outcome.value.message}</span>
        </div>
      </div>
    </div>
  );
}

function Proposals({ card, proposals }: Draft) {
  return proposals.map(({ name, oneHot, dropped }) => {
    const made = card.features?.[name]?.oneHot;
    if (!made) {
      return (
        <p key={name} class="notice choice">
          <span>
            These columns look like the categories of one variable: {Object.values(oneHot).filter(Boolean).join(", ")}.
          </span>
          <button type="button" onClick={() => group(name, oneHot)}>
            Group as {name}
          </button>
        </p>
      );
    }
    const lacking = droppedOf(made) === undefined ? droppedOf(oneHot) : dropped;
    if (!lacking || Object.hasOwn(made, lacking)) return null;
    return (
      <p key={name} class="notice choice">
        <span>One category of {name} seems to have no column of its own.</span>
        <button type="button" onClick={() => setDropped(name, lacking)}>
          Call it “{lacking}”
        </button>
      </p>
    );
  });
}

function About({ card, model }: { card: Card; model: ModelOverview }) {
  const thresholds = card.thresholds ?? [];
  return (
    <>
      <section class="card stack" aria-labelledby="outcome-title">
        <h2 id="outcome-title">What it predicts</h2>
        <div class="inputs">
          <Text label="Title" path={["title"]} />
          <Text label="Outcome" path={["outcome", "label"]} example="Death" />
          {model.classes.length > 0 && <OutcomeClass card={card} classes={model.classes} />}
          <Text label="Within" path={["outcome", "horizon"]} example="6 months" />
          <Choice
            label="For the patient, it is"
            path={["outcome", "adverse"]}
            choices={[
              [undefined, "Not stated"],
              [true, "Bad"],
              [false, "Good"],
            ]}
          />
          <Text label="Its column in a cohort" path={["outcome", "column"]} />
          <Text label="A patient will…" path={["outcome", "plain"]} example="have heart disease" />
          <Choice
            label="A view for patients"
            path={["patientView"]}
            choices={[
              [undefined, "Offered"],
              [false, "Turned off"],
            ]}
          />
          {model.quantity === "value" && <Text label="Its unit (UCUM)" path={["outcome", "unit"]} />}
        </div>
        {thresholds.map((_, index) => (
          <div key={`${index} of ${thresholds.length}`} class="inputs">
            <Amount
              label={`Threshold ${index + 1}`}
              path={["thresholds", index, "value"]}
              example={model.quantity === "probability" ? "0.1 for 10%" : ""}
            />
            <Text label="What it means" path={["thresholds", index, "label"]} />
            <button type="button" onClick={() => setValue(["thresholds"], thresholds.toSpliced(index, 1))}>
              Remove threshold {index + 1}
            </button>
          </div>
        ))}
        <div>
          <button type="button" onClick={() => setValue(["thresholds"], [...thresholds, {}])}>
            Add a decision threshold
          </button>
        </div>
        {(model.quantity === "hazardRatio" || card.baseline) && (
          <fieldset class="inputs">
            <legend>Baseline curve, at a hazard ratio of 1</legend>
            <Text label="Unit of time" path={["baseline", "unit"]} example="a" />
            <Amount label="Usual horizon" path={["baseline", "horizon"]} />
            <Text label="Time's column in a cohort" path={["outcome", "timeColumn"]} />
            <Lines label="Times" path={["baseline", "times"]} numeric />
            <Lines label="Survival" path={["baseline", "survival"]} numeric />
          </fieldset>
        )}
      </section>
      <section class="card stack" aria-labelledby="facts-title">
        <h2 id="facts-title">Facts</h2>
        <div class="inputs wide">
          {Object.entries(FACT_LABELS).map(([key, label]) => (
            <Text key={key} label={label} path={["facts", key]} />
          ))}
          <Lines label="Warnings" path={["facts", "warnings"]} />
        </div>
      </section>
    </>
  );
}

function OutcomeClass({ card, classes }: { card: Card; classes: string[] }) {
  const own = card.outcome?.class;
  // A card may spell its class in another way than the model does.
  const labels = own == null || classes.includes(own as string) ? classes.toSorted() : [own, ...classes.toSorted()];
  return (
    <Choice
      label="The model's class for it"
      path={["outcome", "class"]}
      choices={[[undefined, "Not stated"], ...labels.map((label): [unknown, string] => [label, String(label)])]}
    />
  );
}

function Features({ card, hints }: Draft) {
  const search = useSignal("");
  const all = Object.entries(card.features ?? {});
  const matching = all.filter(([name]) => name.toLowerCase().includes(search.value.toLowerCase()));
  return (
    <section class="features" aria-labelledby="features-title">
      <h2 id="features-title">Features</h2>
      {all.length > MOST_FEATURES && (
        <label class="search">
          Find among {all.length.toLocaleString("en")} features
          <input
            type="search"
            onInput={(event) => {
              search.value = event.currentTarget.value;
            }}
          />
        </label>
      )}
      {matching.slice(0, MOST_FEATURES).map(([name, feature]) => (
        <Fold
          key={name}
          title={name}
          hint={[feature.label, feature.unit, Object.hasOwn(hints, name) && hints[name]].filter(Boolean).join(" · ")}
        >
          <FeatureEditor name={name} feature={feature} />
        </Fold>
      ))}
    </section>
  );
}
