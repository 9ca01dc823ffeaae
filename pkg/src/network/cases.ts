import type { Agreement, Finding, Question, Workspace } from "../../wasm/core.js";
import { checkIndex } from "../arguments.js";
import { Records } from "../records.js";
import { changedCopy } from "./files.js";
import type { Network } from "./network.js";

/** Signals, images, histories, texts or sequences, prepared for one network. A row is a case. */
export class Cases extends Records {
  readonly #network: Network;
  /** It has the network, and the cases as its record. */
  #workspace: Workspace | undefined;
  /** The reference cases that it has too. */
  readonly #cohort: Records | undefined;
  /** A copy with other reference cases. It is kept, since a new one would score them again. */
  #against: { cohort: Records; workspace: Workspace } | undefined;
  /** A copy in which these are the reference cases. */
  #asCohort: Workspace | undefined;
  #findings: Finding[] | undefined;
  readonly #leave: () => void;

  constructor(network: Network, workspace: Workspace, cohort: Records | undefined) {
    super(undefined, [], workspace.overview().record?.patients ?? 0);
    this.#network = network;
    this.#workspace = workspace;
    this.#cohort = cohort;
    this.#leave = network.adopt(this);
  }

  /** Another network's cases were prepared by its own card. */
  static of(network: Network, cases: Records | undefined): Cases {
    if (cases instanceof Cases && cases.#network === network) return cases;
    throw new TypeError("Pass cases that this model's readRecords returned.");
  }

  /** A workspace with these as its record, to be copied and not changed. */
  asRecord(cohort?: Records): Workspace {
    if (!cohort) return this.#live;
    const reference = Cases.of(this.#network, cohort).#live;
    if (cohort === this.#cohort) return this.#live;
    if (this.#against?.cohort !== cohort) {
      const workspace = changedCopy(this.#live, (copy) => copy.setCohortOf(reference));
      this.#against?.workspace.free();
      this.#against = { cohort, workspace };
    }
    return this.#against.workspace;
  }

  /** Likewise, with these as its reference cases. */
  asCohort(): Workspace {
    this.#asCohort ??= changedCopy(this.#live, (copy) => {
      copy.setCohortOf(this.#live);
      copy.change({ close: "record" });
    });
    return this.#asCohort;
  }

  get #live(): Workspace {
    if (!this.#workspace) throw new Error("These records have been freed.");
    return this.#workspace;
  }

  protected override get table(): never {
    throw new TypeError("These records are a network's cases, and a table's rows are needed.");
  }

  override get findings(): Finding[] {
    this.#findings ??= this.#live.caseFindings();
    return this.#findings;
  }

  override get questions(): Question[] {
    return questionsIn(this.findings);
  }

  override get soundRows(): number[] {
    const withheld = new Set(this.findings.filter(({ severity }) => severity === "blocking").map(({ row }) => row));
    return withheld.has(null)
      ? []
      : Array.from({ length: this.length }, (_, row) => row).filter((row) => !withheld.has(row));
  }

  override get agreement(): Agreement | undefined {
    return this.#live.overview().author?.agreement ?? undefined;
  }

  override get sources() {
    return [];
  }

  override get asOf() {
    return undefined;
  }

  override get saved() {
    return undefined;
  }

  override get unorderedColumns() {
    return undefined;
  }

  override name(row: number): string {
    return this.#live.caseName(checkIndex(row, this.length, "row"));
  }

  override select(rows: readonly number[]): Records {
    const indexes = Uint32Array.from(rows, (row) => checkIndex(row, this.length, "row"));
    return new Cases(
      this.#network,
      changedCopy(this.#live, (copy) => copy.selectCases(indexes)),
      this.#cohort,
    );
  }

  override free(): void {
    this.#leave();
    for (const workspace of [this.#workspace, this.#against?.workspace, this.#asCohort]) workspace?.free();
    this.#workspace = this.#against = this.#asCohort = undefined;
  }
}

export function questionsIn(findings: Finding[]): Question[] {
  return [
    ...new Map(findings.flatMap(({ question }) => (question ? [[question.id, question] as const] : []))).values(),
  ];
}
