import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { BarChart, Table } from "../../pkg/wasm/core.js";
import { Canvas } from "./Canvas";
import "./plot.css";
import { savePng, saveSvg } from "./save";

interface Props {
  chart: BarChart;
  name: string;
  /** More buttons. */
  children?: ComponentChildren;
}

/** By plot name, so that the choice lasts from one patient to the next. */
const shownAsTable = signal<Record<string, boolean>>({});

export function Plot({ chart, name, children }: Props) {
  const asTable = shownAsTable.value[name];
  const fileName = `bedside-${name.toLowerCase().replaceAll(" ", "-")}`;
  return (
    <>
      {asTable ? <DataTable table={chart.table} caption={`${name} values`} /> : <Canvas chart={chart} />}
      <div class="plot-tools">
        <button
          type="button"
          onClick={() => {
            shownAsTable.value = { ...shownAsTable.value, [name]: !asTable };
          }}
        >
          {asTable ? "Show plot" : "Show table"}
        </button>
        <button type="button" onClick={() => saveSvg(chart, fileName)}>
          Save SVG
        </button>
        <button type="button" onClick={() => savePng(chart, fileName)}>
          Save PNG
        </button>
        {children}
      </div>
    </>
  );
}

function DataTable({ table, caption }: { table: Table; caption: string }) {
  return (
    <table>
      <caption class="unseen">{caption}</caption>
      <thead>
        <tr>
          {table.columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.rows.map(([label, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{label}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
