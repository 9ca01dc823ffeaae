import type { Block } from "../../pkg/wasm/core.js";
import { OpenQuestion } from "../files/Questions";
import { List } from "../List";
import { DataTable } from "../plot/DataTable";
import { Plot } from "../plot/Plot";
import { TryPlan } from "../result/controls/Plan";
import { say } from "../words";
import { Passage } from "./Passage";

export function Blocks({ blocks, isRough = false }: { blocks: Block[]; isRough?: boolean }) {
  const seen = new Map<string, number>();
  // By kind, so that a plot keeps its canvas when a warning appears above it.
  const key = ({ kind }: Block) => `${kind} ${seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind)}`;
  return blocks.map((block) => <One key={key(block)} block={block} isRough={isRough} />);
}

function One({ block: { kind, body }, isRough }: { block: Block; isRough: boolean }) {
  switch (kind) {
    case "heading":
      return <h3>{body}</h3>;
    case "text":
    case "guide":
    case "hint":
      return <p class={kind}>{body}</p>;
    case "warning":
      return <p class="notice">{body}</p>;
    case "list":
      return (
        <div class="listed">
          <p>{body[0]}</p>
          <List items={body[1]} />
        </div>
      );
    case "chart":
      return <Plot name={body[0]} chart={body[1]} isRough={isRough} />;
    case "table":
      return <DataTable caption={body[0]} table={body[1]} />;
    case "passage":
      return <Passage passage={body} />;
    case "verdict":
      return (
        <div class={`verdict ${body.passed ? "passed" : "doubted"}`}>
          <span aria-hidden="true">{body.passed ? "✓" : "!"}</span>
          <p>
            <strong>{body.title}.</strong> <span class="guide">{body.detail}</span>
          </p>
        </div>
      );
    case "question":
      return <OpenQuestion slot={body[0]} question={body[1]} message={body[1].text} />;
    case "plan":
      return (
        <div class="plan">
          <strong>{body.figure}</strong> <List items={body.steps.length > 0 ? body.steps : [say("answer_no_change")]} />
          <TryPlan {...body} />
        </div>
      );
  }
}
