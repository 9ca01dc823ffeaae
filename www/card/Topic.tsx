// One question of an author's step: its controls, with the evidence for what is proposed in them.

import type { ComponentChildren } from "preact";
import { isWaiting } from "./proposals";
import { Question, Remarks } from "./Question";
import { draft } from "./state";

interface TopicProps {
  title: string;
  hint?: string | undefined;
  /** The names of the proposals whose evidence and questions belong here. */
  about?: string[];
  /** The list of the draft that has them. */
  among?: "outcome" | "input";
  /** The one whose question its own controls ask. */
  unasked?: string | undefined;
  children: ComponentChildren;
}

export function Topic({ title, hint, about = [], among = "outcome", unasked, children }: TopicProps) {
  const proposals = draft.value?.[among].filter(({ name }) => about.includes(name)) ?? [];
  const evidence = proposals.filter(isWaiting).flatMap((own) => own.evidence);
  return (
    <div class="topic">
      <div>
        <h3>{title}</h3>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <div class="stack">
        {children}
        {evidence.length > 0 && <p class="hint">{evidence.join(" ")}</p>}
        <Remarks remarks={proposals.flatMap(({ remarks }) => remarks)} />
        {proposals.map((own) => own.name !== unasked && <Question key={own.id} proposal={own} />)}
      </div>
    </div>
  );
}
