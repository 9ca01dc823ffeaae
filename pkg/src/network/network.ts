// A network on a signal, an image, visits, text or DNA. It answers a model's calls from a workspace of its own.

import { type Slot, Workspace } from "../../wasm/core.js";
import { checkArray, checkOptions } from "../arguments.js";
import { Model } from "../model.js";
import type { RecordOptions } from "../model-options.js";
import type { Companions, Vocabulary } from "../options.js";
import type { Records } from "../records.js";
import type { Opening } from "../workspace.js";
import { Cases, questionsIn } from "./cases.js";
import { changedCopy, checkUsable, type GivenFile, type NamedBytes, named, openFiles, withCopy } from "./files.js";
import { NETWORKS } from "./options.js";

export interface NetworkFiles {
  /** What a comparison calls it. */
  name: string;
  model: Uint8Array;
  data: NamedBytes[];
  card: Uint8Array | undefined;
  vocabulary: NamedBytes[];
}

const PLACES = ["second", "third", "fourth", "fifth", "sixth"] as const;

export class Network extends Model {
  readonly #files: NetworkFiles;
  #workspace: Workspace | undefined;
  /** Each holds the weights, and is of no use to another model. */
  readonly #cases = new Set<WeakRef<Cases>>();

  static open(files: NetworkFiles): Network {
    const workspace = new Workspace();
    try {
      // The card comes first, since it may be all that tells a short signal from a table's row.
      if (files.card) workspace.open("card", "card", files.card);
      openNetwork(workspace, { ...files, card: undefined }, "model", "card");
      if (files.vocabulary.length > 0) openFiles(workspace, "vocabulary", files.vocabulary);
      for (const slot of ["card", "vocabulary"] as const) checkUsable(workspace, slot);
      return new Network(workspace, files);
    } catch (error) {
      workspace.free();
      throw error;
    }
  }

  private constructor(workspace: Workspace, files: NetworkFiles) {
    super({ ...workspace.networkInfo(), network: workspace.overview().network });
    this.#workspace = workspace;
    this.#files = files;
  }

  get #live(): Workspace {
    if (!this.#workspace) throw new Error("This model has been freed.");
    return this.#workspace;
  }

  override get vocabulary(): Vocabulary {
    return NETWORKS;
  }

  override readRecords(files: GivenFile | GivenFile[], options: RecordOptions = {}): Records {
    const { answers = {}, cohort } = checkOptions(options, ["answers", "cohort"]);
    const workspace = changedCopy(this.#opened({ cohort }), (copy) => {
      openFiles(copy, "record", named(files));
      for (const slot of ["model", "card", "record"] as const) checkUsable(copy, slot);
      answer(copy, answers);
    });
    return new Cases(this, workspace, cohort);
  }

  override withRows<T>(opening: Opening, use: (workspace: Workspace) => T): T {
    return withCopy(this.#opened(opening), (workspace) => {
      Network.#add(workspace, opening.companions ?? {});
      return use(workspace);
    });
  }

  #opened(opening: Opening): Workspace {
    const { record, cohort } = opening;
    const alone = this.#live;
    if ("record" in opening) return Cases.of(this, record).asRecord(cohort);
    return cohort ? Cases.of(this, cohort).asCohort() : alone;
  }

  override survey(workspace: Workspace, cohort: Uint8Array | Records): void {
    if (cohort instanceof Cases) workspace.setCohortOf(Cases.of(this, cohort).asRecord());
    else openFiles(workspace, "cohort", named(cohort as Uint8Array));
  }

  static #add(workspace: Workspace, { rivals = [], ...files }: Companions): void {
    for (const slot of ["marks", "encoder", "decoder"] as const) {
      if (!files[slot]) continue;
      openFiles(workspace, slot, named(files[slot]));
      checkUsable(workspace, slot);
    }
    for (const [rank, given] of checkArray(rivals, "rivals").entries()) {
      const { model: rival, name = `#${rank + 2}` } = given instanceof Model ? { model: given } : { ...given };
      const place = PLACES[rank];
      if (!place) throw new RangeError(`There may be up to ${PLACES.length} rivals.`);
      if (!(rival instanceof Network)) throw new TypeError("Each rival must be a network that loadModel returned.");
      openNetwork(workspace, { ...rival.#files, name }, `${place}Model`, `${place}Card`);
      checkUsable(workspace, `${place}Model`);
    }
  }

  override judgedBy(): Model {
    return this;
  }

  /** @internal They are freed with the network, until what this returns is called. */
  adopt(cases: Cases): () => void {
    const held = new WeakRef(cases);
    this.#cases.add(held);
    return () => this.#cases.delete(held);
  }

  override free(): void {
    for (const cases of this.#cases) cases.deref()?.free();
    this.#cases.clear();
    this.#workspace?.free();
    this.#workspace = undefined;
  }
}

function openNetwork(
  workspace: Workspace,
  { name, model, data, card }: NetworkFiles,
  modelSlot: Slot,
  cardSlot: Slot,
): void {
  openFiles(workspace, modelSlot, [{ name, bytes: model }, ...data]);
  if (card) workspace.open(cardSlot, "card", card);
}

/** One answer may raise the question that the next is for. Those about outcomes are asked only by an audit. */
function answer(workspace: Workspace, answers: Record<string, string>): void {
  const question = questionsIn(workspace.caseFindings()).find(({ id }) => Object.hasOwn(answers, id));
  if (!question) {
    const ids = Object.keys(answers);
    if (ids.length > 0) workspace.keepAnswers(ids, Object.values(answers).map(String));
    return;
  }
  const { [question.id]: given, ...others } = answers;
  const choice = question.choices.find(({ value }) => value === given);
  if (!choice)
    throw new Error(`Answer ${question.id} with ${question.choices.map(({ value }) => value).join(" or ")}.`);
  workspace.change({ answer: { slot: "record", question, choice } });
  answer(workspace, others);
}
