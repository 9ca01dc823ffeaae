// A network's files: those that a model or a header names, and those in a folder.

import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { commandCompanions, commandIsRecording } from "../../../wasm/core.js";
import type { NamedBytes } from "../../network/files.js";
import { type Input, naming, readInput } from "../read.js";
import { printError } from "../terminal.js";

const TABLE = /\.(csv|tsv|xlsx)$/i;
/** Histories, texts and sequences. */
const WRITTEN = /\.(txt|json|ndjson|fa|fasta|fna|npy|npz)$/i;
/** Histories and sequences are published so. */
const COMPRESSED = /\.gz$/i;
/** They are read only with their header. */
const SAMPLES = /\.(dat|mat|xyz)$/i;

export const withNames = (files: Input[]): NamedBytes[] =>
  files.map(({ path, bytes }) => ({ name: basename(path), bytes }));

const isFile = (path: string) =>
  stat(path).then(
    (found) => found.isFile(),
    () => false,
  );

/**
 * The files that this one needs, as far as they are there. A file chooses their names, so neither a name nor a link may
 * lead out of its folder.
 */
export async function beside({ path, bytes }: Input): Promise<Input[]> {
  const found = new Map<string, Input>();
  for (const name of commandCompanions(basename(path), bytes)) {
    // A pair of files that was renamed still names its old self.
    const renamed = name.endsWith(".data") ? `${basename(path)}.data` : basename(path, extname(path)) + extname(name);
    for (const own of [name, renamed].filter((own) => !/[/\\]/.test(own)).map((own) => join(dirname(path), own))) {
      if (!(await isFile(own))) continue;
      const folders = [await realpath(dirname(path)), dirname(await realpath(path))];
      if (!folders.includes(dirname(await realpath(own))))
        throw new Error(`${own} is a link to another folder, so it is not read.`);
      found.set(own, await readInput(own));
      break;
    }
  }
  return [...found.values()];
}

/** Each path is a recording, a table about recordings, or a folder of them. */
export async function recordingsAt(paths: string[], takesItems = false): Promise<Input[]> {
  const found: Input[] = [];
  for (const path of paths) {
    const isFolder = (await naming(path, () => stat(path))).isDirectory();
    found.push(
      ...(isFolder ? await inFolder(path, takesItems) : await withCompanions(await readInput(await headerOf(path)))),
    );
  }
  return [...new Map(found.map((file) => [join(file.path), file])).values()];
}

/** By the name of a file, or of those in a folder. */
export async function holdsFasta(path: string | undefined): Promise<boolean> {
  const names = path === undefined ? [] : await readdir(path).catch(() => [path]);
  return names.some((name) => /\.(fa|fasta|fna)(\.gz)?$/i.test(name));
}

export const PAIR_OPTIONS = { encoder: { type: "string" }, decoder: { type: "string" } } as const;

/** ABELE's encoder and decoder, each with the weights that lie beside it. */
export async function readPair(flags: { encoder?: string | undefined; decoder?: string | undefined }) {
  if (flags.encoder === undefined && flags.decoder === undefined) return undefined;
  if (!flags.encoder || !flags.decoder) throw new Error("Give both --encoder and --decoder.");
  const read = async (path: string) => withNames(await withCompanions(await readInput(path)));
  return { encoder: await read(flags.encoder), decoder: await read(flags.decoder) };
}

async function headerOf(path: string): Promise<string> {
  const header = path.replace(SAMPLES, ".hea");
  return (await isFile(header)) ? header : path;
}

const withCompanions = async (file: Input) => [file, ...(await beside(file))];

/** Published data sets also hold licences, checksums and annotations. */
async function inFolder(folder: string, takesItems: boolean): Promise<Input[]> {
  const names = (await readdir(folder)).filter((name) => !name.startsWith("."));
  const paths = names.sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => join(folder, name));
  const found: Input[] = [];
  for (const path of paths) {
    if (SAMPLES.test(path) || !(await isFile(path))) continue;
    const file = await readInput(path);
    const plain = takesItems ? path.replace(COMPRESSED, "") : path;
    const isCase = takesItems ? WRITTEN.test(plain) : commandIsRecording(basename(path), file.bytes);
    if (TABLE.test(plain) || isCase) found.push(...(await withCompanions(file)));
  }
  const what = takesItems ? "record" : "recording";
  if (found.length === 0) throw new Error(`${folder}: there is no ${what} in this folder. Folders in it are not read.`);
  const read = new Set(found.map(({ path }) => path));
  const others = paths.filter((path) => !read.has(path));
  if (others[0])
    printError(`${folder}: passed over ${others.length} that are not ${what}s, such as ${basename(others[0])}.`);
  return found;
}
