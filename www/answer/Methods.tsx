import { DataTable } from "../plot/DataTable";
import { assessment } from "../result/state";
import { say } from "../words";
import { methodsInUse } from "./useMethod";

/** How each answer on screen was worked out, in the page's order. */
export function Methods() {
  const entries = assessment.value?.prediction?.outline.sections.flatMap((section) => section.entries) ?? [];
  const used = [...methodsInUse.value.values()];
  const all = entries.flatMap(({ method }) => used.filter(({ name }) => name === method).map((own) => own.workings));
  // Several answers can share a row.
  const listed = all.flatMap(({ table }) => table.rows);
  const rows = [...new Map(listed.map((row) => [JSON.stringify(row), row])).values()];
  const madeWith = new Set(all.flatMap((workings) => workings.madeWith));
  const table = all[0]?.table;
  return (
    <>
      <p class="guide">{say("view_methods_guide")}</p>
      {table && rows.length > 0 && <DataTable caption={say("view_methods_hint")} table={{ ...table, rows }} />}
      <p class="hint made-with">{[...madeWith].join(" ")}</p>
    </>
  );
}
