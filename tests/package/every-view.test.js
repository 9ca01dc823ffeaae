// A program may ask any network for any view. It gets the view or a reason, and never a crash.

import { readdirSync } from "node:fs";
import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { networkSignatures } from "../../pkg/wasm/core.js";
import { exampleFile, root } from "../cases.js";

async function opened(example) {
  const names = readdirSync(`${root}examples/${example}`, { recursive: true }).filter((name) => name.includes("."));
  const file = (name) => ({ name: name.split(/[/\\]/).at(-1), bytes: exampleFile(name, example) });
  const model = await loadModel(exampleFile("model.onnx", example), { card: exampleFile("card.json", example) });
  const read = (start) => model.readRecords(names.filter((name) => name.startsWith(start)).map(file));
  return { model, patient: read("patient"), background: read("cohort") };
}

test.each([
  ["visits", ["timeline", "doctorXai", "similarCases"], ["shapelets", "saxWords", "regions", "logo"]],
  ["ecg", ["regions", "shapelets", "tcav"], ["timeline", "editedHistory", "doctorXai", "shadedText"]],
  ["pneumonia", ["regions", "similarCases", "ace"], ["shapelets", "saxWords", "itemReasons"]],
])("every view of the %s example is shown or refused", { timeout: 120_000 }, async (example, shown, refused) => {
  const { model, patient, background } = await opened(example);
  const before = model.predict(patient).values;
  const refusals = new Map();
  for (const { name, scope } of networkSignatures()) {
    try {
      if (scope === "cohort") model.show(name, background);
      else model.show(name, patient, { background });
    } catch ({ message }) {
      refusals.set(name, message);
    }
  }
  expect([...refusals].filter(([, message]) => /fault of its own|out of memory/.test(message))).toEqual([]);
  expect([...shown, ...refused].filter((name) => refusals.has(name))).toEqual(refused);
  expect(model.predict(patient).values).toEqual(before);
});
