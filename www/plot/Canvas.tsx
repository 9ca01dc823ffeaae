import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type BarChart, drawChart, type Region } from "../../pkg/wasm/core.js";

const KEY_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** A chart at its container's width. Pointing at a bar, or the arrow keys, show its tooltip. */
export function Canvas({ chart }: { chart: BarChart }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const regions = useSignal<Region[]>([]);
  const active = useSignal(-1);

  useLayoutEffect(() => {
    const element = canvas.current;
    const frame = element?.parentElement;
    if (!element || !frame) return;
    let drawn = "";
    const draw = () => {
      const size = `${frame.clientWidth} ${devicePixelRatio}`;
      if (size === drawn || frame.clientWidth === 0) return;
      drawn = size;
      regions.value = drawChart(element, chart, frame.clientWidth, devicePixelRatio, false);
    };
    draw();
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
      observer.disconnect();
      removeEventListener("resize", redraw);
      cancelAnimationFrame(pending);
    };
  }, [chart, regions]);

  const point = ({ offsetY }: PointerEvent) => {
    active.value = regions.value.findIndex(({ top, height }) => offsetY >= top && offsetY < top + height);
  };
  const dismiss = () => {
    active.value = -1;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (event.key === "Escape") dismiss();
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
        onBlur={dismiss}
        onKeyDown={onKeyDown}
      />
      <div aria-live="polite">
        {region && (
          <div class="pointed" style={{ top: `${region.top}px`, height: `${region.height}px` }}>
            <p role="tooltip">{region.tooltip}</p>
          </div>
        )}
      </div>
    </div>
  );
}
