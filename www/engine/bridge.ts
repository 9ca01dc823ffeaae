// The one way to the worker that holds the open files. If it crashes, another takes its place.

import { signal } from "@preact/signals";
import type { Remote } from "comlink";
import { isOnnxName } from "../../pkg/src/arguments.js";
import { withCore } from "../../pkg/src/core";
import { type Crash, CrashError } from "../../pkg/src/instance";
import { checkFileSize, type Overview } from "../../pkg/wasm/core.js";
import { say } from "../words";
import { readersTag } from "../words/reader";
import { Answers } from "./answers";
import { type Change, ChangeLog, isOfRecordAlone, makeChange } from "./changes";
import { Connection, Interrupted, StartError } from "./connection";
import type { Engine, HeldFile } from "./worker";

export type Health =
  | { state: "sound" }
  | { state: "unstarted"; message: string }
  /** The files are `lost` if they could not be opened again. */
  | { state: "reopening" | "reopened" | "lost"; crash: Crash };

export const health = signal<Health>({ state: "sound" });

/** The core's recent refusals in the reader's language, by their first wording. */
export const rewordedRefusals = signal(new Map<string, string>());

export const answers = new Answers();
readersTag.subscribe(() => answers.forget("all"));

let log = new ChangeLog();
let current = watched(Connection.start(onCrash));

function watched(starting: Promise<Connection>): Promise<Connection> {
  starting.catch((error) => (health.value = { state: "unstarted", message: messageOf(error) }));
  return starting;
}

function onCrash(crash: Crash): void {
  // `reopened` deals with a crash of its own making.
  if (health.value.state === "reopening") return;
  health.value = { state: "reopening", crash };
  current = watched(reopened(crash));
}

/** A new worker with every accepted change. The one that crashed was never accepted, so it is not tried again. */
async function reopened(crash: Crash): Promise<Connection> {
  const connection = await Connection.start(onCrash);
  try {
    await log.replay(connection);
    health.value = { state: "reopened", crash };
    return connection;
  } catch {
    connection.stop();
    log = new ChangeLog();
    answers.forget("all");
    const empty = await Connection.start(onCrash);
    health.value = { state: "lost", crash };
    return empty;
  }
}

/** Work that needs the same worker throughout. It starts over if other work crashes, and fails if it crashes itself. */
export async function withWorker<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
  for (;;) {
    const starting = current;
    try {
      return await work(await starting);
    } catch (error) {
      if (!(error instanceof Interrupted) || current === starting) throw error;
    }
  }
}

/** Asks something that leaves the open files as they are. */
export function call<T>(action: (engine: Remote<Omit<Engine, Change[0]>>) => Promise<T>): Promise<T> {
  return withWorker((connection) => connection.call(action));
}

/** Changes what is open: `change("change", { horizon: 5 })`. */
export function change(...wanted: Change): Promise<Overview> {
  return withWorker(async (connection) => {
    const overview = await makeChange(connection, wanted);
    log.add(wanted, overview);
    answers.forget(isOfRecordAlone(wanted, overview) ? "patients'" : "all");
    return overview;
  });
}

function sizeRefusal({ size, name }: File): string | undefined {
  try {
    checkFileSize(size, isOnnxName(name));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** It is worded anew whenever it is shown, so that it follows the language. */
class TooLarge extends Error {
  constructor(readonly file: File) {
    super();
  }

  override get message(): string {
    return sizeRefusal(this.file) ?? "";
  }
}

/** A copy, since a `File` cannot be read again once it has changed on disk. */
export async function hold(file: File): Promise<HeldFile> {
  await current;
  if (await withCore(() => sizeRefusal(file))) throw new TooLarge(file);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Whether the fault is Bedside's or the browser's, and no refusal of what was asked. */
export function isBreakdown(error: unknown): boolean {
  return error instanceof CrashError || error instanceof StartError;
}

export function messageOf(error: unknown): string {
  if (error instanceof CrashError) return say("engine_crashed", { cause: error.crash.cause });
  const { message } = error as Error;
  return rewordedRefusals.value.get(message) ?? message;
}
