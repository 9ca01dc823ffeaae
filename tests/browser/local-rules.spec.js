// ABELE and Doctor XAI, on the page and on a hand-over page.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { exampleFile, fixture } from "../cases.js";
import { plantedLabels } from "../planted-labels.js";
import { chooseAll } from "./networks.js";
import { button, choose, download, expectAccessible, file, show, test } from "./page.js";

const own = (name) => file(name, fixture(`networks/abele/${name}`));
const QUESTION = "What would have to look different?";
const CHANGE = /smallest change found.*top left/;

test("an encoder and a decoder give generated examples, on a hand-over page too", async ({ page, context }, info) => {
  await chooseAll(page, {
    Model: own("square.onnx"),
    "Model card": own("card.json"),
    "Patient record": own("picture.npy"),
  });
  await page.getByText(QUESTION).click();
  await choose(page, "Encoder", own("decoder.onnx"));
  await expect(page.getByRole("alert")).toContainText("no encoder for this model");
  await chooseAll(page, { Encoder: own("encoder-drawn.onnx"), Decoder: own("decoder.onnx") });
  await expect(page.getByText(CHANGE)).toBeVisible();
  await expectAccessible(page);

  await show(page, "Hand over");
  await expect(page.getByText(/near copies of real patients/)).toBeVisible();
  await button(page, "Save the hand-over page").click();
  await expect(page.getByRole("alert")).toContainText("only if you allow");
  for (const consent of await page.getByRole("checkbox").all()) await consent.check();
  writeFileSync(info.outputPath("saved.html"), await download(page, page, "Save the hand-over page"));
  const clinic = await context.newPage();
  await clinic.goto(pathToFileURL(info.outputPath("saved.html")).href);
  await choose(clinic, "Patient record", own("picture.npy"));
  await clinic.getByText(QUESTION).click();
  await expect(clinic.getByText(CHANGE)).toBeVisible();
  await expect(clinic.getByLabel("Encoder")).toHaveCount(0);
});

test("a history's rule is of the label shown, or of them all", async ({ page }) => {
  const { model, card } = plantedLabels();
  await chooseAll(page, {
    Model: file("model.onnx", model),
    "Model card": file("card.json", card),
    "Patient record": file("patient.csv", exampleFile("patient.csv", "visits")),
  });
  await page.getByText("Is there a simple rule?").click();
  await expect(page.getByText(/any code of I21\): recorded/)).toBeVisible();
  await expect(page.getByText(/any code of N18\.3\): recorded/)).toHaveCount(0);
  await page.getByLabel("One rule for all labels").check();
  await expect(page.getByText(/any code of N18\.3\): recorded/)).toBeVisible();
  await expectAccessible(page);
});
