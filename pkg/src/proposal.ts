import type { Card, ClassShare, Proposal } from "../wasm/core.js";
import { checkBytes, checkOptions } from "./arguments.js";
import type { Model } from "./model.js";
import type { Records } from "./records.js";

export interface ProposalOptions {
  /** A data dictionary: its file's contents, or pasted cells. */
  dictionary?: Uint8Array | string;
  /** By the `id` of a proposal that has a question, the `id` of a choice. */
  answers?: Record<string, string>;
  /** The ids of proposals to leave out of the card. */
  except?: string[];
}

export interface ProposedCard {
  /** The model's own card, if it has one, with the proposals and the answers added. */
  card: Card;
  /** For the outcome, each feature, and any group, derived input or rule. */
  proposals: Proposal[];
  classes: ClassShare[];
  /** What concerns no one proposal. */
  remarks: string[];
}

export function proposeCard(
  model: Model,
  cohort: Uint8Array | Records | undefined,
  options: ProposalOptions,
): ProposedCard {
  const { dictionary, ...confirmation } = checkOptions(options, ["dictionary", "answers", "except"]);
  return model.withRows({}, (workspace) => {
    if (dictionary !== undefined) {
      const bytes = typeof dictionary === "string" ? new TextEncoder().encode(dictionary) : dictionary;
      workspace.open("dictionary", "dictionary", checkBytes(bytes));
    }
    if (cohort != null) model.survey(workspace, cohort);
    const { proposed, input, outcome, features, groups, derived, rules, classes, remarks } =
      workspace.draft(confirmation);
    return {
      card: proposed,
      proposals: [...input, ...outcome, ...features, ...groups, ...derived, ...rules],
      classes,
      remarks,
    };
  });
}
