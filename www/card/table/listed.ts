// What a dictionary says, where the card already says something else.

import { batch } from "@preact/signals";
import { enter } from "../entering";
import type { Path } from "../paths";
import { rejected } from "../proposals";
import { valueAt } from "../state";
import type { Input } from "./rows";

export type Wording = [path: Path, text: string];

const listedFor = ({ proposal }: Input) => (rejected.value.declined.has(proposal?.id ?? "") ? null : proposal?.listed);

const differs = (path: Path, text: string) => ![undefined, text].includes(valueAt(path) as string | undefined);

/** Its name for the input, and for each code. */
export function otherNames(input: Input): Wording[] {
  const { label, categories = {} } = listedFor(input) ?? {};
  const entry = ["features", input.name];
  const ofCodes = Object.entries(categories).map(([code, own]) => [[...entry, "categories", code, "label"], own.label]);
  return ([[[...entry, "label"], label], ...ofCodes] as [Path, string | null | undefined][]).filter(
    (own): own is Wording => typeof own[1] === "string" && differs(own[0], own[1]),
  );
}

export function otherUnit(input: Input): string | undefined {
  const unit = listedFor(input)?.unit;
  return unit && differs(["features", input.name, "unit"], unit) ? unit : undefined;
}

export function enterAll(names: Wording[]): void {
  batch(() => {
    for (const [path, text] of names) enter(path, text);
  });
}
