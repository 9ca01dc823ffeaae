// The controls that suppose other values: where their effect shows, and where the focus goes.

import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { csv, ramp, times, treeModel } from "../invented.js";
import { NEW_PATIENT, pack, riskOf } from "./packed.js";
import {
  button,
  choose,
  enterAs,
  expectAccessible,
  figure,
  file,
  keepLowest,
  percent,
  removeFile,
  result,
  settled,
  test,
  unfold,
  whatIf,
} from "./page.js";

const NAMES = ["weight", "pressure", "urea", "age", "pulse"];
const slider = (page, label) => page.getByRole("slider", { name: `What if: ${label}` });

/** Only the weight can be changed, and the risk rises with it. */
async function openSmall(page) {
  const trees = NAMES.flatMap((name) => ramp(name, 50, 110, name === "weight" ? 0.05 : 0.001, 6));
  const cohort = times(60, (row) =>
    Object.fromEntries(NAMES.map((name, at) => [name, 50 + ((row * 7 + at * 11) % 60)])),
  );
  const card = { format: 1, outcome: { label: "Death", adverse: true }, features: { weight: { change: "down" } } };
  await choose(page, "Model", file("model.txt", treeModel(NAMES, trees)));
  await choose(page, "Model card", file("card.json", JSON.stringify(card)));
  await choose(page, "Reference cohort", file("cohort.csv", csv(cohort)));
  await choose(page, "Patient record", file("patient.csv", `${NAMES}\n102,80,80,80,80`));
  await slider(page, "weight").waitFor();
  await settled(page);
}

for (const size of [
  { width: 390, height: 720 },
  { width: 1280, height: 800 },
]) {
  test(`on a hand-over page ${size.width} px wide, the effect is in view beside the last slider`, async ({
    page,
  }, testInfo) => {
    await page.setViewportSize(size);
    await page.goto(pathToFileURL(pack(testInfo)).href);
    await enterAs(page, "clinician");
    await choose(page, "Patient record", file("patient.csv", csv([NEW_PATIENT])));
    const last = slider(page, "Body mass index");
    await last.press("Home");
    const bmi = Number.parseFloat(await last.getAttribute("aria-valuetext"));
    const [now, after] = (await Promise.all([NEW_PATIENT, { ...NEW_PATIENT, bmi }].map(riskOf))).map(percent);
    const effect = whatIf(page).getByRole("heading", { name: `${now} now, ${after} with these changes` });
    await expect(effect).toBeInViewport({ ratio: 1 });
    await expect(last).toBeInViewport({ ratio: 1 });
  });

  test(`a plan's effect shows under the plan, which stays put, ${size.width} px wide`, async ({ page }) => {
    await page.setViewportSize(size);
    await openSmall(page);
    const plan = (await unfold(page, "What would cross the threshold?")).locator(".plan").first();
    const [now, after] = [await figure(page).textContent(), await plan.locator("strong").textContent()];
    await button(plan, "Try it").evaluate((own) => own.scrollIntoView({ block: "center" }));
    const before = (await button(plan, "Try it").boundingBox()).y;
    await button(plan, "Try it").click();
    await expect(plan.getByText(`From ${now} to ${after}`)).toBeInViewport();
    await expect(plan.getByRole("img")).toBeInViewport();
    await settled(page);
    expect(Math.abs((await button(plan, "Try it").boundingBox()).y - before)).toBeLessThan(2);
    await button(plan, "Keep it").click();
    await expect(whatIf(page)).toContainText("weight from 102");
    await expectAccessible(page);
    await button(plan, "Try it").click();
    await expect(whatIf(page)).not.toContainText("with these changes");
  });
}

test("arrow keys add no measure, and one that was added can be removed with its change", async ({ page }) => {
  await openSmall(page);
  const another = page.getByLabel("Vary another measure");
  for (const _ of times(3, () => 0)) await another.press("ArrowDown");
  await button(whatIf(page), /^Add$/).click();
  await expect(slider(page, "age")).toBeFocused();
  await expect(whatIf(page).getByRole("slider")).toHaveCount(2);
  await page.keyboard.press("End");
  await expect(whatIf(page)).toContainText("with these changes");
  await expect(button(page, "Stop varying")).toHaveCount(1);
  await button(page, "Stop varying age").click();
  await expect(another).toBeFocused();
  await expect(whatIf(page).getByRole("slider")).toHaveCount(1);
  await expect(whatIf(page)).not.toContainText("with these changes");
});

test("the focus stays near a button that has done its work", async ({ page }) => {
  await openSmall(page);
  await keepLowest(page, "weight");
  await page.setViewportSize({ width: 640, height: 400 });
  await button(page, "Forget them").press("Enter");
  await expect(whatIf(page).getByRole("heading", { name: /^What if/ })).toBeFocused();
  await expect(whatIf(page).getByRole("heading", { name: /^What if/ })).toBeInViewport();

  const group = await unfold(page, "Compared with");
  await page.getByLabel("Bound").fill("70");
  await button(page, "Narrow").press("Enter");
  await expect(group).toContainText("weight is over 70");
  await settled(page);
  await expect(button(page, "Narrow")).toBeFocused();
  await button(page, "Use the whole cohort").press("Enter");
  await expect(group).not.toContainText("weight is over 70");
  await expect(button(page, "Narrow")).toBeFocused();
});

test("a typed threshold can be cleared after the cohort is closed", async ({ page }) => {
  await openSmall(page);
  const changes = await unfold(page, "What would cross the threshold?");
  await changes.getByLabel("Decision threshold").fill("37");
  await page.keyboard.press("Enter");
  await expect(result(page)).toContainText("37%");
  await removeFile(page, "cohort.csv");
  await expect(changes.getByLabel("Decision threshold")).toHaveCount(0);
  await expect(result(page)).toContainText("37%");
  await button(page, "Use the usual threshold").click();
  await expect(result(page)).not.toContainText("37%");
  await expect(result(page)).toBeFocused();
});
