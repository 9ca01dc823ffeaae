/** A head and shoulders, and a dot for when there are a thousand. Each starts from the middle of its cell. */
const PERSON = "m0-5.6a2.3 2.3 0 1 0 .01 0zm-4 10.6v-2.6a2.6 2.6 0 0 1 2.6-2.6h2.8a2.6 2.6 0 0 1 2.6 2.6v2.6z";
const DOT = "m0-1.9a1.9 1.9 0 1 0 .01 0z";

const PERSONS = { shape: PERSON, across: 20, size: 12.5 };
const DOTS = { shape: DOT, across: 50, size: 5 };

interface Props {
  name: string;
  /** The count in words. */
  figure: string;
  count: number;
  /** How many more there are at the top of a range. */
  perhaps?: number;
  outOf: number;
}

/** An array of figures, with the affected ones together. */
export function People({ name, figure, count, perhaps = 0, outOf }: Props) {
  const { shape, across, size } = outOf === 100 ? PERSONS : DOTS;
  const middle = (cell: number) => (cell + 0.5) * size;
  const one = (place: number) => `M${middle(place % across)} ${middle(Math.floor(place / across))}${shape}`;
  const figures = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => one(from + i)).join("");
  return (
    <figure>
      <figcaption>
        {name}: <strong>{figure}</strong>
      </figcaption>
      <svg
        class="people"
        viewBox={`0 0 ${across * size} ${(outOf / across) * size}`}
        role="img"
        aria-label={`${name}: ${figure}`}
      >
        <path d={figures(0, count)} class="affected" />
        <path d={figures(count, count + perhaps)} class="perhaps" />
        <path d={figures(count + perhaps, outOf)} class="spared" />
      </svg>
    </figure>
  );
}
