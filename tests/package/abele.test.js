// ABELE, through the package and the command. tests/reference/networks/abele.py plants the cause and the decoy.

import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, expect, test } from "vitest";
import { fixture, gap, root } from "../cases.js";

const own = (name) => fixture(`networks/abele/${name}`);
const pair = { encoder: own("encoder-drawn.onnx"), decoder: own("decoder.onnx") };
const model = await loadModel(own("square.onnx"), { card: own("card.json") });
const cases = model.readRecords(own("pictures.npy"));

/** The classifier, by its definition: the square's mean brightness, in the card's scale. */
function risk(values) {
  const square = values.filter((_, at) => [at % 12, Math.floor(at / 12)].every((side) => side >= 1 && side < 5));
  return 1 / (1 + Math.exp(-8 * (square.reduce((a, b) => a + b) / 16 - 0.5)));
}

test("examples lie on their own sides, and the change is in the planted square", () => {
  const found = model.run("abele", cases, { ...pair, background: model.readRecords(own("reference-pictures.npy")) });
  expect(found.map(({ above }) => above)).toEqual([true, false]);
  for (const { above, threshold, scale, explanation } of found) {
    const { exemplars, counterExemplars, regions, fidelity } = explanation;
    expect([scale, exemplars.length, counterExemplars.length]).toEqual(["unscaled", 4, 4]);
    for (const made of [...exemplars, ...counterExemplars]) {
      expect(made.generated).toBe(true);
      expect(made.prediction).toBeCloseTo(risk(made.values), 5);
      expect(risk(made.values) >= threshold).toBe(exemplars.includes(made) === above);
    }
    expect(regions[0].name).toMatch(/top left/);
    expect(regions.find(({ name }) => /bottom right/.test(name)).share).toBeLessThan(0.05);
    expect(fidelity.interval[0]).toBeGreaterThan(fidelity.commonest);
  }
  const expected = JSON.parse(own("answers.json")).reconstruction.map((value) => (value - 0.3) / 0.25);
  expect(gap(found[0].reconstruction.values, expected)).toBeLessThan(1e-4);
});

test("every picture but the patient's own is labelled as generated", () => {
  const [{ blocks }] = model.show("abele", cases.select([0]), pair);
  const [gallery, ...maps] = blocks.filter(({ kind }) => kind === "chart").map(({ body }) => body[1]);
  const [real, ...others] = gallery.table.rows.map(([label]) => label);
  expect(real).toMatch(/^Real/);
  expect(others.map((label) => label.split(";")[0])).toEqual(Array(9).fill("Generated"));
  expect(maps.map(({ title }) => /generated/.test(title))).toEqual([true, true]);
});

test("a pair that cannot copy the case gives no examples, and says why", () => {
  const [found] = model.run("abele", cases.select([0]), { ...pair, decoder: own("decoder-untrained.onnx") });
  expect(found.explanation).toBeNull();
  expect(found.withheld).toMatch(/cannot copy/);
});

test("a signal's pair may have another layout, and needs reference cases if its codes are not standard", async () => {
  const card = { format: 1, input: { kind: "signal" }, outputs: { link: "sigmoid" } };
  const bump = await loadModel(own("bump.onnx"), { card });
  const options = { encoder: own("signal-encoder.onnx"), decoder: own("signal-decoder.onnx") };
  const one = bump.readRecords(own("signals.npy")).select([0]);
  expect(bump.run("abele", one, options)[0].withheld).toMatch(/ten reference cases/);
  const background = bump.readRecords(own("reference-signals.npy"));
  const { contrast } = bump.run("abele", one, { ...options, background })[0].explanation;
  expect(contrast.indexOf(Math.max(...contrast))).toBe(2 * 12);
});

test.each([
  [{}, /needs an encoder and a decoder/],
  [{ encoder: pair.decoder, decoder: pair.encoder }, /no encoder for this model/],
  [{ ...pair, decoder: own("signal-decoder.onnx") }, /no decoder for this model/],
  [{ ...pair, encoder: own("square.onnx") }, /do not belong together/],
  [{ ...pair, encoder: own("card.json") }, /no network/],
])("files that are no pair are refused: %#", (options, reason) => {
  expect(() => model.run("abele", cases, options)).toThrow(reason);
});

const folder = mkdtempSync(join(tmpdir(), "bedside-"));
cpSync(join(root, "tests/fixtures/networks/abele"), folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));
const bedside = (line) =>
  spawnSync(process.execPath, [join(root, "pkg/bedside.js"), ...line.split(" ")], { cwd: folder, encoding: "utf8" });
const FLAGS = "--card card.json --encoder encoder-apart.onnx --decoder decoder.onnx";

test("the command reports the examples", () => {
  const { status, stdout, stderr } = bedside(`explain square.onnx picture.npy ${FLAGS} -o report.html`);
  expect(status, stderr).toBe(0);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/smallest change.*top left.*no real patient/);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toMatch(/Generated examples/);
  expect(bedside("explain square.onnx picture.npy --card card.json --decoder decoder.onnx").stderr).toMatch(/both/);
});

test("a page holds the pair only with its author's consent", () => {
  expect(bedside(`pack square.onnx ${FLAGS} -o page.html`).stderr).toMatch(/near copies.*--allow-patient-rows/s);
  const { status, stdout, stderr } = bedside(`pack square.onnx ${FLAGS} -o page.html --allow-patient-rows`);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/holds the encoder and the decoder/);
});
