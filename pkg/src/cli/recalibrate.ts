// What `bedside card --recalibrate` prints: the page's verdict, and its figures before and after.

import type { Answer, Block, Workspace } from "../../wasm/core.js";
import { callOf } from "../methods.js";
import { finished } from "../workspace.js";
import { columns, printable, printError } from "./terminal.js";

/** For a workspace whose card has just been recalibrated on its cohort. */
export function printTrial(workspace: Workspace, interceptOnly: boolean): void {
  try {
    const { blocks } = finished(workspace.present({}, callOf("recalibration", { interceptOnly }))) as Answer;
    console.log(`\n${blocks.flatMap(linesOf).join("\n")}`);
  } catch (error) {
    // A cohort may give a fit, and yet be unable to judge it.
    printError((error as Error).message);
  }
}

function linesOf({ kind, body }: Block): string[] {
  if (kind === "verdict") return [printable(`${body.title}. ${body.detail}`)];
  if (kind === "text" || kind === "warning" || kind === "guide") return [printable(body)];
  if (kind !== "table") return [];
  const [, table] = body;
  // The last column, of meanings, would make the lines too long.
  return [columns([table.columns, ...table.rows].map((cells) => cells.slice(0, -1)))];
}
