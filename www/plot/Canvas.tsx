import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Chart, drawChart, type Region } from "../../pkg/wasm/core.js";
import { choosePatient } from "../result/state";

const KEY_STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** A chart at its container's width. Pointing at a mark, or the arrow keys, show its tooltip. A click or Enter opens its patient. */
export function Canvas({ chart }: { chart: Chart }) {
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

  const point = ({ offsetX, offsetY }: MouseEvent) => {
    const distances = regions.value.map(({ left, top, width, height }) => {
      const [x, y] = [offsetX - left - width / 2, offsetY - top - height / 2];
      return Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2 ? Math.hypot(x, y) : Infinity;
    });
    const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
    active.value = least < Infinity ? distances.indexOf(least) : -1;
  };
  const open = () => {
    const patient = regions.value[active.value]?.patient;
    if (typeof patient === "number") choosePatient(patient, true);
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
      <div aria-live="polite">
        {region && (
          <>
            <div
              class="pointed"
              style={Object.fromEntries(
                (["left", "top", "width", "height"] as const).map((side) => [side, `${region[side]}px`]),
              )}
            />
            <p
              role="tooltip"
              style={{
                top: `${region.top + region.height}px`,
                left: `clamp(0px, ${region.left - 80}px, 100% - 18rem)`,
              }}
            >
              {region.tooltip}
            </p>
          </>
        )}
      </div>
    </div>
  );
}
