import { useEffect } from "preact/hooks";
import { type EntryProps, MethodAnswer } from "../../answer/Sections";
import { Pick } from "../../controls";
import { say } from "../../words";
import { otherColumns } from "../columns";
import { choices, choose } from "../state";

const COUNTS = [4, 6, 8, 10];
const USUAL_COUNT = 6;

export function conceptOptions(): { concepts: string[] } {
  const { concept } = choices();
  return { concepts: concept ? [concept] : [] };
}

export function GivenConcepts(props: EntryProps) {
  return (
    <>
      <Pick
        label={say("concepts_from")}
        value={choices().concept}
        choices={[["", say("concepts_every_column")], ...otherColumns()]}
        onPick={(concept) => choose({ concept })}
      />
      <MethodAnswer {...props} name="tcav" options={conceptOptions()} />
    </>
  );
}

export function PairedConcepts(props: EntryProps) {
  return <MethodAnswer {...props} name="cace" options={conceptOptions()} />;
}

export function FoundConcepts(props: EntryProps) {
  const count = choices().conceptCount ?? USUAL_COUNT;
  // The search is long, so a report has it only once it has been looked at.
  useEffect(() => {
    if (choices().conceptCount === null) choose({ conceptCount: count });
  });
  return (
    <>
      <Pick
        label={say("concepts_count")}
        value={String(count)}
        choices={COUNTS.map((own) => [String(own), say("concepts_up_to", { count: own })])}
        onPick={(picked) => choose({ conceptCount: Number(picked) })}
      />
      <MethodAnswer {...props} name="ace" options={{ count }} />
    </>
  );
}
