// Which of the files that were dropped together are the patient's, and which the reference cases.
// It only sorts: the core reads them, and the inputs show where each went.

/** As for a table's rows. */
export const MOST_RECORD_CASES = 30;
/** Enough for the names of more cases than can be opened. */
const MOST_LISTING_BYTES = 2 ** 20;

/** A header and its samples share it. */
const stemOf = (name: string) => name.replace(/^.*[/\\]/, "").replace(/\.[a-z]\w*$/i, "");
const stemsOf = (files: File[]) => new Set(files.map(({ name }) => stemOf(name)));
const isArray = ({ name }: File) => /\.npy$/i.test(name);
const isHeader = (name: string) => /\.hea$/i.test(name);
/** WFDB's usual extensions, or a lead's name. Nothing in such a file says what it is. */
const ANNOTATIONS = /\.(atr|qrs|ann|(atr_)?(i{1,3}|av[rlf]|v[1-6]))$/i;

/** The annotations of the one record among the files, or else of the record whose files are `open`. */
export function annotationsAmong(files: File[], open: string[]): File[] {
  const dropped = files.map(({ name }) => name).filter(isHeader);
  const [header, another] = dropped.length > 0 ? dropped : open.filter(isHeader);
  if (header === undefined || another !== undefined) return [];
  return files.filter(({ name }) => ANNOTATIONS.test(name) && stemOf(name) === stemOf(header));
}

/** A table may be a recording itself, or give the outcomes of others. */
export async function sortCases(recordings: File[], tables: File[]): Promise<{ record: File[]; cohort: File[] }> {
  const all = [...recordings, ...tables];
  const cohort = (await listedCases(all, tables)) ?? unlistedCases(recordings, tables);
  return { record: all.filter((file) => !cohort.includes(file)), cohort };
}

/** A table that names several of the files, with those files. */
async function listedCases(all: File[], tables: File[]): Promise<File[] | undefined> {
  const stems = stemsOf(all);
  for (const table of tables) {
    const named = namedIn(await table.slice(0, MOST_LISTING_BYTES).text(), stems);
    if (named.size > 1) return all.filter((file) => file === table || named.has(stemOf(file.name)));
  }
  return undefined;
}

/** Files may be called 0 and 1, as outcomes are, so only a column that repeats none of them counts. */
function namedIn(text: string, stems: Set<string>): Set<string> {
  const columns: string[][] = [];
  for (const line of text.split(/[\r\n]+/)) {
    for (const [place, cell] of line.split(/[,;\t]/).entries()) {
      const stem = stemOf(cell.replaceAll('"', "").trim());
      if (stems.has(stem)) columns[place] = [...(columns[place] ?? []), stem];
    }
  }
  const distinct = columns.filter((column) => new Set(column).size === column.length);
  return new Set(distinct.sort((a, b) => b.length - a.length)[0]);
}

/** An array holds any number of cases, so the largest is the cohort if something else can be the patient. */
function unlistedCases(recordings: File[], tables: File[]): File[] {
  const cases = stemsOf(recordings).size;
  const [largest, next] = recordings.toSorted((a, b) => b.size - a.size);
  if (cases === 2 && largest && next && isArray(largest) && largest.size > next.size) return [largest, ...tables];
  if (cases === 0) return tables.length > MOST_RECORD_CASES ? tables : [];
  return cases > MOST_RECORD_CASES || (cases > 1 && tables.length > 0) ? [...recordings, ...tables] : [];
}
