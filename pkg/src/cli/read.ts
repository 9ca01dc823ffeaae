// Reading one file.

import { readFile, stat } from "node:fs/promises";
import { checkFileSize } from "../../wasm/core.js";
import { isOnnxName } from "../arguments.js";

export interface Input {
  path: string;
  bytes: Uint8Array;
}

export const pathsRead = new Set<string>();

export function readInput(path: string): Promise<Input> {
  return naming(path, async () => {
    checkFileSize((await stat(path)).size, isOnnxName(path));
    pathsRead.add(path);
    return { path, bytes: await readFile(path) };
  });
}

/** A failure names the file. */
export async function naming<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
}
