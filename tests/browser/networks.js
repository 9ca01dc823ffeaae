// The networks and recordings that the browser tests open.

import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { exampleFile, root } from "../cases.js";
import { random } from "../invented.js";
import { field, integer } from "../protobuf.js";
import { choose, file } from "./page.js";

/** PyTorch's risks for the examples' patients. */
export const RISKS = { ecg: "99%", pneumonia: "92%" };
export const SECRET = "Secretova";

const LEADS = 12;
const SAMPLES = 1000;
const KERNEL = 15;

const own = (example, path) => file(path.split("/").at(-1), exampleFile(path, example));

/** By the label of the input that takes them. */
export function filesOf(example) {
  const inFolder = (folder) => readdirSync(`${root}examples/${example}/${folder}`);
  return {
    Model: [own(example, "model.onnx")],
    "Model card": [own(example, "card.json")],
    "Patient record": inFolder("").flatMap((name) => (name.startsWith("patient.") ? [own(example, name)] : [])),
    "Reference cohort": inFolder("cohort").map((name) => own(example, `cohort/${name}`)),
  };
}

export async function chooseAll(page, files, word = (label) => label) {
  for (const [label, chosen] of Object.entries(files)) await choose(page, word(label), chosen);
}

export const ecgCard = (changes) =>
  file("card.json", JSON.stringify({ ...JSON.parse(exampleFile("card.json", "ecg")), ...changes }));

/** The example's ECG, `repeats` times over, under a header that names its patient. */
export function namedEcg({ repeats = 1, lastLead = "V6" } = {}) {
  const [first, ...lines] = String(exampleFile("patient.hea", "ecg")).split("\n");
  const [, count, hz, samples] = first.split(" ");
  const leads = lines.slice(0, LEADS).map((line) => line.split(" "));
  const signals = leads.map(([, format, gain, bits, zero, start, sum, block, lead]) =>
    [
      `${SECRET}.dat`,
      format,
      gain,
      bits,
      zero,
      start,
      ((sum * repeats) << 16) >> 16,
      block,
      lead === "V6" ? lastLead : lead,
    ].join(" "),
  );
  const header = [`${SECRET} ${count} ${hz} ${samples * repeats}`, ...signals, `# Name: Jana ${SECRET}`, ""];
  const data = Buffer.concat(Array(repeats).fill(exampleFile("patient.dat", "ecg")));
  return [file(`${SECRET}.hea`, header.join("\n")), file(`${SECRET}.dat`, data)];
}

/**
 * Convolutions over a twelve-lead ECG, with their weights in a file apart. With `byAge`, the log-odds are instead
 * (age − 60) / 20, whatever the ECG.
 */
export function ecgNetwork({ width = 4, layers = 1, byAge = false, outputs = 1 } = {}) {
  const draw = random(1);
  const noise = (count, spread) => Array.from({ length: count }, () => spread * (2 * draw() - 1));
  const [parts, weights] = [[], []];
  const constant = (name, shape, values) => {
    const entry = (key, value) => field(13, field(1, key), field(2, String(value)));
    const offset = weights.reduce((sum, { length }) => sum + length, 0);
    weights.push(Buffer.from(Float32Array.from(values).buffer));
    const place = [entry("location", "net.onnx.data"), entry("offset", offset), entry("length", 4 * values.length)];
    parts.push(
      field(5, ...shape.map((size) => integer(1, size)), integer(2, 1), field(8, name), ...place, integer(14, 1)),
    );
    return name;
  };
  const node = (operator, ...inputs) => {
    const name = `${operator}${parts.length}`;
    parts.push(field(1, ...inputs.map((input) => field(1, input)), field(2, name), field(4, operator)));
    return name;
  };
  const declared = (tag, name, shape) => {
    const sizes = field(2, ...shape.map((size) => field(1, integer(1, size))));
    parts.push(field(tag, field(1, name), field(2, field(1, integer(1, 1), sizes))));
    return name;
  };

  let maps = declared(11, "ecg", [1, LEADS, SAMPLES]);
  for (let layer = 0; layer < layers; layer++) {
    const inputs = layer === 0 ? LEADS : width;
    const kernels = noise(width * inputs * KERNEL, Math.sqrt(6 / (inputs * KERNEL)));
    const filters = constant(`kernels${layer}`, [width, inputs, KERNEL], kernels);
    maps = node("Relu", node("Conv", maps, filters, constant(`bias${layer}`, [width], noise(width, 0.1))));
  }
  const pooled = node("Flatten", node("GlobalAveragePool", maps));
  let score = node("MatMul", pooled, constant("head", [width, outputs], noise(width * outputs, byAge ? 0 : 2)));
  if (byAge) {
    const age = declared(11, "years", [1, 1]);
    score = node("Add", score, node("Gemm", age, constant("slope", [1, 1], [0.05]), constant("intercept", [1], [-3])));
  }
  declared(12, score, [1, outputs]);
  const model = Buffer.concat([integer(1, 8), field(7, ...parts), field(8, integer(2, 17))]);
  return [file("net.onnx", model), file("net.onnx.data", Buffer.concat(weights))];
}

export const regions = (page) => page.locator(".main-reasons li");

/** Waits for the finished map, and gives its canvas. */
export async function finalMap(page) {
  const map = page.locator('.answers .panel[aria-busy="false"]:not([data-rough]) .chart:has(.look) canvas').first();
  await expect(map).toBeVisible({ timeout: 90_000 });
  return map;
}
