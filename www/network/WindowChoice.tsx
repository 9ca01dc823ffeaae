import { Pick } from "../controls";
import { amend, assessment, request } from "../result/state";
import { say } from "../words";

/** Which part of a long recording the result is of. */
export function WindowChoice() {
  const windows = assessment.value?.windows;
  if (!windows || windows.all.length < 2) return null;
  const choices = windows.all.map(({ label, figure }, place): [string, string] => [
    String(place),
    say("network_window_choice", { label, figure: figure ?? say("network_window_withheld") }),
  ]);
  return (
    <div class="window-choice">
      <p class="guide">{windows.sentence}</p>
      <Pick
        label={say("network_window")}
        value={String(request.value.window ?? windows.shown)}
        choices={choices}
        onPick={(place) => amend({ window: Number(place) })}
      />
    </div>
  );
}
