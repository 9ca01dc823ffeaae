// Model files that are damaged, unusual or ambiguous.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bytes, caseFile, editedXgboost, expectedOf, gap, modelFile } from "../cases.js";

const xgboost = (change) => editedXgboost("xgboost-binary-json", change);
const firstTree = (key, index, value) =>
  xgboost((learner) => {
    learner.gradient_booster.model.trees[0][key][index] = value;
  });
const parameter = (values) => xgboost((learner) => Object.assign(learner.learner_model_param, values));
const lightgbm = (pattern, text, name = "lightgbm-binary") => bytes(String(modelFile(name)).replace(pattern, text));

function chain(depth) {
  const nodes = Array.from({ length: 2 * depth + 1 }, (_, node) => node);
  const child = (side) => nodes.map((node) => (node % 2 === 0 && node < 2 * depth ? node + side : -1));
  return xgboost((learner) =>
    Object.assign(learner.gradient_booster.model.trees[0], {
      tree_param: { num_nodes: String(nodes.length) },
      left_children: child(1),
      right_children: child(2),
      split_indices: nodes.map((node) => node % 7),
      split_conditions: nodes.map((node) => node / 1e4),
      default_left: nodes.map(() => 0),
      split_type: nodes.map(() => 0),
      sum_hessian: nodes.map((node) => (node % 2 === 0 ? depth + 1 - node / 2 : 1)),
    }),
  );
}

/** What `saveRDS(7L, compress = FALSE, version = 2)` writes: a header, and a vector of one integer. */
const RDS_OF_SEVEN = Buffer.from("580a0000000200040400000203000000000d0000000100000007", "hex");

test.each([
  ["nothing", new Uint8Array(), /empty/],
  ["a CSV", caseFile("xgboost-cox", "rows.csv"), /not a model file.*save_model/],
  ["an .rds file of one number", RDS_OF_SEVEN, /^This R file has no fitted model(?!.*xgb)/s],
  ["other JSON", bytes('{"resourceType":"Bundle"}'), /not a model/],
  ["cut JSON", modelFile("xgboost-cox").subarray(0, 3000), /ends early/],
  ["a JSON dump", bytes('[{"nodeid":0,"leaf":1}]'), /dump.*save_model/],
  ["a cut binary model", bytes("binf\0\0\0?"), /ends early/],
  ["a cycle", firstTree("left_children", 1, 0), /tree 0.*cycle/],
  ["a child out of range", firstTree("right_children", 0, 9999), /node 9999 is out of range/],
  ["a feature out of range", firstTree("split_indices", 0, 7), /feature index 7 is out of range/],
  ["a NaN threshold", firstTree("split_conditions", 0, "NaN"), /no usable threshold/],
  ["too many features", parameter({ num_feature: "4000000000" }), /features is over the limit of 100,000/],
  ["too many classes", parameter({ num_class: "4000000000" }), /outputs is over the limit of 1,000/],
  ["an unknown objective", xgboost(({ objective }) => Object.assign(objective, { name: "reg:new" })), /"reg:new"/],
  ["a huge UBJSON length", Buffer.from("{i\x01a[$d#L\x7f\xff\xff\xff\xff\xff\xff\xff", "latin1"), /ends early/],
  ["deep nesting", bytes(`{"gradient_booster":${"[".repeat(1e6)}`), /nesting is over the limit of 512/],
  ["a tree too deep", chain(1001), /depth is over the limit of 1,000/],
  ["a LightGBM cycle", lightgbm(/left_child=-?\d+/, "left_child=0"), /cycle/],
  ["a LightGBM leaf out of range", lightgbm(/left_child=-?\d+/, "left_child=-2147483648"), /out of range/],
  ["a huge number of leaves", lightgbm(/num_leaves=\d+/, "num_leaves=2000000000"), /number of leaves/],
  ["a lost tree", lightgbm(/Tree=1\n[\s\S]*?(?=Tree=2)/, ""), /number of trees/],
  ["too many bytes", new Uint8Array(256_000_001), /size in bytes is over the limit/],
])("%s is refused with its cause", async (_, file, message) => {
  await expect(loadModel(file)).rejects.toThrow(message);
});

