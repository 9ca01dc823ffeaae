// The newest things that the page uses. A browser that has them has the rest.

/** A module with one type: a function of a SIMD vector and a reference. */
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 0x60, 2, 0x7b, 0x6f, 0];

const NEEDS: (() => unknown)[] = [
  () => WebAssembly.validate(new Uint8Array(PROBE)),
  () => Worker,
  () => CompressionStream && DecompressionStream,
  () => Intl.Locale && Intl.ListFormat && Intl.PluralRules,
  () => HTMLDialogElement.prototype.showModal,
  () => Array.prototype.toSorted,
  () => CSS.supports("selector(:has(a))"),
];

export function hasAllNeeds(): boolean {
  try {
    return NEEDS.every((need) => need());
  } catch {
    return false;
  }
}
