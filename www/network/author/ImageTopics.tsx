import { enter } from "../../card/entering";
import { Amount, Choice, Lines } from "../../card/fields";
import { type Path, withValue } from "../../card/paths";
import { shownAt } from "../../card/proposals";
import { Topic } from "../../card/Topic";
import { say } from "../../words";
import { Among, at, Names, Whether } from "./fields";

/** The keys whose proposals each topic shows. */
export const IMAGE_KEYS = {
  values: ["channels", "levels", "eightBit"],
  size: ["size", "resize", "interpolation", "library", "antialias"],
};

/** The choices that come with numbers, and those that they start with: ImageNet's side, and a soft-tissue window. */
const WITH_NUMBERS: Record<string, unknown> = { shorter: 256, square: 256, windows: [[40, 400]] };

/** For a key that is a word, or a word with its numbers: "stretch", or `{ shorter: 256 }`. */
function tagged(key: string) {
  const shown = shownAt(at(key));
  const tag = shown && typeof shown === "object" ? Object.keys(shown)[0] : (shown as string | undefined);
  const choose = (next: unknown) => {
    const numbers = WITH_NUMBERS[String(next)];
    enter(at(key), numbers ? { [String(next)]: numbers } : next);
  };
  // An empty box must fail the card's check, and not take the word with it.
  const number = (...inner: Path) => ({
    path: at(key, ...inner),
    onEnter: (value: unknown) => enter(at(key), withValue(shown, inner, value ?? null)),
  });
  return { tag, number, choice: { path: at(key), value: tag, onEnter: choose } };
}

export function ImageTopics() {
  const [levels, resize] = [tagged("levels"), tagged("resize")];
  const windows = (shownAt(at("levels", "windows")) ?? []) as unknown[];
  return (
    <>
      <Topic title={say("preparation_values")} among="input" about={IMAGE_KEYS.values}>
        <div class="inputs">
          <Among
            label={say("preparation_levels")}
            {...levels.choice}
            values={["range", "minMax", "shownMinMax", "windows"]}
            word={(how) => say("preparation_levels_choice", { how })}
            usual="shown"
          />
          <Whether label={say("preparation_eight_bit")} path={at("eightBit")} />
          <Names label={say("preparation_colours")} path={at("channels")} />
        </div>
        {windows.map((_, place) => (
          <div key={place} class="inputs">
            <Amount label={say("network_level")} {...levels.number("windows", place, 0)} />
            <Amount label={say("network_width")} {...levels.number("windows", place, 1)} />
          </div>
        ))}
      </Topic>
      <Topic title={say("preparation_size")} among="input" about={IMAGE_KEYS.size}>
        <div class="inputs">
          <Among
            label={say("preparation_resize")}
            {...resize.choice}
            values={["stretch", "shorter", "square", "centre", "pad", "crop"]}
            word={(how) => say("preparation_resize_choice", { how })}
            absent={say("preparation_ask")}
          />
          {resize.tag && resize.tag in WITH_NUMBERS && (
            <Amount label={say("preparation_side")} {...resize.number(resize.tag)} />
          )}
        </div>
        <div class="inputs">
          <Among
            label={say("preparation_interpolation")}
            path={at("interpolation")}
            values={["nearest", "bicubic", "lanczos", "area"]}
            word={(how) => say("preparation_interpolation_choice", { how })}
            usual="bilinear"
          />
          <Among
            label={say("preparation_library")}
            path={at("library")}
            values={["opencv", "pytorch", "tensorflow"]}
            word={(library) => say("preparation_library_choice", { library })}
            usual="pillow"
          />
          <Choice
            label={say("preparation_antialias")}
            path={at("antialias")}
            choices={[
              [undefined, say("preparation_antialias_usual")],
              [true, say("preparation_whether", { isSo: true })],
              [false, say("preparation_whether", { isSo: false })],
            ]}
          />
          <Lines label={say("preparation_free_size")} path={at("size")} numeric />
        </div>
      </Topic>
    </>
  );
}
