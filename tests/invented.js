// Small models and cohorts whose right answers are known.

import { bytes } from "./cases.js";

/** A LightGBM text model. A tree is a leaf's value, or `[feature, threshold, atMost, above]`. Missing goes left. */
export function treeModel(names, trees = [], objective = "binary sigmoid:1") {
  const blocks = [[names[0], 0, 0, 0], ...trees].map((root, number) => {
    const [splits, leaves] = [[], []];
    const visit = (node) => {
      if (!Array.isArray(node)) return -leaves.push(node);
      const place = splits.push([]) - 1;
      splits[place] = [names.indexOf(node[0]), node[1], 10, visit(node[2]), visit(node[3])];
      return place;
    };
    visit(root);
    const count = (child) => (child < 0 ? 1 : count(splits[child][3]) + count(splits[child][4]));
    const keys = ["split_feature", "threshold", "decision_type", "left_child", "right_child"];
    return [
      `Tree=${number}\nnum_leaves=${leaves.length}`,
      ...keys.map((key, k) => `${key}=${splits.map((split) => split[k]).join(" ")}`),
      `leaf_value=${leaves.join(" ")}\nleaf_count=${leaves.map(() => 1).join(" ")}`,
      `internal_count=${splits.map((_, place) => count(place)).join(" ")}\n`,
    ].join("\n");
  });
  const head = `tree\nnum_class=1\nmax_feature_idx=${names.length - 1}\nobjective=${objective}\nfeature_names=${names.join(" ")}`;
  return bytes(
    [
      head,
      `feature_infos=${"[0:1000] ".repeat(names.length)}`,
      ...blocks,
      "end of trees\npandas_categorical:null",
    ].join("\n"),
  );
}

/** Stumps that add `slope` for each unit of `feature` from `from` to `to`. */
export function ramp(feature, from, to, slope, steps = 20) {
  const width = (to - from) / steps;
  return Array.from({ length: steps }, (_, i) => [
    feature,
    from + (i + 0.5) * width,
    (-slope * width) / 2,
    (slope * width) / 2,
  ]);
}

/** Uniform on [0, 1), from a seed (Mulberry32's mixing). */
export function random(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function csv(objects) {
  const cell = (value) => (typeof value === "string" ? `"${value.replaceAll('"', '""')}"` : (value ?? ""));
  return bytes(
    [Object.keys(objects[0]), ...objects.map(Object.values)].map((row) => row.map(cell).join(",")).join("\n"),
  );
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const mean = (values) => Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;
