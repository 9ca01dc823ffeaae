import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { withContents } from "./pkg/src/contents.js";
import { declareMessages } from "./scripts/messages.js";
import { notices } from "./www/browser/notice.js";
import { OLDEST } from "./www/browser/oldest.js";
import { toDense } from "./www/engine/dense.js";

const POLICY_PLACE = 'name="the build puts the content policy here"';
const NOTICES_PLACE = "<!-- the build puts the notices for other browsers here -->";
const CORE_PLACES = /<script id="core-(\w+)" type="text\/plain">(?=<\/script>)/g;

function examples(): Record<string, string> {
  const files = readdirSync("examples", { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(json|csv|onnx|hea|dat|png)$|model\.txt$/.test(name),
  );
  return Object.fromEntries(
    files.sort().map((name) => [name, gzipSync(readFileSync(`examples/${name}`)).toString("base64")]),
  );
}

/** A quick build is all in its base. */
function corePart(name: string): string {
  const path = `pkg/wasm/${name}.zst`;
  return name === "base" || existsSync(path) ? toDense(readFileSync(path)) : "";
}

/** In a block of its own, the wasm is neither hashed nor parsed as script before the page can start. */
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
      handler(_, bundle) {
        const page = bundle["index.html"];
        if (page?.type !== "asset") throw new Error("The build made no page.");
        const html = String(page.source);
        if (!html.includes(POLICY_PLACE)) throw new Error("The page has no place for its policy.");
        delete bundle["index.html"];
        const policy = `http-equiv="Content-Security-Policy" content="${policyFor(html)}"`;
        const complete = html.replace(POLICY_PLACE, policy).replace(CORE_PLACES, (tag, name) => tag + corePart(name));
        this.emitFile({ type: "asset", fileName: "bedside.html", source: withContents(complete, examples()) });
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
    target: Object.entries(OLDEST).map(([browser, version]) => browser + version),
  },
  // A module worker does not start from a file on disk.
  worker: { format: "iife" },
});
