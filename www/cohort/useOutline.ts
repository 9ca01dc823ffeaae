import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Outline, Request } from "../../pkg/wasm/core.js";
import { call, messageOf } from "../engine/bridge";
import { compute } from "../engine/jobs";
import { isNetwork, overview } from "../files/state";

interface Outlined {
  /** With the request that it is for, so that no method is asked what it cannot answer. */
  last?: { outline: Outline; request: Request } | undefined;
  failure?: string;
  /** While the cases are scored. */
  progress?: number;
}

/** The cohort view's sections. The last ones stay until the next arrive, so that no control loses its focus. */
export function useOutline(request: Request): Outlined {
  const outlined = useSignal<Outlined>({});
  useLayoutEffect(() => {
    const work = new AbortController();
    const settle = (next: Outlined) => {
      if (!work.signal.aborted) outlined.value = next;
    };
    const outlineOnceScored = async () => {
      // The outline would score a network's cases without a pause.
      const onProgress = (progress: number) => settle({ last: outlined.peek().last, progress });
      if (isNetwork()) await compute("scoreCohort", { signal: work.signal, onProgress, rank: 1 });
      work.signal.throwIfAborted();
      return call((engine) => engine.outline(request, "cohort"));
    };
    outlineOnceScored().then(
      (outline) => settle({ last: { outline, request } }),
      (error) => settle({ last: outlined.peek().last, failure: messageOf(error) }),
    );
    return () => work.abort();
  }, [request, overview.value]);
  return outlined.value;
}
