import type { Masthead, Report } from "../../pkg/wasm/core.js";
import { save } from "../save";

/** Dated today, in the device's time zone. With no title, the core gives one. */
export function masthead(title?: string): Masthead {
  const now = new Date();
  const date = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
  return { title, date };
}

export function saveReport(name: string, { html = "" }: Report): void {
  save(new Blob([html], { type: "text/html" }), name);
}
