// One worker, from its start until it is stopped or crashes. No call to it is left unanswered.

import { type Remote, wrap } from "comlink";
import { compileCore } from "../../pkg/src/core";
import { type Crash, CrashError } from "../../pkg/src/instance";
import { say } from "../words";
import { readersTag } from "../words/reader";
import type { CrashReport, Engine } from "./worker";
import EngineWorker from "./worker?worker&inline";

/** The core is compiled, and its worker answers, within a few seconds even on a slow device. */
const MOST_MILLISECONDS_TO_START = 30_000;

/** The browser cannot run the core, or a worker for it. */
export class StartError extends Error {}

/** The worker ended before it came to this call, which is not to blame. */
export class Interrupted extends Error {}

export class Connection {
  readonly #worker: Worker;
  readonly #remote: Remote<Engine>;
  /** How to fail each call that awaits its answer, oldest first. */
  readonly #waiting = new Set<(error: Error) => void>();
  /** The locale that the worker was last given. */
  #tag: string | undefined;
  #isStarted = false;
  #hasEnded = false;
  #onCrash: ((crash: Crash) => void) | undefined;

  /** It rejects with a `StartError`. */
  static async start(onCrash?: (crash: Crash) => void): Promise<Connection> {
    let connection: Connection | undefined;
    const timer = setTimeout(() => connection?.stop(), MOST_MILLISECONDS_TO_START);
    try {
      // The worker loads while the core is unpacked and compiled.
      connection = new Connection();
      const module = await compileCore().catch(() => Promise.reject(new StartError(say("engine_old_browser"))));
      await connection.call((engine) => engine.start(module));
      connection.#isStarted = true;
      connection.#onCrash = onCrash;
      return connection;
    } catch (error) {
      connection?.stop();
      throw error instanceof StartError ? error : new StartError(say("engine_cannot_start"));
    } finally {
      clearTimeout(timer);
    }
  }

  private constructor() {
    this.#worker = new EngineWorker();
    this.#remote = wrap<Engine>(this.#worker);
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Partial<CrashReport>>) => {
      if (data.crash) this.#crashed(data.crash);
    });
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#crashed({ cause: "fault", place: undefined });
    });
  }

  call<T>(action: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#hasEnded) throw new Interrupted();
      this.#waiting.add(reject);
      const ask = async () => {
        this.#followReader();
        return action(this.#remote);
      };
      ask()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  stop(): void {
    this.#hasEnded = true;
    this.#worker.terminate();
    for (const fail of this.#waiting) fail(new Interrupted());
    this.#waiting.clear();
  }

  /** A worker takes its calls in order, so every later answer is in the reader's language. */
  #followReader(): void {
    if (!this.#isStarted || this.#tag === readersTag.peek()) return;
    this.#tag = readersTag.peek();
    void this.#remote.setLocale(this.#tag);
  }

  /** A worker takes its calls in order, so the oldest is the one that crashed. */
  #crashed(crash: Crash): void {
    if (this.#hasEnded) return;
    const [failOldest] = this.#waiting;
    failOldest?.(new CrashError(crash));
    this.stop();
    this.#onCrash?.(crash);
  }
}
