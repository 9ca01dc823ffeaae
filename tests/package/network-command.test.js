// The commands, on networks.

import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { carried, examplePath, fixture, gap, root } from "../cases.js";

const expected = JSON.parse(fixture("networks/package/expected.json"));
const scratch = mkdtempSync(join(tmpdir(), "bedside-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A copy of a folder, and the command run in it. */
function inCopy(source) {
  const folder = mkdtempSync(join(scratch, "copy-"));
  cpSync(source, folder, { recursive: true });
  const bedside = (line) =>
    spawnSync(process.execPath, [join(root, "pkg/bedside.js"), ...line.split(" ")], { cwd: folder, encoding: "utf8" });
  return { bedside, at: (name) => join(folder, name), text: (name) => readFileSync(join(folder, name), "utf8") };
}

const example = (name) => inCopy(examplePath("", name));
const rhythms = () => inCopy(join(root, "tests/fixtures/networks/package"));

function predictions({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).records.map(({ prediction }) => prediction);
}

test("explain prints the risk and the regions, and writes the map in a report", () => {
  const { bedside, text } = example("ecg");
  const { status, stdout, stderr } = bedside(
    "explain model.onnx patient.hea --card card.json --cohort cohort -o report.html",
  );
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/Left axis deviation.*9[89][\s\S]*QRS in lead aVF/i);
  expect(text("report.html")).toMatch(/data:image\/svg[\s\S]*aVF/);
  expect(bedside("explain model.onnx patient.hea --card card.json --language es").stdout).toMatch(/derivación aVF/);
});

test("a record is found from its header, its samples or both, even when they were renamed", () => {
  const { bedside, at } = example("ecg");
  for (const ending of ["hea", "dat"]) renameSync(at(`patient.${ending}`), at(`new.${ending}`));
  for (const files of ["new.hea", "new.dat", "new.dat ./new.hea"]) {
    expect(
      gap(predictions(bedside(`explain model.onnx ${files} --card card.json --json`)), expected.ecg.patient),
    ).toBeLessThan(1e-5);
  }
});

test("a folder is its recordings in order, and what else it holds is named", () => {
  const { bedside, at } = example("pneumonia");
  for (const name of readdirSync(at("cohort")).slice(3)) rmSync(at(`cohort/${name}`));
  writeFileSync(at("cohort/LICENSE.txt"), "Free to all.\n");
  const run = bedside("explain model.onnx cohort --card card.json --json");
  expect(gap(predictions(run), expected.pneumonia.cohort.slice(0, 3))).toBeLessThan(1e-5);
  expect(run.stderr).toMatch(/LICENSE\.txt/);
});

test("a withheld recording is named, and not the first that was given", () => {
  const { bedside, at, text } = example("ecg");
  writeFileSync(at("other.hea"), text("patient.hea").replaceAll("patient.dat", "other.dat").replace(/ V6$/m, " V7"));
  writeFileSync(at("other.dat"), readFileSync(at("patient.dat")));
  const { stderr } = bedside("explain model.onnx patient.hea other.hea --card card.json");
  expect(stderr).toMatch(/Case 2 \(other\): The recording lacks/);
});

test("a model's data is found beside it, or given", () => {
  const { bedside, at } = rhythms();
  const second = expected.rhythms.predictions.filter((_, place) => place % 3 === 1);
  const explain = "explain rhythms.onnx cases.npy --class 1 --json";
  expect(gap(predictions(bedside(explain)), second)).toBeLessThan(1e-6);
  renameSync(at("rhythms.onnx.data"), at("weights"));
  expect(bedside(explain)).toMatchObject({ status: 1, stderr: expect.stringContaining("rhythms.onnx.data") });
  expect(gap(predictions(bedside(`${explain} --data weights`)), second)).toBeLessThan(1e-6);
});

test("neither a header's words nor a link lead out of its folder", () => {
  const { bedside, at, text } = example("ecg");
  mkdirSync(at("inner"));
  const explain = () => bedside("explain model.onnx inner/patient.hea --card card.json");
  for (const path of ["../patient.dat", at("patient.dat")]) {
    writeFileSync(at("inner/patient.hea"), text("patient.hea").replaceAll("patient.dat", path));
    expect(explain()).toMatchObject({ status: 1, stdout: "" });
  }
  writeFileSync(at("inner/patient.hea"), text("patient.hea"));
  symlinkSync(at("patient.dat"), at("inner/patient.dat"));
  expect(explain()).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("another folder") });
});

test("a flag for the other kind of model is refused, and no input is written over", () => {
  const { bedside } = example("ecg");
  const explain = "explain model.onnx patient.hea --card card.json";
  expect(bedside(`${explain} --horizon 5`).stderr).toMatch(/--horizon is only for a model that reads a table/);
  expect(bedside(`${explain} -o patient.dat`).stderr).toMatch(/one of the inputs/);
  expect(bedside("pack model.onnx --card card.json --cohort cohort -o cohort/ecg01.dat").stderr).toMatch(
    /one of the inputs/,
  );
  expect(example("relapse").bedside("explain model.json patient.csv --firmness").stderr).toMatch(/only for a network/);
});

