// Files that belong together, and the workspace that they are opened in.

import { Files, type Slot, type Workspace } from "../../wasm/core.js";
import { checkBytes } from "../arguments.js";

/** A file's contents. Its name is needed only where that is how other files refer to it. */
export type GivenFile = Uint8Array | { name: string; bytes: Uint8Array };

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export function named(given: GivenFile | GivenFile[], mayBeNetwork = false): NamedBytes[] {
  return (Array.isArray(given) ? given : [given]).map((file) =>
    ArrayBuffer.isView(file)
      ? { name: "", bytes: checkBytes(file, mayBeNetwork) }
      : { bytes: checkBytes(file?.bytes, mayBeNetwork), name: String(file.name ?? "") },
  );
}

export function openFiles(workspace: Workspace, slot: Slot, given: NamedBytes[]): void {
  const files = new Files();
  for (const { name, bytes } of given) files.add(name, bytes);
  workspace.openFiles(slot, files);
}

/** The page keeps a file that it cannot use yet, and says why. A program is told at once. */
export function checkUsable(workspace: Workspace, slot: Slot): void {
  const problem = workspace.overview().files.find((file) => file.slot === slot)?.problem;
  if (problem) throw new Error(problem);
}

/** A copy after `change`, which the caller frees. It shares the network and the work that was kept. */
export function changedCopy(workspace: Workspace, change: (copy: Workspace) => void): Workspace {
  const copy = workspace.copy();
  try {
    change(copy);
    return copy;
  } catch (error) {
    copy.free();
    throw error;
  }
}

export function withCopy<T>(workspace: Workspace, use: (copy: Workspace) => T): T {
  const copy = workspace.copy();
  try {
    return use(copy);
  } finally {
    copy.free();
  }
}
