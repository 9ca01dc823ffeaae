// Asking one of this folder's Python programs.

import { ask } from "../scripts/shell.js";

/**
 * The JSON that it prints.
 * @param {{ python: string }} bench
 * @param {string} program
 * @param {(string | number)[]} args
 */
export function askPython({ python }, program, ...args) {
  const command = [`bench/${program}`, ...args.map(String)];
  const printed = ask(python, command);
  if (printed === undefined) throw new Error(`Failed: ${python} ${command.join(" ")}`);
  return JSON.parse(printed);
}
