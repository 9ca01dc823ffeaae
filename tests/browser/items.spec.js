// The views that histories, texts and DNA share, on the page.

import { expect } from "@playwright/test";
import { exampleFile } from "../cases.js";
import { chooseAll } from "./networks.js";
import { expectAccessible, file, fold, settled, test, unfold, why } from "./page.js";

const own = (name) => file(name, exampleFile(name, "visits"));

test("a history has its reasons, its attention, RETAIN's sum, its checks and LIME", async ({ page }) => {
  await chooseAll(page, {
    Model: own("model.onnx"),
    "Model card": own("card.json"),
    "Patient record": own("patient.csv"),
  });
  await expect(why(page)).toContainText(/counts most.*I21\.4/);
  for (const [name, said] of [
    ["What does the model attend to?", /has no sign.*It agrees with the contributions/s],
    ["Do the contributions add up?", "They add up to the model's score"],
    ["How firm is this?", "Other methods agree"],
    ["What do other methods show?", "DeepLIFT"],
    ["What would a simple imitation say?", "The largest standard error"],
  ]) {
    await unfold(page, name);
    await expect(fold(page, name)).toContainText(said);
  }
  await settled(page);
  await expectAccessible(page);
});
