import type {
  CoreAttribution,
  CoreModel,
  Feature,
  Headline,
  LimeOptions as LimeSettings,
  Link,
  LocalFit,
  Output,
  Scale,
  Source,
} from "../wasm/core.js";
import { checkBytes, checkIndex, checkOptions } from "./arguments.js";
import { Records } from "./records.js";

export interface RecordOptions {
  /** Accept what the training library accepts, such as an all-missing row, and treat it as that library does. */
  unchecked?: boolean;
  /** An ISO date, for records that carry times. A table of one patient a line has none. */
  asOf?: string;
  /** For features whose column has another name: `{ crea: "Cr" }`. */
  columns?: Record<string, string>;
  /** The input check compares each row with these patients. */
  cohort?: Records;
}

export interface ShapOptions {
  /** Used whole, for interventional values. Without it they are path-dependent. */
  background?: Records;
  /** Default "margin". */
  scale?: Scale;
  /** Only an estimate uses it. */
  seed?: number;
}

export interface LimeOptions extends LimeSettings {
  background: Records;
}

/** `baseline` is `[output]` and `values` is `[row][output][feature]`. An estimate has standard `errors`, laid out like `values`. */
export interface Attribution extends CoreAttribution {
  exact: boolean;
}

/** `values` is `[row][output][feature][feature]`. */
export type Interactions = Omit<CoreAttribution, "errors">;

/** A trained model. Made by `loadModel`. */
export class Model {
  /** In input order. */
  readonly features: readonly Feature[];
  readonly outputs: readonly Output[];
  /** How margins become predictions. */
  readonly link: Link;
  readonly source: Source;
  #live: CoreModel | undefined;

  /** @internal */
  constructor(core: CoreModel) {
    this.#live = core;
    this.features = core.features();
    this.outputs = core.outputs();
    this.link = core.link();
    this.source = core.source();
  }

  /** @internal */
  get core(): CoreModel {
    if (!this.#live) throw new Error("This model has been freed.");
    return this.#live;
  }

  readRecords(bytes: Uint8Array, options: RecordOptions = {}): Records {
    const { cohort, ...reading } = checkOptions(options, ["unchecked", "asOf", "columns", "cohort"]);
    const compared = cohort && Records.core(cohort);
    const core = this.core.readRecords(checkBytes(bytes), reading);
    if (compared) this.core.compare(core, compared);
    return new Records(core, this.features);
  }

  /** `values` is `[row][output]`. The default scale is "response". */
  predict(rows: Records, options: { scale?: Scale } = {}): { values: Float64Array; scale: Scale } {
    const { scale = "response" } = checkOptions(options, ["scale"]);
    return { values: this.core.predict(Records.core(rows), scale), scale };
  }

  /** Shapley values, which lead from `baseline` to each row's prediction. */
  shap(rows: Records, options: ShapOptions = {}): Attribution {
    const { background, scale = "margin", seed = 0 } = checkOptions(options, ["background", "scale", "seed"]);
    if (!background && scale !== "margin" && !(scale === "response" && this.link.name === "identity")) {
      throw new Error(`Without a background, Shapley values are on the "margin" scale, not on "${scale}".`);
    }
    const result = background
      ? this.core.interventional(Records.core(rows), Records.core(background), scale, checkIndex(seed, 2 ** 32, "seed"))
      : this.core.pathDependent(Records.core(rows));
    return { ...result, exact: result.provenance.exact };
  }

  /** Path-dependent, on the margin scale. A pair's effect is halved between its two cells. */
  interactions(rows: Records, options: Record<string, never> = {}): Interactions {
    checkOptions(options, []);
    return this.core.interactions(Records.core(rows));
  }

  /** One estimate for each row. */
  lime(rows: Records, options: LimeOptions): LocalFit[] {
    const known = checkOptions(options ?? {}, ["background", "samples", "seed", "maxFeatures", "output", "scale"]);
    const { background, ...settings } = known;
    if (!background) throw new Error("LIME needs a reference cohort. Pass one as the background option.");
    return this.core.lime(Records.core(rows), Records.core(background), settings);
  }

  /** A CSV of 1,000 invented patients who resemble `cohort`. It is not a formal privacy guarantee. */
  synthesise(cohort: Records, options: { seed?: number } = {}): string {
    const { seed = 0 } = checkOptions(options, ["seed"]);
    return this.core.synthesise(Records.core(cohort), checkIndex(seed, 2 ** 32, "seed"));
  }

  /** A prediction on the response scale, in the page's words. */
  headline(prediction: number, output = 0): Headline {
    return this.core.headline(checkIndex(output, this.outputs.length, "output"), prediction);
  }

  /** Releases the memory now, rather than when the garbage collector runs. */
  free(): void {
    this.#live?.free();
    this.#live = undefined;
  }
}
