import type { Agreement, CoreRecords, Feature, Finding, Question, Reopened, ValueSource } from "../wasm/core.js";
import { checkIndex } from "./arguments.js";

/** Patients bound to one model's features. Made by `Model.readRecords`. */
export class Records {
  readonly length: number;
  readonly #features: readonly Feature[];
  #core: CoreRecords | undefined;
  #findings: Finding[] | undefined;

  /** @internal */
  constructor(core: CoreRecords | undefined, features: readonly Feature[], length = core?.length() ?? 0) {
    this.#core = core;
    this.#features = features;
    this.length = length;
  }

  /** @internal */
  static checked(records: Records | undefined): Records {
    if (records instanceof Records) return records;
    throw new TypeError("Pass records that readRecords returned.");
  }

  /** @internal */
  static core(records: Records | undefined): CoreRecords {
    return Records.checked(records).table;
  }

  /** @internal */
  protected get table(): CoreRecords {
    if (!this.#core) throw new Error("These records have been freed.");
    return this.#core;
  }

  /**
   * What is wrong with the file and its rows. A blocking finding withholds results.
   * It lists the first 1,000 of each severity, and then how many more there are: `select` a row for its own.
   */
  get findings(): Finding[] {
    this.#findings ??= Records.core(this).findings();
    return this.#findings;
  }

  /** The findings' open questions, each once. Answer them with the `answers` option of `readRecords`. */
  get questions(): Question[] {
    return Records.core(this).questions();
  }

  /** The date and source of each value, in a record of one measure a line or a FHIR bundle. */
  get sources(): ValueSource[] {
    return Records.core(this).sources();
  }

  /** The date that was read up to, when the record has times. */
  get asOf(): string | undefined {
    return Records.core(this).asOf();
  }

  /** If the file is a saved result: its settings, and whether this model gives the same. */
  get saved(): Reopened | undefined {
    return Records.core(this).saved() ?? undefined;
  }

  /** How the model compares with the author's own predictions, if the file has a column of them. */
  get agreement(): Agreement | undefined {
    return Records.core(this).agreement() ?? undefined;
  }

  /** The rows that have no blocking finding, counting from 0. */
  get soundRows(): number[] {
    return Array.from(Records.core(this).soundRows());
  }

  /** The file's columns, when the model has no names and their order is yet to be confirmed. */
  get unorderedColumns(): string[] | undefined {
    return Records.core(this).unorderedColumns();
  }

  /** `Row 3`, with the patient's identifier if the file has one. */
  name(row: number): string {
    return Records.core(this).name(checkIndex(row, this.length, "row"));
  }

  select(rows: readonly number[]): Records {
    const indexes = Uint32Array.from(rows, (row) => checkIndex(row, this.length, "row"));
    return new Records(Records.core(this).select(indexes), this.#features);
  }

  /** Each row's values, by feature, with derived ones worked out. Null is a value that is missing or could not be read. */
  toObjects(): Record<string, number | string | null>[] {
    const core = Records.core(this);
    const values = core.values();
    const decode = (row: number, place: number, { kind }: Feature) => {
      const value = values[row * this.#features.length + place] ?? Number.NaN;
      if (Number.isNaN(value)) return null;
      return kind === "category" || kind === "label" ? core.cell(row, place) || null : value;
    };
    return Array.from({ length: this.length }, (_, row) =>
      Object.fromEntries(this.#features.map((feature, place) => [feature.name, decode(row, place, feature)])),
    );
  }

  /** Releases the memory now, rather than when the garbage collector runs. */
  free(): void {
    this.#core?.free();
    this.#core = undefined;
  }
}
