// Long work that the user has started, and what becomes of it when its button leaves the screen.

import { signal } from "@preact/signals";
import { messageOf } from "./bridge";
import type { Watch } from "./jobs";

/** After every answer on screen. */
const RANK = 4;

/** Tasks that have lost their buttons: those that go on, and those whose end has yet to be told. */
export const strays = signal<RunningTask[]>([]);

export class RunningTask {
  readonly state = signal<"working" | "done" | "stopped" | "failed">("working");
  readonly progress = signal(0);
  #error: unknown;
  readonly #work = new AbortController();

  constructor(
    readonly label: string,
    run: (watch: Watch) => Promise<void>,
  ) {
    // It takes the place of an earlier run, and of the news of one.
    for (const stray of strays.value) if (stray.label === label) stray.dismiss();
    run({ signal: this.#work.signal, rank: RANK, onProgress: (done) => (this.progress.value = done) }).then(
      () => this.#end("done"),
      (error) => {
        this.#error = error;
        this.#end("failed");
      },
    );
  }

  /** Why it failed. */
  get message(): string {
    return this.#error ? messageOf(this.#error) : "";
  }

  stop(): void {
    this.#end("stopped");
    this.#work.abort();
  }

  /** From now on the page tells of it, above whichever view is shown. */
  leave(fate: "go on" | "stop"): void {
    if (this.state.value !== "working") return;
    if (fate === "stop") this.stop();
    if (!strays.value.includes(this)) strays.value = [...strays.value, this];
  }

  dismiss(): void {
    this.stop();
    strays.value = strays.value.filter((stray) => stray !== this);
  }

  #end(state: "done" | "stopped" | "failed"): void {
    if (this.state.value === "working") this.state.value = state;
  }
}
