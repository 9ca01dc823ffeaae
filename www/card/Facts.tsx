import { Fragment } from "preact";
import type { ModelOverview } from "../../pkg/wasm/core.js";
import { overview } from "../files/state";
import { List } from "../List";
import { say } from "../words";

export const FACTS = [
  { key: "purpose", label: "card_purpose" },
  { key: "population", label: "card_population" },
  { key: "validation", label: "card_validation" },
  { key: "owner", label: "card_owner" },
  { key: "version", label: "card_version" },
] as const;

const paragraphs = (lines: string[]) => lines.map((line) => <p key={line}>{line}</p>);

/** The model's facts label. */
export function Facts({ model }: { model: ModelOverview }) {
  const { facts } = model;
  const { network } = overview.value;
  return (
    <dl>
      {FACTS.map(({ key, label }) => (
        <Fragment key={key}>
          <dt>{say(label)}</dt>
          <dd>{facts[key] ?? say("card_not_stated")}</dd>
        </Fragment>
      ))}
      {network && (
        <>
          <dt>{say("network_takes")}</dt>
          <dd>
            {network.takes} <List items={network.steps} />
          </dd>
        </>
      )}
      {model.recalibration && (
        <>
          <dt>{say("recalibration_fact")}</dt>
          <dd>{model.recalibration}</dd>
        </>
      )}
      <dt>{say("card_warnings")}</dt>
      <dd>{facts.warnings ? paragraphs(facts.warnings) : say("card_no_warnings")}</dd>
      {model.label.length > 0 && (
        <>
          <dt>{say("card_this_page")}</dt>
          <dd>{paragraphs(model.label)}</dd>
        </>
      )}
      <dt>{say("card_made_with")}</dt>
      <dd>{say("card_library", { library: model.source.library })}</dd>
    </dl>
  );
}
