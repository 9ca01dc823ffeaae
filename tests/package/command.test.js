// The command, from the packed tarball, installed outside the checkout and run without Rust on the path.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { caseFile, casePath, editedXgboost, examplePath, expectedOf, gap, modelPath, root } from "../cases.js";

const folder = mkdtempSync(join(tmpdir(), "bedside-"));
const command = join(folder, "node_modules/.bin/bedside");
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", env: {} });
const explain = (...args) => node(command, "explain", ...args);

function written(name, contents) {
  writeFileSync(join(folder, name), contents);
  return name;
}

beforeAll(() => {
  const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const tarball = npm(root, "pack", "--ignore-scripts", "--pack-destination", folder).split("\n").at(-1);
  written("package.json", '{ "type": "module" }');
  npm(folder, "install", "--offline", "--no-audit", `./${tarball}`);
}, 600_000);
afterAll(() => rmSync(folder, { recursive: true }));

test("the installed package imports, and its types check", () => {
  const program = `import { loadModel } from "bedside";
    export const use = async (file: Uint8Array) => {
      const model = await loadModel(file, { card: { format: 1, features: { age: { unit: "a" } } } });
      const rows = model.readRecords(file);
      const weight: number | undefined = model.lime(rows, { background: rows })[0]?.weights[0]?.weight;
      // @ts-expect-error
      model.predict(rows, { scale: "odds" });
      return [weight, model.features[0]?.name, model.shap(rows).values.length, rows.findings[0]?.severity];
    };
    export const useNetwork = async (file: Uint8Array) => {
      const model = await loadModel(file, { card: { format: 1, input: { kind: "signal" } }, data: file });
      const cases = model.readRecords([file, { name: "1.dat", bytes: file }]);
      const share: number | undefined = model.regions(cases, { window: 0 })[0]?.regions[0]?.share;
      // @ts-expect-error
      model.attribute(cases, { baseline: "zero" });
      return [share, model.attribute(cases, { method: "gradCam", baseline: "zeros" }).gap[0]];
    };`;
  const tsc = join(root, "node_modules/.bin/tsc");
  expect(node(tsc, "--strict", "--module", "nodenext", written("use.ts", program))).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(node("use.js")).toMatchObject({ status: 0, stderr: "" });
});

test("explain prints the prediction and its reasons in words", () => {
  const [model, patient, card, cohort] = ["model.json", "patient.csv", "card.json", "cohort.csv"].map((file) =>
    examplePath(file),
  );
  const { status, stdout } = explain(model, patient, "--card", card, "--cohort", cohort);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Invented patient\. Risk of death within 6 months: 77%/);
  expect(stdout).toMatch(/Creatinine +2\.4 mg\/dL \(high\) +odds × \d/);
});

test("--json gives the sound rows' exact values, and a withheld row fails the command", () => {
  const name = "lightgbm-multiclass";
  const { prediction, interventional, tolerance } = expectedOf(name);
  const { status, stdout, stderr } = explain(
    modelPath(name),
    casePath(name, "rows.csv"),
    "--json",
    "--cohort",
    casePath(name, "background.csv"),
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/Row 5 \(line 6\): The record is blank/);
  const { records } = JSON.parse(stdout);
  expect(records).toHaveLength(13);
  for (const { row, outputs } of records) {
    expect(
      gap(
        outputs.map((output) => output.prediction),
        prediction[row],
      ),
    ).toBeLessThan(tolerance);
    expect(
      gap(
        outputs.flatMap((output) => Object.values(output.contributions)),
        interventional.values[row],
      ),
    ).toBeLessThan(tolerance);
  }
});

test("a model without names needs --in-order or --names", () => {
  const name = "xgboost-regression-no-names";
  const file = written("plain.csv", `a,b,c,d,e,f,g\n${String(caseFile(name, "rows.csv")).split("\n")[1]}`);
  expect(explain(modelPath(name), file)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/--in-order/),
  });
  for (const flag of ["--in-order", "--names=a,b,c,d,e,f,g"]) {
    const [{ outputs }] = JSON.parse(explain(modelPath(name), file, flag, "--json").stdout).records;
    expect(outputs[0].prediction).toBeCloseTo(expectedOf(name).prediction[0][0], 5);
  }
});

test.each([
  [["absent.json", "absent.csv"], /absent\.json.*no such file/],
  [[modelPath("xgboost-truncated"), "absent.csv"], /ends early/],
  [[modelPath("xgboost-cox")], /MODEL RECORDS/],
  [["a", "b", "--colour"], /--colour/],
])("bad input gets a message and no stack trace (%#)", (args, message) => {
  const { status, stdout, stderr } = explain(...args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.trim().split("\n")).toHaveLength(1);
});

test("a name cannot send the terminal an escape code", () => {
  const model = editedXgboost("xgboost-cox", (learner) => learner.feature_names.splice(0, 1, "\x1b[2Jcrea"));
  const rows = `\x1b[2J${caseFile("xgboost-cox", "background.csv")}`;
  const { stdout } = explain(written("escape.json", model), written("escape.csv", rows));
  expect(stdout).toContain("[2Jcrea");
  expect(stdout).not.toContain("\x1b");
});

test("with no arguments it serves the page, and only the page, on 127.0.0.1", async () => {
  const server = spawn(process.execPath, [command], { cwd: folder });
  onTestFinished(() => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  expect(await (await fetch(address)).text()).toBe(readFileSync(join(root, "dist/bedside.html"), "utf8"));
  expect((await fetch(`${address}package.json`)).status).toBe(404);
});

test("against a large cohort an estimate takes the place of a slow enumeration, unless it is to be thorough", () => {
  const name = "sklearn-svc";
  const [header, ...lines] = caseFile(name, "background.csv").toString().trim().split("\n");
  const patient = written("patient.csv", `${header}\n${lines[0]}`);
  const against = (copies, ...flags) => {
    const cohort = written("cohort.csv", [header, ...Array(copies).fill(lines).flat()].join("\n"));
    const { provenance, records } = JSON.parse(
      explain(modelPath(name), patient, "--json", "--cohort", cohort, ...flags).stdout,
    );
    return { ...provenance, ...records[0].outputs[0] };
  };
  const [small, large, thorough] = [against(1), against(100), against(100, "--thorough")];
  expect([small.exact, large.exact, thorough.exact]).toEqual([true, false, true]);
  expect(large.backgroundRows).toBe(100 * lines.length);
  expect(large.baseline).toBeCloseTo(small.baseline, 12);
  for (const [feature, truth] of Object.entries(small.contributions)) {
    expect(thorough.contributions[feature]).toBeCloseTo(truth, 12);
    expect(Math.abs(large.contributions[feature] - truth)).toBeLessThan(4 * large.errors[feature]);
  }
});
