// What a browser shows if it cannot run the page. The build writes it as markup, since no script of ours may parse there.

import { FluentBundle, FluentResource } from "@fluent/bundle";
import { OLDEST } from "./oldest.js";

/** main.tsx removes the notice once it has drawn the page. This is in JavaScript's oldest syntax. */
const REVEAL = `window.onload = function () {
  var notice = document.getElementById("unsupported");
  if (notice) notice.removeAttribute("hidden");
};`;

const BROWSERS = ["browser_chrome", "browser_firefox", "browser_safari"];

/** `catalogues` has each language's browser.ftl. All are shown, since choosing one would take a script. */
export function notices(catalogues: [language: string, source: string][]): string {
  const inEach = (markup: (tag: (name: string, id: string) => string) => string) =>
    catalogues
      .map(([language, source]) => `<div class="card" lang="${language}">${markup(tagger(language, source))}</div>`)
      .join("");
  const scriptless = inEach((tag) => tag("h1", "browser_no_script_title") + tag("p", "browser_no_script"));
  const unsupported = inEach((tag) =>
    [
      tag("h1", "browser_unsupported_title"),
      tag("p", "browser_unsupported"),
      `<ul>${BROWSERS.map((id) => tag("li", id)).join("")}</ul>`,
      tag("p", "browser_setting"),
    ].join(""),
  );
  return [
    `<noscript><div class="unsupported" role="main">${scriptless}</div></noscript>`,
    `<div id="unsupported" class="unsupported" role="main" hidden>${unsupported}</div>`,
    `<script>${REVEAL}</script>`,
  ].join("\n");
}

function tagger(language: string, source: string) {
  const bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(source));
  return (name: string, id: string) => {
    const pattern = bundle.getMessage(id)?.value;
    if (!pattern) throw new Error(`locales/${language}/page/browser.ftl lacks ${id}`);
    const text = bundle.formatPattern(pattern, OLDEST).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<${name}>${text}</${name}>`;
  };
}
