import { type Chart, chartAsSvg, drawChart } from "../../pkg/wasm/core.js";
import { save } from "../save";

const WIDTH = 760;
/** About 300 dots to the inch at the width of a page. */
const PNG_DENSITY = 3;

export function saveSvg(chart: Chart, name: string): void {
  const svg = chartAsSvg(document.createElement("canvas"), chart, WIDTH);
  save(new Blob([svg], { type: "image/svg+xml" }), `${name}.svg`);
}

export function savePng(chart: Chart, name: string): void {
  const canvas = document.createElement("canvas");
  drawChart(canvas, chart, WIDTH, PNG_DENSITY, true);
  canvas.toBlob((png) => png && save(png, `${name}.png`));
}

/** For a report. An image cannot run a script, whatever its text. */
export function Picture({ chart }: { chart: Chart }) {
  const svg = chartAsSvg(document.createElement("canvas"), chart, WIDTH);
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={chart.summary} />;
}
