import { expect } from "@playwright/test";
import { AGE, classifier, doubtfulRecord, PERIOD, PRESSURE, SITE, survivalModel } from "./greek.js";
import { chooseAll, ecgCard, filesOf, finalMap } from "./networks.js";
import { button, choose, download, file, openSaved, settled, test } from "./page.js";

test.use({ locale: "en-XA", actionTimeout: 20_000 });
test.setTimeout(300_000);

/** What is the same in every language. Form cells are left out too: they hold what a file would. */
const EXCEPTIONS = [
  /scikit-learn|scikit-survival|lifelines|XGBoost|LightGBM|CatBoost|Keras|interpret|statsmodels|ONNX|PMML|\bR\b/g,
  // A number that is quoted from a file's cell.
  /"<?[\d.]+( kPa)?"/g,
  // In the editor, the model's own two classes and the card's own code for years.
  /^[01]$|· a ·/g,
  // Digests, versions and seeds, which a program is given as they are.
  /\b[\da-f]{8,}\b|\b\d+\.\d+\.\d+\b|ｓｅｅｄ \d+/g,
  // The symbols of units, and of a power of ten.
  /mmHg|mm\[Hg\]|kPa|(?<=[０-９])e(?=-?[０-９])/g,
  // `Intl` has no pseudo-locale, so it names a month in English.
  /\b[A-Z][a-z]{2}(?= [０-９]+, [０-９]{4})/g,
];

