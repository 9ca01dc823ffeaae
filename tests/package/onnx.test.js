// The encoding of an ONNX file: every way to write one graph gives one model, in bounded memory.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bytes, modelFile } from "../cases.js";
import { field, float, floats, integer } from "../protobuf.js";

const file = (...parts) => Buffer.concat([integer(1, 8), field(7, ...parts)]);
const shape = field(2, field(1), field(1, integer(1, 2)));
const input = field(11, field(1, "x"), field(2, field(1, integer(1, 1), shape)));
const output = field(12, field(1, "y"));

/** A linear regression of two columns. */
function regression(coefficients, ...more) {
  const attribute = field(5, field(1, "coefficients"), ...coefficients);
  const node = field(1, field(1, "x"), field(2, "y"), field(4, "LinearRegressor"), attribute, ...more);
  return file(node, input, output);
}

const PACKED = [field(7, floats(2, -3))];

test.each([
  ["packed", PACKED],
  ["one by one", [float(7, 2), float(7, -3)]],
  ["a tensor's list", [field(5, integer(1, 2), integer(2, 1), field(4, floats(2, -3)))]],
  ["a tensor's raw bytes", [field(5, integer(1, 2), integer(2, 1), field(9, floats(2, -3)))]],
])("numbers may be written as %s", async (_, coefficients) => {
  const model = await loadModel(regression(coefficients));
  expect([...model.predict(model.readRecords(bytes("x_0,x_1\n5,1"))).values]).toEqual([2 * 5 - 3]);
});

test.each([
  ["many empty nodes", () => file(Buffer.alloc(1e6, field(1)), output), /features is over the limit/],
  ["many empty constants", () => file(Buffer.alloc(5e6, field(5)), output), /objects in the file is over the limit/],
  ["many empty attributes", () => regression(PACKED, Buffer.alloc(1e6, field(5))), /too many attributes/],
  ["too many packed integers", () => regression([field(8, Buffer.alloc(21e6))]), /over the limit of 20,000,000/],
  ["groups within groups", () => file(Buffer.alloc(1e6, 0x0b)), /field of an unknown kind/],
  ["a number in a text's place", () => regression(PACKED, integer(7, 1)), /damaged/],
  ["an operator of another domain", () => regression(PACKED, field(7, "com.example")), /"com\.example"/],
  ["a tensor that is kept in another file", () => regression([field(5, integer(1, 2), integer(2, 1))]), /another file/],
])("a graph with %s is refused", async (_, make, message) => {
  await expect(loadModel(make())).rejects.toThrow(message);
});

test("a file that is cut anywhere before the end of its graph ends early", async () => {
  const whole = modelFile("onnx-logistic");
  // Only the operator sets follow the graph.
  for (let length = 3; length < whole.length - 40; length++) {
    await expect(loadModel(whole.subarray(0, length)), `at ${length}`).rejects.toThrow(/ends early/);
  }
});

test("weights that are kept in another file are given as data", async () => {
  const entry = (key, value) => field(13, field(1, key), field(2, value));
  const place = [entry("location", "model.onnx.data"), entry("offset", "4"), entry("length", "8")];
  const weights = field(5, integer(1, 2), integer(1, 1), integer(2, 1), field(8, "w"), ...place);
  const product = field(1, field(1, "x"), field(1, "w"), field(2, "y"), field(4, "MatMul"));
  const saved = Buffer.concat([file(product, weights, input, output), field(8, integer(2, 17))]);
  const model = await loadModel(saved, { data: floats(9, 2, 3) });
  expect([...model.predict(model.readRecords(bytes("x_0,x_1\n1,10"))).values]).toEqual([32]);
  const other = { name: "model.onnx.data", bytes: floats(2, 3) };
  await expect(loadModel(saved, { data: other })).rejects.toThrow(/does not hold this model's weights/);
});
