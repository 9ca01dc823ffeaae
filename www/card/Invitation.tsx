import { IS_HAND_OVER } from "../contents";
import { fileIn } from "../files/state";
import { say } from "../words";
import { goTo } from "./step";

/** One line for the author of a model that has no card. */
export function Invitation() {
  if (IS_HAND_OVER || fileIn("card")) return null;
  return (
    <p class="guide unprinted">
      {say("step_invitation")}{" "}
      <button type="button" class="link" onClick={() => goTo("outcome")}>
        {say("step_invitation_button")}
      </button>
    </p>
  );
}
