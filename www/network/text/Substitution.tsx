import { useSignal } from "@preact/signals";
import { Awaited } from "../../answer/Awaited";
import type { EntryProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { say } from "../../words";
import "./text.css";

/** A long sequence is tried one stretch at a time. */
export function Substitution({ entry, request, rank }: EntryProps) {
  // Another case has other positions.
  const chosen = useSignal<{ of: unknown; from: number } | undefined>(undefined);
  const from = chosen.value?.of === request ? chosen.value.from : undefined;
  const pending = useMethod("substitution", { from }, request, rank);
  const found = pending.answer?.result;
  const [first, last] = found?.read ?? [0, 0];
  const choose = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    chosen.value = { of: request, from: Number(new FormData(event.currentTarget).get("from")) };
  };
  return (
    <>
      {found && found.bases.length <= last - first && (
        <form class="stretch unprinted" onSubmit={choose}>
          <label>
            {say("substitution_from")}{" "}
            <input
              key={found.from}
              name="from"
              type="number"
              required
              min={first}
              max={last}
              defaultValue={found.from}
            />
          </label>
          <button type="submit">{say("substitution_try")}</button>
        </form>
      )}
      <Awaited name={entry.title} pending={pending} />
    </>
  );
}
