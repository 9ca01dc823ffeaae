// Reading and changing one value deep in a card, which is plain JSON.

/** The keys that lead from a card to one of its values. */
export type Path = (string | number)[];

export function valueIn(whole: unknown, path: Path): unknown {
  return path.reduce(own, whole);
}

/** A copy of `part` with `value` at the path. Undefined removes the key. */
export function withValue(part: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(own(part, key), rest, value);
  if (typeof key === "number") return (part as unknown[]).with(key, inner);
  const { [key]: _, ...others } = (part ?? {}) as Record<string, unknown>;
  return inner === undefined ? others : { ...(part as object), [key]: inner };
}

/** A feature may be called `constructor`. */
function own(part: unknown, key: string | number): unknown {
  return part && Object.hasOwn(part, key) ? (part as Record<string, unknown>)[key] : undefined;
}

const isObject = (part: unknown): part is object => typeof part === "object" && part !== null && !Array.isArray(part);

/** `onto`, with each change that made `changed` of `base`. */
export function rebased(base: unknown, changed: unknown, onto: unknown): unknown {
  if (changed === base) return onto;
  if (onto === base || !isObject(changed) || !isObject(onto)) return changed;
  const keys = new Set([...Object.keys(onto), ...Object.keys(changed)]);
  const merged = [...keys].map((key) => [key, rebased(own(base, key), own(changed, key), own(onto, key))]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** For a set or a map of paths. */
export const keyOf = (path: Path) => JSON.stringify(path);

export const startsWith = (path: Path, start: Path) => start.every((key, place) => String(key) === String(path[place]));

/** The entry of `features` that a path describes, in any language. */
export function featureOf(path: Path): string | undefined {
  const [section, name] = path[0] === "translations" ? path.slice(2) : path;
  return section === "features" && typeof name === "string" ? name : undefined;
}

/** Whether any value of `part` passes the test. A list is one value, and so is an empty object. */
export function someValue(part: unknown, test: (path: Path) => boolean, path: Path = []): boolean {
  const inner = isObject(part) ? Object.entries(part) : [];
  if (inner.length === 0) return path.length > 0 && test(path);
  return inner.some(([key, value]) => someValue(value, test, [...path, key]));
}
