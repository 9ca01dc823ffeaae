import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { withCore } from "../../pkg/src/core";
import { type Chart, drawChart, type Region } from "../../pkg/wasm/core.js";
import { openCohortPatient } from "../cohort/excursion";
import { isDark } from "./theme";

const KEY_STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

interface Props {
  chart: Chart;
  onFailure(error: unknown): void;
}

/**
 * A chart at its container's width. Pointing at a mark, or the arrow keys, show its tooltip. A click or Enter opens
 * its patient.
 */
export function Canvas({ chart, onFailure }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const regions = useSignal<Region[]>([]);
  const active = useSignal(-1);

  useLayoutEffect(() => {
    const element = canvas.current;
    const frame = element?.parentElement;
    if (!element || !frame) return;
    let drawn = "";
    const draw = () => {
      const look = `${frame.clientWidth} ${devicePixelRatio} ${isDark.peek()}`;
      if (look === drawn || frame.clientWidth === 0) return;
      drawn = look;
      withCore(() => {
        regions.value = drawChart(element, chart, frame.clientWidth, devicePixelRatio, isDark.peek());
      }).catch(onFailure);
    };
    // Now, and at once on each change: printing waits for no frame.
    const unsubscribe = isDark.subscribe(draw);
    // Drawing changes the frame's height, which may not happen inside the observer's callback.
    let pending = 0;
    const redraw = () => {
      cancelAnimationFrame(pending);
      pending = requestAnimationFrame(draw);
    };
    const observer = new ResizeObserver(redraw);
    observer.observe(frame);
    // Zooming can change the density and leave the width as it was.
    addEventListener("resize", redraw);
    return () => {
      unsubscribe();
      observer.disconnect();
      removeEventListener("resize", redraw);
      cancelAnimationFrame(pending);
    };
  }, [chart, regions]);

  const point = ({ offsetX, offsetY }: MouseEvent) => {
    const distances = regions.value.map((region) => distanceWithin(region, offsetX, offsetY));
    const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
    active.value = least < Infinity ? distances.indexOf(least) : -1;
  };
  const open = () => {
    const patient = regions.value[active.value]?.patient;
    if (typeof patient === "number") openCohortPatient(patient);
  };
  const dismiss = () => {
    active.value = -1;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (event.key === "Escape") dismiss();
    if (event.key === "Enter") open();
    if (!step) return;
    event.preventDefault();
    active.value = Math.max(0, Math.min(regions.value.length - 1, active.value + step));
  };
  const region = regions.value[active.value];
  return (
    <div class="plot">
      <canvas
        ref={canvas}
        role="img"
        aria-label={chart.summary}
        tabIndex={0}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={(event) => event.pointerType === "mouse" && dismiss()}
        onClick={open}
        class={typeof region?.patient === "number" ? "opens" : undefined}
        onBlur={dismiss}
        onKeyDown={onKeyDown}
      />
      <div aria-live="polite">{region && <Tooltip region={region} />}</div>
    </div>
  );
}

/** From a point to the region's middle. It is infinite for a point outside. */
function distanceWithin({ left, top, width, height }: Region, x: number, y: number): number {
  const across = x - left - width / 2;
  const down = y - top - height / 2;
  const isInside = Math.abs(across) <= width / 2 && Math.abs(down) <= height / 2;
  return isInside ? Math.hypot(across, down) : Infinity;
}

function Tooltip({ region: { left, top, width, height, tooltip } }: { region: Region }) {
  return (
    <>
      <div class="pointed" style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }} />
      <p role="tooltip" style={{ top: `${top + height}px`, left: `clamp(0px, ${left - 80}px, 100% - 18rem)` }}>
        {tooltip}
      </p>
    </>
  );
}
