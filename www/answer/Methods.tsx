import { DataTable } from "../plot/DataTable";
import { say } from "../words";
import { methodsInUse } from "./useMethod";

/** How each answer on screen was worked out, in the page's order. */
export function Methods() {
  const all = [...methodsInUse.value.values()].sort((a, b) => a.rank - b.rank).map(({ workings }) => workings);
  // A note or a handout answers no question of its own, and several answers can share a row.
  const asked = all.flatMap(({ table }) => table.rows).filter(([question]) => question);
  const rows = [...new Map(asked.map((row) => [JSON.stringify(row), row])).values()];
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
