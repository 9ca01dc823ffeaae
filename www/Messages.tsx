import { say } from "./words";

const MOST_SHOWN = 6;

/** The core sets these around a technical detail that it has only in English. */
const ENGLISH_MARKS = /[\u2068\u2069]/;

/** A refusal of a model file may have lines of code to run, each block after an empty line. */
function Message({ text }: { text: string }) {
  const isCode = (block: string) => /^(import|from) \w|^[\w.]+( =|\()/.test(block);
  let marks = 0;
  const paragraph = (block: string, place: number) => {
    const pieces = block.split(ENGLISH_MARKS);
    const before = marks;
    marks += pieces.length - 1;
    const marked = pieces.map((piece, own) =>
      (before + own) % 2 === 1 ? (
        <span key={own} lang="en">
          {piece}
        </span>
      ) : (
        piece
      ),
    );
    return place > 0 && isCode(block) ? (
      <pre key={block} translate={false}>
        {marked}
      </pre>
    ) : (
      <p key={block}>{marked}</p>
    );
  };
  return <>{text.split("\n\n").map(paragraph)}</>;
}

function Lines({ messages }: { messages: string[] }) {
  const more = messages.length - MOST_SHOWN;
  return (
    <>
      {messages.slice(0, MOST_SHOWN).map((message) => (
        <Message key={message} text={message} />
      ))}
      {more > 0 && (
        <details>
          <summary>{say("app_more_messages", { count: more })}</summary>
          {messages.slice(MOST_SHOWN).map((message) => (
            <Message key={message} text={message} />
          ))}
        </details>
      )}
    </>
  );
}

/** A refusal: something was not opened, or a result is withheld. */
export function Alert({ messages }: { messages: string[] }) {
  return messages.length === 0 ? null : (
    <div class="alert" role="alert">
      <Lines messages={messages} />
    </div>
  );
}

export function Notices({ messages }: { messages: string[] }) {
  return messages.length === 0 ? null : (
    <div class="notice">
      <Lines messages={messages} />
    </div>
  );
}
