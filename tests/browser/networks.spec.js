// Networks on signals and images, as a clinician and an author meet them.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { carried } from "../cases.js";
import { catalogue } from "../catalogues.js";
import { treeModel } from "../invented.js";
import { savedCard } from "./authoring.js";
import { chooseAll, ecgCard, ecgNetwork, filesOf, finalMap, namedEcg, RISKS, regions, SECRET } from "./networks.js";
import {
  button,
  choose,
  download,
  drop,
  expectAccessible,
  field,
  figure,
  file,
  holdBack,
  result,
  saveFigure,
  setCores,
  show,
  test,
  unfoldAll,
} from "./page.js";

const PHONE = { width: 390, height: 720 };
const ECG = filesOf("ecg");
const { Model, "Model card": card } = ECG;

const alert = (page) => page.getByRole("alert");
const pixels = (map) => map.evaluate((canvas) => canvas.toDataURL());
const mapOf = (page) => page.locator(".chart:has(.look)").first();

for (const [example, name] of [
  ["ecg", "Axis on an ECG"],
  ["pneumonia", "Pneumonia on a chest film"],
]) {
  test(`the ${example} example opens in one click, fits a phone, and makes no request`, async ({ page, context }) => {
    const requests = [];
    context.on("request", (request) => requests.push(request.url()));
    await page.setViewportSize(PHONE);
    await button(page, name).click();
    await expect(figure(page)).toHaveText(RISKS[example]);
    const map = await finalMap(page);
    await expect(regions(page).last()).toBeInViewport({ ratio: 1 });
    await expect(map).toBeInViewport();

    // A picture is shown untouched first.
    const overlay = mapOf(page).getByRole("switch", { name: "Show the map" });
    await expect(overlay).toBeChecked({ checked: example === "ecg" });
    const first = await pixels(map);
    await overlay.click();
    await expect.poll(() => pixels(map)).not.toBe(first);
    await overlay.click();
    await expect.poll(() => pixels(map)).toBe(first);
    if (example === "pneumonia") {
      await mapOf(page).getByRole("slider", { name: "Level" }).press("Home");
      await expect.poll(() => pixels(map)).not.toBe(first);
      await expect(mapOf(page).locator(".grey-window span")).toHaveText(["0", "255"]);
      await button(mapOf(page), "Reset").click();
      await expect.poll(() => pixels(map)).toBe(first);
    }

    await unfoldAll(page);
    await expect(alert(page)).toHaveCount(0);
    await expectAccessible(page);
    await show(page, "Cohort");
    await expect(page.getByText("These patients are invented.")).toBeVisible();
    await page.locator(".cohort .fold").first().waitFor();
    await unfoldAll(page);
    await expect(page.getByRole("img", { name: /^Largest/ })).toHaveCount(2);
    await expectAccessible(page);
    expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([]);
  });
}

test("the files open in any order, or dropped all at once", async ({ page }) => {
  const labels = Object.keys(ECG);
  const orders = [labels, labels.toReversed(), [labels[2], labels[0], labels[3], labels[1]]];
  const ways = orders.map((order) => () => chooseAll(page, Object.fromEntries(order.map((own) => [own, ECG[own]]))));
  for (const open of [...ways, () => drop(page, Object.values(ECG).flat())]) {
    await open();
    await expect(figure(page)).toHaveText(RISKS.ecg);
    await expect(result(page)).toContainText(/Compared with the 20 /);
    await expect(alert(page)).toHaveCount(0);
    await expect(page.locator(".patient-picker")).toHaveCount(0);
    await button(page, "Clear").click();
    await expect(result(page)).toHaveCount(0);
  }
});

