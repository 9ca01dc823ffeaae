import type { KeptScenario } from "../../../pkg/wasm/core.js";
import { overview } from "../../files/state";
import { shownCell } from "../../values/marks";
import { roundedCell } from "../../values/rounded";
import { allOf, say } from "../../words";
import { forgetScenarios, setAside } from "../state";

/** Default: all. Their button goes with them, so the focus moves to the section's title. */
export function forget(which?: KeptScenario[]): void {
  forgetScenarios(which);
  const title = document.getElementById("whatIf-title");
  title?.setAttribute("tabindex", "-1");
  title?.focus();
}

/** Says which kept scenarios are left out, because a value that they started from has changed. */
export function SetAside() {
  const described = (feature: string, cell = "") => {
    const field = overview.value.model?.fields.find(({ name }) => name === feature);
    const label = field?.label ?? feature;
    const category = field?.choices?.find(([choice]) => choice === cell)?.[1];
    const value =
      category ?? [field ? shownCell(field, roundedCell(field, cell)) : cell, field?.unit].filter(Boolean).join(" ");
    return cell === "" ? say("scenario_was_unmeasured", { label }) : say("scenario_was", { label, value });
  };
  return setAside.value.map(({ scenario, features }) => (
    <p key={JSON.stringify(scenario)} class="notice choice">
      <span>
        {say("scenario_set_aside", {
          values: allOf(features.map((feature) => described(feature, scenario.from[feature]))),
        })}
      </span>
      <button type="button" onClick={() => forget([scenario])}>
        {say("scenario_forget")}
      </button>
    </p>
  ));
}
