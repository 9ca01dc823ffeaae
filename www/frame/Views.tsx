// The row under the bar: a clinician's views and, apart from them, an author's tools and the files.

import type { ModelOverview } from "../../pkg/wasm/core.js";
import { IS_HAND_OVER } from "../contents";
import { areFilesUnfolded } from "../files/folding";
import { landmark } from "../hand-over/previewed";
import { VIEWS, type View, view } from "../views";
import { say } from "../words";
import { Clear } from "./Bar";

const CLINICIANS: View[] = ["patient", "handout"];

const TITLES = {
  patient: IS_HAND_OVER ? "view_clinician" : "view_patient",
  handout: "view_handout",
  cohort: "view_cohort",
  card: "view_card",
  handOver: "view_hand_over",
} as const;

export function offeredViews(model: ModelOverview): View[] {
  const views: readonly View[] = IS_HAND_OVER ? CLINICIANS : VIEWS;
  return views.filter((name) => name !== "handout" || model.patientView);
}

export function Views({ model, shown }: { model: ModelOverview; shown: View }) {
  const views = offeredViews(model);
  const authors = views.filter((name) => !CLINICIANS.includes(name));
  const isUnfolded = areFilesUnfolded.value;
  const choose = (name: View) => {
    view.value = name;
    areFilesUnfolded.value = false;
  };
  const tab = (name: View) => (
    <button key={name} type="button" aria-current={shown === name ? "page" : undefined} onClick={() => choose(name)}>
      {say(TITLES[name])}
    </button>
  );
  return (
    <nav class={`views ${isUnfolded ? "unfolded" : ""}`} {...landmark(say("view_all"))}>
      {views.length > 1 && views.filter((name) => CLINICIANS.includes(name)).map(tab)}
      <button
        type="button"
        class="more"
        aria-expanded={isUnfolded}
        onClick={() => (areFilesUnfolded.value = !isUnfolded)}
      >
        <span class="wide">{say("files_title")}</span>
        <span class="slim">{say("view_more")}</span>
      </button>
      <Clear />
      {authors.length > 0 && (
        <div class={`authors ${authors.includes(shown) ? "in-use" : ""}`}>
          <span>{say("view_authors")}</span>
          {authors.map(tab)}
        </div>
      )}
    </nav>
  );
}
