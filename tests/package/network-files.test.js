// Networks and cards as people really have them.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bytes, exampleFile, fixture } from "../cases.js";
import { field, floats, integer } from "../protobuf.js";

const card = { input: { kind: "signal" } };

/** The mean of relu(2x + x), for a lone lead of four samples with no axis of its own. */
function residualBlock(...padding) {
  const node = (name, operator, ...inputs) =>
    field(1, ...inputs.map((input) => field(1, input)), field(2, name), field(3, name), field(4, operator));
  const constant = (name, type, shape, data) =>
    field(5, ...shape.map((size) => integer(1, size)), integer(2, type), field(8, name), field(9, data));
  const declared = (tag, name, shape) =>
    field(
      tag,
      field(1, name),
      field(2, field(1, integer(1, 1), field(2, ...shape.map((size) => field(1, integer(1, size)))))),
    );
  const graph = field(
    7,
    declared(11, "x", [1, 4]),
    constant("axes", 7, [1], Buffer.from(BigInt64Array.of(1n).buffer)),
    constant("kernel", 1, [1, 1, 1], floats(2)),
    node("/Unsqueeze", "Unsqueeze", "x", "axes"),
    node("/block/conv/Conv", "Conv", "/Unsqueeze", "kernel"),
    node("/block/Add", "Add", "/block/conv/Conv", "/Unsqueeze"),
    node("/block/relu/Relu", "Relu", "/block/Add"),
    node("/pool/GlobalAveragePool", "GlobalAveragePool", "/block/relu/Relu"),
    declared(12, "/pool/GlobalAveragePool", [1, 1, 1]),
  );
  return Buffer.concat([integer(1, 8), graph, field(8, integer(2, 17)), ...padding]);
}

const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 4), }".padEnd(117);
const npy = Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"), floats(1, -1, 3, -2)]);

test("a card of only its kind makes a short row a signal", async () => {
  const model = await loadModel(residualBlock(), { card });
  expect([...model.predict(model.readRecords(npy)).values]).toEqual([3]);
  await expect(loadModel(residualBlock(), { card: { ...card, format: "1" } })).rejects.toThrow(/"format": 1/);
});

test("a block's name means its output, and not its sum", async () => {
  const model = await loadModel(residualBlock(), { card });
  const { values } = model.attribute(model.readRecords(npy), { method: "gradCam", layer: "block" });
  expect([...values]).toEqual([0.75, 0, 2.25, 0]);
});

test("a network may be larger than a table's model", async () => {
  const comment = field(6, Buffer.alloc(257e6, "a"));
  const model = await loadModel(residualBlock(comment), { card });
  expect([...model.predict(model.readRecords(npy)).values]).toEqual([3]);
  model.free();
  await expect(loadModel(new Uint8Array(400e6 + 1))).rejects.toThrow(/limit of 400,000,000/);
}, 60_000);

test("a network frees its cases, which hold its weights", async () => {
  const model = await loadModel(residualBlock(), { card });
  const cases = model.readRecords(npy);
  const chosen = cases.select([0]);
  model.free();
  for (const own of [cases, chosen]) expect(() => own.name(0)).toThrow(/freed/);
});

test("one mean and deviation need no brackets", async () => {
  const predict = async (mean, std) => {
    const model = await loadModel(exampleFile("model.onnx", "pneumonia"), {
      card: { input: { kind: "image", mean, std } },
    });
    return model.predict(model.readRecords(exampleFile("patient.png", "pneumonia"))).values;
  };
  expect(await predict(0.5, 2)).toEqual(await predict([0.5], [2]));
  await expect(predict("0.5", 2)).rejects.toThrow(/input\.mean.*number/);
});

test("a pointer to a model is named", async () => {
  const pointer = bytes(`version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 134217728\n`);
  await expect(loadModel(pointer)).rejects.toThrow(/git lfs pull/);
});

const twoLeads = { kind: "signal", channels: ["I", "II"], hz: 50, unit: "mV" };

function recording(samples) {
  const rows = Array.from({ length: samples }, (_, at) => `${at * 20},${Math.sin(at / 3)},${Math.sin(at / 5)}\n`);
  return bytes(`time (ms),I (mV),II (mV)\n${rows.join("")}`);
}

test("a free length is not taken from another patient", async () => {
  const model = await loadModel(fixture("networks/workspace/free.onnx"), { card: { input: twoLeads } });
  expect(model.readRecords(recording(600)).soundRows).toEqual([0]);
  const both = model.readRecords([recording(200), recording(600)]);
  expect(both.soundRows).toEqual([0]);
  expect(() => model.predict(both)).toThrow(/12 s.*4 s.*input\.samples/);
});

test("further inputs that are typed complete a case", async () => {
  const model = await loadModel(fixture("networks/workspace/age.onnx"), {
    card: { input: { ...twoLeads, others: { demo: ["age", "sex"] } } },
  });
  const alone = model.readRecords(recording(200));
  const whole = model.readRecords([recording(200), bytes("age,sex\n0.5,1\n")]);
  expect(() => model.attribute(alone)).toThrow(/age/);
  expect(model.attribute(alone, { edits: { age: "0.5", sex: "1" } }).values).toEqual(model.attribute(whole).values);
});
