/** A rule's conditions, or a plan's steps. */
export function List({ items }: { items: string[] }) {
  return (
    <ul class="items">
      {items.map((item, place) => (
        <li key={place}>{item}</li>
      ))}
    </ul>
  );
}
