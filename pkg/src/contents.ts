// Files inside the page. Each is gzipped and in base64, so no text of theirs is ever markup.

const BLOCK = /(<script id="contents" type="application\/json">)[^<]*(<\/script>\s*<\/body>)/;
const MOST_ARGUMENTS = 8192;

/** `page`, carrying these files and no others. */
export function withContents(page: string, files: Record<string, string>): string {
  if (!BLOCK.test(page)) throw new Error("This copy of the page is damaged. Get a new one.");
  return page.replace(BLOCK, (_, opening, closing) => opening + JSON.stringify(files) + closing);
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  // Only newer browsers have it.
  const { fromBase64: decode } = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (decode) return decode(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export async function unpacked(gzippedBase64: string): Promise<ArrayBuffer> {
  const gzipped = fromBase64(gzippedBase64);
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** The name of a hand-over page's one file. */
export const PACK = "pack";
/** Its preview also has a record, under this name. */
export const PATIENT = "patient";

export async function packed(contents: Uint8Array<ArrayBuffer> | string): Promise<string> {
  const stream = new Blob([contents]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzipped = new Uint8Array(await new Response(stream).arrayBuffer());
  let text = "";
  for (let at = 0; at < gzipped.length; at += MOST_ARGUMENTS) {
    text += Reflect.apply(String.fromCharCode, null, gzipped.subarray(at, at + MOST_ARGUMENTS));
  }
  return btoa(text);
}
