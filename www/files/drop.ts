import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { openDropped } from "./dropped";

/** Takes files dropped anywhere on the page. True while some are over it. */
export function useFileDrop(): boolean {
  const over = useSignal(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent, files: File[]) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          over.value = type === "dragover";
          handle(event, [...event.dataTransfer.files]);
        },
        { signal: listening.signal },
      );
    listen("dragover", (event) => event.preventDefault());
    listen("dragleave", () => {});
    listen("drop", (event, files) => {
      // A file input takes one file by itself, and so says what the file is for. A rival's takes several.
      const input = event.target instanceof HTMLInputElement && event.target.type === "file" ? event.target : null;
      if (input && (files.length === 1 || input.closest(".rivals"))) return;
      event.preventDefault();
      openDropped(files, input?.closest<HTMLElement>(".slot")?.dataset.slot);
    });
    return () => listening.abort();
  }, [over]);
  return over.value;
}
