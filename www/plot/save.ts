// How figures are saved. The choices last from one figure to the next, while the page is open.

import { signal } from "@preact/signals";
import { withCore } from "../../pkg/src/core";
import { slug, WIDTHS } from "../../pkg/src/figure";
import { type Chart, chartAsSvg, type Print, printChart, withResolution } from "../../pkg/wasm/core.js";
import { save } from "../save";
import { say } from "../words";

interface Choices {
  size: keyof typeof WIDTHS | "other";
  /** In millimetres, for the size "other". */
  width: number;
  fontSize: number;
  title: "default" | "own" | "none";
  caption: boolean;
  dpi: number;
}

export const choices = signal<Choices>({
  size: "one-and-a-half-columns",
  width: 120,
  fontSize: 8,
  title: "default",
  caption: true,
  dpi: 300,
});

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.value, ...change };
}

/** It is not used for another chart, or for this one with other numbers, which it could misdescribe. */
export const ownTitles = signal(new Map<string, string>());
export const titleKey = ({ title, summary }: Chart) => `${title} ${summary}`;
export const ownTitle = (chart: Chart) => ownTitles.value.get(titleKey(chart)) ?? chart.title;

export function printOf(chart: Chart): Required<Print> {
  const { size, width, fontSize, title, caption } = choices.value;
  const titles = { default: null, own: ownTitle(chart), none: "" };
  return { width: size === "other" ? width : WIDTHS[size], fontSize, title: titles[title], caption };
}

export const svgOf = (chart: Chart, print: Print) => withCore(() => chartAsSvg(chart, print));

export async function saveSvg(chart: Chart, name: string): Promise<void> {
  save(new Blob([await svgOf(chart, printOf(chart))], { type: "image/svg+xml" }), `bedside-${slug(name)}.svg`);
}

export async function savePng(chart: Chart, name: string): Promise<void> {
  const { dpi } = choices.value;
  const canvas = document.createElement("canvas");
  await withCore(() => printChart(canvas, chart, printOf(chart), dpi));
  const image = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!image) throw new Error(say("figure_no_png"));
  const bytes = new Uint8Array(await image.arrayBuffer());
  const png = await withCore(() => withResolution(bytes, dpi) as Uint8Array<ArrayBuffer>);
  save(new Blob([png], { type: "image/png" }), `bedside-${slug(name)}.png`);
}
