// A note and a DNA sequence, as a clinician meets them.

import { expect } from "@playwright/test";
import { fixture } from "../cases.js";
import { chooseAll } from "./networks.js";
import { button, choose, expectAccessible, field, figure, file, percent, settled, test, unfold, why } from "./page.js";

const own = (path) => file(path.split("/")[1], fixture(`networks/${path}`));
const json = (path) => JSON.parse(fixture(`networks/${path}`));
const risk = (margin) => percent(1 / (1 + Math.exp(-margin)));

function notes() {
  const card = json("text/notes.card.json");
  const vocabulary = String(fixture("networks/text/vocab.txt")).trim().split("\n");
  const rules = { vocabulary, text: { tokeniser: "wordPiece", lower: true }, maxLength: 32, truncation: "end" };
  const whole = JSON.stringify({ ...card, input: { ...card.input, ...rules } });
  return { Model: own("text/notes.onnx"), "Model card": file("card.json", whole) };
}

test("a note's words are shaded, and it can be edited", async ({ page }) => {
  const expected = json("text/expected.json");
  await chooseAll(page, { ...notes(), "Patient record": own("text/note.txt") });
  await expect(figure(page)).toHaveText(risk(expected.margin));
  const words = why(page).locator(".passage .words");
  await expect(words.locator(".raises", { hasText: "Septicaemia" }).locator("sup")).toBeVisible();
  await expect(words.locator(".unknown")).toHaveText(/^are/);

  await unfold(page, "Edit the text");
  await expect(field(page, "The text")).toHaveValue(/^The patient was admitted/);
  await expect(field(page, "The text")).toHaveAttribute("spellcheck", "false");
  await field(page, "The text").fill(expected.long.text);
  await button(page, "Show the result").click();
  await expect(figure(page)).toHaveText(risk(expected.long.margin));
  await expect(words.locator(".unread")).toContainText("Septicaemia");
  await settled(page);
  await expectAccessible(page);
  await button(page, "Undo the changes").click();
  await expect(figure(page)).toHaveText(risk(expected.margin));
});

test("a pasted note needs no file, and its markup stays text", async ({ page }) => {
  await chooseAll(page, notes());
  await field(page, "Or type or paste a text").fill("The wound is <b>clean</b> and the patient was seen today.");
  await button(page, "Show the result").click();
  await expect(why(page).locator(".passage .words")).toContainText("<");
  await expect(page.locator(".passage b")).toHaveCount(0);
});

test("a sequence has a logo and a map of substitutions", async ({ page }) => {
  await chooseAll(page, { Model: own("dna/motif.onnx"), "Model card": own("dna/motif.card.json") });
  await choose(page, "Patient record", own("dna/promoter.fasta"));
  await expect(figure(page)).toHaveText(risk(json("dna/expected.json").margin));
  await expect(
    why(page)
      .getByRole("img", { name: /Largest: [TA] at 2[4-9]/ })
      .last(),
  ).toBeVisible();
  await unfold(page, "What if one base were different?");
  await expect(page.getByRole("img", { name: /Largest: [TA] to [ACGT] at 2[4-9]/ })).toBeVisible();
  await settled(page);
  await expectAccessible(page);
});
