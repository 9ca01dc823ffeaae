import type { ModelOverview } from "../../pkg/wasm/core.js";

export const FACT_LABELS = {
  purpose: "Purpose",
  population: "Trained on",
  validation: "Validation",
  owner: "Owner",
  version: "Version",
} as const;

/** The model's facts label. */
export function Facts({ model: { facts, label, source } }: { model: ModelOverview }) {
  const keys = Object.keys(FACT_LABELS) as (keyof typeof FACT_LABELS)[];
  return (
    <dl>
      {keys.flatMap((key) => [
        <dt key={key}>{FACT_LABELS[key]}</dt>,
        <dd key={`${key} text`}>{facts[key] ?? "Not stated"}</dd>,
      ])}
      <dt>Warnings</dt>
      <dd>{facts.warnings?.map((warning) => <p key={warning}>{warning}</p>) ?? "None stated"}</dd>
      {label.length > 0 && <dt>This page</dt>}
      {label.length > 0 && (
        <dd>
          {label.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </dd>
      )}
      <dt>Made with</dt>
      <dd>{source.library}</dd>
    </dl>
  );
}
