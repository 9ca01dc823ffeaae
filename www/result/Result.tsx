import type { ModelOverview, Prediction, PredictionRange, Severity } from "../../pkg/wasm/core.js";
import { ColumnMatch } from "../files/ColumnMatch";
import { OpenQuestion } from "../files/Questions";
import { chooseDate, chooseHorizon, overview } from "../files/state";
import { Alert, Notices } from "../Messages";
import { PatientPicker } from "./PatientPicker";
import "./result.css";
import { assessment, choosePatient, failure, request, revise } from "./state";

export function Result({ model }: { model: ModelOverview }) {
  const { record } = overview.value;
  const prediction = assessment.value?.prediction;
  const range = assessment.value?.range;
  const edited = Object.keys(request.value.edits).length > 0;
  const { inCohort } = request.value;
  const untouched = !record && !inCohort && !edited;
  const findings = untouched ? [] : (assessment.value?.findings ?? []);
  const said = (severity: Severity) =>
    findings.filter((f) => f.severity === severity && !f.question).map((f) => f.message);
  const asked = new Map(findings.map((finding) => [finding.question?.id, finding]));
  const name = assessment.value?.name;
  const about = [name ?? (edited && "Typed values"), name && edited && "edited", model.title];
  return (
    <>
      {inCohort && (
        <p class="notice choice">
          <span>This patient is from the reference cohort.</span>
          <button type="button" onClick={() => choosePatient(0)}>
            Close this patient
          </button>
        </p>
      )}
      {!inCohort && record && record.patients > 1 && <PatientPicker record={record} />}
      {!inCohort && record?.asOf && <DateChoice asOf={record.asOf} />}
      <Alert messages={failure.value ? [failure.value] : said("blocking")} />
      {[...asked.values()].map(
        ({ question, message }) =>
          question && (
            <OpenQuestion
              key={question.id}
              slot={inCohort ? "cohort" : "record"}
              question={question}
              message={message}
            />
          ),
      )}
      {!inCohort && record && <ColumnMatch record={record} />}
      <Notices messages={said("notice")} />
      <section class="card result" aria-label="Result">
        <p class="about">{about.filter(Boolean).join(" · ")}</p>
        <div aria-live="polite" aria-atomic="true">
          {prediction && <Headline {...prediction} />}
          {range && <Range {...range} />}
          {untouched && <p class="waiting">Choose a patient record, or type the patient's values into the form.</p>}
          {!prediction && !range && findings.length > 0 && (
            <p class="waiting">Withheld until the problem above is put right.</p>
          )}
        </div>
        {prediction && prediction.outputs.length > 1 && <Outputs {...prediction} />}
        {model.horizons.length > 1 && (
          <label class="row horizon">
            Risk within
            <select value={model.horizon ?? ""} onChange={(event) => chooseHorizon(Number(event.currentTarget.value))}>
              {model.horizons.map(([time, spelled]) => (
                <option key={time} value={time}>
                  {spelled}
                </option>
              ))}
            </select>
          </label>
        )}
      </section>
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

function Headline({ headline, trackRecord }: Prediction) {
  return (
    <div class="headline">
      <p class="figure">{headline.figure}</p>
      <div>
        <h2>{headline.title}</h2>
        <p>
          {headline.sentence} {headline.threshold}
        </p>
        {trackRecord && <p class="guide">{trackRecord}</p>}
      </div>
    </div>
  );
}

function Range({ headline }: PredictionRange) {
  return (
    <div class="ranged">
      <h2>{headline.title}</h2>
      <p class="figure">{headline.figure}</p>
      <p>{headline.sentence}</p>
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
