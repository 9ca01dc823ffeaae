// An input's rarer keys.

import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Transform } from "../../../pkg/wasm/core.js";
import { formatNumber, say } from "../../words";
import { reshape, startAgain } from "../decisions";
import { enter } from "../entering";
import { Amount, Choice, type Choices, Lines, Phrase, Range, Text } from "../fields";
import { focusOn, keepingFocus } from "../focus";
import { Problems } from "../Problems";
import { setValue, valueAt } from "../state";
import { Translated } from "../Translated";
import { Categories } from "./Categories";
import { categoriesOf, type Input, inputs, type Kind, kindOf, reveal } from "./rows";

const EXAMPLE_DAYS = 365;
const TRANSFORMS: Transform[] = ["log", "log10", "log2", "log1p", "sqrt"];

export function Details(input: Input) {
  const { name } = input;
  const at = (key: string) => ["features", name, key];
  const kind = kindOf(input);
  const isAmount = kind === "amount";
  const Reference = isAmount ? Amount : Text;
  const hasCategories = kind === "category" || kind === "group";
  return (
    <div class="stack">
      <Part title={say("details_values")}>
        {kind !== "group" && categoriesOf(input).every(isNumber) && <KindChoice {...input} />}
        {isAmount && <Transformed name={name} />}
        {kind !== "group" && <Formula name={name} />}
        {hasCategories && <Categories {...input} />}
      </Part>
      <Part title={say("details_patient")}>
        <div class="inputs pairs">
          <Text label={say("card_plain")} path={at("plain")} />
          <Translated label={say("card_plain")} path={at("plain")} />
        </div>
        <div class="inputs pairs">
          <Text label={say("card_help")} path={at("help")} />
          <Translated label={say("card_help")} path={at("help")} />
        </div>
      </Part>
      <Part title={say("details_results")}>
        <Translated label={say("language_label")} path={at("label")} />
        <Text label={say("card_group")} path={at("group")} example={say("card_group_example")} />
        <Translated label={say("card_group")} path={at("group")} />
        {isAmount && <Range label={say("card_normal")} path={at("normal")} />}
        {isAmount && <Range label={say("card_studied")} path={at("studied")} />}
        {isAmount && <Amount label={say("card_error")} path={at("error")} />}
        <Reference label={say("card_reference")} path={at("reference")} />
        <Choice
          label={say("card_missing")}
          path={at("missingInTraining")}
          choices={[
            [undefined, say("card_not_stated")],
            [true, say("card_sometimes_missing")],
            [false, say("card_never_missing")],
          ]}
        />
        <Choice
          label={say("card_effect")}
          path={at("effect")}
          choices={[
            [undefined, say("card_not_stated")],
            ["up", say("card_rise")],
            ["down", say("card_fall")],
          ]}
        />
      </Part>
      <Part title={say("details_records")}>
        <Lines label={say("card_synonyms")} path={at("synonyms")} />
        <Lines label={say("card_missing_codes")} path={at("missingCodes")} numeric />
        <Lines label={say("card_loinc")} path={at("loinc")} />
        {!hasCategories && <Lines label={say("card_conditions")} path={at("conditions")} />}
        {isAmount && <Text label={say("card_analyte")} path={at("analyte")} />}
        <Choice
          label={say("card_fhir_patient")}
          path={at("patient")}
          choices={[
            [undefined, say("card_no")],
            ["age", say("card_age")],
            ["gender", say("card_gender")],
          ]}
        />
        <Amount label={say("card_stale")} path={at("staleAfterDays")} example={formatNumber(EXAMPLE_DAYS)} />
      </Part>
      <div class="row">
        {kind === "group" && (
          <button type="button" onClick={() => keepingFocus(() => reshape(name, { ungroup: name }))}>
            {say("group_undo")}
          </button>
        )}
        <button type="button" onClick={() => startAgain(name)}>
          {say("details_start_again")}
        </button>
      </div>
    </div>
  );
}

const isNumber = (text: string) => text.trim() !== "" && Number.isFinite(Number(text));

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="inputs aspect">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

function KindChoice(input: Input) {
  const { name, proposal } = input;
  const choose = (kind: Kind) => {
    const codes = proposal?.codes.length ? proposal.codes : ["0", "1"];
    const values = {
      yesOrNo: kind === "yesOrNo" || undefined,
      categories: kind === "category" ? Object.fromEntries(codes.map((code) => [code, {}])) : undefined,
      ...(kind !== "yesOrNo" && { conditions: undefined }),
      ...(kind !== "amount" && {
        unit: undefined,
        possible: undefined,
        normal: undefined,
        studied: undefined,
        error: undefined,
      }),
    };
    batch(() => Object.entries(values).map(([key, value]) => enter(["features", name, key], value)));
  };
  return (
    <Choice
      label={say("card_kind")}
      path={["features", name, "yesOrNo"]}
      value={kindOf(input)}
      choices={[
        ["amount", say("card_amount")],
        ["yesOrNo", say("card_yes_or_no")],
        ["category", say("card_codes")],
      ]}
      onEnter={choose}
    />
  );
}

function Transformed({ name }: { name: string }) {
  const choices: Choices = TRANSFORMS.map((transform) => [transform, say("details_transform_choice", { transform })]);
  // The entry may get a new name, and so a new row.
  const choose = async (transform: Transform | undefined) => {
    const before = new Set(inputs.value.map((own) => own.name));
    await reshape(name, { transform: { name, transform: transform ?? null } });
    const renamed = inputs.value.find((own) => !before.has(own.name))?.name;
    if (renamed === undefined) return;
    reveal(renamed);
    await focusOn(`[data-input="${CSS.escape(renamed)}"] .opener`);
  };
  return (
    <div class="entry">
      <Choice
        label={say("details_transform")}
        path={["features", name, "transform"]}
        choices={[[undefined, say("details_as_entered")], ...choices]}
        onEnter={choose}
      />
      <Problems at={["features", name, "column"]} />
    </div>
  );
}

function Formula({ name }: { name: string }) {
  const path = ["features", name, "formula"];
  const use = async (formula: string | undefined) => {
    if (!(await reshape(name, { formula: { name, formula: formula ?? null } }))) setValue(path, formula);
  };
  return (
    <div class="double">
      <Phrase
        label={say("details_formula")}
        path={path}
        text={String(valueAt(path) ?? "")}
        example={say("details_formula_example")}
        onEnter={use}
      />
    </div>
  );
}
