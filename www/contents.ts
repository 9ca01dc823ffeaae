// The files that travel inside the page, as inert text. See pkg/src/contents.ts.

import { unpacked } from "../pkg/src/contents";

const files: Record<string, string> = JSON.parse(document.getElementById("contents")?.textContent ?? "{}");

export const contents = (name: string) => unpacked(files[name] ?? "");
