// The top of every view: whom and what the page is about, and the way to the next patient.

import { useLayoutEffect } from "preact/hooks";
import { IS_HAND_OVER } from "../contents";
import { clearAll, fileIn, newPatient, overview } from "../files/state";
import { landmark } from "../hand-over/previewed";
import { patientName } from "../result/name";
import { say } from "../words";
import { LanguageSwitch } from "../words/LanguageSwitch";
import { language } from "../words/reader";
import "./bar.css";

/** Once the model `isReady`, Clear stands with the views. */
export function Bar({ isReady }: { isReady: boolean }) {
  const { files, model } = overview.value;
  const title = model?.title ?? (IS_HAND_OVER ? say("app_name") : fileIn("model")?.name);
  const Title = IS_HAND_OVER ? "h1" : "p";
  useLayoutEffect(() => {
    if (IS_HAND_OVER && model?.title) document.title = model.title;
  }, [model?.title]);
  return (
    <header {...landmark()} class="bar">
      {!IS_HAND_OVER && <h1 class="brand">{say("app_name")}</h1>}
      {title && (
        <div class="subject">
          {isReady && (
            <p class="whom" title={patientName.value}>
              {patientName.value}
            </p>
          )}
          <Title class="what" title={title}>
            {title}
          </Title>
        </div>
      )}
      <p class="promise">{say("app_promise")}</p>
      <div class="language" data-code={language.value}>
        <LanguageSwitch />
      </div>
      {isReady ? (
        <button type="button" onClick={newPatient}>
          {say("patient_new")}
        </button>
      ) : (
        (files.length > 0 || model) && <Clear />
      )}
    </header>
  );
}

export function Clear() {
  return (
    <button type="button" class="clear" onClick={clearAll}>
      {say("app_clear")}
    </button>
  );
}
