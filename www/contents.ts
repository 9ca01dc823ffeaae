// The files that travel inside the page, as inert text. See pkg/src/contents.ts.

import { PACK, PATIENT, unpacked } from "../pkg/src/contents";

const files: Record<string, string> = JSON.parse(document.getElementById("contents")?.textContent ?? "{}");

export const contents = (name: string) => unpacked(files[name] ?? "");

/** Whether this page was made by an author, around one model. */
export const IS_HAND_OVER = PACK in files;

/** Whether it is the preview of such a page, with a patient to show. */
export const HAS_PATIENT = PATIENT in files;

/** A copy shares its texts with the page, and takes no time to make. */
const untouched = document.documentElement.cloneNode(true) as HTMLElement;

/** This page as it was before anything was opened in it. */
export const pristine = () => `<!doctype html>\n${untouched.outerHTML}`;
