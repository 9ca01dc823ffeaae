import { readdirSync, readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { isPart, readCatalogue } from "../../scripts/messages.js";
import { root } from "../../scripts/shell.js";

/** The page's words, as a browser with this language loads them. */
function wordsFor(language) {
  vi.resetModules();
  vi.stubGlobal("navigator", { language });
  return import("../../www/words/index.ts");
}

afterEach(() => vi.unstubAllGlobals());

test("the page says every message of its catalogue", () => {
  const sources = readdirSync(`${root}www`, { recursive: true }).filter((name) => /(?<!\.d)\.tsx?$/.test(name));
  const code = sources.map((name) => readFileSync(`${root}www/${name}`, "utf8")).join("\n");
  const english = readCatalogue("en");
  const unused = [...english.keys()].filter((id) => !code.includes(`"${id}"`) && !isPart(id, english));
  expect(unused).toEqual([]);
});

test("a language with no catalogue has its own numbers and dates in English sentences", async () => {
  const { say, formatNumber, formatDate, allOf } = await wordsFor("fr-FR");
  expect(say("handout_in_all", { count: 2.5, all: 100 })).toBe("2,5 in 100");
  // French would take the singular.
  expect(say("handout_unit_years", { count: 0 })).toBe("years");
  expect(formatNumber(-0.1 - 0.2)).toBe("−0,3");
  expect(formatDate("2027-03-01")).toBe("1 mars 2027");
  expect(allOf(["a", "b"])).toBe("a and b");
});

test("a message is in the reader's language if it has been translated", async () => {
  const { say } = await wordsFor("es-MX");
  expect(say("handout_in_all", { count: 2.5, all: 100 })).toBe("2.5 de cada 100");
});

test("a malformed locale is read as English", async () => {
  const { say } = await wordsFor("en-US@posix");
  expect(say("handout_in_all", { count: 3, all: 1000 })).toBe("3 in 1,000");
});

test("the pseudo-locale widens everything but the user's text", async () => {
  const { say, allOf } = await wordsFor("en-XA");
  expect(say("handout_in_all", { count: "abc", all: 10 })).toBe("abc ｉｎ １０");
  expect(allOf(["a", "b"])).toBe("a ａｎｄ b");
});

test("an element stands in its place within a sentence", async () => {
  const { sayAround } = await wordsFor("en");
  const element = (await import("preact")).h("strong", null, "3");
  expect(sayAround("handout_in_all", { count: element, all: 100 })).toEqual(["", element, " in 100"]);
});
