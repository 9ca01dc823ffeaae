// Stock browsers behind one small interface, since Playwright drives only its own builds of them.
// `run` calls a function in the page. `type` takes text, or "Home" for that key.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";

/** This machine cannot run the browser at all. */
export class Unavailable extends Error {}

export async function firefox() {
  const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 90_000 });
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  return {
    open: (address) => page.goto(address, { timeout: 90_000 }),
    run: (action, ...values) => page.evaluate(action, ...values),
    click: (selector) => page.click(selector),
    async type(selector, keys) {
      await page.focus(selector);
      await (keys === "Home" ? page.keyboard.press(keys) : page.keyboard.type(keys));
    },
    upload: async (selector, path) => (await page.$(selector)).uploadFile(path),
    close: () => browser.close(),
  };
}

const HOME_KEY = "\uE011";

/** WebKitGTK by WebDriver, on loopback. It has no headless mode, so it gets a screen of its own. */
export async function webKit(folder) {
  const program = process.env.WEBKIT_DRIVER;
  if (!program) throw new Unavailable("WEBKIT_DRIVER is not set. It needs Debian's webkit2gtk-driver and xvfb.");
  const started = [];
  const start = async (command, args, options) => {
    // In a group of its own, so that the browser's processes end with it.
    const child = spawn(command, args, { stdio: "ignore", detached: true, ...options });
    await once(child, "spawn");
    started.unshift(child);
    return child;
  };
  const stop = () => {
    for (const { pid, exitCode, signalCode } of started.splice(0)) {
      if (exitCode === null && signalCode === null) process.kill(-pid);
    }
  };
  process.once("exit", stop);

  const port = await freePort();
  const ask = async (method, path, body) => {
    const options = { method, body: body && JSON.stringify(body), signal: AbortSignal.timeout(90_000) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };

  let session;
  try {
    const screen = await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(30_000) });
    const own = { XDG_CACHE_HOME: folder, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
    // The screen has no graphics card.
    const plain = { DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    await start(program, [`--port=${port}`, "--host=127.0.0.1"], { env: { ...process.env, ...own, ...plain } });
    await expect(() => ask("GET", "/status")).toPass({ timeout: 30_000 });
    session = `/session/${(await ask("POST", "/session", { capabilities: {} })).sessionId}`;
  } catch (error) {
    stop();
    throw new Unavailable(`It did not start: ${error.message}`);
  }

  const post = (path, body = {}) => ask("POST", session + path, body);
  const element = async (value) =>
    `/element/${Object.values(await post("/element", { using: "css selector", value }))}`;
  const send = async (selector, text) => post(`${await element(selector)}/value`, { text });
  return {
    open: (url) => post("/url", { url }),
    run: (action, ...args) => post("/execute/sync", { script: `return (${action})(...arguments)`, args }),
    click: async (selector) => post(`${await element(selector)}/click`),
    type: (selector, keys) => send(selector, keys === "Home" ? HOME_KEY : keys),
    upload: send,
    close: () => ask("DELETE", session).finally(stop),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
