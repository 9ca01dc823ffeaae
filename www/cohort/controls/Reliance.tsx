import { type EntryProps, MethodAnswer } from "../../answer/Sections";
import { say } from "../../words";
import { choices, choose } from "../state";

export function Reliance(props: EntryProps) {
  const { drawsAll } = choices();
  return (
    <>
      <MethodAnswer {...props} name="reliance" options={drawsAll ? { all: true } : {}} />
      <label class="check">
        <input
          type="checkbox"
          checked={drawsAll}
          onChange={(event) => choose({ drawsAll: event.currentTarget.checked })}
        />
        {say("cohort_draw_all")}
      </label>
    </>
  );
}
