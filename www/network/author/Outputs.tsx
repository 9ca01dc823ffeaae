import { Lines, Text } from "../../card/fields";
import { shownAt } from "../../card/proposals";
import { draft } from "../../card/state";
import { Topic } from "../../card/Topic";
import { say } from "../../words";
import { Among } from "./fields";

const NAME = ["outputs", "name"];
const KEYS = ["labels", "link", "name", "attention"];

/** A network's file has no names for its scores, and may not say what makes predictions of them. */
export function OutputsTopic() {
  const isNameAsked = shownAt(NAME) !== undefined || draft.value?.outcome.some(({ id }) => id === "outputs:name");
  return (
    <Topic title={say("network_outputs")} hint={say("network_outputs_hint")} about={KEYS}>
      <div class="inputs">
        <Among
          label={say("network_link")}
          path={["outputs", "link"]}
          values={["sigmoid", "softmax", "none"]}
          word={(link) => say("network_link_choice", { link })}
        />
        <Lines label={say("network_labels")} path={["outputs", "labels"]} />
        {isNameAsked && <Text label={say("network_output_name")} path={NAME} />}
      </div>
    </Topic>
  );
}
