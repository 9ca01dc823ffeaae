// A text whose words are shaded. src/present/document.rs writes the same for a report.

import type { PassageRun, ShadedPassage } from "../../pkg/wasm/core.js";
import "../../src/present/passage.css";

export function Passage({ passage: { title, runs, key } }: { passage: ShadedPassage }) {
  return (
    <figure class="passage" aria-label={title}>
      {/* A browser's translator would send the words away. */}
      <p class="words" dir="auto" translate={false}>
        {runs.map(run)}
      </p>
      <figcaption>{key.map(run)}</figcaption>
    </figure>
  );
}

function run({ text, look, shade, figure, isLabelled }: PassageRun) {
  if (!look) return text;
  return (
    <span class={look} style={{ "--shade": shade }} title={figure || undefined}>
      {text}
      {isLabelled && <sup dir="ltr">{figure}</sup>}
    </span>
  );
}
