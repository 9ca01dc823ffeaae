import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../cases.js";

const rows = readFileSync(join(root, "ARCHITECTURE.md"), "utf8").match(/^\| `(?!crates)[^|]*/gm);
const layerOf = new Map(rows.flatMap((row, layer) => row.match(/\w+/g).map((folder) => [folder, layer])));
const folders = readdirSync(join(root, "src")).filter((name) => !name.endsWith(".rs"));

test("ARCHITECTURE.md lists every folder of src", () => {
  expect([...layerOf.keys()].sort()).toEqual(folders.sort());
});

test.each(folders)("src/%s imports nothing from the rows below it", (folder) => {
  const files = readdirSync(join(root, "src", folder), { recursive: true }).filter((name) => name.endsWith(".rs"));
  const upward = files.flatMap((file) => {
    const source = readFileSync(join(root, "src", folder, file), "utf8");
    const imported = [...source.matchAll(/crate::(\w+)/g)].map(([, name]) => name);
    return imported.filter((name) => layerOf.get(name) > layerOf.get(folder)).map((name) => `${file}: ${name}`);
  });
  expect(upward).toEqual([]);
});
