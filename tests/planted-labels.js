// A network of three labels over the example's codes, each a planted rule.

import { exampleFile } from "./cases.js";
import { field, integer } from "./protobuf.js";

/** A label is given for any code that starts so. */
const CAUSES = { Heart: "I21", Kidney: "N18", Lung: "J44" };

export function plantedLabels() {
  const { vocabulary, history } = JSON.parse(exampleFile("card.json", "visits")).input;
  const starts = Object.values(CAUSES);
  const constant = (name, shape, values) => {
    const bytes = Buffer.from(Float32Array.from(values).buffer);
    return field(5, ...shape.map((size) => integer(1, size)), integer(2, 1), field(8, name), field(9, bytes));
  };
  const declared = (tag, name, size) => {
    const sizes = field(2, ...[1, size].map((own) => field(1, integer(1, own))));
    return field(tag, field(1, name), field(2, field(1, integer(1, 1), sizes)));
  };
  const weights = vocabulary.flatMap((code) => starts.map((start) => (code.startsWith(start) ? 8 : 0)));
  const graph = field(
    7,
    field(1, ...["codes", "weights", "bias"].map((input) => field(1, input)), field(2, "scores"), field(4, "Gemm")),
    constant("weights", [vocabulary.length, 3], weights),
    constant("bias", [3], [-4, -4, -4]),
    declared(11, "codes", vocabulary.length),
    declared(12, "scores", 3),
  );
  const card = {
    format: 1,
    input: {
      kind: "visits",
      vocabulary,
      history: { encoding: "bag", counts: false, system: history.system, tree: history.tree },
    },
    outputs: { labels: Object.keys(CAUSES), link: "sigmoid" },
  };
  return {
    model: Buffer.concat([integer(1, 8), graph, field(8, integer(2, 17))]),
    card: Buffer.from(JSON.stringify(card)),
  };
}
