import gzippedBase64 from "../wasm/bytes.js";
import instantiate from "../wasm/core.js";

let started: Promise<WebAssembly.Module> | undefined;

/** Starts the wasm core, once. The module can be posted to a worker. */
export function startCore(): Promise<WebAssembly.Module> {
  started ??= compile().then(async (module) => {
    await instantiate({ module_or_path: module });
    return module;
  });
  return started;
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(gzippedBase64);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
