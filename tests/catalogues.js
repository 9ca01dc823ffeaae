// What the catalogues say, so that a test does not depend on a translator's sentences.

import { readdirSync, readFileSync } from "node:fs";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { root } from "./cases.js";

/** `say` for one language's `page` or `core`. It throws for a message that the language lacks. */
export function catalogue(language, part) {
  const folder = `${root}locales/${language}/${part}`;
  const bundle = new FluentBundle(language, { useIsolating: false });
  for (const name of readdirSync(folder))
    bundle.addResource(new FluentResource(readFileSync(`${folder}/${name}`, "utf8")));
  return (id, values) => {
    if (!bundle.hasMessage(id)) throw new Error(`locales/${language}/${part} has no ${id}`);
    return bundle.formatPattern(bundle.getMessage(id).value, values);
  };
}
