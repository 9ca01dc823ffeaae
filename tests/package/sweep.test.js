// Models on which the sweep once found Bedside and the training library to differ.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../cases.js";
import { verdictOf } from "../reference/generator/sweep/verdict.js";

const finds = join(root, "tests/fixtures/sweep");

test.each(readdirSync(finds))("%s", async (name) => {
  const { expected, verdict, detail = "" } = await verdictOf(join(finds, name));
  // A find that was mended by a refusal has that verdict, and a pattern for its cause.
  expect(verdict, detail).toBe(expected.verdict ?? "match");
  expect(detail).toMatch(new RegExp(expected.cause ?? "^$"));
});
