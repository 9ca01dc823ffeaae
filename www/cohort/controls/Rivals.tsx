// The models that the first is compared with: a tile for each, and one for the next.

import { useSignal } from "@preact/signals";
import { AddPart } from "../../files/AddPart";
import { FileSlot } from "../../files/Files";
import { ConfirmedParts, Parts } from "../../files/Parts";
import { EquationFold } from "../../files/PasteEquation";
import { RIVALS, type Rival } from "../../files/rivals";
import { closeFile, fileIn, isNetwork } from "../../files/state";
import { PRIVATE } from "../../private";
import { say } from "../../words";
import { freeRival, isOpen, openRivalEquation, openRivalFiles } from "../rivals";

export function Rivals() {
  const free = freeRival();
  const shown = RIVALS.filter((rival) => rival === free || isOpen(rival));
  return (
    <>
      <div class="rivals">
        {shown.map((rival) => (
          <Tile key={rival} rival={rival} />
        ))}
      </div>
      {shown.map((rival) => (
        <Parts key={rival} slot={`${rival}Model`} />
      ))}
      {free && !isNetwork() && <PasteRival rival={free} />}
    </>
  );
}

function Tile({ rival }: { rival: Rival }) {
  const model = fileIn(`${rival}Model`);
  const card = fileIn(`${rival}Card`);
  const choose = (files: File[]) => openRivalFiles(rival, files);
  return (
    <div>
      <FileSlot
        slot={`${rival}Model`}
        label={say("cohort_rival", { rival })}
        hint={say(isNetwork() ? "network_rival_hint" : "cohort_rival_hint")}
        onChoose={choose}
      />
      {card && (
        <p class="aside">
          <span>{say("cohort_rival_card", { name: card.name })}</span>{" "}
          <button type="button" onClick={() => closeFile(card.slot)}>
            {say("parts_remove")} <span class="unseen">{card.name}</span>
          </button>
        </p>
      )}
      <ConfirmedParts slot={`${rival}Model`} />
      {model && <AddPart slot={`${rival}Model`} label={say("cohort_rival_add")} of={model.name} onChoose={choose} />}
    </div>
  );
}

function PasteRival({ rival }: { rival: Rival }) {
  const text = useSignal("");
  const name = useSignal("");
  const use = async () => {
    const isOpened = await openRivalEquation(rival, name.value.trim() || say("equation_name"), text.value);
    if (isOpened) text.value = name.value = "";
    return isOpened;
  };
  return (
    <EquationFold
      control="rival equation"
      title={say("cohort_rival_paste")}
      label={say("cohort_rival_equation")}
      action={say("cohort_rival_use")}
      text={text}
      onUse={use}
    >
      <label class="row">
        {say("cohort_rival_name")}
        <input
          type="text"
          {...PRIVATE}
          value={name.value}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
      </label>
    </EquationFold>
  );
}
