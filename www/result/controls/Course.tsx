import { computed, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { CourseOptions, Course as Found } from "../../../pkg/wasm/core.js";
import { Awaited } from "../../answer/Awaited";
import { Blocks } from "../../answer/Blocks";
import type { EntryProps } from "../../answer/Sections";
import { useMethod } from "../../answer/useMethod";
import { formatDate, say } from "../../words";
import { generation } from "../state";
import "./course.css";

const chosen = signal<{ generation: number; dates: CourseOptions } | undefined>(undefined);

/** Those that were chosen. Another patient, file or date to read up to may not have them. */
export const comparedDates = computed(
  (): CourseOptions => (chosen.value?.generation === generation.value ? chosen.value.dates : {}),
);

export function Course({ entry, request, rank }: EntryProps) {
  const pending = useMethod("course", comparedDates.value, request, rank);
  const { blocks = [], result } = pending.answer ?? {};
  const split = 1 + blocks.findIndex(({ kind }) => kind === "heading");
  return (
    <Awaited name={entry.title} pending={pending}>
      <Blocks blocks={blocks.slice(0, split)} />
      {result && <DatePair course={result} />}
      <Blocks blocks={blocks.slice(split)} />
    </Awaited>
  );
}

function DatePair({ course }: { course: Found }) {
  const options = useMemo(() => {
    const withheld = new Set(course.points.filter((point) => point.withheld).map(({ date }) => date));
    const label = (day: string) =>
      withheld.has(day) ? say("dates_withheld", { date: formatDate(day) }) : formatDate(day);
    return course.dates.map((day) => [day, label(day)] as const);
  }, [course]);
  if (!course.compared || course.dates.length === 2) return null;
  const { from = course.compared[0], to = course.compared[1] } = comparedDates.value;
  const dates = { from, to };
  const choice = (end: "from" | "to", label: string) => (
    <div>
      <label for={`course-${end}`}>{label}</label>
      <select
        id={`course-${end}`}
        value={dates[end]}
        onChange={({ currentTarget }) => {
          chosen.value = { generation: generation.value, dates: { ...dates, [end]: currentTarget.value } };
        }}
      >
        {options.map(([day, text]) => (
          <option key={day} value={day}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
  return (
    <fieldset class="date-pair" aria-label={say("dates_compared")}>
      {choice("from", say("dates_from"))}
      {choice("to", say("dates_to"))}
    </fieldset>
  );
}
