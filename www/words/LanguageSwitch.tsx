// The choice of language, and the notice that goes with a translation.

import { say } from ".";
import "./language.css";
import { ENGLISH } from "./locale";
import { chooseLanguage, language, OFFERED } from "./reader";

export function LanguageSwitch() {
  return (
    <select
      class="language-switch unprinted"
      aria-label={say("language_switch")}
      autocomplete="off"
      value={language.value}
      onChange={(event) => chooseLanguage(event.currentTarget.value)}
    >
      {OFFERED.map(([code, name]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function TranslationNote() {
  return language.value === ENGLISH ? null : <p class="translation-note">{say("language_translated")}</p>;
}
