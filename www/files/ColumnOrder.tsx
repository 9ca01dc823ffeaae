import { useSignal } from "@preact/signals";
import { confirmOrder } from "./state";

/** Past this, a list of every column for every feature would be too large to draw. */
const MOST_CHOSEN = 200;

/** Asks which column is which, for a model that knows its features only by position. */
export function ColumnOrder({ features, columns }: { features: number; columns: string[] }) {
  const chosen = useSignal(Array.from({ length: features }, (_, place) => columns[place] ?? ""));
  const choose = (place: number, column: string) => {
    chosen.value = chosen.value.with(place, column);
  };
  return (
    <section class="card order" aria-labelledby="order-title">
      <h2 id="order-title">Confirm the order of the columns</h2>
      <p role="alert">
        This model has no feature names, so it knows its {features} inputs only by position. A wrong order gives a wrong
        answer with no sign of it. Check this list against the order used for training.
        {columns.length !== features && ` The file has ${columns.length} columns.`}
      </p>
      <ol>
        {chosen.value.map((column, place) => (
          <li key={place}>
            {features > MOST_CHOSEN ? (
              column
            ) : (
              <select
                aria-label={`Input ${place + 1}`}
                value={column}
                onChange={(event) => choose(place, event.currentTarget.value)}
              >
                <option value="">Choose a column</option>
                {columns.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            )}
          </li>
        ))}
      </ol>
      <button type="button" class="primary" onClick={() => confirmOrder(chosen.value)}>
        Confirm this order
      </button>
    </section>
  );
}
