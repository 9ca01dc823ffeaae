// How a trace or a picture is shown. Nothing is computed again, and what is saved is what is on screen.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { withCore } from "../../pkg/src/core";
import { type Chart, chartLook, type GreyWindow, type Look, withLook } from "../../pkg/wasm/core.js";
import { isNetwork } from "../files/state";
import { formatNumber, say } from "../words";

const SLIDER_STEPS = 256;

type Choose = (change: Partial<Look>) => void;
/** Goes back to the file's own window, if that has been left. */
type Reset = (() => void) | undefined;

/** The chart as the user has chosen to see it, and the controls for that. The choices outlast a sharper map. */
export function useLook(chart: Chart, onFailure: (error: unknown) => void) {
  const chosen = useSignal<Partial<Look>>({});
  const seen = useSignal<{ of: Chart; chart: Chart; look: Look } | undefined>(undefined);
  const changes = chosen.value;
  useLayoutEffect(() => {
    if (!isNetwork()) return;
    withCore(() => {
      const usual = chartLook(chart);
      // Another part of a recording may have fewer layouts.
      const look = usual && { ...usual, ...changes, ...(!usual.pages[changes.page ?? 0] && { page: usual.page }) };
      const isUsual = Object.keys(changes).length === 0;
      seen.value = look ? { of: chart, chart: isUsual ? chart : withLook(chart, look), look } : undefined;
    }).catch(onFailure);
  }, [chart, changes]);
  const choose: Choose = (change) => (chosen.value = { ...changes, ...change });
  const { window, ...others } = changes;
  const reset: Reset = window ? () => (chosen.value = others) : undefined;
  return {
    shown: seen.value?.of === chart ? seen.value.chart : chart,
    isPicture: Boolean(seen.value?.look.window),
    controls: seen.value && <LookControls look={seen.value.look} choose={choose} reset={reset} />,
  };
}

function LookControls({ look, choose, reset }: { look: Look; choose: Choose; reset: Reset }) {
  const { overlay, hasOverlay, isMarks, page, pages, window, range } = look;
  return (
    <div class="look unprinted">
      {hasOverlay && (
        <label class="check">
          <input
            type="checkbox"
            role="switch"
            aria-checked={overlay}
            checked={overlay}
            onChange={() => choose({ overlay: !overlay })}
          />
          {say(isMarks ? "network_overlay_marks" : "network_overlay")}
        </label>
      )}
      {/* A picture has layouts only of its map. */}
      {pages.length > 1 && (overlay || !window) && (
        <select
          aria-label={say("network_layout")}
          value={page}
          onChange={(event) => choose({ page: event.currentTarget.selectedIndex })}
        >
          {pages.map((name, place) => (
            <option key={name} value={place}>
              {name}
            </option>
          ))}
        </select>
      )}
      {window && range && <WindowSliders window={window} range={range} choose={choose} reset={reset} />}
    </div>
  );
}

function WindowSliders({
  window,
  range: [low, high],
  choose,
  reset,
}: {
  window: GreyWindow;
  range: number[];
  choose: Choose;
  reset: Reset;
}) {
  if (low === undefined || high === undefined || high <= low) return null;
  // Whole steps let a window be set to the usual figures, such as 40 and 400 for a CT.
  const isWhole = high - low >= SLIDER_STEPS - 1;
  const step = isWhole ? 1 : (high - low) / SLIDER_STEPS;
  const digits = isWhole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  const slider = (key: keyof GreyWindow, label: string, min: number, max: number) => (
    <label>
      {label}
      <input
        type="range"
        {...{ min, max, step }}
        value={window[key]}
        onInput={(event) => choose({ window: { ...window, [key]: event.currentTarget.valueAsNumber } })}
      />
      <span aria-hidden="true">{formatNumber(window[key], digits)}</span>
    </label>
  );
  return (
    <div class="grey-window">
      {slider("level", say("network_level"), isWhole ? Math.floor(low) : low, high)}
      {slider("width", say("network_width"), step, 2 * (high - low))}
      <button type="button" class="link" disabled={!reset} onClick={reset}>
        {say("network_window_reset")}
      </button>
    </div>
  );
}
