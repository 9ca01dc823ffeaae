import type { ModelOverview, Prediction, Severity } from "../../pkg/wasm/core.js";
import { ColumnMatch } from "../files/ColumnMatch";
import { chooseDate, overview } from "../files/state";
import { Alert, Notices } from "../Messages";
import { PatientPicker } from "./PatientPicker";
import "./result.css";
import { assessment, failure, request, revise } from "./state";

const MOST_UNRECORDED = 8;

export function Result({ model }: { model: ModelOverview }) {
  const { record } = overview.value;
  const prediction = assessment.value?.prediction;
  const edited = Object.keys(request.value.edits).length > 0;
  const untouched = !record && !edited;
  const findings = untouched ? [] : (assessment.value?.findings ?? []);
  const said = (severity: Severity) => findings.filter((f) => f.severity === severity).map((f) => f.message);
  const about = [record ? assessment.value?.name : edited && "Typed values", record && edited && "edited", model.title];
  return (
    <>
      {record && record.patients > 1 && <PatientPicker record={record} />}
      {record?.asOf && <DateChoice asOf={record.asOf} />}
      <Alert messages={failure.value ? [failure.value] : said("blocking")} />
      {record && <ColumnMatch record={record} />}
      <section class="card result" aria-label="Result">
        <p class="about">{about.filter(Boolean).join(" · ")}</p>
        <div aria-live="polite" aria-atomic="true">
          {prediction && <Headline {...prediction} />}
          {untouched && <p class="waiting">Choose a patient record, or type the patient's values into the form.</p>}
          {!prediction && findings.length > 0 && <p class="waiting">Withheld until the problem above is put right.</p>}
        </div>
        {prediction && prediction.outputs.length > 1 && <Outputs {...prediction} />}
      </section>
      <Notices messages={said("notice")} />
    </>
  );
}

function DateChoice({ asOf }: { asOf: string }) {
  return (
    <div class="picker">
      <label for="as-of">Values up to</label>
      {/* A date is applied once it is whole: while its year is typed, it passes through the year 2. */}
      <input
        id="as-of"
        type="date"
        autocomplete="off"
        min="1900-01-01"
        key={overview.value.files.find(({ slot }) => slot === "record")?.digest}
        defaultValue={asOf}
        onChange={({ currentTarget: input }) => input.validity.valid && chooseDate(input.value || undefined)}
      />
      <span class="hint">The latest of each measure, on or before {asOf}</span>
    </div>
  );
}

function Headline({ headline, unrecorded }: Prediction) {
  const more = unrecorded.length - MOST_UNRECORDED;
  return (
    <div class="headline">
      <p class="figure">{headline.figure}</p>
      <div>
        <h2>{headline.title}</h2>
        <p>
          {headline.sentence} {headline.threshold}
        </p>
        {unrecorded.length > 0 && (
          <p class="hint">
            Not recorded: {unrecorded.slice(0, MOST_UNRECORDED).join(", ")}
            {more > 0 && ` and ${more} more`}.
          </p>
        )}
      </div>
    </div>
  );
}

function Outputs({ output, outputs }: Prediction) {
  return (
    <fieldset class="outputs">
      <legend>Output to explain</legend>
      {outputs.map(([name, figure], index) => (
        <label key={name}>
          <input
            type="radio"
            name="output"
            checked={index === (request.value.output ?? output)}
            onChange={() => revise({ output: index })}
          />
          {name} <strong>{figure}</strong>
        </label>
      ))}
    </fieldset>
  );
}
