import type { Table } from "../../pkg/wasm/core.js";
import { openCohortPatient } from "../cohort/excursion";

/** A table with more columns than this may scroll sideways, and so must be reachable by keyboard. */
const MOST_FITTING = 3;
/** A cell with more letters than this wraps. */
const MOST_UNBROKEN = 26;

export function DataTable({ table: { columns, rows, patients }, caption }: { table: Table; caption: string }) {
  const prose = (cell = "") => (cell.length > MOST_UNBROKEN ? "prose" : undefined);
  const isWide = columns.length > MOST_FITTING;
  return (
    <div class={isWide ? "wide-table" : undefined} tabIndex={isWide ? 0 : undefined}>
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
          {rows.map(([label, ...cells], row) => {
            const patient = patients[row];
            return (
              <tr key={row}>
                <th scope="row" class={prose(label)}>
                  {patient === undefined ? (
                    label
                  ) : (
                    <button type="button" onClick={() => openCohortPatient(patient)}>
                      {label}
                    </button>
                  )}
                </th>
                {cells.map((cell, column) => (
                  <td key={column} class={prose(cell)}>
                    {cell}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
