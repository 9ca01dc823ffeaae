// This thread's wasm core. A fresh instance takes the place of one that crashes.

import { setLocale } from "../wasm/core.js";
import { coreBytes } from "./bytes.js";
import { startInstance } from "./instance.js";

let compiled: Promise<WebAssembly.Module> | undefined;
let started: Promise<void> | undefined;
let isRunning = false;
let locale: string | undefined;

/** The module can be posted to a worker. */
export function compileCore(): Promise<WebAssembly.Module> {
  compiled ??= coreBytes().then((bytes) => WebAssembly.compile(bytes));
  return compiled;
}

/** Starts the core, unless it is running. */
export function startCore(): Promise<void> {
  started ??= start().catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}

/** Runs `action` at once if the core is running, and otherwise when it is. */
export async function withCore<T>(action: () => T): Promise<T> {
  while (!isRunning) await startCore();
  return action();
}

/** The BCP 47 tag that this instance and every later one words its results for. */
export function keepLocale(tag: string): void {
  if (isRunning) setLocale(tag);
  locale = tag;
}

async function start(): Promise<void> {
  await startInstance(await compileCore(), restart);
  if (locale !== undefined) setLocale(locale);
  isRunning = true;
}

/** At once, which gives the old instance's memory back. */
function restart(): void {
  isRunning = false;
  started = undefined;
  // Whoever next needs the core tries again, and is told why if it fails.
  startCore().catch(() => {});
}
