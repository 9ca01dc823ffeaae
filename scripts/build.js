// Builds the wasm core, the package in pkg/, and the page at dist/bedside.html.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { setUpPackages, setUpRust, WASM_TARGET } from "./setup.js";
import { fail, root, run } from "./shell.js";
import { completeBindings } from "./wasm/bindings.js";
import { Layout } from "./wasm/layout.js";
import { divide } from "./wasm/parts.js";

const MOST_PAGE_BYTES = 6_000_000;
/** Rebuilds in seconds, for a slower and larger page. */
const IS_QUICK = process.argv.includes("--quick");
const PROFILE = IS_QUICK ? "quick" : "release";
/** Most of the code reads files, and gains nothing by being inlined. `opt-level=s` makes TreeSHAP ten times slower. */
const SMALLER = ["-C", "opt-level=2", "-C", "llvm-args=--inline-threshold=60 --inlinehint-threshold=180"];
/** They say what refers to what, so that the core can be divided. */
const RELOCATIONS = ["-C", "link-arg=--emit-relocs"];

process.chdir(root);
setUpPackages();
setUpRust();
await buildCore();
rmSync("pkg/dist", { recursive: true, force: true });
run("tsc", ["--project", "pkg"]);
run("vite", ["build", "--logLevel", "warn"]);
copyFileSync("dist/bedside.html", "pkg/dist/bedside.html");

const { size } = statSync("dist/bedside.html");
if (!IS_QUICK && size >= MOST_PAGE_BYTES)
  fail(`dist/bedside.html is ${size} bytes. It must stay under ${MOST_PAGE_BYTES}.`);
console.error(`Built dist/bedside.html (${(size / 1e6).toFixed(2)} MB)`);

async function buildCore() {
  // It would replace the flags in .cargo/config.toml, and with them SIMD.
  delete process.env.RUSTFLAGS;
  const cargo = [
    "rustc",
    "--package",
    "bedside",
    "--profile",
    PROFILE,
    "--locked",
    "--target",
    WASM_TARGET,
    "--target-dir",
    "target",
  ];
  // With an rlib beside it, cargo would leave out link-time optimisation.
  run("cargo", [...cargo, "--lib", "--crate-type", "cdylib", "--", ...(IS_QUICK ? [] : [...SMALLER, ...RELOCATIONS])]);
  const compiled = join("target", WASM_TARGET, PROFILE, "bedside.wasm");
  const scripts = readdirSync("scripts/wasm").map((name) => `scripts/wasm/${name}`);
  const hash = createHash("sha256");
  for (const path of [compiled, "scripts/build.js", ...scripts]) hash.update(readFileSync(path));
  const digest = hash.digest("hex");
  const stamp = "pkg/wasm/built-from";
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  await bind(compiled);
  writeFileSync(stamp, digest);
}

/**
 * Fills pkg/wasm.
 * @param {string} compiled The path of the compiler's wasm.
 */
async function bind(compiled) {
  rmSync("pkg/wasm", { recursive: true, force: true });
  const linked = new Layout(readFileSync(compiled));
  const unlinked = compiled.replace(/\.wasm$/, "-unlinked.wasm");
  writeFileSync(unlinked, linked.without(/^(linking$|reloc\.)/));
  run("wasm-bindgen", [
    unlinked,
    "--target=web",
    "--omit-default-module-path",
    ...(IS_QUICK ? [] : ["--no-demangle"]),
    "--experimental-reset-state-function",
    "--out-dir=pkg/wasm",
    "--out-name=core",
  ]);
  // No wasm-opt: it merges functions, which a browser then takes longer to compile, and saves under 1%.
  const wasm = "pkg/wasm/core_bg.wasm";
  const bound = new Layout(readFileSync(wasm));
  // A profile of a quick build names its functions.
  const bytes = IS_QUICK ? bound.bytes : bound.without(/^name$/);
  writeFileSync(wasm, bytes);
  // For the page. On a new machine the package has only now been installed.
  const zstd = await import("@bokuweb/zstd-wasm");
  await zstd.init();
  for (const [name, part] of Object.entries(IS_QUICK ? { base: bytes } : divide(linked, bound, bytes))) {
    writeFileSync(`pkg/wasm/${name}.zst`, zstd.compress(part, IS_QUICK ? 1 : 19));
  }
  // As a module, the wasm reaches Node and bundlers the same way, with no request.
  writeFileSync(
    "pkg/wasm/bytes.js",
    `export default "${gzipSync(bytes, { level: IS_QUICK ? 1 : 6 }).toString("base64")}";\n`,
  );
  writeFileSync("pkg/wasm/bytes.d.ts", "declare const gzippedBase64: string;\nexport default gzippedBase64;\n");
  completeBindings("pkg/wasm/core");
  rmSync(`${wasm}.d.ts`);
}
