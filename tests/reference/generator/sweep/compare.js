// node compare.js DIR: Bedside's verdicts on the models that train.py wrote, counted by library and version.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { verdictOf } from "./verdict.js";

const [out] = process.argv.slice(2);
const counts = {};
const causes = {};
for (const name of readdirSync(out).filter((name) => existsSync(join(out, name, "expected.json")))) {
  const { expected, verdict, detail } = await verdictOf(join(out, name));
  for (const library of [...Object.entries(expected.madeWith).map((pair) => pair.join(" ")), "all"]) {
    counts[library] ??= { match: 0, withheld: 0, refused: 0, mismatch: 0 };
    counts[library][verdict] += 1;
  }
  if (verdict === "mismatch") {
    console.log(`mismatch ${name}: ${detail}\n    ${expected.about}`);
    process.exitCode = 1;
  } else if (detail) {
    const cause = `${verdict}: ${detail.replace(/Row \d+/g, "Row N").slice(0, 170)}`;
    causes[cause] ??= [];
    causes[cause].push(name);
  }
}
for (const [cause, names] of Object.entries(causes).sort()) console.log(`${names.length} × ${cause} (${names[0]})`);
console.table(Object.fromEntries(Object.entries(counts).sort()));
