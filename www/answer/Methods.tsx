import type { Provenance } from "../../pkg/wasm/core.js";

function sentence({ method, exact, scale, backgroundRows, samples, seed, settings }: Provenance): string {
  const numbers = { "background rows": backgroundRows, samples, seed, ...settings };
  const stated = Object.entries(numbers)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)} ${value}`);
  return `${method.replace(/^./, (first) => first.toUpperCase())} (${[exact ? "exact" : "an estimate", `${scale} scale`, ...stated].join("; ")}).`;
}

/** Every method and setting, as one paragraph. */
export function Methods({ used }: { used: Provenance[] }) {
  const models = new Set(
    used.map(
      ({ version, modelDigest, trees }) =>
        `Bedside ${version}, on the model file whose XXH3-128 digest is ${modelDigest}${trees ? `, using ${trees === "all" ? "all its" : "its best"} trees` : ""}.`,
    ),
  );
  return <p class="methods">{[...models, ...new Set(used.map(sentence))].join(" ")}</p>;
}
