import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { build, defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { blocks } from "./scripts/blocks.js";
import { declareMessages } from "./scripts/messages.js";
import { notices } from "./www/browser/notice.js";
import { OLDEST } from "./www/browser/oldest.js";
import { toDense } from "./www/engine/dense.js";

const POLICY_PLACE = 'name="the build puts the content policy here"';
const NOTICES_PLACE = "<!-- the build puts the notices for other browsers here -->";
const MODULE = /(?<=<script type="module"[^>]*>)[\s\S]*?(?=<\/script>)/;
const TARGET = Object.entries(OLDEST).map(([browser, version]) => browser + version);
const BLOCK_PLACES = /<script id="block-(\w+)" type="text\/plain">(?=<\/script>)/g;

/** In blocks of its own, the wasm is neither hashed nor parsed as script before the page can start. */
function coreAsData(): Plugin {
  return {
    name: "core-as-data",
    enforce: "pre",
    load: (id) => (id.endsWith("/pkg/src/bytes.ts") ? 'export * from "/engine/bytes";' : null),
  };
}

/** zstddec would fetch its own wasm from a data URL, which the policy forbids. It has another way, meant for Node. */
function decoderWithoutFetch(): Plugin {
  const names =
    "const fetch = undefined, Buffer = { from: (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) };";
  return {
    name: "decoder-without-fetch",
    transform: (code, id) => (id.endsWith("/zstddec.mjs") ? `${names}\n${code}` : null),
  };
}

function browserNotices(): Plugin {
  const path = (language: string) => `locales/${language}/page/browser.ftl`;
  return {
    name: "browser-notices",
    transformIndexHtml(html) {
      const languages = [...new Set(["en", ...readdirSync("locales")])].filter((name) => existsSync(path(name)));
      return html.replace(NOTICES_PLACE, () =>
        notices(languages.map((name) => [name, readFileSync(path(name), "utf8")])),
      );
    },
  };
}

async function loader(): Promise<string> {
  const options = { write: false, target: TARGET, rolldownOptions: { input: "www/loader.ts" } };
  const built = await build({ configFile: false, logLevel: "warn", build: options });
  if (!("output" in built)) throw new Error("The build made no loader.");
  return built.output[0].code;
}

/** To run at once it must be a classic script. It takes itself out, since the page is copied to hand a model over. */
function asClassic(module: string): string {
  return `"use strict";document.currentScript.remove();(()=>{${module}\n})()`;
}

/** Only the page's own inline script and style may run. Blocks of data have an id, and need no hash. */
function policyFor(html: string): string {
  const inline = [...html.matchAll(/<(script|style)\b(?! id=)[^>]*>([\s\S]*?)<\/\1>/g)];
  const hashes = (tag: string) =>
    inline
      .filter(([, name]) => name === tag)
      .map(([, , text = ""]) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`)
      .join(" ");
  return [
    "default-src 'none'",
    `script-src ${hashes("script")} 'wasm-unsafe-eval'`,
    `style-src ${hashes("style")}`,
    // A worker made from a blob inherits this policy. One loaded from a URL would not.
    "worker-src blob:",
    "img-src blob: data:",
    "form-action 'none'",
    "base-uri 'none'",
  ].join("; ");
}

/** Writes the page under its published name, with the policy that keeps everything on the device. */
function contentPolicy(): Plugin {
  return {
    name: "content-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const page = bundle["index.html"];
        if (page?.type !== "asset") throw new Error("The build made no page.");
        const whole = String(page.source);
        const script = asClassic(whole.match(MODULE)?.[0] ?? "");
        const start = await loader();
        const html = whole.replace(MODULE, () => start);
        if (!html.includes(POLICY_PLACE)) throw new Error("The page has no place for its policy.");
        delete bundle["index.html"];
        const policy = `http-equiv="Content-Security-Policy" content="${policyFor(`${html}<script>${script}</script>`)}"`;
        const data = await blocks(script);
        const filled = (tag: string, name: string) => tag + (data[name] ? toDense(data[name]) : "");
        const source = html.replace(POLICY_PLACE, policy).replace(BLOCK_PLACES, filled);
        this.emitFile({ type: "asset", fileName: "bedside.html", source });
      },
    },
  };
}

export default defineConfig({
  root: "www",
  plugins: [
    { name: "messages", buildStart: declareMessages },
    coreAsData(),
    decoderWithoutFetch(),
    browserNotices(),
    viteSingleFile(),
    contentPolicy(),
  ],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    modulePreload: false,
    // Compressing the examples takes most of the build, which is no fault.
    rolldownOptions: { checks: { pluginTimings: false } },
    target: TARGET,
  },
  // A module worker does not start from a file on disk.
  worker: { format: "iife" },
});
