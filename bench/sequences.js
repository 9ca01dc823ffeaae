// A text transformer and RETAIN through the package, beside onnxruntime-web, and native PyTorch and Captum.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "bedside";
import { cache, run } from "../scripts/shell.js";
import { error, STEPS, setUpOnnxRuntime, setUpTorch, timeOnnxRuntime } from "./networks.js";
import { askPython } from "./python.js";
import { complain, ratio, short, table } from "./table.js";
import { fastestAfter } from "./timing.js";

/** By the kind of their input. */
const NETWORKS = { text: "Transformer, 64 tokens", visits: "RETAIN, 50 visits of 10 codes" };
/** Relative to PyTorch's. */
const MOST_ERROR = 1e-3;

/** @typedef {import("./networks.js").Truth} Truth */

export async function measureSequences() {
  const python = process.env.TORCH_PYTHON || setUpTorch();
  const folder = join(cache, "networks");
  run(python, ["bench/sequences.py", "export", folder]);
  const native = askPython({ python }, "sequences.py", "time");
  const runtime = setUpOnnxRuntime();
  const forward = ["Network", "Ratio", "Bedside", "onnxruntime-web", "Native PyTorch"];
  const others = ["Load and first pass", "Another length", "A step of integrated gradients", "Native Captum", "Error"];
  const row = table("A network of words or codes, ms", [...forward, ...others]);
  for (const [kind, title] of Object.entries(NETWORKS)) {
    const read = (/** @type {string} */ ending) => readFileSync(join(folder, kind + ending));
    /** @type {Truth} */
    const truth = JSON.parse(read(".json").toString());
    const ours = await timeBedside(kind, read, truth);
    const web = await timeOnnxRuntime(runtime, read(".onnx"), read(".npy"), truth, "int64");
    if (!(ours.error <= MOST_ERROR)) complain(`${title} differs from PyTorch by ${ours.error}.`);
    const times = [ours.forward, web, native[kind].forward, ours.first, ours.shorter, ours.step, native[kind].step];
    const name = `${title}, ${(truth.weights / 1e6).toFixed(1)} M weights`;
    row([name, ratio(web, ours.forward), ...times.map(short), ours.error.toExponential(0)]);
  }
}

/**
 * @param {string} kind
 * @param {(ending: string) => Buffer} read
 * @param {Truth} truth
 */
async function timeBedside(kind, read, truth) {
  const [onnx, npy, shorterNpy] = [read(".onnx"), read(".npy"), read("-shorter.npy")];
  const start = performance.now();
  const model = await loadModel(onnx, { card: Buffer.from(JSON.stringify({ format: 1, input: { kind } })) });
  let cases = model.readRecords(npy);
  const scores = model.predict(cases, { scale: "margin" }).values;
  const first = performance.now() - start;
  const gradient = model.attribute(cases, { method: "gradientTimesInput", output: 0 }).values;

  const shorterStart = performance.now();
  cases.free();
  cases = model.readRecords(shorterNpy);
  model.predict(cases);
  const shorter = performance.now() - shorterStart;

  // Each run has a case of its own, so that no kept result can answer.
  let index = 0;
  const another = () => {
    npy.writeInt32LE(1 + (index++ % 4999), npy.length - 8);
    cases.free();
    cases = model.readRecords(npy);
  };
  const time = async (/** @type {() => unknown} */ action) => (await fastestAfter(another, action, 3000)).ms;
  const path = /** @type {const} */ ({ method: "integratedGradients", output: 0, baseline: "zeros", steps: STEPS });
  const forward = await time(() => model.predict(cases, { scale: "margin" }));
  const step = (await time(() => model.attribute(cases, path))) / STEPS;
  cases.free();
  model.free();
  return {
    first,
    shorter,
    forward,
    step,
    error: Math.max(error(scores, truth.scores), error(gradient, truth.gradient)),
  };
}
