import { view } from "../views";
import { say } from "../words";
import { focusOn } from "./focus";
import { pathOf } from "./Problems";
import type { Path } from "./paths";
import { fit, problems, undoMisfit } from "./state";
import { goTo } from "./step";
import { reveal } from "./table/rows";

/** Says that an edit to the card is not in use, and why. */
export function Misfit() {
  if (fit.value.state !== "misfit") return null;
  const isInSteps = view.value === "card" || view.value === "handOver";
  const id = isInSteps && !fit.value.isBreakdown ? "card_misfit" : "card_misfit_elsewhere";
  return (
    <p class="alert choice unprinted" role="alert">
      <span>{say(id, { message: firstRefusal()?.message ?? fit.value.message })}</span>
      <button type="button" onClick={mend}>
        {say("card_mend")}
      </button>
      <button type="button" onClick={undoMisfit}>
        {say("card_undo_misfit")}
      </button>
    </p>
  );
}

const firstRefusal = () => problems.value.find(({ refuses }) => refuses);

function mend(): void {
  const refusal = firstRefusal();
  if (refusal && pathOf(refusal).length > 0) lead(pathOf(refusal));
  else view.value = "card";
}

/** Leads to the field for a place in the card. */
export function lead([section, name, key]: Path): void {
  goTo(section === "features" || section === "rules" || section === "input" ? "inputs" : "outcome");
  const row = section === "features" && typeof name === "string" ? name : undefined;
  if (row !== undefined) reveal(row, String(key));
  const within = row === undefined ? ".editor" : `[data-input="${CSS.escape(row)}"]`;
  void focusOn(`${within} [aria-invalid]`, `${within} .doubted`, `${within} .doubt button`, `${within} .opener`);
}
