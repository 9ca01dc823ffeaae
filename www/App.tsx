import { ColumnOrder } from "./files/ColumnOrder";
import { useFileDrop } from "./files/drop";
import { EXAMPLES } from "./files/examples";
import { Files } from "./files/Files";
import { ModelChoices } from "./files/ModelChoices";
import { clearAll, example, openExample, overview } from "./files/state";
import { Explanations } from "./result/Explanations";
import { Result } from "./result/Result";
import { Values } from "./values/Values";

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
        {model && !unordered && (
          <div class="patient-view">
            <div class="answers">
              <ModelChoices model={model} />
              <Result model={model} />
              <Explanations model={model} />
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

function Examples() {
  return (
    <div class="examples">
      {EXAMPLES.map((chosen) => (
        <button key={chosen.name} type="button" class="primary" onClick={() => openExample(chosen)}>
          Try an example: {chosen.name}
        </button>
      ))}
    </div>
  );
}
