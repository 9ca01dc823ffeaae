// Three residual networks through the package, beside onnxruntime-web, and native PyTorch and Captum.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadModel } from "bedside";
import { conda } from "../scripts/setup.js";
import { cache, run } from "../scripts/shell.js";
import { askPython } from "./python.js";
import { complain, ratio, short, table } from "./table.js";
import { fastest, fastestAfter } from "./timing.js";

const NETWORKS = {
  "ecg-small": "ECG ResNet, 12 × 1,000",
  "ecg-large": "ECG ResNet, 12 × 5,000",
  "resnet-18": "ResNet-18, 224 × 224",
};
const ONNXRUNTIME = "1.31.1";
const CONDA_PACKAGES = ["python=3.12", "pytorch-cpu", "torchvision", "captum", "onnx"];
/** As in networks.py. */
export const STEPS = 32;
/** Relative to PyTorch's. Rounding tips a few ReLUs, and so PyTorch's own gradient is as far from that in `f64`. */
const MOST_ERROR = { scores: 1e-4, gradient: 1e-2 };

/** @typedef {{ shape: number[], weights: number, scores: number[], gradient: number[] }} Truth */

export async function measureNetworks() {
  const python = process.env.TORCH_PYTHON || setUpTorch();
  const folder = join(cache, "networks");
  run(python, ["bench/networks.py", "export", folder]);
  const native = askPython({ python }, "networks.py", "time");
  const runtime = setUpOnnxRuntime();
  const results = [];
  for (const [name, title] of Object.entries(NETWORKS)) {
    const read = (/** @type {string} */ ending) => readFileSync(join(folder, name + ending));
    /** @type {Truth} */
    const truth = JSON.parse(read(".json").toString());
    const ours = await timeBedside(read(".onnx"), read(".npy"), truth);
    const web = await timeOnnxRuntime(runtime, read(".onnx"), read(".npy"), truth);
    if (!(ours.errors.scores <= MOST_ERROR.scores && ours.errors.gradient <= MOST_ERROR.gradient)) {
      complain(`${name} differs from PyTorch: ${JSON.stringify(ours.errors)}`);
    }
    results.push({ title: `${title}, ${(truth.weights / 1e6).toFixed(1)} M weights`, ours, web, torch: native[name] });
  }

  const columns = ["Network", "Ratio", "Bedside", "onnxruntime-web", "Native PyTorch", "Load and first pass"];
  const forward = table("A network's forward pass, ms", [...columns, "Scores' error", "Gradient's error"]);
  for (const { title, ours, web, torch } of results) {
    const errors = [ours.errors.scores, ours.errors.gradient].map((error) => error.toExponential(0));
    forward([title, ratio(web, ours.forward), ...[ours.forward, web, torch.forward, ours.first].map(short), ...errors]);
  }
  const maps = table("A network's maps, ms", ["Network", "Method", "In forward passes", "Bedside", "Native Captum"]);
  for (const { title, ours, torch } of results) {
    const cells = (/** @type {"gradCam" | "step"} */ task) =>
      [ours[task] / ours.forward, ours[task], torch[task]].map(short);
    maps([title, "Grad-CAM", ...cells("gradCam")]);
    maps(["", `Integrated gradients, a step of ${STEPS}`, ...cells("step")]);
  }
}

/**
 * @param {Buffer} onnx
 * @param {Buffer} npy
 * @param {Truth} truth
 */
async function timeBedside(onnx, npy, truth) {
  const card = Buffer.from(JSON.stringify({ format: 1, input: { kind: truth.shape.length > 3 ? "image" : "signal" } }));
  const start = performance.now();
  const model = await loadModel(onnx, { card });
  let cases = model.readRecords(npy);
  const scores = model.predict(cases, { scale: "margin" }).values;
  const first = performance.now() - start;
  const gradient = model.attribute(cases, { method: "gradient", output: 0 }).values;

  // Each run has a case of its own, so that no kept result can answer.
  const changed = Buffer.from(npy);
  const another = () => {
    changed.writeFloatLE(changed.readFloatLE(npy.length - 4) + 0.001, npy.length - 4);
    cases.free();
    cases = model.readRecords(changed);
  };
  const time = async (/** @type {() => unknown} */ action) => (await fastestAfter(another, action, 3000)).ms;
  const path = /** @type {const} */ ({ method: "integratedGradients", output: 0, baseline: "zeros", steps: STEPS });
  const times = {
    first,
    forward: await time(() => model.predict(cases, { scale: "margin" })),
    gradCam: await time(() => model.attribute(cases, { method: "gradCam", output: 0 })),
    step: (await time(() => model.attribute(cases, path))) / STEPS,
  };
  cases.free();
  model.free();
  return { ...times, errors: { scores: error(scores, truth.scores), gradient: error(gradient, truth.gradient) } };
}

/**
 * @param {ReturnType<typeof setUpOnnxRuntime>} runtime
 * @param {Buffer} onnx
 * @param {Buffer} npy
 * @param {Truth} truth
 * @param {"float32" | "int64"} type
 */
export async function timeOnnxRuntime(runtime, onnx, npy, { shape, gradient, scores }, type = "float32") {
  const Values = type === "int64" ? BigInt64Array : Float32Array;
  const values = new Values(Uint8Array.from(npy.subarray(-Values.BYTES_PER_ELEMENT * gradient.length)).buffer);
  const session = await runtime.InferenceSession.create(onnx);
  const inputs = { [session.inputNames[0]]: new runtime.Tensor(type, values, shape) };
  const { ms, result } = await fastest(() => session.run(inputs), 3000);
  if (!(error(result[session.outputNames[0]].data, scores) <= MOST_ERROR.scores)) {
    complain("onnxruntime-web differs from PyTorch.");
  }
  await session.release();
  return ms;
}

/**
 * The relative L2 error.
 * @param {ArrayLike<number>} found
 * @param {number[]} expected
 */
export function error(found, expected) {
  const length = (/** @type {number[]} */ values) => Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0));
  return length(expected.map((value, at) => value - (found[at] ?? Number.NaN))) / length(expected);
}

/** The path of a Python that has PyTorch. */
export function setUpTorch() {
  const python = join(cache, "torch", "bin", "python");
  if (!existsSync(python)) conda("torch", CONDA_PACKAGES);
  return python;
}

/** It is over 100 MB, so it is no dependency of the project. */
export function setUpOnnxRuntime() {
  const folder = join(cache, `onnxruntime-web-${ONNXRUNTIME}`);
  if (!existsSync(join(folder, "package-lock.json"))) {
    run("npm", ["install", "--prefix", folder, "--ignore-scripts", `onnxruntime-web@${ONNXRUNTIME}`]);
  }
  const runtime = createRequire(join(folder, "package.json"))("onnxruntime-web");
  runtime.env.wasm.numThreads = 1;
  return runtime;
}
