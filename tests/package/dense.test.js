import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { fromDense, toDense } from "../../www/engine/dense.ts";

const noise = (length) => new Uint8Array(createHash("shake128", { outputLength: length }).update("seed").digest());

test.each([0, 1, 5, 6, 7, 12, 5000])("%i bytes come back from text that HTML leaves alone", (length) => {
  for (const bytes of [noise(length), ...[0, 1, 255].map((byte) => new Uint8Array(length).fill(byte))]) {
    const text = toDense(bytes);
    expect(text).not.toMatch(/[\0\s<]/);
    expect(Buffer.byteLength(text)).toBe(7 * (Math.floor(length / 6) + 1));
    expect(fromDense(text)).toEqual(bytes);
  }
});
