import gzippedBase64 from "../wasm/bytes.js";
import instantiate from "../wasm/core.js";
import { unpacked } from "./contents.js";

let started: Promise<WebAssembly.Module> | undefined;

/** Starts the wasm core, once. The module can be posted to a worker. */
export function startCore(): Promise<WebAssembly.Module> {
  started ??= unpacked(gzippedBase64).then(async (bytes) => {
    const module = await WebAssembly.compile(bytes);
    await instantiate({ module_or_path: module });
    return module;
  });
  return started;
}
