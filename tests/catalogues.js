// What the catalogues say, so that a test does not depend on a translator's sentences.

import { readdirSync, readFileSync } from "node:fs";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { root } from "./cases.js";

function resources(language, part) {
  const folder = `${root}locales/${language}/${part}`;
  return readdirSync(folder).map((name) => new FluentResource(readFileSync(`${folder}/${name}`, "utf8")));
}

export const messageIds = (language, part) => resources(language, part).flatMap(({ body }) => body.map(({ id }) => id));

/** `say` for one language's `page` or `core`. It throws for a message that the language lacks. */
export function catalogue(language, part) {
  const bundle = new FluentBundle(language, { useIsolating: false });
  for (const resource of resources(language, part)) bundle.addResource(resource);
  return (id, values) => {
    if (!bundle.hasMessage(id)) throw new Error(`locales/${language}/${part} has no ${id}`);
    return bundle.formatPattern(bundle.getMessage(id).value, values);
  };
}
