// Finished answers, kept for as long as they hold, so that none is computed twice.

/** Of their JSON. The least recently used go first. */
const MOST_CHARACTERS = 16_000_000;

interface Kept {
  answer: unknown;
  size: number;
  isOfCohort: boolean;
}

export class Answers {
  readonly #kept = new Map<string, Kept>();
  #size = 0;
  /** Counts the times that any were forgotten. */
  #era = 0;

  constructor(readonly most = MOST_CHARACTERS) {}

  /** `question` is all that the answer depends on, beside the open files and the language. */
  recall(question: string): unknown {
    const kept = this.#kept.get(question);
    if (!kept) return undefined;
    this.#kept.delete(question);
    this.#kept.set(question, kept);
    return kept.answer;
  }

  /** Call before the work begins. What it gives keeps the answer, unless any have been forgotten meanwhile. */
  expect(question: string): (answer: unknown, isOfCohort: boolean) => void {
    const era = this.#era;
    return (answer, isOfCohort) => {
      if (era !== this.#era) return;
      const size = question.length + JSON.stringify(answer).length;
      if (size > this.most) return;
      this.#drop(question);
      this.#kept.set(question, { answer, size, isOfCohort });
      this.#size += size;
      for (const oldest of this.#kept.keys()) if (this.#size > this.most) this.#drop(oldest);
    };
  }

  forget(which: "all" | "patients'"): void {
    this.#era++;
    for (const [question, { isOfCohort }] of this.#kept) if (which === "all" || !isOfCohort) this.#drop(question);
  }

  #drop(question: string): void {
    this.#size -= this.#kept.get(question)?.size ?? 0;
    this.#kept.delete(question);
  }
}
