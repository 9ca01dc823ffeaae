// How the page reads a typed number, for each kind of reader.

import { afterEach, expect, test, vi } from "vitest";

/** The page's modules, as a browser with these languages loads them. */
async function inBrowser(...languages) {
  vi.resetModules();
  vi.stubGlobal("navigator", { language: languages[0], languages });
  const modules = [
    import("../../www/words/index.ts"),
    import("../../www/words/reader.ts"),
    import("../../www/words/typed.ts"),
  ];
  return Object.assign({}, ...(await Promise.all(modules)));
}

afterEach(() => vi.unstubAllGlobals());

/** A browser's languages, the language of the page, and what `1.200` and `1,200` are then. NaN is asked about. */
const READERS = [
  [["en-US"], "en", 1.2, NaN],
  [["en-US"], "es", NaN, NaN],
  [["es-ES"], "es", NaN, 1.2],
  [["es-AR"], "es", NaN, 1.2],
  [["es-ES"], "en", NaN, NaN],
  [["es-MX"], "es", NaN, NaN],
  [["es-US", "en-US"], "en", 1.2, NaN],
  [["de-DE", "en"], "en", NaN, 1.2],
];

test.each(READERS)(
  "a browser in %s, showing %s, reads 1.200 as %s and 1,200 as %s",
  async (languages, shown, ...meant) => {
    const { chooseLanguage, readersTag, numberOf, readings, shownAs } = await inBrowser(...languages);
    chooseLanguage(shown);
    const read = (text) => numberOf(text, readersTag.value);
    expect(["1.200", "1,200"].map(read)).toEqual(meant);
    for (const text of ["1.200", "1,200"].filter((text) => Number.isNaN(read(text)))) {
      expect(readings(text, readersTag.value).map(read)).toEqual([1200, 1.2]);
    }
    const plain = { "1,2": 1.2, 1.2: 1.2, "0,125": 0.125, "1.234,5": 1234.5, "1,234.5": 1234.5, "1.200.000": 1.2e6 };
    const others = {
      "−2,5": -2.5,
      "1,500e-3": 0.0015,
      "１，２": 1.2,
      "1,2,3": NaN,
      "0x10": NaN,
      "1e999": NaN,
      ",": NaN,
    };
    for (const [text, value] of Object.entries({ ...plain, ...others })) expect(read(text), text).toBe(value);
    for (const value of [1.015, 1.2, -12.345, 999.999, 1200, 1234.567, 0.001, 1.234e-7]) {
      expect(read(shownAs(String(value), readersTag.value))).toBe(value);
    }
  },
);

test("a unit stays as it was typed, and an ambiguous number stays ambiguous for the next reader", async () => {
  const { cellOf, shownAs, numberOf } = await inBrowser("es-ES");
  expect(cellOf("88,4 µmol/L", "es-ES")).toBe("88.4 µmol/L");
  expect(shownAs("7.5 ×10³/µL", "es-ES")).toBe("7,5 ×10³/µL");
  for (const tag of ["es-ES", "en"]) expect(numberOf(shownAs(cellOf("1.200", "es-ES"), tag), tag)).toBeNaN();
});

test.each([
  [["es-MX", "en"], "es", "es-MX"],
  [["ca-ES", "es-ES", "en"], "es", "es-ES"],
  [["en-GB", "es"], "en", "en-GB"],
  [["fr-FR", "en-US"], "en", "fr-FR"],
])("a browser in %s gets %s, with the numbers of %s", async (languages, ...expected) => {
  const { language, readersTag } = await inBrowser(...languages);
  expect([language.value, readersTag.value]).toEqual(expected);
});

test.each([
  [["en-US"], "1.5"],
  [["en-GB", "es"], "1.5"],
  [["en-US", "es-ES"], "1,5"],
  [["de-DE", "en"], "1,5"],
  [["es"], "1,5"],
])("a browser in %s that is switched to Spanish writes %s", async (languages, written) => {
  const { chooseLanguage, formatNumber } = await inBrowser(...languages);
  chooseLanguage("es");
  expect(formatNumber(1.5)).toBe(written);
});

test("a list of numbers with decimal commas is parted by semicolons", async () => {
  const { allOf } = await inBrowser("es-ES");
  expect([allOf(["1,5", "2", "3"]), allOf(["1", "2", "3"])]).toEqual(["1,5; 2 y 3", "1, 2 y 3"]);
});
