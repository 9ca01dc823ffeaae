import { say } from "./words";

const MOST_SHOWN = 6;

/** A refusal of a model file may have lines of code to run, each block after an empty line. */
function Message({ text }: { text: string }) {
  const isCode = (block: string) => /^(import|from) \w|^[\w.]+( =|\()/.test(block);
  return (
    <>
      {text.split("\n\n").map((block, place) =>
        place > 0 && isCode(block) ? (
          <pre key={block} translate={false}>
            {block}
          </pre>
        ) : (
          <p key={block}>{block}</p>
        ),
      )}
    </>
  );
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
