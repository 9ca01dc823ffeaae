import { CardEditor } from "./card/CardEditor";
import { Facts } from "./card/Facts";
import { Fold } from "./Fold";
import { ColumnOrder } from "./files/ColumnOrder";
import { useFileDrop } from "./files/drop";
import { EXAMPLES } from "./files/examples";
import { Files } from "./files/Files";
import { ModelChoices } from "./files/ModelChoices";
import { clearAll, example, openExample, overview } from "./files/state";
import { Explanations } from "./result/Explanations";
import { Result } from "./result/Result";
import { Values } from "./values/Values";
import { VIEWS, type View, view } from "./views";

export function App() {
  const dropping = useFileDrop();
  const { files, model, record } = overview.value;
  const unordered = record?.unorderedColumns;
  return (
    <div class={`page ${model ? "working" : "welcome"} ${dropping ? "dropping" : ""}`}>
      <header>
        <h1>Bedside</h1>
        <p class="promise">Computed on this device</p>
        {files.length > 0 && (
          <button type="button" onClick={clearAll}>
            Clear
          </button>
        )}
      </header>
      <main>
        {!model && (
          <div class="introduction">
            <h2>See why a model predicts what it does for one patient</h2>
            <p>Choose a trained model and a patient record, or drop them here. Nothing leaves this device.</p>
          </div>
        )}
        <Files />
        {!model && <Examples />}
        {model && unordered && (
          <ColumnOrder key={`${model.source.digest}${unordered}`} features={model.features} columns={unordered} />
        )}
        {model && !unordered && <Views />}
        {model && !unordered && view.value === "card" && <CardEditor model={model} />}
        {model && !unordered && view.value === "patient" && (
          <div class="patient-view">
            <div class="answers">
              <ModelChoices model={model} />
              <Result model={model} />
              <Explanations model={model} />
              <Fold title="About this model">
                <Facts facts={model.facts} />
              </Fold>
            </div>
            <Values key={model.source.digest} fields={model.fields} />
          </div>
        )}
      </main>
      <footer>
        <p>
          Bedside shows what a model has learned, not what causes illness. It has no clinical validation or regulatory
          clearance.
        </p>
        {example.value && <p>{example.value.credit}</p>}
      </footer>
    </div>
  );
}

function Views() {
  return (
    <nav class="views" aria-label="Views">
      {(Object.keys(VIEWS) as View[]).map((name) => (
        <button
          key={name}
          type="button"
          aria-current={view.value === name ? "page" : undefined}
          onClick={() => {
            view.value = name;
          }}
        >
          {VIEWS[name]}
        </button>
      ))}
    </nav>
  );
}

function Examples() {
  return (
    <section class="examples" aria-labelledby="examples-title">
      <h3 id="examples-title">Or try an example</h3>
      {EXAMPLES.map((chosen) => (
        <button key={chosen.name} type="button" class="primary" onClick={() => openExample(chosen)}>
          {chosen.name} <span class="unseen">example:</span> <small>{chosen.about}</small>
        </button>
      ))}
    </section>
  );
}
