import type { WardRow as Row } from "../../pkg/wasm/core.js";
import { say } from "../words";
import type { Reason } from "./useWard";

interface Props {
  row: Row;
  /** Undefined until it is found. */
  reason: Reason | undefined;
  /** The list has no one title for all its figures. */
  hasTitle: boolean;
  isOpen: boolean;
  onOpen(): void;
}

/** Its one button covers it, and is described by the rest. */
export function WardRow({ row, reason, hasTitle, isOpen, onOpen }: Props) {
  const { name, particulars, figure, threshold, withheld, notices } = row;
  const id = `ward-${row.row}`;
  return (
    <li class={withheld === null ? undefined : "withheld"}>
      <button
        type="button"
        class="ward-name"
        aria-current={isOpen}
        aria-describedby={`${id}-figure ${id}-why`}
        onClick={onOpen}
      >
        {name} {row.isEdited && <small>{say("ward_edited")}</small>}
      </button>
      <p id={`${id}-figure`} class="ward-figure">
        <strong>{figure ?? say("ward_no_figure")}</strong>{" "}
        {threshold && <small class={`ward-side ${threshold.isReached ? "reached" : ""}`}>{threshold.text}</small>}
      </p>
      <div id={`${id}-why`} class="ward-why">
        {particulars.length > 0 && <p class="ward-particulars">{particulars.join(" · ")}</p>}
        {hasTitle && row.title && <p class="ward-class">{row.title}</p>}
        {withheld !== null && <p>{withheld}</p>}
        {withheld === null && row.unexplained === null && <Why reason={reason} />}
        {row.isRepeated && <p class="ward-note">{say("ward_repeated")}</p>}
        {notices.length > 0 && <p class="ward-note">{say("ward_notices", { count: notices.length })}</p>}
      </div>
    </li>
  );
}

function Why({ reason }: { reason: Reason | undefined }) {
  if (typeof reason !== "object") return <p>{reason ?? say("ward_finding_reason")}</p>;
  const [top] = reason.reasons;
  if (!top) return <p class="ward-no-reason">{reason.instead}</p>;
  return (
    <p class={`ward-reason ${top.tone} ${top.raises ? "up" : "down"}`}>
      <b>{top.label}</b> {top.value}{" "}
      <em>
        {top.effect} {reason.estimated && say("ward_estimated")}
      </em>
    </p>
  );
}
