import { Amount, Choice, Text } from "../../card/fields";
import { shownAt } from "../../card/proposals";
import { Topic } from "../../card/Topic";
import { say } from "../../words";
import { Among, at, Names, yesOrNo } from "./fields";
import { LengthTopic, VocabularyTopic } from "./ItemTopics";

/** The keys whose proposals each topic shows. */
export const TOKEN_KEYS = {
  text: ["text.tokeniser", "text.lower"],
  dna: ["encoding", "alphabet", "ambiguous", "k", "stride", "before", "after"].map((key) => `dna.${key}`),
};

export function TextTopics() {
  return (
    <>
      <VocabularyTopic kind="text" />
      <Topic title={say("coding_words")} among="input" about={TOKEN_KEYS.text}>
        <div class="inputs">
          <Among
            label={say("coding_tokeniser")}
            path={at("text", "tokeniser")}
            values={["wordPiece", "kerasTokenizer", "textVectorization", "basicEnglish", "split"]}
            word={(name) => say("coding_tokeniser_choice", { name })}
          />
          <Choice label={say("coding_lower")} path={at("text", "lower")} choices={yesOrNo()} />
          <Names label={say("coding_before")} path={at("text", "before")} />
          <Names label={say("coding_after")} path={at("text", "after")} />
        </div>
      </Topic>
      <LengthTopic kind="text" />
    </>
  );
}

export function DnaTopics() {
  const takesIndices = shownAt(at("dna", "encoding")) === "indices";
  return (
    <>
      <Topic title={say("coding_bases")} among="input" about={TOKEN_KEYS.dna}>
        <div class="inputs">
          <Among
            label={say("coding_encoding")}
            path={at("dna", "encoding")}
            values={["oneHot", "indices"]}
            word={(how) => say("coding_dna_choice", { how })}
          />
          <Text label={say("coding_alphabet")} path={at("dna", "alphabet")} />
          {takesIndices ? (
            <>
              <Amount label={say("coding_k")} path={at("dna", "k")} />
              <Amount label={say("coding_stride")} path={at("dna", "stride")} />
              <Amount label={say("coding_first_index")} path={at("dna", "firstIndex")} />
            </>
          ) : (
            <Among
              label={say("coding_ambiguous")}
              path={at("dna", "ambiguous")}
              values={["zeros", "uniform", "shared"]}
              word={(how) => say("coding_ambiguous_choice", { how })}
              absent={say("preparation_withhold")}
            />
          )}
        </div>
      </Topic>
      {takesIndices && (
        <VocabularyTopic kind="sequence">
          <Names label={say("coding_before")} path={at("dna", "before")} />
          <Names label={say("coding_after")} path={at("dna", "after")} />
        </VocabularyTopic>
      )}
      <LengthTopic kind="sequence" />
    </>
  );
}