test("a file that lacks its companion names it, and takes it later", async ({ page }) => {
  const [model, weights] = ecgNetwork({ byAge: true });
  const [header, samples] = namedEcg();
  const input = { ...JSON.parse(card[0].buffer).input, others: { years: ["age"] } };
  await choose(page, "Model card", ecgCard({ input, features: { age: { label: "Age", unit: "a" } } }));
  await choose(page, "Model", model);
  await expect(alert(page)).toContainText(weights.name);
  await choose(page, "Model", weights);
  await choose(page, "Patient record", header);
  await expect(alert(page)).toContainText(".dat");
  await expect(page.getByText("Patient record", { exact: true })).toBeVisible();
  await choose(page, "Patient record", samples);

  await expect(result(page)).toContainText("Age");
  await expect(figure(page)).toHaveCount(0);
  await field(page, "Age").fill("82");
  await expect(figure(page)).toHaveText("75%");
  await button(page, "New patient").click();
  await button(page, "Discard it").click();
  await expect(page.locator("canvas, .figure")).toHaveCount(0);
  await expect(page.locator("body")).not.toContainText(SECRET);
  await choose(page, "Patient record", [header, samples]);
  await expect(field(page, "Age")).toHaveValue("");
});

test("a missing lead withholds, a long recording has parts, and nothing outlasts its model", async ({ page }) => {
  await chooseAll(page, { Model, "Model card": card, "Patient record": namedEcg({ lastLead: "Resp" }) });
  await expect(alert(page)).toContainText("V6");
  await expect(page.locator("canvas, .figure")).toHaveCount(0);

  await choose(page, "Patient record", namedEcg({ repeats: 3 }));
  const part = result(page).getByLabel("Part shown");
  await expect(part.getByRole("option")).toHaveCount(3);
  await part.selectOption("2");
  await finalMap(page);
  await expect(part).toHaveValue("2");
  await expect(figure(page)).toHaveText(RISKS.ecg);

  await choose(page, "Model", file("model.txt", treeModel(["age"], [["age", 60, 0, Math.log(3)]])));
  await choose(page, "Patient record", file("patient.csv", "age\n70"));
  await expect(figure(page)).toHaveText("75%");
  await expect(page.locator(".look, .window-choice")).toHaveCount(0);
  await expect(page.getByRole("main")).not.toContainText(/lead|axis dev/i);

  await chooseAll(page, { Model, "Model card": card, "Patient record": namedEcg() });
  await expect(figure(page)).toHaveText(RISKS.ecg);
  await expect(page.locator(".values, .window-choice, [role=alert]")).toHaveCount(0);
});

test("a large network's map starts rough, can be cancelled, and is the same with any number of workers", async ({
  page,
}) => {
  const files = { Model: ecgNetwork({ width: 128, layers: 3 }), "Model card": card, "Patient record": namedEcg() };
  const figures = [];
  for (const cores of [1, 3]) {
    await page.reload();
    await setCores(page, cores);
    await page.evaluate(holdBack, "gradientAt");
    await chooseAll(page, files);
    await expect(page.getByText("First estimate. It may change.")).toBeVisible();
    await expect(result(page)).toContainText("Main regions (first estimate)");
    await expect.poll(() => page.workers().length).toBe(1 + cores);
    if (cores > 1) {
      await button(page, "Cancel").click();
      await expect(page.getByText("Cancelled, so this is only a first estimate.")).toBeVisible();
      await expect.poll(() => page.workers().length).toBe(1);
      await button(page, "Compute again").click();
    }
    await page.evaluate("release()");
    await finalMap(page);
    await expect(result(page)).not.toContainText("first estimate");
    figures.push(String(await saveFigure(page, mapOf(page), "SVG")));
  }
  expect(figures[1]).toBe(figures[0]);
});

