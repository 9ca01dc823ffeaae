// A network on visits, as a clinician meets it. The risks are ONNX Runtime's.

import { expect } from "@playwright/test";
import { carried, exampleFile, fixture } from "../cases.js";
import { catalogue } from "../catalogues.js";
import { chooseAll, ecgCard, ecgNetwork, finalMap, namedEcg } from "./networks.js";
import {
  button,
  choose,
  download,
  drop,
  expectAccessible,
  figure,
  file,
  openSaved,
  percent,
  result,
  saveFigure,
  settled,
  show,
  test,
  unfold,
  unfoldAll,
  whatIf,
  why,
} from "./page.js";

const expected = JSON.parse(fixture("networks/package/visits.json"));
const EXAMPLE = "Heart failure from diagnoses";
const RISK = percent(expected.patient);
const own = (name) => file(name, exampleFile(name, "visits"));
const FILES = {
  Model: own("model.onnx"),
  "Model card": own("card.json"),
  "Patient record": own("patient.csv"),
  "Reference cohort": own("cohort.csv"),
};

const alert = (page) => page.getByRole("alert");
const timeline = (page) => why(page).getByRole("img", { name: /^\d+ visits\./ });
const chartOf = (page) => page.locator(".chart", { has: page.getByRole("img", { name: /^\d+ visits\./ }) });
const changed = (page, risk) => expect(whatIf(page)).toContainText(`${RISK} now, ${percent(risk)} with these changes`);

test("the example opens in one click, fits a phone, and makes no request", async ({ page, context }) => {
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  await page.setViewportSize({ width: 390, height: 720 });
  await button(page, EXAMPLE).click();
  await expect(figure(page)).toHaveText(RISK);
  const reasons = page.locator(".main-reasons li");
  await expect(reasons.first()).toContainText("myocardial infarction");
  await expect(reasons.last()).toBeInViewport({ ratio: 1 });
  await expect(result(page)).not.toContainText("reflux");
  await expect(why(page).getByRole("img").last()).toHaveAccessibleName(/^6 visits\. Largest: .*I21\.4/);

  await timeline(page).press("ArrowDown");
  await expect(page.getByRole("tooltip")).toContainText("2023");
  expect(String(await saveFigure(page, chartOf(page), "SVG"))).toContain("Acute bronchitis");
  await unfoldAll(page);
  await expect(alert(page)).toHaveCount(0);
  await expectAccessible(page);
  await show(page, "Cohort");
  await expect(page.getByText("These patients are invented.")).toBeVisible();
  await page.locator(".cohort .fold").first().waitFor();
  await unfoldAll(page);
  await expect(alert(page)).toHaveCount(0);
  await expectAccessible(page);
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([]);
});

test("a code is removed, added and moved, and the headline stays the patient's own", async ({ page }) => {
  await button(page, EXAMPLE).click();
  const card = whatIf(page);
  const removal = button(card, /^Remove .*I21\.4/);
  await expect(removal).toContainText(percent(expected.withoutInfarct));
  await removal.dblclick();
  await button(card, "Reset").click();
  await removal.click();
  await changed(page, expected.withoutInfarct);
  await expect(button(card, "Undo")).toBeFocused();

  await card.getByLabel("Add a code").fill("dilated");
  await expect(button(card, /^Add .*I42\.0/)).toContainText(percent(expected.infarctSwapped));
  await expectAccessible(page);
  await button(card, /^Add .*I42\.0/).click();
  await changed(page, expected.infarctSwapped);
  await expect(figure(page)).toHaveText(RISK);
  expect(String(await download(page, page, "Save a report"))).toContain("With Dilated cardiomyopathy");
  await button(card, "Undo").click();
  await changed(page, expected.withoutInfarct);
  await button(card, "Reset").click();

  await card.getByLabel(/^Move to another visit: .*I21\.4/).selectOption("0");
  await card.getByRole("button", { name: "Move", exact: true }).click();
  await changed(page, expected.infarctFirst);
  await card.getByLabel("Add a code").fill("zebra");
  await expect(card).toContainText("The model knows no such code");
  await expect(alert(page)).toHaveCount(0);
});

test("the files open in any order, or dropped all at once", async ({ page }) => {
  const entries = Object.entries(FILES);
  const ways = [entries, entries.toReversed()].map((order) => () => chooseAll(page, Object.fromEntries(order)));
  for (const open of [...ways, () => drop(page, Object.values(FILES))]) {
    await open();
    await expect(figure(page)).toHaveText(RISK);
    await expect(result(page)).toContainText(/Compared with the 300 /);
    await expect(alert(page)).toHaveCount(0);
    await button(page, "Clear").click();
    await expect(result(page)).toHaveCount(0);
  }
});

