// The core's wasm. The page's build puts www/engine/bytes.ts in this module's place.

import gzippedBase64 from "../wasm/bytes.js";
import { unpacked } from "./contents.js";

/** Node's own decoders take a fraction of the time of its web streams. No bundler sees this as an import. */
export async function coreBytes(): Promise<BufferSource> {
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  if (!zlib) return unpacked(gzippedBase64);
  const gzipped = Buffer.from(gzippedBase64, "base64");
  // A gzip file ends with its contents' length. A byte more lets them be written in one piece.
  return zlib.gunzipSync(gzipped, { chunkSize: gzipped.readUInt32LE(gzipped.length - 4) + 1 });
}
