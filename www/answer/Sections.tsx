// The sections and folds of a view, as the core's list of methods gives them.

import type { ComponentChildren, FunctionComponent } from "preact";
import type { MethodName, OptionsOf } from "../../pkg/src/methods";
import type { Outline, OutlineEntry, OutlineSection, Request, Section } from "../../pkg/wasm/core.js";
import { Fold } from "../Fold";
import { Awaited } from "./Awaited";
import { useMethod } from "./useMethod";

export interface EntryProps {
  entry: OutlineEntry;
  request: Request;
  /** Work waits while any with a lower rank is in hand. */
  rank: number;
}

export interface PromptProps {
  /** What the method lacks, if anything. */
  needs: string | null;
}

/** What a view adds to the list. A method with no controls needs nothing here. */
export interface Controls {
  /** Shown in place of a method's bare answer. */
  methods: Partial<Record<MethodName, FunctionComponent<EntryProps>>>;
  /** Shown above a method, and alone while it lacks something. It is how to supply that. */
  prompts?: Partial<Record<MethodName, FunctionComponent<PromptProps>>>;
  /** Those that nothing on this page could supply. */
  omitted?: MethodName[];
  /** Shown beside a section's title. */
  headings?: Partial<Record<Section, FunctionComponent<{ section: OutlineSection }>>>;
  /** Shown above a section's methods. */
  openings?: Partial<Record<Section, FunctionComponent<{ section: OutlineSection }>>>;
}

interface Props {
  outline: Outline;
  request: Request;
  controls: Controls;
}

export function Sections({ outline, request, controls }: Props) {
  const order = outline.sections.flatMap(({ entries }) => entries);
  const isOffered = ({ method }: OutlineEntry) => !controls.omitted?.includes(method);
  return outline.sections
    .filter(({ entries }) => entries.some(isOffered))
    .map((section) => {
      const Opening = controls.openings?.[section.section];
      return (
        <Framed key={section.section} section={section} controls={controls}>
          {Opening && <Opening section={section} />}
          {section.entries.map((entry) => (
            <Entry
              key={entry.method}
              entry={entry}
              request={request}
              rank={1 + order.indexOf(entry)}
              controls={controls}
            />
          ))}
        </Framed>
      );
    });
}

interface FramedProps {
  section: OutlineSection;
  controls: Controls;
  children: ComponentChildren;
}

function Framed({ section, controls, children }: FramedProps) {
  const { frame, title, hint } = section;
  if (frame === "none") return <>{children}</>;
  if (frame === "fold") {
    return (
      <Fold title={title} hint={hint ?? undefined}>
        {children}
      </Fold>
    );
  }
  const id = `${section.section}-title`;
  const Heading = controls.headings?.[section.section];
  return (
    <section class="card stack" aria-labelledby={id}>
      <div class="heading">
        <h2 id={id}>
          {title} {hint && <span class="method">{hint}</span>}
        </h2>
        {Heading && <Heading section={section} />}
      </div>
      {children}
    </section>
  );
}

export function Entry({ controls, ...props }: EntryProps & { controls: Controls }) {
  const { method, title, hint, isFolded, needs } = props.entry;
  if (controls.omitted?.includes(method)) return null;
  const Own = controls.methods[method];
  const answer = Own ? <Own {...props} /> : <MethodAnswer {...props} name={method} options={{}} />;
  const Prompt = controls.prompts?.[method];
  const body = (
    <>
      {Prompt && <Prompt needs={needs} />}
      {needs ? !Prompt && <p class="guide">{needs}</p> : answer}
    </>
  );
  if (!isFolded) return body;
  return (
    <Fold inner title={title} hint={hint ?? undefined}>
      {body}
    </Fold>
  );
}

/** One method's answer, with its progress. */
export function MethodAnswer<Name extends MethodName>(props: EntryProps & { name: Name; options: OptionsOf<Name> }) {
  const { entry, request, rank, name, options } = props;
  return <Awaited name={entry.title} pending={useMethod(name, options, request, rank)} />;
}