test("audit takes a folder, with its table in it or apart, and names no file of it", () => {
  const { bedside, at, text } = example("pneumonia");
  renameSync(at("cohort/outcomes.csv"), at("outcomes.csv"));
  const { status, stderr } = bedside("audit model.onnx cohort --table outcomes.csv --card card.json -o audit");
  expect(status, stderr).toBe(0);
  const { results, figures } = JSON.parse(text("audit/numbers.json"));
  expect(results.evaluate.figures.brier.value).toBeCloseTo(expected.pneumonia.brier, 5);
  expect(results.classMaps.classes.map(({ cases }) => cases)).toEqual([20, 20]);
  expect(figures.some(({ file }) => file.startsWith("class-maps"))).toBe(true);
  for (const name of readdirSync(at("audit"))) expect(text(`audit/${name}`)).not.toMatch(/film\d\d/);
});

test("audit takes the answers that it asks for about the words of an outcome", () => {
  const { bedside, at, text } = example("pneumonia");
  const worded = text("cohort/outcomes.csv").replace(/,1$/gm, ",A").replace(/,0$/gm, ",B");
  writeFileSync(at("cohort/outcomes.csv"), worded);
  const line = "audit model.onnx cohort --card card.json -o audit";
  expect(bedside(line).stderr).toContain("--answer 'outcome:pneumonia:A=1'");
  const { status, stderr } = bedside(`${line} --answer outcome:pneumonia:A=1 --answer outcome:pneumonia:B=0`);
  expect(status, stderr).toBe(0);
  const { results } = JSON.parse(text("audit/numbers.json"));
  expect(results.evaluate.figures.brier.value).toBeCloseTo(expected.pneumonia.brier, 5);
});

test.each(["ecg", "pneumonia"])("the %s example can be handed over", (name) => {
  const { bedside, text } = example(name);
  const { status, stderr } = bedside("pack model.onnx --card card.json --cohort cohort -o page.html");
  expect(status, stderr).toBe(0);
  const contents = Object.values(carried(text("page.html")));
  expect(contents).toHaveLength(1);
  expect(contents[0].toString("latin1")).not.toMatch(/(film|ecg)\d\d/);
});

test("card proposes what the recordings show, and asks the rest", () => {
  const { bedside, text } = example("ecg");
  const { status, stdout, stderr } = bedside("card model.onnx --cohort cohort -o proposed.json");
  expect(status, stderr).toBe(0);
  const { kind, channels, hz } = JSON.parse(text("card.json")).input;
  expect(JSON.parse(text("proposed.json")).input).toMatchObject({ kind, channels, hz });
  expect(stdout).toMatch(/input:hz/);
});

test("card finds the preparation that gives the author's predictions, and pack then takes it", () => {
  const { bedside, text } = inCopy(join(root, "tests/fixtures/networks/authoring/signals"));
  const { status, stdout, stderr } = bedside("card model.onnx --cohort . --label Arrhythmia --bad -o card.json");
  expect(status, stderr).toBe(0);
  expect(JSON.parse(text("card.json")).input).toMatchObject({ resampling: "fourier", normalise: "zScore" });
  expect(stdout).toMatch(/input:normalise \[sure\] +zScore/);
  const packed = bedside("pack model.onnx --card card.json --cohort . -o page.html");
  expect(packed.status, packed.stderr).toBe(0);
});

test("a word that few notes have is in none of an audit's files", () => {
  const { bedside, at, text } = inCopy(join(root, "tests/fixtures/networks/text"));
  const notes = Array.from({ length: 24 }, (_, row) => `the wound is ${row ? "clean" : "septicaemia"},${row % 2}`);
  writeFileSync(at("few.csv"), ["note,outcome", ...notes].join("\n"));
  const written = (flags) => {
    const { status, stderr } = bedside(
      `audit notes.onnx few.csv --card notes.card.json --vocabulary tokenizer.json ${flags}`,
    );
    expect(status, stderr).toBe(0);
    const folder = flags.split(" ")[1];
    return readdirSync(at(folder))
      .map((name) => text(join(folder, name)))
      .join();
  };
  expect(written("-o all --show-patients")).toContain("septicaemia");
  const usual = written("-o usual");
  expect(usual).toContain("wound");
  expect(usual).not.toContain("septicaemia");
});

test("card takes FASTA to mean DNA", () => {
  const { bedside, text } = inCopy(join(root, "tests/fixtures/networks/dna"));
  const { status, stdout, stderr } = bedside("card motif.onnx --cohort promoter.fasta -o card.json");
  expect(status, stderr).toBe(0);
  expect(JSON.parse(text("card.json")).input).toEqual({ kind: "sequence", dna: { encoding: "oneHot" } });
  expect(stdout).not.toContain("does not yet say");
});
