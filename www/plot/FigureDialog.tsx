import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { WIDTHS } from "../../pkg/src/figure";
import type { Chart } from "../../pkg/wasm/core.js";
import { Pick } from "../controls";
import { messageOf } from "../engine/bridge";
import { Alert } from "../Messages";
import { PRIVATE } from "../private";
import { formatNumber, say } from "../words";
import { NumberInput, numberIn } from "../words/NumberInput";
import { choices, choose, ownTitle, ownTitles, printOf, savePng, saveSvg, svgOf, titleKey } from "./save";

const FONT_SIZES = [6, 7, 8, 9, 10, 12];
const RESOLUTIONS = [150, 300, 600, 1200];
const MILLIMETRES_PER_INCH = 25.4;

interface Props {
  chart: Chart;
  name: string;
  onClose(): void;
}

/** A figure's size, title, caption and resolution, beside the figure as it will be saved. */
export function FigureDialog({ chart, name, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const preview = useSignal<{ address: string; height: number } | undefined>(undefined);
  const failures = useSignal<string[]>([]);
  const fail = (error: unknown) => {
    failures.value = [messageOf(error)];
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const print = printOf(chart);
  const { dpi } = choices.value;
  useEffect(() => {
    failures.value = [];
    svgOf(chart, print).then(
      (svg) => {
        const height = Number(svg.match(/height="([\d.]+)mm"/)?.[1]);
        preview.value = { address: `data:image/svg+xml,${encodeURIComponent(svg)}`, height };
      },
      (error) => {
        preview.value = undefined;
        fail(error);
      },
    );
  }, [chart, JSON.stringify(print), dpi]);

  return (
    <dialog ref={dialog} class="figure-options card" aria-labelledby="figure-options-title" onClose={onClose}>
      <div class="stack">
        <div class="heading">
          <h2 id="figure-options-title">{say("figure_options")}</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            {say("figure_close")}
          </button>
        </div>
        <Settings chart={chart} />
        <Alert messages={failures.value} />
        <div class="row">
          <button type="button" onClick={() => saveSvg(chart, name).catch(fail)}>
            {say("figure_download_svg")}
          </button>
          <button type="button" onClick={() => savePng(chart, name).catch(fail)}>
            {say("figure_download_png")}
          </button>
        </div>
        <p class="hint">{say("figure_remembered")}</p>
      </div>
      <div class="stack">
        {preview.value && (
          <>
            <p class="hint" role="status">
              {say("figure_size", {
                width: formatNumber(print.width),
                height: formatNumber(Math.round(preview.value.height)),
                pixels: formatNumber(Math.round((print.width / MILLIMETRES_PER_INCH) * dpi)),
              })}
            </p>
            <img src={preview.value.address} alt={say("figure_preview", { summary: chart.summary })} />
          </>
        )}
        <Caption text={chart.caption} isDrawn={print.caption} />
      </div>
    </dialog>
  );
}

function Settings({ chart }: { chart: Chart }) {
  const { size, width, fontSize, title, caption, dpi } = choices.value;
  const millimetres = (own: keyof typeof WIDTHS) => ({ width: formatNumber(WIDTHS[own]) });
  return (
    <>
      <Pick
        label={say("figure_width")}
        value={size}
        choices={[
          ["one-column", say("figure_one_column", millimetres("one-column"))],
          ["one-and-a-half-columns", say("figure_one_and_a_half", millimetres("one-and-a-half-columns"))],
          ["two-columns", say("figure_two_columns", millimetres("two-columns"))],
          ["other", say("figure_other_width")],
        ]}
        onPick={(picked) => choose({ size: picked as typeof size })}
      />
      {size === "other" && (
        <label class="row">
          {say("figure_millimetres")}
          <NumberInput
            min={50}
            max={500}
            required
            value={width}
            onInput={({ currentTarget: field }) => field.validity.valid && choose({ width: numberIn(field) ?? width })}
          />
        </label>
      )}
      <Pick
        label={say("figure_font_size")}
        value={String(fontSize)}
        choices={FONT_SIZES.map((points) => [String(points), say("figure_points", { points })])}
        onPick={(points) => choose({ fontSize: Number(points) })}
      />
      <Pick
        label={say("figure_title")}
        value={title}
        choices={[
          ["default", say("figure_title_default")],
          ["own", say("figure_title_own")],
          ["none", say("figure_title_none")],
        ]}
        onPick={(picked) => choose({ title: picked as typeof title })}
      />
      {title === "own" && (
        <label class="row">
          {say("figure_own_title")}
          <textarea
            {...PRIVATE}
            rows={3}
            value={ownTitle(chart)}
            onInput={({ currentTarget: field }) => {
              ownTitles.value = new Map(ownTitles.value).set(titleKey(chart), field.value);
            }}
          />
        </label>
      )}
      <Pick
        label={say("figure_resolution")}
        value={String(dpi)}
        choices={RESOLUTIONS.map((dots) => [String(dots), say("figure_dpi", { dots })])}
        onPick={(dots) => choose({ dpi: Number(dots) })}
      />
      <label class="check">
        <input type="checkbox" checked={caption} onChange={() => choose({ caption: !caption })} />
        {say("figure_draw_caption")}
      </label>
    </>
  );
}

/** Its text is shown where the preview lacks it, or where it has to be copied by hand. */
function Caption({ text, isDrawn }: { text: string; isDrawn: boolean }) {
  const isCopied = useSignal<boolean | undefined>(undefined);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      isCopied.value = true;
    } catch {
      isCopied.value = false;
    }
  };
  return (
    <>
      {(!isDrawn || isCopied.value === false) && <p class="guide caption">{text}</p>}
      <div class="row">
        <button type="button" onClick={copy}>
          {say("figure_copy_caption")}
        </button>
        <span role="status" class="hint">
          {isCopied.value !== undefined && say("figure_copied", { isCopied: isCopied.value })}
        </span>
      </div>
    </>
  );
}
