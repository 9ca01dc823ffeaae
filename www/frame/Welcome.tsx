// The page before it has a model.

import { EXAMPLES } from "../files/examples";
import { openExample } from "../files/state";
import { say } from "../words";
import "./welcome.css";

export function Introduction() {
  return (
    <div class="introduction">
      <h2>{say("app_introduction_title")}</h2>
      <p>{say("app_introduction")}</p>
    </div>
  );
}

export function Examples() {
  return (
    <section class="examples" aria-labelledby="examples-title">
      <h3 id="examples-title">{say("app_examples")}</h3>
      {EXAMPLES.map((chosen) => (
        <button key={chosen.folder} type="button" onClick={() => openExample(chosen)}>
          {chosen.name} <span class="unseen">{say("app_example")}</span> <small>{chosen.about}</small>
        </button>
      ))}
    </section>
  );
}
