// wasm-bindgen's JavaScript, with what pkg/src/instance.ts needs to replace an instance that has crashed.
// `--experimental-reset-state-function` marks each object with its instance, and this adds the rest.

import { readFileSync, writeFileSync } from "node:fs";
import { fail } from "../shell.js";

/** wasm-bindgen's own reset is synchronous, which a browser's main thread refuses for a large module. */
const INSTANTIATE = `
let staleError;
export async function instantiate(module, hooks) {
    const { exports } = await WebAssembly.instantiate(module, __wbg_get_imports());
    __wbg_instance_id++;
    staleError = hooks.staleError;
    __wbg_finalize_init({ exports: hooks.guard(exports) }, module);
}
`;

const INSTANTIATE_TYPE = `
/** Binds every class and function to a new instance. An object of an earlier one then throws \`staleError()\`. */
export function instantiate(
    module: WebAssembly.Module,
    hooks: { guard(exports: WebAssembly.Exports): WebAssembly.Exports; staleError(): Error },
): Promise<void>;
`;

/** @type {[string, string][]} */
const REPLACEMENTS = [
  ["new Error('Invalid stale object from previous Wasm instance')", "staleError()"],
  // The object's address would be freed in the new instance, where something else has it.
  ["    free() {\n", "    free() {\n        if (this.__wbg_inst !== __wbg_instance_id) return;\n"],
];

const LIBRARIES = ["dom", "esnext.disposable"].map((name) => `/// <reference lib="${name}" />\n`).join("");

/** @param {string} stem The path of the bindings, without `.js` or `.d.ts`. */
export function completeBindings(stem) {
  let code = readFileSync(`${stem}.js`, "utf8");
  for (const [original, replacement] of REPLACEMENTS) {
    if (!code.includes(original)) fail(`wasm-bindgen no longer writes "${original}". Update scripts/wasm/bindings.js.`);
    code = code.replaceAll(original, replacement);
  }
  writeFileSync(`${stem}.js`, code + INSTANTIATE);
  writeFileSync(`${stem}.d.ts`, LIBRARIES + readFileSync(`${stem}.d.ts`, "utf8") + INSTANTIATE_TYPE);
}
