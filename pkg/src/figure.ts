// Charts as figures for paper.

import { type Chart, chartAsSvg, checkPrint, type Print } from "../wasm/core.js";
import { checkOptions, plainOptions } from "./arguments.js";
import { withCore } from "./core.js";

/** The usual widths of a journal's figures, in millimetres. */
export const WIDTHS = { "one-column": 89, "one-and-a-half-columns": 140, "two-columns": 183 } as const;

export interface FigureOptions {
  /** In millimetres, from 50 to 500, or by name. Default 140. The height is what the figure needs. */
  width?: number | keyof typeof WIDTHS;
  /** Of the smallest text, in points, whatever the width. Default 8. */
  fontSize?: number;
  /** In place of the chart's own. False or an empty one is none. */
  title?: string | false;
  /** Whether the caption is drawn under the figure. Default true. */
  caption?: boolean;
}

/** Any chart of `show` or `report`, as an SVG document with a size on paper. */
export async function chartToSvg(chart: Chart, options: FigureOptions = {}): Promise<string> {
  if (typeof chart?.drawing !== "string") throw new TypeError("Pass a chart: the second part of a chart block's body.");
  return withCore(() => chartAsSvg(chart, printOf(options)));
}

/** @internal The core must be running. It throws if no figure can be made at that size. */
export function printOf(options: FigureOptions): Print {
  const { width, title, ...others } = checkOptions(options, ["width", "fontSize", "title", "caption"]);
  if (typeof width === "string" && !Object.hasOwn(WIDTHS, width)) {
    throw new TypeError(`A width is in millimetres, or one of: ${Object.keys(WIDTHS).join(", ")}.`);
  }
  const print: Print = plainOptions({
    ...others,
    ...(width !== undefined && { width: typeof width === "string" ? WIDTHS[width] : width }),
    ...(title !== undefined && { title: title === false ? "" : title }),
  });
  checkPrint(print);
  return print;
}

/** @internal Part of a file's name, with nothing in it that a file system or a shell would act on. */
export function slug(text: string): string {
  const words =
    text
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, 40).join("").replace(/-$/, "");
}
