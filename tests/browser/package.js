// The package beside the page: the same files, and what each should show for the other.

import { expect } from "@playwright/test";
import { loadModel, setLocale } from "../../pkg/dist/index.js";
import { exampleFile } from "../cases.js";

export async function loadExample(name) {
  await setLocale("en-US");
  const model = await loadModel(exampleFile("model.json", name), { card: exampleFile("card.json", name) });
  return { model, cohort: model.readRecords(exampleFile("cohort.csv", name)) };
}

const squeezed = (text) => text.replace(/\s+/g, "");

/** Every sentence and table row of some blocks, as they stand on the page once its charts show their tables. */
export function linesOf(blocks) {
  const rows = ({ columns, rows, conditions = [] }) => {
    const listed = ([name, ...cells], row) => [conditions[row]?.join("") || name, ...cells];
    return [columns, ...rows.map(listed)].map((cells) => cells.join(""));
  };
  return blocks.flatMap(({ kind, body }) => {
    if (kind === "chart") return rows(body[1].table);
    if (kind === "table") return rows(body[1]);
    if (kind === "verdict") return [body.title, body.detail];
    if (kind === "plan") return [body.figure + body.steps.join("")];
    if (kind === "list") return [body.flat().join("")];
    if (kind === "question") return [body[1].text];
    return [body];
  });
}

export async function showTables(page) {
  const buttons = page.getByRole("button", { name: "Show table" });
  while (await buttons.count()) await buttons.first().click();
}

/** Waits until `scope` has every line. */
export async function expectLines(scope, lines, about) {
  const missing = async () => {
    const shown = squeezed(await scope.textContent());
    return lines.filter((line) => !shown.includes(squeezed(line)));
  };
  await expect.poll(missing, { message: about }).toEqual([]);
}
