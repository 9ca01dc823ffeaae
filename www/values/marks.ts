// A form's cell has a decimal point in every locale. To some readers, a point marks thousands.

import { useRef } from "preact/hooks";
import type { Field } from "../../pkg/wasm/core.js";
import { readersTag } from "../words/reader";
import { cellOf, shownAs } from "../words/typed";

/** A cell with the reader's decimal mark. */
export function shownCell({ isNumeric }: Field, cell: string): string {
  return isNumeric ? shownAs(cell, readersTag.value) : cell;
}

/** What the reader has typed, as a cell. */
export function typedCell({ isNumeric }: Field, text: string): string {
  return isNumeric ? cellOf(text, readersTag.value) : text;
}

/** For a box that holds a cell. Its `text` is what was typed, until the cell or the language is another. */
export function useTypedCell(field: Field, cell: string): { text: string; read(typed: string): string } {
  const last = useRef<{ typed: string; cell: string; tag: string } | undefined>(undefined);
  const tag = readersTag.value;
  return {
    text: last.current?.cell === cell && last.current.tag === tag ? last.current.typed : shownCell(field, cell),
    read(typed) {
      last.current = { typed, cell: typedCell(field, typed), tag };
      return last.current.cell;
    },
  };
}
