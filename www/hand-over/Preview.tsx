// The hand-over page itself, in a frame. It has no address, so it needs nothing that the content policy forbids.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { withCore } from "../../pkg/src/core";
import { handOverPage } from "../../pkg/src/hand-over";
import { type OutcomeColumns, previewPatient, type Review } from "../../pkg/wasm/core.js";
import { pristine } from "../contents";
import { messageOf } from "../engine/bridge";
import { compute, type Watch } from "../engine/jobs";
import { isNetwork, takesItems } from "../files/state";
import { say } from "../words";

/** After the figures beside it, and after a save, which must not wait for it. */
const RANK = 5;

interface Made {
  pack?: Uint8Array;
  page?: string;
  hasPatient?: boolean;
  failure?: string;
}

/** It is made as if with consent, since it stays in this tab. */
async function made({ key }: Review, columns: OutcomeColumns, watch: Watch): Promise<Made> {
  const pack = await compute<Uint8Array>({ pack: { consent: key, columns } }, watch);
  if (!pack) return {};
  // No recording is invented.
  const patient = isNetwork() ? undefined : await withCore(() => previewPatient(pack));
  return { pack, page: await handOverPage(pristine(), pack, patient), hasPatient: patient !== undefined };
}

export function usePreview(review: Review | undefined, columns: OutcomeColumns): Made {
  const last = useSignal<{ review: Review; made: Made } | undefined>(undefined);
  useEffect(() => {
    if (!review) return;
    const work = new AbortController();
    void made(review, columns, { signal: work.signal, rank: RANK, onProgress() {} })
      .catch((error) => ({ failure: messageOf(error) }))
      .then((made) => {
        if (!work.signal.aborted) last.value = { review, made };
      });
    return () => work.abort();
  }, [review]);
  return last.value && last.value.review === review ? last.value.made : {};
}

export function Preview({ page, hasPatient = true, failure, isStopped }: Made & { isStopped: boolean }) {
  const waiting = failure ?? say(isStopped ? "hand_over_no_preview" : "hand_over_making");
  return (
    <>
      <p class="guide">
        {isNetwork()
          ? say(takesItems() ? "items_hand_over_about" : "network_hand_over_about")
          : say("hand_over_about", { hasPatient })}
      </p>
      {page ? (
        <iframe title={say("hand_over_preview")} sandbox="allow-scripts allow-forms" srcdoc={page} />
      ) : (
        <p class="guide blank">{waiting}</p>
      )}
    </>
  );
}
