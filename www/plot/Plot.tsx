import { signal } from "@preact/signals";
import type { Chart } from "../../pkg/wasm/core.js";
import { Canvas } from "./Canvas";
import { DataTable } from "./DataTable";
import "./plot.css";
import { savePng, saveSvg } from "./save";

/** By plot name, so that the choice lasts from one patient to the next. */
const shownAsTable = signal<Record<string, boolean>>({});

export function Plot({ chart, name }: { chart: Chart; name: string }) {
  const asTable = shownAsTable.value[name];
  const fileName = `bedside-${name.toLowerCase().replaceAll(" ", "-")}`;
  return (
    <div class="chart">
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
      </div>
    </div>
  );
}
