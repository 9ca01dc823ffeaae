// Makes one field of columns of 0 and 1 that the author picks.

import { useSignal } from "@preact/signals";
import { Refusal } from "../../files/Refusal";
import { PRIVATE } from "../../private";
import { say } from "../../words";
import { reshape } from "../decisions";
import { valueAt } from "../state";
import { type Input, inputs, kindOf } from "./rows";

const MOST_LISTED = 48;

/** A column of which the cohort shows only 0 and 1, or shows nothing. */
function mayBeGrouped(input: Input): boolean {
  const { codes = [], seen } = input.proposal ?? {};
  const isWired = ["formula", "transform", "oneHot"].some((key) => valueAt(["features", input.name, key]));
  const isBinary = codes.length > 0 && codes.every((code) => code === "0" || code === "1");
  return (
    !isWired && (isBinary || kindOf(input) === "yesOrNo" || (kindOf(input) === "amount" && !codes.length && !seen))
  );
}

export function GroupMaker({ onDone }: { onDone(): void }) {
  const chosen = useSignal<string[]>([]);
  const search = useSignal("");
  const showsAll = useSignal(false);
  const likely = inputs.value.filter(mayBeGrouped);
  const numeric = inputs.value.filter((own) => own.field?.isNumeric || likely.includes(own));
  const names = (showsAll.value || likely.length === 0 ? numeric : likely).map(({ name }) => name);
  const listed = names.filter((name) => name.toLowerCase().includes(search.value.toLowerCase())).slice(0, MOST_LISTED);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [name = "", dropped] = ["name", "dropped"].map((key) => String(form.get(key)).trim());
    if (await reshape("new group", { group: { name, columns: chosen.value, dropped: dropped || null } })) onDone();
  };
  const tick = (name: string, isOn: boolean) => {
    chosen.value = [...chosen.value.filter((other) => other !== name), ...(isOn ? [name] : [])];
  };
  return (
    <form class="tool stack" aria-label={say("group_columns")} onSubmit={submit}>
      {names.length > MOST_LISTED && (
        <label class="row">
          {say("group_find")}
          <input type="search" {...PRIVATE} onInput={(event) => (search.value = event.currentTarget.value)} />
        </label>
      )}
      <fieldset class="ticks">
        <legend>{say("group_which")}</legend>
        {[...new Set([...listed, ...chosen.value])].map((name) => (
          <label key={name} class="check">
            <input
              type="checkbox"
              checked={chosen.value.includes(name)}
              onChange={(event) => tick(name, event.currentTarget.checked)}
            />
            {name}
          </label>
        ))}
        {names.length < numeric.length && (
          <button type="button" class="link" onClick={() => (showsAll.value = true)}>
            {say("group_show_all")}
          </button>
        )}
      </fieldset>
      <div class="inputs">
        <label>
          {say("group_name")}
          <input type="text" name="name" {...PRIVATE} placeholder={say("group_name_default")} />
        </label>
        <label>
          {say("card_dropped")}
          <input type="text" name="dropped" {...PRIVATE} placeholder={say("card_none_dropped")} />
        </label>
        <button type="submit">{say("group_make")}</button>
      </div>
      <p class="hint">{say("group_dropped_hint")}</p>
      <Refusal at="card new group" />
    </form>
  );
}