test("the deepest tree allowed fits in the wasm stack", async () => {
  const model = await loadModel(chain(1000));
  const rows = model.readRecords(caseFile("xgboost-binary-json", "background.csv"));
  const margins = model.predict(rows, { scale: "margin" }).values;
  for (const { baseline, values } of [model.shap(rows), model.shap(rows, { background: rows })]) {
    const sums = margins.map((_, row) => values.subarray(7 * row, 7 * row + 7).reduce((a, b) => a + b, baseline[0]));
    expect(gap(sums, [...margins])).toBeLessThan(1e-10);
  }
});

test("the deepest JSON dump allowed fits in the wasm stack", async () => {
  const dump = JSON.parse(modelFile("lightgbm-json-dump"));
  const leaf = { leaf_value: 1, leaf_count: 1 };
  const split = { split_feature: 0, threshold: 0, decision_type: "<=", default_left: true, missing_type: "NaN" };
  let node = leaf;
  for (let depth = 0; depth < 508; depth++)
    node = { ...split, internal_count: depth + 2, left_child: leaf, right_child: node };
  const model = await loadModel(bytes(JSON.stringify({ ...dump, tree_info: [{ tree_structure: node }] })));
  const rows = model.readRecords(caseFile("lightgbm-json-dump", "background.csv")).select([0]);
  expect([...model.predict(rows, { scale: "margin" }).values]).toEqual([1]);
});

test("a model without covers asks for a cohort", async () => {
  const name = "xgboost-binary-json";
  const model = await loadModel(xgboost((learner) => learner.gradient_booster.model.trees[0].sum_hessian.fill(0)));
  const [rows, background] = ["rows.csv", "background.csv"].map((f) =>
    model.readRecords(caseFile(name, f), { unchecked: true }),
  );
  expect(() => model.shap(rows)).toThrow(/Add a reference cohort/);
  expect(gap(model.shap(rows, { background }).values, expectedOf(name).interventional.values)).toBeLessThan(
    expectedOf(name).tolerance,
  );
});

test.each([
  ["xgboost-early-stopping", "best", (attributes) => delete attributes.scikit_learn, "all"],
  ["xgboost-early-stopping-booster", "all", (attributes) => Object.assign(attributes, { scikit_learn: "{}" }), "best"],
])("%s: the choice of trees is reported, and can be overridden", async (name, used, disguise, otherwise) => {
  const disguised = editedXgboost(name, (learner) => disguise(learner.attributes));
  expect((await loadModel(modelFile(name))).source.earlyStopping.used).toBe(used);
  expect((await loadModel(disguised)).source.earlyStopping.used).toBe(otherwise);
  const model = await loadModel(disguised, { trees: used });
  const rows = model.readRecords(caseFile(name, "rows.csv"), { unchecked: true });
  expect(gap(model.predict(rows).values, expectedOf(name).prediction)).toBeLessThan(expectedOf(name).tolerance);
});

test("labels that XGBoost 3.2 measured in characters are not shifted onto other categories", async () => {
  const file = editedXgboost("xgboost-categorical", (learner, document) => {
    // What 3.2 stores for the labels "é1", "ab" and "cd".
    learner.gradient_booster.model.cats.enc[0] = { offsets: [0, 2, 4, 6], values: [-61, -87, 49, 97, 98, 99] };
    document.version = [3, 2, 0];
  });
  expect((await loadModel(file)).features[0].categories).toEqual(["é1", "ab", expect.stringMatching(/^c….*cut short/)]);
});

test("numbered labels are not given to a categorical column when a numeric one fits them better", async () => {
  // "scoma" now looks like an ordered category of four, and "age_band" like a column of codes 1 to 3.
  const text = String(modelFile("lightgbm-categorical")).replace("[0:100]", "[0:3]").replace("-1:2:0:3:1", "-1:2:3:1");
  await expect(loadModel(bytes(text.replace(/\["\\u226574".*?\]/, "[1, 2, 3, 4]")))).rejects.toThrow(
    /does not say which columns/,
  );
});

test("LightGBM labels that fit several columns are not guessed", async () => {
  const lists = (text) => lightgbm(/pandas_categorical:.*/, `pandas_categorical:${text}`, "lightgbm-categorical");
  const model = await loadModel(lists('[["a","b","c","d"]]'));
  expect(model.features.filter(({ kind }) => kind === "code")).toHaveLength(3);
  expect(model.source.notes).toEqual([expect.stringMatching(/as its code.*"a", "b"/)]);
  await expect(loadModel(lists("[[1,2,3,4]]"))).rejects.toThrow(/does not say which columns/);
});
