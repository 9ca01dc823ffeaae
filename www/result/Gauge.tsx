// The scale under the figure. The core places the marks, and this keeps their labels apart.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { GaugeMark, Gauge as Marks } from "../../pkg/wasm/core.js";
import { say } from "../words";
import "./gauge.css";
import { spread } from "./spread";

/** In pixels: between labels, and from a label's end to where its pointer may meet it. */
const GAP = 10;
const INSET = 8;

type Labelled = GaugeMark & { kind: "patient" | "average" | "level" };

const along = (place: number) => `${100 * place}%`;

export function Gauge({ gauge: { ends, own, average, thresholds, description } }: { gauge: Marks }) {
  const box = useRef<HTMLDivElement>(null);
  const middle = (own[0] + own[1]) / 2;
  const name = say("result_this_patient");
  const above: Labelled[] = [{ kind: "patient", place: middle, label: name, figure: name }];
  if (average) above.push({ ...average, kind: "average" });
  above.sort((a, b) => a.place - b.place);
  const below = thresholds.map((mark): Labelled => ({ ...mark, kind: "level" }));

  useLayoutEffect(() => {
    const gauge = box.current;
    if (!gauge) return;
    const arrangeAll = () => {
      for (const row of gauge.querySelectorAll<HTMLElement>(".labels")) arrange(row, gauge, middle);
    };
    arrangeAll();
    const sizes = new ResizeObserver(arrangeAll);
    sizes.observe(gauge);
    return () => sizes.disconnect();
  });

  return (
    <div ref={box} class="gauge" role="img" aria-label={description}>
      <Labels side="above" marks={above} />
      <span class="end">{ends[0]}</span>
      <div class="track">
        {thresholds.map(({ place, figure }) => (
          <i key={figure} class="beyond" style={{ left: along(place) }} />
        ))}
        <i class="patient" style={{ left: along(own[0]), right: along(1 - own[1]) }} />
        {thresholds.map(({ place, figure }) => (
          <i key={`at ${figure}`} class="level" style={{ left: along(place) }} />
        ))}
        {average && <i class="average" style={{ left: along(average.place) }} />}
      </div>
      <span class="end">{ends[1]}</span>
      {below.length > 0 && <Labels side="below" marks={below} />}
    </div>
  );
}

function Labels({ side, marks }: { side: "above" | "below"; marks: Labelled[] }) {
  const [near, far] = side === "above" ? ["100%", "0"] : ["0", "100%"];
  return (
    <div class={`labels ${side}`}>
      <svg aria-hidden="true">
        {marks.map(({ kind, label }) => (
          <line key={label} class={kind} y1={near} y2={far} />
        ))}
      </svg>
      {marks.map(({ kind, place, label, figure }) => (
        <span key={label} class={`label ${kind}`} data-place={place}>
          <span class="whole">{label}</span> <span class="brief">{figure}</span>
        </span>
      ))}
    </div>
  );
}

/** Whole labels if they sit well; or else figures alone; or else only the figures nearest the patient's `own` place. */
function arrange(row: HTMLElement, gauge: HTMLElement, own: number): void {
  const track = gauge.querySelector(".track")?.getBoundingClientRect();
  if (!track) return;
  const { left: origin, width: room } = row.getBoundingClientRect();
  const pointers = row.querySelectorAll("line");
  const all = [...row.querySelectorAll<HTMLElement>(".label")].map((label, index) => {
    const place = Number(label.dataset.place);
    label.hidden = false;
    return { label, pointer: pointers[index], place, at: track.left - origin + place * track.width, width: 0 };
  });
  const measured = (isBrief: boolean) => {
    row.toggleAttribute("data-brief", isBrief);
    for (const one of all) one.width = one.label.getBoundingClientRect().width;
    return spread(all, room, GAP);
  };

  let lefts = measured(false);
  const isAdrift = all.some(({ at, width }, index) => Math.abs((lefts?.[index] ?? 0) + width / 2 - at) > width / 2);
  if (!lefts || (isAdrift && all.length > 2)) lefts = measured(true);
  const shown = [...all];
  while (!lefts) {
    const [first, last] = [shown[0]?.place ?? own, shown.at(-1)?.place ?? own];
    shown.splice(own - first > last - own ? 0 : -1, 1);
    lefts = spread(shown, room, GAP);
  }

  for (const one of all) {
    const left = lefts[shown.indexOf(one)];
    one.label.hidden = left === undefined;
    one.label.style.left = `${left ?? 0}px`;
    const end = left === undefined ? one.at : Math.max(left + INSET, Math.min(one.at, left + one.width - INSET));
    one.pointer?.setAttribute("x1", String(one.at));
    one.pointer?.setAttribute("x2", String(end));
  }
}