const wide = (text) => text.replace(/[a-z\d]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
const press = (page, name) => button(page, wide(name)).first().click();
const show = (page, view) => page.getByRole("navigation").getByText(wide(view), { exact: true }).click();

/** Every text of the page, or else of `markup` and of the pictures in it. It runs in the browser. */
function textsOf(markup) {
  const parsed = (source) => new DOMParser().parseFromString(source, "text/html").body;
  const within = (element) => {
    if (element.matches("script, style, noscript, textarea, datalist")) return [];
    const [, picture] = element.getAttribute("src")?.match(/^data:image\/svg\+xml,(.*)/s) ?? [];
    return [
      ...["aria-label", "aria-valuetext", "title", "placeholder", "alt"].map((name) => element.getAttribute(name)),
      ...[...element.childNodes].flatMap((node) => (node instanceof Element ? within(node) : node.textContent)),
      ...(picture ? within(parsed(decodeURIComponent(picture))) : []),
    ];
  };
  return within(markup ? parsed(markup) : document.body).filter(Boolean);
}

/** Looks at whatever a page can show, and keeps the texts that have ASCII in them. */
class Reader {
  unworded = new Set();
  #seen = 0;

  constructor(page, exceptions = []) {
    this.page = page;
    this.exceptions = [...exceptions, ...EXCEPTIONS];
  }

  async look(markup) {
    await expect(this.page.locator('[aria-busy="true"]')).toHaveCount(0, { timeout: 60_000 });
    await settled(this.page);
    for (const text of await this.page.evaluate(textsOf, markup)) {
      const rest = this.exceptions.reduce((kept, exception) => kept.replace(exception, ""), text);
      if (/[a-z\d]/i.test(rest)) this.unworded.add(text.trim());
      this.#seen += Number(/[ａ-ｚ]/.test(text));
    }
  }

  /** A view with every fold open, and each of its charts as a tooltip, a saved picture and a table. */
  async readView() {
    const { page } = this;
    await this.look();
    const closed = page.locator("details:not([open]) > summary").filter({ visible: true });
    while (await closed.count()) {
      await closed.first().click();
      await settled(page);
    }
    await this.look();
    for (const chart of await page.locator(".chart").all()) {
      await chart.locator("canvas").press("ArrowDown");
      await this.look();
      const opener = button(chart, wide("Save figure"));
      const isInDialog = await opener.isVisible();
      if (isInDialog) await opener.click();
      await this.look(String(await download(page, chart, wide(isInDialog ? "Download SVG" : "Save SVG"))));
      if (isInDialog) await page.keyboard.press("Escape");
      // Chromium drops a page's downloads past ten in a second.
      await page.waitForTimeout(100);
    }
    for (const name of ["Show table", "Show plot"]) {
      while (await button(page, wide(name)).count()) await press(page, name);
      await this.look();
    }
  }

  async readSaved(name) {
    await this.look(String(await download(this.page, this.page, wide(name))));
  }

  async readPatient() {
    const { page } = this;
    await page.locator("canvas").first().waitFor();
    await page.getByRole("slider").first().press("Home");
    await press(page, "Keep scenario");
    await this.readView();
    await press(page, "Copy as a note");
    await page.locator(".note").waitFor();
    await this.readSaved("Save a report");
    await press(page, "Prepare the handout");
    await page.getByRole("checkbox").last().check();
    await page.getByRole("article").waitFor();
    await this.look();
  }

  async readCohort() {
    const { page } = this;
    await show(page, "Cohort");
    await page.locator("canvas").first().waitFor();
    await this.readView();
    await page.getByLabel(wide("Divide the patients by")).selectOption(SITE);
    await page.getByLabel(wide("Compare earlier with later, by")).selectOption(PERIOD);
    await this.readView();
    await this.readSaved("Save an audit report");
  }

  expectAllWorded() {
    expect([...this.unworded]).toEqual([]);
    expect(this.#seen).toBeGreaterThan(50);
  }
}

async function open(page, { model, card, cohort, record }) {
  const files = { Model: model, "Model card": card, "Reference cohort": cohort, "Patient record": record };
  for (const [label, chosen] of Object.entries(files)) if (chosen) await choose(page, wide(label), chosen);
}

for (const [kind, files] of [
  ["a classifier", classifier],
  ["a survival model", survivalModel],
]) {
  test(`every word about a patient comes from a catalogue, for ${kind}`, async ({ page }) => {
    const reader = new Reader(page);
    await reader.look();
    await open(page, files());
    await reader.readPatient();
    reader.expectAllWorded();
  });

  test(`every word about a cohort comes from a catalogue, for ${kind}`, async ({ page }) => {
    const reader = new Reader(page);
    await open(page, files());
    await reader.readCohort();
    reader.expectAllWorded();
  });

  test(`every word of the editor and of a hand-over page does, for ${kind}`, async ({ page }, testInfo) => {
    const reader = new Reader(page);
    const { record, ...others } = files();
    await open(page, others);
    await show(page, "Edit the card");
    await page.getByLabel(wide("Title"), { exact: true }).fill("Νέος τίτλος");
    await reader.readView();
    await page.getByRole("tab").nth(1).click();
    await page.locator(".opener").first().waitFor();
    for (const opener of await page.locator(".opener").all()) await opener.click();
    for (const tool of ["Paste a dictionary", "Group columns", "Add a rule"]) {
      await press(page, tool);
      await reader.look();
    }
    await press(page, "Clear");
    await reader.look();
    await press(page, "Go back");

    await show(page, "Hand over");
    await button(page, wide("Save the hand-over page")).waitFor();
    for (const consent of await page.getByRole("checkbox").all()) await consent.check();
    const saved = await download(page, page, wide("Save the hand-over page"));
    await reader.look();
    await openSaved(page, testInfo, saved);
    await show(page, "For the patient");
    await press(page, "Next");
    await reader.look();
    await show(page, "For the clinician");
    await open(page, { record });
    await press(page, "Discard it");
    await page.locator("canvas").first().waitFor();
    await reader.readView();
    reader.expectAllWorded();
  });
}

test("every word about a network comes from a catalogue", async ({ page }) => {
  // The files' own names, their leads and units, the network's layers, and the letters of ACE's groups.
  const reader = new Reader(page, [
    /\w+\.(onnx|json|hea|dat|csv)/g,
    /\b(I{1,3}|aV[RLF]|V[1-6]|mV)\b/g,
    /left_axis|negative_aVF|rate_over_70|record/g,
    new RegExp(`(?<=${wide("Group")} )[A-F]\\b`, "g"),
  ]);
  const outcome = { label: "Απόκλιση", adverse: true, column: "left_axis" };
  const words = { title: "Άξονας", outcome, outputs: { labels: ["Απόκλιση"], link: "sigmoid" } };
  const card = ecgCard({ ...words, thresholds: [{ value: 0.5 }], facts: undefined, translations: undefined });
  await chooseAll(page, { ...filesOf("ecg"), "Model card": card }, wide);
  await finalMap(page);
  await reader.readView();
  await reader.readSaved("Save a report");
  await show(page, "Cohort");
  await page.locator(".cohort .fold").first().waitFor();
  await reader.readView();
  await show(page, "Edit the card");
  await reader.look();
  await page.getByRole("tab").nth(1).click();
  await press(page, "Add a filter");
  await reader.look();
  reader.expectAllWorded();
});

test("findings, questions and refusals come from a catalogue", async ({ page }) => {
  const reader = new Reader(page);
  const { record, ...others } = classifier();
  await open(page, others);
  const dated = ["test,result,collected,status", `${AGE},71,2020-03-01,`, `${PRESSURE},150,2020-03-02,εκκρεμεί`];
  for (const chosen of [doubtfulRecord(), file("μετρήσεις", dated.join("\n")), file("κενό", "")]) {
    await open(page, { record: chosen });
    await expect(page.getByRole("main")).toContainText(chosen.name);
    await page.getByRole("alert").first().waitFor();
    await reader.readView();
  }
  reader.expectAllWorded();
});
