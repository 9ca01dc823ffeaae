/** A head and shoulders, and a dot for when there are a thousand. Each starts from the middle of its cell. */
const PERSON = "m0-5.6a2.3 2.3 0 1 0 .01 0zm-4 10.6v-2.6a2.6 2.6 0 0 1 2.6-2.6h2.8a2.6 2.6 0 0 1 2.6 2.6v2.6z";
const DOT = "m0-1.9a1.9 1.9 0 1 0 .01 0z";

/** An array of figures, with the affected ones together. */
export function People({ caption, count, outOf }: { caption: string; count: number; outOf: number }) {
  const [shape, across, size] = outOf === 100 ? [PERSON, 20, 12.5] : [DOT, 50, 5];
  const figures = (from: number, to: number) =>
    Array.from(
      { length: to - from },
      (_, i) => `M${(((from + i) % across) + 0.5) * size} ${(Math.floor((from + i) / across) + 0.5) * size}${shape}`,
    ).join("");
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <svg viewBox={`0 0 ${across * size} ${(outOf / across) * size}`} role="img" aria-label={caption}>
        <path d={figures(0, count)} fill="black" stroke="black" stroke-width="0.4" />
        <path d={figures(count, outOf)} fill="white" stroke="#666" stroke-width="0.4" />
      </svg>
    </figure>
  );
}
