// What typing in a field does to the card.

import { batch } from "@preact/signals";
import { featureOf, type Path } from "./paths";
import { markEmptied } from "./proposals";
import { setValue, valueAt } from "./state";
import { followOriginal, settleStale } from "./translations";

/** Only this value takes effect. Any that is proposed beside it still waits. Undefined empties the place. */
export function enter(path: Path, value: unknown): void {
  batch(() => {
    // A card translates only what it has an entry for.
    const name = featureOf(path);
    if (name !== undefined && valueAt(["features", name]) === undefined) setValue(["features", name], {});
    settleStale(path);
    followOriginal(path, () => {
      if (value === undefined) markEmptied(path);
      setValue(path, value);
    });
  });
}
