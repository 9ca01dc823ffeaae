// A data dictionary, from a file or from pasted cells. It fills the table with proposals, and changes no result.

import { signal } from "@preact/signals";
import { Refusal } from "../../files/Refusal";
import { cardsOpened, closeFile, fileIn, openFile } from "../../files/state";
import { PRIVATE } from "../../private";
import { say } from "../../words";
import { keepingFocus } from "../focus";
import { withdrawUnconfirmedLabels } from "../saving";
import { enterAll, otherNames } from "./listed";
import { inputs } from "./rows";
import "../../files/file-button.css";

/** It outlasts a look at another step. */
const pasted = signal("");
cardsOpened.subscribe(() => {
  pasted.value = "";
});

async function open(file: File): Promise<boolean> {
  const isOpen = await openFile("dictionary", file);
  if (isOpen) withdrawUnconfirmedLabels();
  return isOpen ?? false;
}

export function DictionaryFile() {
  const choose = (input: HTMLInputElement) => {
    if (input.files?.[0]) void open(input.files[0]);
    // So that a corrected file can be chosen again under the same name.
    input.value = "";
  };
  return (
    <label class="file-button">
      {say("dictionary_file")}
      <input type="file" title="" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

export function DictionaryPaste({ isShown, onDone }: { isShown: boolean; onDone(): void }) {
  const use = async () => {
    if (await open(new File([pasted.value], say("dictionary_pasted_name")))) onDone();
  };
  return (
    isShown && (
      <div class="tool stack">
        <label class="stack">
          {say("dictionary_paste_hint")}
          <textarea
            rows={5}
            wrap="off"
            {...PRIVATE}
            value={pasted.value}
            onInput={(event) => (pasted.value = event.currentTarget.value)}
          />
        </label>
        <div>
          <button type="button" onClick={use}>
            {say("dictionary_use")}
          </button>
        </div>
      </div>
    )
  );
}

export function DictionaryState() {
  const file = fileIn("dictionary");
  const renamed = inputs.value.map(otherNames).filter((names) => names.length > 0);
  return (
    <>
      <Refusal at="dictionary" />
      {file && (
        <p class="guide">
          {say("dictionary_in_use", { name: file.name, summary: file.summary ?? "" })}{" "}
          <button type="button" class="link" onClick={() => keepingFocus(() => closeFile("dictionary"))}>
            {say("files_remove", { name: file.name })}
          </button>
        </p>
      )}
      {renamed.length > 1 && (
        <p class="guide">
          {say("dictionary_renames", { count: renamed.length })}{" "}
          <button type="button" class="link" onClick={() => keepingFocus(() => enterAll(renamed.flat()))}>
            {say("dictionary_use_all_names")}
          </button>
        </p>
      )}
    </>
  );
}
