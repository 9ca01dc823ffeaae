const MOST_SHOWN = 6;

function Lines({ messages }: { messages: string[] }) {
  const more = messages.length - MOST_SHOWN;
  return (
    <>
      {messages.slice(0, MOST_SHOWN).map((message) => (
        <p key={message}>{message}</p>
      ))}
      {more > 0 && (
        <details>
          <summary>{more} more</summary>
          {messages.slice(MOST_SHOWN).map((message) => (
            <p key={message}>{message}</p>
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

export const CAUTION =
  "Bedside shows a model's associations, not what causes illness. It has no clinical validation or regulatory clearance.";
