// The author's steps for a model of visits, text or DNA.

import { expect } from "@playwright/test";
import { exampleFile, fixture } from "../cases.js";
import { savedCard, step } from "./authoring.js";
import { button, choose, expectAccessible, figure, file, show, test } from "./page.js";

const ofExample = (name) => file(name, exampleFile(name, "visits"));

async function showInputs(page, files) {
  for (const [label, own] of Object.entries(files)) await choose(page, label, own);
  await show(page, "Edit the card");
  await step(page, "Check the inputs");
}

test("an author describes a history with no JSON, and nothing counts until it is confirmed", async ({ page }) => {
  const { vocabulary } = JSON.parse(exampleFile("card.json", "visits")).input;
  await showInputs(page, { Model: ofExample("model.onnx"), "Patient record": ofExample("patient.csv") });
  await choose(page, "Open a vocabulary file", file("codes.txt", vocabulary.join("\n")));
  await expect(page.getByText(/taken from the form of codes such as/)).toBeVisible();
  await expectAccessible(page);
  await button(page, "The oldest first").click();
  await show(page, "Patient");
  await expect(figure(page)).toHaveCount(0);

  await show(page, "Edit the card");
  await step(page, "Check the inputs");
  await button(page, /^Confirm.* continue/).click();
  const history = { encoding: "multiHot", order: "oldestFirst", system: "icd10" };
  expect((await savedCard(page)).input).toMatchObject({ kind: "visits", vocabulary, history });
});

test("FASTA brings the questions about DNA", async ({ page }) => {
  const [Model, cohort] = ["motif.onnx", "promoter.fasta"].map((name) => file(name, fixture(`networks/dna/${name}`)));
  await showInputs(page, { Model, "Reference cohort": cohort });
  await button(page, "ACGT").click();
  await expect(page.getByLabel("Letters, in the model's order")).toHaveValue("ACGT");
  await expectAccessible(page);
});
