// Bytes as ASCII text, six to every seven characters. In base64 the page would be 0.7 MB larger, and over its limit.

/** Neither "<" nor what HTML or an editor may change: NUL, tabs, line breaks, spaces and the end-of-file mark. */
const DIGITS = Uint8Array.from({ length: 0x7f }, (_, code) => code).filter(
  (code) => !/[\0\s<\cZ]/.test(String.fromCharCode(code)),
);
/** Its seventh power is just over 2⁴⁸. */
const BASE = 116;
const HALF = 2 ** 24;

/** A 1 follows the last byte, which shows where the padding starts. */
export function toDense(bytes: Uint8Array): string {
  const groups = Math.floor(bytes.length / 6) + 1;
  const padded = new Uint8Array(6 * groups);
  padded.set(bytes);
  padded[bytes.length] = 1;
  const characters = new Uint8Array(7 * groups);
  for (let group = 0; group < groups; group++) {
    let value = padded.subarray(6 * group, 6 * group + 6).reduceRight((sum, byte) => 256 * sum + byte, 0);
    for (let place = 6; place >= 0; place--) {
      characters[7 * group + place] = DIGITS[value % BASE] ?? 0;
      value = Math.floor(value / BASE);
    }
  }
  return new TextDecoder().decode(characters);
}

export function fromDense(text: string): Uint8Array {
  const digitOf = new Uint8Array(0x80);
  for (const [digit, code] of DIGITS.entries()) digitOf[code] = digit;
  const characters = new TextEncoder().encode(text);
  const bytes = new Uint8Array(6 * Math.ceil(characters.length / 7));
  for (let from = 0, to = 0; from < characters.length; to += 6) {
    let value = 0;
    for (const end = from + 7; from < end; from++) value = BASE * value + (digitOf[characters[from] ?? 0] ?? 0);
    const high = Math.floor(value / HALF);
    const low = value - high * HALF;
    for (let place = 0; place < 3; place++) {
      bytes[to + place] = low >> (8 * place);
      bytes[to + 3 + place] = high >> (8 * place);
    }
  }
  return bytes.subarray(0, bytes.lastIndexOf(1));
}
