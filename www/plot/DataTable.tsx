import { useLayoutEffect, useRef } from "preact/hooks";
import type { Table } from "../../pkg/wasm/core.js";
import { openCohortPatient } from "../cohort/excursion";
import { List } from "../List";
import "./table.css";

/** A table with more columns than this keeps its short cells on one line. */
const MOST_WRAPPING = 3;
/** A cell with more letters than this wraps. */
const MOST_UNBROKEN = 26;

/** Stacks each row's cells while the table is too wide for its frame. Only measuring can tell, in every language. */
function useStacking(table: Table) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = ref.current;
    if (!frame) return;
    let width = -1;
    let pending = 0;
    const measure = () => {
      if (frame.clientWidth === width) return;
      frame.removeAttribute("data-stacked");
      frame.toggleAttribute("data-stacked", frame.scrollWidth > frame.clientWidth);
      width = frame.clientWidth;
    };
    measure();
    // In the next frame, since an observer may not resize what it observes.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(pending);
      pending = requestAnimationFrame(measure);
    });
    observer.observe(frame);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(pending);
    };
  }, [table]);
  return ref;
}

export function DataTable({ table, caption }: { table: Table; caption: string }) {
  const { columns, rows } = table;
  const prose = (cell = "") => (cell.length > MOST_UNBROKEN ? "prose" : undefined);
  const frame = useStacking(table);
  return (
    <div class={columns.length > MOST_WRAPPING ? "data-table wide" : "data-table"} ref={frame}>
      <table>
        <caption class="unseen">{caption}</caption>
        <thead>
          <tr>
            {columns.map((column, place) => (
              <th key={place} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, ...cells], row) => (
            <tr key={row}>
              <th scope="row" class={prose(label)}>
                <RowName table={table} row={row} />
              </th>
              {cells.map((cell, column) => (
                <td key={column} class={prose(cell)} data-column={columns[column + 1]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function RowName({ table: { rows, patients, conditions }, row }: { table: Table; row: number }) {
  const label = rows[row]?.[0];
  const patient = patients[row];
  const items = conditions?.[row];
  if (items?.length) return <List items={items} />;
  if (patient === undefined) return <>{label}</>;
  return (
    <button type="button" onClick={() => openCohortPatient(patient)}>
      {label}
    </button>
  );
}
