// A user does one thing after another, at random. After each, the page must show what the package gives for the
// patient and the settings that this test has kept track of for itself.

import { expect } from "@playwright/test";
import { bytes, exampleFile, examplePath } from "../cases.js";
import { random } from "../invented.js";
import { expectLines, linesOf, loadExample } from "./package.js";
import { button, choose, download, file, fold, removeFile, result, show, test, unfold, why } from "./page.js";

const STEPS = Number(process.env.STEPS ?? 45);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const WARD_SIZE = 4;
const IMPOSSIBLE = "-5000";

class Visit {
  /** Each has its `row` of the ward's file, or none if typed. */
  patients = [];
  place = 0;
  hasCohort = true;
  threshold = undefined;
  horizon = undefined;

  constructor(page, example, loaded, random) {
    Object.assign(this, { page, example, random, ...loaded });
    const lines = exampleFile("cohort.csv", example).toString().split("\n");
    this.wardFile = lines
      .slice(0, WARD_SIZE + 1)
      .join("\n")
      .replace(/,(synthetic|yes)$/gm, "");
    this.donors = this.cohort.toObjects().filter((values) => !Object.values(values).includes(null));
    this.measures = this.model.features.filter(({ kind, categories }) => kind === "number" && !categories?.length);
  }

  get patient() {
    return this.patients[this.place];
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  field({ name }) {
    const place = this.model.features.findIndex((feature) => feature.name === name);
    return this.page.locator(`#value-${place}`);
  }

  async discardIfAsked() {
    const dialog = this.page.getByRole("dialog");
    if (await dialog.isVisible()) await button(dialog, "Discard it").click();
  }

  async opened(name) {
    if ((await fold(this.page, name).getAttribute("open")) === null) await unfold(this.page, name);
    return fold(this.page, name);
  }

  async closed(name) {
    await fold(this.page, name).locator("summary").first().click();
  }

  beginWith(patients) {
    Object.assign(this, { patients, place: 0, threshold: undefined });
  }

  /** What the package gives. A typed patient is a row whose every value is typed over. */
  expected() {
    const { row = 0, edits, filters, scenarios } = this.patient;
    const model = this.example === "relapse" ? this.model.atHorizon(this.horizon) : this.model;
    const rows = model.readRecords(bytes(this.wardFile)).select([row]);
    const options = { edits, threshold: this.threshold, ...(this.hasCohort && { background: this.cohort, filters }) };
    const [{ prediction }] = model.assess(rows, options);
    if (!prediction) return undefined;
    const blocks = (name, own) => model.show(name, rows, { ...options, ...own })[0].blocks;
    return {
      prediction,
      reasons: blocks("reasons"),
      scenarios: scenarios.length > 0 ? blocks("scenarios", { scenarios }) : [],
    };
  }

  async expectAgreement(history) {
    const expected = this.expected();
    const about = `after: ${history.join("; ")}`;
    const figure = result(this.page).locator(".figure");
    await expect(result(this.page), about).toHaveAttribute("aria-busy", "false");
    this.isWithheld = !expected;
    if (!expected) return expect(figure, about).toHaveCount(0);
    const { headline, trackRecord } = expected.prediction;
    await expect(figure, about).toHaveText(headline.figure);
    await expectLines(
      result(this.page),
      [headline.title, headline.sentence, headline.threshold ?? "", trackRecord ?? ""],
      about,
    );
    await expectLines(why(this.page), linesOf(expected.reasons), about);
    await expectLines(this.page.getByRole("main"), linesOf(expected.scenarios), about);
    await expect(this.page.locator(".plan"), about).toHaveCount(this.patient.scenarios.length);
  }
}

const newPatient = (row) => ({ row, edits: {}, filters: [], scenarios: [] });
const hasResult = (visit) => !visit.isWithheld;
const isCompared = (visit) => hasResult(visit) && visit.hasCohort;
/** A scenario is set aside once a value that it started from changes, which other tests cover. */
const isFree = (visit, name) => visit.patient.scenarios.every((changes) => !(name in changes));

/** Each is when it can be done, and what it does to the page and to the test's own record. */
const ACTIONS = {
  "open the ward": {
    async run(visit) {
      await choose(visit.page, "Patient record", file("ward.csv", visit.wardFile));
      await visit.discardIfAsked();
      visit.beginWith(Array.from({ length: WARD_SIZE }, (_, row) => newPatient(row)));
    },
  },
  "go to another patient": {
    weight: 3,
    when: (visit) => visit.patients.length > 1,
    async run(visit) {
      const step = visit.pick([-1, 1].filter((step) => visit.patients[visit.place + step]));
      await button(visit.page, step > 0 ? "Next" : "Previous").click();
      visit.place += step;
    },
  },
  "correct a value": {
    weight: 4,
    async run(visit) {
      const mistaken = visit.measures.find(({ name }) => visit.patient.edits[name] === IMPOSSIBLE);
      const measure = mistaken ?? visit.pick(visit.measures.filter(({ name }) => isFree(visit, name)));
      const text = String(visit.pick(visit.donors)[measure.name]);
      await visit.field(measure).fill(text);
      visit.patient.edits[measure.name] = text;
    },
  },
  "type an impossible age": {
    when: (visit) => hasResult(visit) && isFree(visit, "age"),
    async run(visit) {
      await visit.field({ name: "age" }).fill(IMPOSSIBLE);
      visit.patient.edits.age = IMPOSSIBLE;
    },
  },
  "undo the edits": {
    when: ({ patient }) =>
      patient.row !== undefined && Object.keys(patient.edits).length > 0 && patient.scenarios.length === 0,
    async run(visit) {
      await button(visit.page, "Undo edits").click();
      visit.patient.edits = {};
    },
  },
  "type a new patient": {
    async run(visit) {
      await button(visit.page, "New patient").click();
      await visit.discardIfAsked();
      await expect(result(visit.page)).toContainText("type the patient's values");
      visit.beginWith([newPatient(undefined)]);
      const donor = visit.pick(visit.donors);
      for (const feature of visit.model.features) {
        const text = String(donor[feature.name]);
        if (visit.measures.includes(feature)) await visit.field(feature).fill(text);
        else await visit.field(feature).selectOption(text);
        visit.patient.edits[feature.name] = text;
      }
    },
  },
  "keep a scenario": {
    weight: 2,
    when: (visit) => hasResult(visit) && visit.patient.scenarios.length === 0,
    async run(visit) {
      const slider = visit.page.getByRole("slider", { name: /^What if: / }).first();
      const label = (await slider.getAttribute("aria-label")).replace("What if: ", "");
      const { name } = visit.model.features.find((feature) => feature.label === label);
      await slider.press((await slider.inputValue()) === "0" ? "End" : "Home");
      const [value] = (await slider.getAttribute("aria-valuetext")).match(/[\d.]+/);
      await button(visit.page, "Keep scenario").click();
      await button(visit.page, "Reset").click();
      visit.patient.scenarios.push({ [name]: value });
    },
  },
  "narrow the group": {
    weight: 2,
    when: (visit) => isCompared(visit) && visit.patient.filters.length === 0,
    async run(visit) {
      const filter = { feature: "age", relation: visit.pick(["over", "up to"]), value: visit.pick(["45", "50", "55"]) };
      const form = await visit.opened("Compared with");
      await form.getByLabel("Measure to narrow by").selectOption(filter.feature);
      await form.getByLabel("Side to keep").selectOption(filter.relation);
      await form.getByLabel("Bound").fill(filter.value);
      await button(form, "Narrow").click();
      visit.patient.filters = [filter];
    },
  },
  "choose a threshold": {
    when: isCompared,
    async run(visit) {
      const percent = visit.pick([5, 12.5, 30, 60]);
      const input = (await visit.opened("Is there a simple rule?")).getByLabel("Decision threshold");
      await input.fill(String(percent));
      await input.press("Enter");
      await visit.closed("Is there a simple rule?");
      visit.threshold = percent / 100;
    },
  },
  "choose a horizon": {
    weight: 2,
    when: (visit) => visit.example === "relapse",
    async run(visit) {
      const select = visit.page.getByLabel("Risk within");
      const times = await select.locator("option:not(:checked)").evaluateAll((all) => all.map(({ value }) => value));
      visit.horizon = Number(visit.pick(times));
      visit.threshold = undefined;
      await select.selectOption(String(visit.horizon));
    },
  },
  "remove or add the cohort": {
    async run(visit) {
      if (visit.hasCohort) await removeFile(visit.page, "cohort.csv");
      else await choose(visit.page, "Reference cohort", examplePath("cohort.csv", visit.example));
      visit.hasCohort = !visit.hasCohort;
    },
  },
  "look at another view": {
    weight: 2,
    async run(visit) {
      await show(visit.page, visit.pick(["For the patient", "Cohort", "Edit the card", "Hand over"]));
      await show(visit.page, "Patient");
    },
  },
  "look at a patient of the cohort": {
    when: (visit) => visit.hasCohort,
    async run(visit) {
      await show(visit.page, "Cohort");
      const simply = await visit.opened("Can it be said simply?");
      await button(simply, /^Row \d+$/)
        .first()
        .click();
      await button(visit.page, "Close this patient").click();
    },
  },
  "save the result and open it": {
    when: hasResult,
    async run(visit) {
      const saved = await download(visit.page, visit.page, "Save as JSON");
      await choose(visit.page, "Patient record", file("result.json", saved));
      await visit.discardIfAsked();
      await expect(visit.page.getByRole("region", { name: "Files" })).toContainText("Remove result.json");
      Object.assign(visit, { patients: [visit.patient], place: 0 });
    },
  },
};

for (const [offset, example] of ["coronary", "relapse"].entries()) {
  const seed = FIRST_SEED + offset;
  test(`the page agrees with the package after each of ${STEPS} random actions: ${example}, seed ${seed}`, async ({
    page,
  }) => {
    test.slow();
    const visit = new Visit(page, example, await loadExample(example), random(seed));
    await choose(page, "Model", examplePath("model.json", example));
    await choose(page, "Model card", examplePath("card.json", example));
    await choose(page, "Reference cohort", examplePath("cohort.csv", example));
    await ACTIONS["open the ward"].run(visit);
    await button(why(page), "Show table").click();
    const history = [];
    await visit.expectAgreement(history);
    while (history.length < STEPS) {
      const possible = Object.entries(ACTIONS).filter(([, { when }]) => when?.(visit) ?? true);
      const [name, action] = visit.pick(possible.flatMap((entry) => Array(entry[1].weight ?? 1).fill(entry)));
      history.push(name);
      await action.run(visit);
      await visit.expectAgreement(history);
    }
  });
}
