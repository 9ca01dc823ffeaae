import { render } from "preact";
import { keepLocale, startCore } from "../pkg/src/core";
import "./theme.css";
import "./base.css";
import { App } from "./App";
import "./browser/browser.css";
import "./print.css";
import { hasAllNeeds } from "./browser/needs";
import { IS_HAND_OVER } from "./contents";
import { clearAll } from "./files/state";
import { openPreviewPatient } from "./hand-over/previewed";
import { language, readersTag } from "./words/reader";

function start(root: HTMLElement): void {
  language.subscribe((code) => (document.documentElement.lang = code));
  // This thread's core draws the plots. Whatever needs it first says so if it cannot start.
  readersTag.subscribe(keepLocale);
  startCore().catch(() => {});

  render(<App />, root);
  // Unless this is reached, the notice shows when the page has loaded.
  document.getElementById("unsupported")?.remove();
  if (IS_HAND_OVER) void clearAll().then(openPreviewPatient);
}

const root = document.getElementById("app");
if (root && hasAllNeeds()) start(root);
