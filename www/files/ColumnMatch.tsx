import type { RecordOverview } from "../../pkg/wasm/core.js";
import { matchColumns } from "./state";

const MOST_SHOWN = 40;

/** Lets a column that matched nothing stand for a feature that has none. A suggestion is never applied unasked. */
export function ColumnMatch({ record: { absent, spare, matched, withheld } }: { record: RecordOverview }) {
  const pairs = Object.entries(matched);
  const match = (feature: string, column: string) => matchColumns({ ...matched, [feature]: column });
  return (
    <>
      {absent.length > 0 && spare.length > 0 && (
        <details class="card fold match" open={withheld > 0}>
          <summary>Is a measure in the file under another name?</summary>
          {absent.slice(0, MOST_SHOWN).map(([name, label, suggestion]) => (
            <Choice
              key={name}
              label={label}
              suggestion={suggestion}
              spare={spare}
              onMatch={(column) => match(name, column)}
            />
          ))}
        </details>
      )}
      {pairs.length > 0 && (
        <p class="notice choice">
          <span>Matched by hand: {pairs.map(([feature, column]) => `${column} is ${feature}`).join("; ")}.</span>
          <button type="button" onClick={() => matchColumns({})}>
            Undo matches
          </button>
        </p>
      )}
    </>
  );
}

interface ChoiceProps {
  label: string;
  suggestion: string | null;
  spare: string[];
  onMatch(column: string): void;
}

function Choice({ label, suggestion, spare, onMatch }: ChoiceProps) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    onMatch(String(new FormData(event.target as HTMLFormElement).get("column")));
  };
  return (
    <form class="row" onSubmit={submit}>
      <span>{label}</span>
      <select name="column" aria-label={`Column for ${label}`} required>
        <option value="">Choose a column</option>
        {spare.map((column) => (
          <option key={column} value={column} selected={column === suggestion}>
            {column}
          </option>
        ))}
      </select>
      <button type="submit">Match</button>
    </form>
  );
}
