// What the result says of the form, and the problems that belong to no typed value.

import type { Field } from "../../pkg/wasm/core.js";
import { OpenQuestion } from "../files/Questions";
import { overview } from "../files/state";
import { Alert } from "../Messages";
import { assessment, failure, request } from "../result/state";
import { allOf, say } from "../words";
import { fieldId, goToField, Jump } from "./Jump";
import { awaited, generalRemarks, isBlocking, mistyped, obstacle } from "./remarks";

const MOST_NAMED = 4;

export function Findings() {
  const findings = generalRemarks.value;
  const refusals = findings.filter((finding) => isBlocking(finding) && !finding.question);
  // Several findings can share one question.
  const byQuestion = new Map(findings.map((finding) => [finding.question?.id, finding]));
  const slot = request.value.inCohort ? "cohort" : "record";
  return (
    <>
      <Alert messages={failure.value ? [failure.value] : refusals.map(({ message }) => message)} />
      {[...byQuestion.values()].map(
        ({ question, message }) =>
          question && <OpenQuestion key={question.id} slot={slot} question={question} message={message} />,
      )}
    </>
  );
}

/** In place of the figure. */
export function NoResult() {
  const why = obstacle.value;
  if (!why) return null;
  const { network } = overview.value;
  const sentences = {
    untouched: () =>
      network ? (network.lacks ?? say("network_no_record", { takes: network.takes })) : say("result_no_patient"),
    refused: () => say("result_withheld"),
    mistyped: () => say("form_withheld", { labels: named(mistyped.value), count: mistyped.value.length }),
    unfinished: () => `${say("form_no_result_yet")} ${stillNeeded()}`,
  };
  return <h2 class="waiting">{sentences[why]()}</h2>;
}

function named(fields: Field[]): string {
  const labels = fields.map(({ label }) => label);
  if (labels.length <= MOST_NAMED) return allOf(labels);
  const count = labels.length - (MOST_NAMED - 1);
  return allOf([...labels.slice(0, MOST_NAMED - 1), say("form_others", { count })]);
}

export function stillNeeded(): string {
  if (awaited.value.length > 0) return say("form_still_needed", { labels: named(awaited.value) });
  const fields = overview.value.model?.fields ?? [];
  const given = fields.filter(({ feature }) => assessment.value?.cells[feature]).length;
  return say("form_more_needed", { given, count: fields.length });
}

/** Leads to the value that stands between the reader and a single figure. */
export function NextValue() {
  const range = assessment.value?.range;
  const [wrong] = mistyped.value;
  const field = wrong ?? awaited.value.find(({ feature }) => feature === range?.mostTelling);
  if (!field) return null;
  return (
    <p class="next-value unprinted">
      <Jump to={fieldId(field.feature)} onJump={() => goToField(field.feature)}>
        {say(wrong ? "form_go_check" : "form_go_enter", { label: field.label })}
      </Jump>
    </p>
  );
}
