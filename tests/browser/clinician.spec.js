// The clinician's view, on the three examples. The risks are XGBoost's own.

import { expect } from "@playwright/test";
import { exampleFile } from "../cases.js";
import { csv, mean } from "../invented.js";
import { openExample as throughApi } from "../package/example.js";
import {
  button,
  choose,
  crossCheck,
  download,
  file,
  fold,
  openExample,
  percent,
  result,
  settled,
  test,
  unfold,
  unfoldAll,
  why,
} from "./page.js";

const whatIf = (page) => page.getByRole("region", { name: /^What if/ });
const riskOf = (model, patient) => model.predict(model.readRecords(csv([patient]))).values[0];

for (const [name, risk, hasOutcomes] of [
  ["Six-month", 0.772862, true],
  ["Coronary", 0.317614, true],
  ["Breast cancer", 0.585371, false],
]) {
  test(`${name}: every panel, the note, the report and the JSON have the one risk`, async ({ page }) => {
    await openExample(page, name);
    await expect(result(page)).toContainText(`About ${Math.round(100 * risk)} in 100 patients like this will`);
    await expect(result(page)).toContainText(/Compared with the 1,000 .*The average for .* is \d+ in 100/);
    for (const [view, method] of [
      ["Force", /Estimates|Exact values/],
      ["Break-down", /break-down/],
      ["Steps", /Estimates|Exact values/],
    ]) {
      await button(why(page), view).click();
      await settled(page);
      await expect(why(page)).toContainText(method);
      await expect(why(page).getByRole("img")).toHaveAccessibleName(new RegExp(`${percent(risk)}.* points`));
    }
    await unfoldAll(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(fold(page, "Is there a simple rule?")).toContainText(
      /The risk is at or above .* when .*the rule was right for.*simplified model/,
    );
    await expect(fold(page, "How firm is this?").locator(".verdict")).toHaveCount(hasOutcomes ? 6 : 5);
    if (hasOutcomes) await expect(result(page)).toContainText(/Of \d+ patients whom the model put at .*95% interval/);
    await expect(fold(page, "How was this worked out?")).toContainText(/LIME.*seed 0.*fingerprint.* is [0-9a-f]{32}/);
    await crossCheck(page).getByLabel("DLIME").check();
    await expect(crossCheck(page)).toContainText("cluster nearest to this patient");

    await button(page, "Copy as a note").click();
    await expect(page.locator(".note")).toContainText(
      new RegExp(`: ${percent(risk)}\\..*Why:.*no clinical validation`, "s"),
    );
    const report = String(await download(page, page, "Save a report"));
    expect(report).toMatch(
      new RegExp(
        `default-src 'none'.*: ${percent(risk)}</h2>.*data:image/svg.*<h2>Is there a simple rule.*<h2>Methods`,
        "s",
      ),
    );
    expect(report).not.toContain("<script");

    const saved = await download(page, page, "Save as JSON");
    const {
      prediction,
      results: { reasons },
    } = JSON.parse(saved);
    expect(prediction).toBeCloseTo(risk, 6);
    expect(
      Object.values(reasons.result.contributions).reduce((sum, value) => sum + value, reasons.result.baseline),
    ).toBeCloseTo(prediction, 12);
    await choose(page, "Patient record", file("saved.json", saved));
    await expect(page.getByRole("region", { name: "Files" })).toContainText("saved.json");
    await expect(page.getByText("Opening saved.json")).toHaveCount(0);
    expect(JSON.parse(await download(page, page, "Save as JSON")).results).toEqual(JSON.parse(saved).results);
  });
}

test("a slider moves the risk and the bars, and a scenario is kept while the headline stays", async ({ page }) => {
  const { model, patient } = await throughApi("coronary");
  await openExample(page, "Coronary");
  const slider = page.getByRole("slider", { name: "What if: Systolic pressure" });
  await slider.press("Home");
  const sbp = Number.parseFloat(await slider.getAttribute("aria-valuetext"));
  const after = percent(riskOf(model, { ...patient.toObjects()[0], sbp }));
  await expect(whatIf(page)).toContainText(`32% now, ${after} with these changes`);
  await expect(whatIf(page).getByRole("img", { name: new RegExp(`${after}.*points`) })).toBeVisible();
  await expect(whatIf(page).getByRole("img", { name: /lowest .* where Systolic pressure is/ })).toBeVisible();
  await button(page, "Keep scenario").click();
  await button(page, "Reset").click();
  await expect(whatIf(page)).not.toContainText("with these changes");
  await expect(whatIf(page)).toContainText(`${after} Systolic pressure from 158 mmHg to ${sbp} mmHg`);
  await expect(result(page)).toContainText("32%");
});

test("a suggestion crosses the chosen threshold, and an impossible one is said to be so", async ({ page }) => {
  await openExample(page, "Coronary");
  const changes = await unfold(page, "What would cross the threshold?");
  const aim = async (threshold) => {
    await changes.getByLabel("Decision threshold").fill(threshold);
    await page.keyboard.press("Enter");
  };
  await aim("0.5");
  await expect(changes).toContainText("no realistic change that brings the risk below 0.5%");
  await aim("20");
  await expect(result(page)).toContainText("threshold of 20% (as you chose)");
  await expect(changes).toContainText("Each of these brings the risk below 20%");
  await expect(changes.locator(".plan").filter({ hasText: /Age|Sex/ })).toHaveCount(0);
  await button(changes, "Try it").first().click();
  await expect(whatIf(page)).toContainText(/32% now, 1\d(\.\d+)?% with these changes/);
});

test("a response against the card's direction is flagged", async ({ page }) => {
  const card = JSON.parse(exampleFile("card.json", "coronary"));
  await openExample(page, "Coronary");
  await settled(page);
  await expect(whatIf(page)).not.toContainText("Against the expected direction");
  card.features.sbp.effect = "down";
  await choose(page, "Model card", file("contrary.json", JSON.stringify(card)));
  await expect(whatIf(page)).toContainText("Against the expected direction: as Systolic pressure goes from");
});

test("the reference group is narrowed, and named", async ({ page }) => {
  const { model, cohort } = await throughApi("support2");
  const women = cohort.toObjects().filter(({ sex, age }) => sex === "Female" && age > 70);
  await openExample(page);
  await unfold(page, "Compared with");
  await page.getByLabel("Measure to narrow by").selectOption("sex");
  await page.getByLabel("Category to keep").selectOption("Female");
  await button(page, "Narrow").click();
  await expect(result(page)).toContainText("for whom Sex is");
  await page.getByLabel("Measure to narrow by").selectOption("age");
  await page.getByLabel("Bound").fill("200");
  await button(page, "Narrow").click();
  await expect(page.getByRole("alert")).toContainText(/not a possible value|would leave 0/);
  await page.getByLabel("Bound").fill("70");
  await button(page, "Narrow").click();
  const average = Math.round(100 * mean(model.predict(model.readRecords(csv(women))).values));
  await expect(result(page)).toContainText(
    new RegExp(`the ${women.length} patients for whom Sex is .* and Age is over 70 years is ${average} in 100`),
  );
  await expect(why(page).getByRole("img")).toHaveAccessibleName(new RegExp(`${average}%.*77%`));
  await expect((await unfold(page, "Could a missing value change it?")).getByRole("row").nth(1)).toContainText(
    /\d+% to \d+%/,
  );
});

test("a survival model's risk follows the chosen horizon", async ({ page }) => {
  const { survival } = JSON.parse(exampleFile("card.json", "relapse")).baseline;
  await openExample(page, "Breast cancer");
  await page.getByLabel("Risk within").selectOption("2 years");
  const risk = percent(1 - survival[1] ** 1.587736);
  await expect(result(page)).toContainText(`${risk}Risk of relapse or death within 2 years`);
  await expect(why(page).getByRole("img")).toHaveAccessibleName(new RegExp(risk));
  const curve = await unfold(page, "What about sooner, or later?");
  await button(curve, "Show table").click();
  await expect(
    curve
      .getByRole("row", { name: /^2 years/ })
      .getByRole("cell")
      .first(),
  ).toHaveText(risk);
});

test("an edit is named in the note, and a broad track record vouches for nothing", async ({ page }) => {
  await openExample(page, "Coronary");
  for (const [name, text] of [
    ["Age", "62"],
    ["Systolic", "260"],
    ["Total cholesterol", "450"],
    ["Body mass", "42"],
  ])
    await page.getByRole("textbox", { name }).fill(text);
  await expect(result(page).getByText(/260 mmHg is outside the usual range/)).toBeVisible();
  await expect(await unfold(page, "How firm is this?")).toContainText(
    /too broad to judge this score.*whom the model put at 30% or more/,
  );
  await button(page, "Copy as a note").click();
  await expect(page.locator(".note")).toContainText("Systolic pressure is 260 mmHg, where the record has 158");
});
