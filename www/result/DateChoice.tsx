import { useLayoutEffect, useRef } from "preact/hooks";
import { Refusal } from "../files/Refusal";
import { chooseDate, overview } from "../files/state";
import { allOf, formatDate, say } from "../words";
import { assessment, request } from "./state";

/** While its year is typed, a date passes through the year 2. Such a date is not applied. */
const EARLIEST = "1900-01-01";

/** The date that a record with times is read up to. Once typing is done, the field shows the one in use. */
export function DateChoice({ asOf }: { asOf: string }) {
  const field = useRef<HTMLInputElement>(null);
  const pending = useRef(0);
  const showDateInUse = () => {
    const inUse = overview.value.record?.asOf;
    if (field.current && inUse && pending.current === 0 && field.current.value !== inUse) field.current.value = inUse;
  };
  // Any change of files may bring another date, or the same one over a date that was half typed.
  useLayoutEffect(showDateInUse, [overview.value]);

  const choose = async ({ value, validity }: HTMLInputElement) => {
    if (!validity.valid) return;
    pending.current++;
    await chooseDate(value || null);
    pending.current--;
    if (field.current?.value === value) showDateInUse();
  };
  const hint = <span class="hint">{say("date_hint", { date: formatDate(asOf) })}</span>;
  // A saved result holds only the values of its own date.
  if (overview.value.saved) return <p class="picker">{hint}</p>;
  return (
    <>
      <div class="picker">
        <label for="as-of">{say("date_label")}</label>
        <input
          ref={field}
          id="as-of"
          type="date"
          autocomplete="off"
          min={EARLIEST}
          onChange={(event) => choose(event.currentTarget)}
          onBlur={showDateInUse}
        />
        {hint}
      </div>
      <TypedOver />
      <Refusal at="date" />
    </>
  );
}

/** A typed value outlasts a change of date, though it may have been meant for another day's entry. */
function TypedOver() {
  const { recordHad = {} } = assessment.value ?? {};
  const { edits } = request.value;
  const typed = overview.value.model?.fields.filter(({ name }) => name in edits && recordHad[name]) ?? [];
  if (typed.length === 0) return null;
  return <p class="hint">{say("date_typed", { values: allOf(typed.map(({ label }) => label)) })}</p>;
}