test("one of a file's patients is chosen, and no change outlasts them", async ({ page }) => {
  await chooseAll(page, { Model: FILES.Model, "Model card": FILES["Model card"], "Patient record": own("cohort.csv") });
  await button(whatIf(page), /^Remove/)
    .first()
    .click();
  await expect(whatIf(page)).toContainText("with these changes");
  const row = expected.cohort.findIndex((risk) => risk > 0.4);
  const name = `P${String(row + 1).padStart(3, "0")}`;
  await page.getByLabel("Find a patient").fill(name.toLowerCase());
  await expectAccessible(page);
  await button(page, name).click();
  await expect(figure(page)).toHaveText(percent(expected.cohort[row]));
  await expect(whatIf(page)).toContainText("to see the effect");
});

test("a history of 100 visits is short on a phone, and has every visit in its pages", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  const rows = Array.from({ length: 100 }, (_, visit) => `A,${1925 + visit}-03-15,${visit === 98 ? "I21.4" : "I10"}`);
  await chooseAll(page, { ...FILES, "Patient record": file("long.csv", ["patient,date,code", ...rows].join("\n")) });
  const layout = chartOf(page).getByLabel("Layout");
  await expect(layout).toHaveValue("0");
  expect((await timeline(page).boundingBox()).height).toBeLessThan(1100);
  await layout.selectOption({ index: 2 });
  expect(String(await saveFigure(page, chartOf(page), "SVG"))).toContain("1947");
  await expectAccessible(page);
});

test("a dot opens another patient who has the code", async ({ page }) => {
  await button(page, EXAMPLE).click();
  const peers = await unfold(page, "Who else has these codes?");
  const dots = peers.getByRole("img", { name: /average with it/ });
  await dots.press("ArrowDown");
  const [, number] = (await page.getByRole("tooltip").textContent()).match(/case (\d+)/);
  await dots.press("Enter");
  await expect(page.getByText("This patient is from the reference cohort.")).toBeVisible();
  await expect(timeline(page)).toBeVisible();
  expect(String(exampleFile("cohort.csv", "visits"))).toMatch(new RegExp(`P${number.padStart(3, "0")},.*,I21\\.4`));
  expect(Number.parseFloat(await figure(page).textContent())).toBeCloseTo(100 * expected.cohort[number - 1], -0.1);
});

test("a hand-over page explains a history of any length, and holds no other patient", async ({ page }, testInfo) => {
  await button(page, EXAMPLE).click();
  await show(page, "Hand over");
  await button(page, "Save the hand-over page").waitFor();
  for (const consent of await page.getByRole("checkbox").all()) await consent.check();
  const html = await download(page, page, "Save the hand-over page");
  for (const held of Object.values(carried(String(html)))) expect(held.includes("P001")).toBe(false);

  await openSaved(page, testInfo, html);
  await choose(page, "Patient record", FILES["Patient record"]);
  await expect(figure(page)).toHaveText(RISK);
  await expect(timeline(page)).toBeVisible();
  await button(whatIf(page), /^Remove .*I21\.4/).click();
  await changed(page, expected.withoutInfarct);
  await unfoldAll(page);
  await expect(page.getByText(/came with .*2025: from 17% to 47%/)).toBeVisible();
  await expect(page.getByText("Who else has these codes?")).toHaveCount(0);
  await expect(alert(page)).toHaveCount(0);
  await expectAccessible(page);
});

test("a change of language rewords the timeline, and keeps what is being tried", async ({ page }) => {
  await button(page, EXAMPLE).click();
  await button(whatIf(page), /^Remove .*I21\.4/).click();
  await page.locator(".language-switch").selectOption("es");
  await expect(button(page, catalogue("es", "page")("history_undo"))).toBeEnabled();
  await expect(page.getByRole("img", { name: /^6 visitas/ })).toBeVisible();
  await settled(page);
  await expect(page.getByText(/47% ahora, .* con estos cambios/)).toBeVisible();
});

test("of many labels the highest are listed, and any other is found by its name or code", async ({ page }) => {
  const labels = Array.from({ length: 200 }, (_, place) => `Illness (X${place}.5)`);
  const card = ecgCard({
    outcome: undefined,
    translations: undefined,
    thresholds: [],
    outputs: { labels, link: "sigmoid" },
  });
  await chooseAll(page, { Model: ecgNetwork({ outputs: 200 }), "Model card": card, "Patient record": namedEcg() });
  const others = await unfold(page, "Other results");
  await expect(others).toContainText("The 12 highest of 200.");
  await expect(others.getByRole("radio").first()).toBeChecked();
  const figures = (await others.locator("strong").allTextContents()).map(Number.parseFloat);
  expect(figures).toEqual(figures.toSorted((a, b) => b - a));
  await others.getByLabel("Find by name or code").fill("x1375 illness");
  await others.getByRole("radio").check();
  await expect(result(page).locator(".at-a-glance")).toContainText("X137.5");
  await finalMap(page);
  await expectAccessible(page);
});
