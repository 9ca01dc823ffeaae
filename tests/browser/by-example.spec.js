// Similar cases, shapelets and SAX words, on the ECG example.

import { expect } from "@playwright/test";
import { button, expectAccessible, fold, settled, test, unfold } from "./page.js";

const SIMILAR = "Which cases does the model see as most like this one?";
const PATTERNS = "Which patterns in the trace go with this result?";

test("an ECG is shown beside similar ones, and its patterns come with their fidelity", async ({ page }) => {
  await button(page, "Axis on an ECG").click();
  await unfold(page, SIMILAR);
  await expect(fold(page, SIMILAR).getByRole("img", { name: /Case \d+: predicted .*outcome: yes/ })).toBeVisible();

  await unfold(page, PATTERNS);
  for (const question of ["Does it have a telling shape?", "Does it have a telling run of highs and lows?"]) {
    await unfold(page, question);
    await expect(fold(page, question).getByText("Always guessing the commoner side").first()).toBeVisible();
  }
  await settled(page);
  await expectAccessible(page);

  const others = page.getByRole("img", { name: /Case \d+: predicted|The shape, from/ });
  await expect(others).toHaveCount(2);
  await page.emulateMedia({ media: "print" });
  await expect(others).toHaveCount(0);
  await expect(fold(page, SIMILAR).getByText("so it is not printed")).toBeVisible();
});
