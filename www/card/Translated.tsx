import { say } from "../words";
import { enter } from "./entering";
import { Text } from "./fields";
import type { Path } from "./paths";
import { languages, settleStale, staleAt, translatedPath } from "./translations";

interface Props {
  /** The original's. */
  label: string;
  path: Path;
  inCell?: boolean;
}

/** A text in each other language, to stand beside its original. */
export function Translated({ label, path, inCell = false }: Props) {
  return languages().map(([code, language]) => {
    const place = translatedPath(code, path);
    const stale = staleAt(place);
    const name = say("card_in_language", { label, language });
    return (
      <div key={code} class="entry" data-title={inCell ? language : undefined}>
        <Text label={name} path={place} lang={code} inCell={inCell} />
        {stale && (
          <p class="doubt">
            {say("card_stale_translation", { text: stale.text })}{" "}
            <button type="button" class="link" onClick={() => enter(place, stale.text)}>
              {say("card_still_right")}
            </button>{" "}
            <button type="button" class="link" onClick={() => settleStale(place)}>
              {say("card_drop_translation")}
            </button>
          </p>
        )}
      </div>
    );
  });
}
