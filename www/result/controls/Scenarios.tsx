import { type EntryProps, MethodAnswer } from "../../answer/Sections";
import { say } from "../../words";
import { kept } from "../state";
import { forget, SetAside } from "./SetAside";

/** Straight after the first bars. */
const RANK = 2;

export function KeptScenarios(props: EntryProps) {
  if (kept.value.length === 0) return <SetAside />;
  return (
    <>
      <div class="heading">
        <h3>{props.entry.title}</h3>
        <button type="button" onClick={() => forget()}>
          {say("what_if_forget")}
        </button>
      </div>
      <MethodAnswer {...props} rank={RANK} name="scenarios" options={{ scenarios: kept.value }} />
      <SetAside />
    </>
  );
}