test("an author makes a card and hands over, and nothing saved names the patient", async ({
  page,
  context,
}, testInfo) => {
  await chooseAll(page, { Model, "Reference cohort": ECG["Reference cohort"], "Patient record": namedEcg() });
  await expect(alert(page).first()).toBeVisible();
  await expect(figure(page)).toHaveCount(0);
  await expect(page.getByText("Model card", { exact: true })).toBeVisible();

  await show(page, "Edit the card");
  await page.getByLabel("Outcome", { exact: true }).fill("Left axis deviation");
  await page.getByLabel("What makes predictions of them").selectOption({ index: 1 });
  await page.getByRole("radio", { name: "Bad" }).click();
  await expectAccessible(page);
  await button(page, /continue$/i).click();
  await expect(page.getByLabel("Their names, in the network's order")).toHaveValue(/^I, II, III, aVR/);
  await page.getByLabel("Rate that it takes, Hz").fill("100");
  await page.getByLabel("A recording at another rate").selectOption("Polyphase (resample_poly)");
  await page.getByLabel("By the recording's own values").selectOption("Centred, over peak to peak");
  await expectAccessible(page);
  await button(page, /^Confirm.* continue/).click();
  expect((await savedCard(page)).input).toMatchObject(JSON.parse(card[0].buffer).input);

  await button(page, "Save the hand-over page").waitFor();
  for (const consent of await page.getByRole("checkbox").all()) await consent.check();
  const html = await download(page, page, "Save the hand-over page");
  await show(page, "Patient");
  await finalMap(page);
  const saved = [html, ...Object.values(carried(String(html)))];
  saved.push(await saveFigure(page, mapOf(page), "SVG"), await download(page, page, "Save a report"));
  await show(page, "Cohort");
  saved.push(await download(page, page, "Save an audit report"));
  for (const own of saved) expect(own.includes(SECRET)).toBe(false);

  writeFileSync(testInfo.outputPath("saved.html"), html);
  await context.setOffline(true);
  const clinic = await context.newPage();
  await clinic.goto(pathToFileURL(testInfo.outputPath("saved.html")).href);
  await choose(clinic, "Patient record", namedEcg());
  await expect(figure(clinic)).toHaveText(RISKS.ecg);
  await finalMap(clinic);
  await clinic.getByText("How firm is this?").click();
  await expect(clinic.getByText("Does it look where an expert does?")).toBeVisible();
  await expect(clinic.getByText("Do other models look")).toHaveCount(0);
  await expectAccessible(clinic);
});

test("annotations that are dropped with their record, or after it, are the expert's marks", async ({ page }) => {
  // In WFDB's format: a wave that starts at sample 200, peaks 20 later, and ends 20 after that.
  const words = Uint16Array.of((39 << 10) | 200, (1 << 10) | 20, (40 << 10) | 20, 0);
  const marks = (extension) => file(`${SECRET}.${extension}`, Buffer.from(words.buffer));
  await drop(page, [...Model, ...card, ...namedEcg(), marks("atr")]);
  await expect(figure(page)).toHaveText(RISKS.ecg);
  await page.getByText("How firm is this?").click();
  await page.getByText("Does it look where an expert does?").click();
  await expect(page.getByText(/of the map is inside them/).first()).toBeVisible();
  await expect(page.getByRole("switch", { name: "Show the marks" })).toBeChecked();

  await drop(page, [marks("avf")]);
  await expect(page.locator('[data-slot="marks"]')).toContainText(".avf");
  await expect(figure(page)).toHaveText(RISKS.ecg);
  await expect(alert(page)).toHaveCount(0);
});

test("a calibration slope that cannot be estimated is not shown as zero", async ({ page }) => {
  // The network separates this example's cases perfectly.
  await button(page, "Axis on an ECG").click();
  await show(page, "Hand over");
  await expect(page.locator(".brief strong")).toHaveText(["1.00", "–", /\d/]);
});

test("a change of language rewords the map, and keeps the figure", async ({ page }) => {
  const es = catalogue("es", "page");
  await button(page, "Axis on an ECG").click();
  const english = await (await finalMap(page)).getAttribute("aria-label");
  await page.locator(".language-switch").selectOption("es");
  await expect(page.getByRole("heading", { name: es("network_regions", { isRough: "no" }) })).toBeVisible();
  await expect(await finalMap(page)).not.toHaveAttribute("aria-label", english);
  await expect(regions(page).first()).toContainText("derivación");
  await expect(page.locator(".figure")).toHaveText(RISKS.ecg);
});
