// Other methods' maps, side by side. Some take many passes through the network, so each is made only when it is ticked.

import { signal } from "@preact/signals";
import type { ResultOf } from "../../pkg/src/methods";
import { Awaited } from "../answer/Awaited";
import type { EntryProps } from "../answer/Sections";
import { useMethod } from "../answer/useMethod";
import { Check } from "../controls";
import { say } from "../words";

type Offered = ResultOf<"otherMaps">["methods"][number];

/** By method. They last from one patient to the next. The first two are cheap, and unlike each other. */
const ticks = signal<Record<string, boolean>>({ gradCam: true, deepLift: true });

export function OtherMaps({ entry, request, rank }: EntryProps) {
  const pending = useMethod("otherMaps", {}, request, rank);
  const methods = pending.answer?.result?.methods ?? [];
  const usable = methods.filter(({ obstacle }) => !obstacle);
  const isTicked = (own: Offered) => ticks.value[own.method] ?? false;
  const tick = (own: Offered) => ({
    get value() {
      return isTicked(own);
    },
    set value(isOn) {
      ticks.value = { ...ticks.value, [own.method]: isOn };
    },
  });
  return (
    <>
      <Awaited name={entry.title} pending={pending} />
      {usable.length > 0 && (
        <fieldset class="method-ticks unprinted">
          <legend>{say("network_methods")}</legend>
          {usable.map((own) => (
            <Check key={own.method} state={tick(own)}>
              {own.name}
            </Check>
          ))}
        </fieldset>
      )}
      <div class="side-by-side">
        {usable.filter(isTicked).map((own) => (
          <OtherMap key={own.method} offered={own} request={request} rank={rank} />
        ))}
      </div>
      {methods.map(
        ({ method, name, obstacle }) =>
          obstacle && (
            <p key={method} class="hint">
              {say("network_method_unusable", { name, obstacle })}
            </p>
          ),
      )}
    </>
  );
}

function OtherMap({ offered: { method, name }, request, rank }: Omit<EntryProps, "entry"> & { offered: Offered }) {
  return (
    <div class="stack">
      <h3>{name}</h3>
      <Awaited name={name} pending={useMethod("otherMap", { method }, request, rank)} />
    </div>
  );
}
