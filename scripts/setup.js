// Each function installs one thing if it is not there yet, and makes it available to `run`.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ask, attempt, cache, fail, putOnPath, root, run, which } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

export function setUpPackages() {
  // Installing would otherwise run `prepare`, which comes back here.
  if (ask("npm", ["ls", "--include=dev"]) === undefined) run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  putOnPath(join(root, "node_modules", ".bin"));
}

export function setUpRust() {
  if (!hasWasmTarget()) putOnPath(join(cache, `rust-${CONDA_RUST}`, "bin"));
  if (!hasWasmTarget()) {
    // micromamba comes first because rustup hangs on a machine that only reaches a package cache.
    if (which("micromamba")) {
      conda(`rust-${CONDA_RUST}`, [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`]);
    } else if (which("rustup")) {
      run("rustup", ["target", "add", WASM_TARGET]);
    } else {
      fail("Bedside is built with Rust. Install rustup (https://rustup.rs) or micromamba, and try again.");
    }
  }
  // The command must be the same release as the crate.
  const version = readFileSync(join(root, "Cargo.lock"), "utf8").match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1];
  const folder = join(cache, `wasm-bindgen-${version}`);
  putOnPath(join(folder, "bin"));
  if (ask("wasm-bindgen", ["--version"]) !== `wasm-bindgen ${version}`) {
    console.error("Installing wasm-bindgen's command. This takes a few minutes, once.");
    run("cargo", ["install", `wasm-bindgen-cli@${version}`, "--locked", "--bin", "wasm-bindgen", "--root", folder]);
  }
}

/** Sets `CHROMIUM` to the browser's path, unless Playwright's own download is used. */
export function setUpBrowser() {
  const find = () => process.env.CHROMIUM || ["chromium", "chromium-browser", "google-chrome"].map(which).find(Boolean);
  if (!find()) apt(["chromium", "fonts-liberation"]);
  const browser = find();
  if (browser) process.env.CHROMIUM = browser;
  else run("playwright", ["install", "chromium"]);
}

/** Sets `FIREFOX` to the browser's path. */
export function setUpFirefox() {
  const mac = "/Applications/Firefox.app/Contents/MacOS/firefox";
  const find = () =>
    process.env.FIREFOX || [which("firefox-esr"), which("firefox"), existsSync(mac) && mac].find(Boolean);
  if (!find()) apt(["firefox-esr"]);
  if (!find() && which("micromamba")) putOnPath(join(conda("firefox", ["firefox"]), "bin"));
  process.env.FIREFOX = find() || fail("The walk-through needs Firefox. Install it, or set FIREFOX to its path.");
}

/** Sets `WEBKIT_DRIVER` to the path of WebKitGTK's WebDriver, on a machine that can have it and a screen for it. */
export function setUpWebKit() {
  const find = () => which("Xvfb") && (process.env.WEBKIT_DRIVER || which("WebKitWebDriver"));
  if (!find()) apt(["webkit2gtk-driver", "xvfb"]);
  const driver = find();
  if (driver) process.env.WEBKIT_DRIVER = driver;
  else console.error("WebKit will not be tested: it needs Debian's webkit2gtk-driver and xvfb.");
}

/**
 * Does nothing unless this is root on a system with apt. The caller looks for what it wanted, and has other ways.
 * @param {string[]} packages
 */
function apt(packages) {
  if (!which("apt-get") || process.getuid?.() !== 0) return;
  process.env.DEBIAN_FRONTEND = "noninteractive";
  attempt("apt-get", ["update", "-qq"]);
  attempt("apt-get", ["install", "-y", "-qq", ...packages]);
}

/**
 * A Python environment with a file's requirements. Returns the folder of its programs.
 * @param {string} requirements
 * @param {string} [version] The Python release that they need.
 */
export function setUpPython(requirements, version = "3") {
  const digest = createHash("sha256")
    .update(readFileSync(join(root, requirements)))
    .digest("hex");
  const folder = join(cache, `python-${digest.slice(0, 12)}`);
  const finished = join(folder, "installed");
  if (!existsSync(finished)) {
    run(python(version), ["-m", "venv", "--clear", folder]);
    run(join(folder, "bin", "python"), ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
    writeFileSync(finished, "");
  }
  return join(folder, "bin");
}

/** @param {string} version */
function python(version) {
  if (ask(`python${version}`, ["-c", "import ensurepip"]) !== undefined) return `python${version}`;
  if (!which("micromamba")) fail(`This needs Python ${version}, with its venv module, or micromamba.`);
  const program = join(cache, `python-${version}`, "bin", "python");
  // Making it again would break, for a while, every environment that was made from it.
  if (!existsSync(program)) conda(`python-${version}`, [`python=${version}`]);
  return program;
}

/**
 * @param {string} name
 * @param {string[]} packages
 */
export function conda(name, packages) {
  const folder = join(cache, name);
  run("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", ...packages]);
  return folder;
}

function hasWasmTarget() {
  const folder = ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}
