import { type ModelSlot, openParts } from "./state";
import "./file-button.css";

interface Props {
  slot: ModelSlot;
  label: string;
  /** Which model, for those who cannot see where the button is. */
  of?: string;
  onChoose?(files: File[]): void;
}

/** A button that opens files to go before a model. */
export function AddPart({ slot, label, of, onChoose = (files) => openParts(slot, files) }: Props) {
  const choose = (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])];
    if (files.length > 0) onChoose(files);
    input.value = "";
  };
  return (
    <label class="file-button">
      {label}
      {of && <span class="unseen"> {of}</span>}
      <input type="file" multiple title="" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}
