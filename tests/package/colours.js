// How colours, written #rrggbb, look to readers.

/** On linear RGB: Machado, Oliveira and Fernandes's protanopia, deuteranopia and tritanopia. */
export const DICHROMACIES = [
  [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
  ],
  [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.01182, 0.04294, 0.968881],
  ],
  [
    [1.255528, -0.076749, -0.178779],
    [-0.078411, 0.930809, 0.147602],
    [0.004733, 0.691367, 0.3039],
  ],
];
const TO_WHITE_XYZ = [
  [0.4339, 0.3762, 0.1899],
  [0.2126, 0.7152, 0.0722],
  [0.0177, 0.1095, 0.8728],
];
const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, cell, place) => sum + cell * vector[place], 0));

function linear(hex) {
  const shares = hex.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16) / 255);
  return shares.map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
}

export function cielab(hex, dichromacy) {
  const seen = times(dichromacy, linear(hex)).map((share) => Math.min(1, Math.max(0, share)));
  const [x, y, z] = times(TO_WHITE_XYZ, seen).map((own) => (own > 0.008856 ? Math.cbrt(own) : 7.787 * own + 16 / 116));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** In CIELAB, between any two of the colours, under any dichromacy. */
export function leastDifference(colours) {
  const gaps = DICHROMACIES.flatMap((dichromacy) => {
    const seen = colours.map((colour) => cielab(colour, dichromacy));
    return seen.flatMap((a, place) =>
      seen.slice(0, place).map((b) => Math.hypot(...a.map((own, axis) => own - b[axis]))),
    );
  });
  return Math.min(...gaps);
}

/** As WCAG defines it. */
export function contrast(one, other) {
  const [a, b] = [one, other].map((hex) => times(TO_WHITE_XYZ, linear(hex))[1] + 0.05);
  return Math.max(a / b, b / a);
}
