import type { FeatureCard } from "../../pkg/wasm/core.js";
import { PRIVATE } from "../private";
import { Amount, Choice, Lines, Range, Text } from "./inputs";
import { droppedOf, setDropped } from "./state";

export function FeatureEditor({ name, feature }: { name: string; feature: FeatureCard }) {
  const at = (...keys: string[]) => ["features", name, ...keys];
  const categories = Object.keys(feature.oneHot ?? feature.categories ?? {});
  const isAmount = categories.length === 0 && !feature.yesOrNo;
  return (
    <>
      <div class="inputs">
        <Text label="Label" path={at("label")} />
        <Text label="In everyday words" path={at("plain")} />
        <Text label="Help for a patient" path={at("help")} />
        <Text label="Group" path={at("group")} example="Kidney" />
        {feature.oneHot && (
          <label>
            Category that has no column
            <input
              type="text"
              {...PRIVATE}
              value={droppedOf(feature.oneHot) ?? ""}
              placeholder="None was dropped"
              onChange={(event) => setDropped(name, event.currentTarget.value.trim() || undefined)}
            />
          </label>
        )}
        {categories.length === 0 && (
          <Choice
            label="Kind"
            path={at("yesOrNo")}
            choices={[
              [undefined, "An amount"],
              [true, "Yes (1) or no (0)"],
            ]}
          />
        )}
        {isAmount && (
          <>
            <Text label="Unit in training (UCUM)" path={at("unit")} example="mg/dL" />
            <Range label="Possible" path={at("possible")} />
            <Range label="Normal" path={at("normal")} />
            <Amount label="Measurement error (SD)" path={at("error")} />
            <Text label="Analyte, for converting" path={at("analyte")} example="creatinine" />
          </>
        )}
        <Choice
          label="In training, it was"
          path={at("missingInTraining")}
          choices={[
            [undefined, "Not stated"],
            [true, "Sometimes missing"],
            [false, "Never missing"],
          ]}
        />
        <Choice
          label="Can be changed"
          path={at("change")}
          choices={[
            [undefined, "No"],
            ["down", "Down"],
            ["up", "Up"],
            ["either", "Either way"],
          ]}
        />
        <Choice
          label="As it rises, the prediction should"
          path={at("effect")}
          choices={[
            [undefined, "Not stated"],
            ["up", "Rise"],
            ["down", "Fall"],
          ]}
        />
        <Choice
          label="From a FHIR Patient"
          path={at("patient")}
          choices={[
            [undefined, "No"],
            ["age", "Age"],
            ["gender", "Gender"],
          ]}
        />
        <Amount label="Stale after, in days" path={at("staleAfterDays")} example="365" />
        <Lines label="Other headers" path={at("synonyms")} />
        <Lines label="LOINC codes" path={at("loinc")} />
        {categories.length === 0 && <Lines label="SNOMED CT or ICD codes" path={at("conditions")} />}
      </div>
      {categories.map((category) => (
        <fieldset key={category} class="inputs">
          <legend>Category: {category}</legend>
          <Text label="Shown as" path={at("categories", category, "label")} />
          <Lines label="Also written" path={at("categories", category, "synonyms")} />
          <Lines label="Codes" path={at("categories", category, "codes")} />
        </fieldset>
      ))}
    </>
  );
}
