//! The model card: a JSON file with what a model file lacks. docs/model-card.md describes it.
//!
//! The comments on its fields are also the descriptions in the published JSON Schema.

mod apply;
mod problem;
mod range;
mod read;
mod recalibration;
mod remarks;
mod soundness;
mod sources;
mod transform;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use apply::Grouping;
pub use problem::CardProblem;
pub use recalibration::{FittedOn, Hazards, Recalibration, RiskScale};
pub use sources::Statement;

/// Declares a part of the card. Every key is optional, and one that is not set is not written.
macro_rules! card_part {
    ($(#[$about:meta])* $name:ident { $($(#[$described:meta])* $key:ident: $kind:ty),* $(,)? }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        #[tsify(hashmap_as_object, missing_as_null)]
        pub struct $name {
            $($(#[$described])* #[serde(skip_serializing_if = "is_unset")] pub $key: $kind),*
        }
    };
}

macro_rules! card_choice {
    ($name:ident: $($choice:ident),*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "lowercase")]
        pub enum $name {
            $($choice),*
        }
    };
}

// After the macros, which it uses.
mod input;
mod vocabulary;
pub use input::{InputCard, InputKind, InputRole, OutputLink, OutputsCard, Side, Unscaled};
pub use vocabulary::Vocabulary;

fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

card_part! {
    /// What a model file lacks, for Bedside.
    Card {
        /// The address of this schema, for editors.
        #[serde(rename = "$schema")]
        schema: Option<String>,
        /// Required. Always 1.
        format: u32,
        /// The code of the language that its own words are in: "es". By default, "en".
        language: Option<String>,
        title: Option<String>,
        outcome: Outcome,
        /// For a network on a signal or an image.
        input: Option<Box<InputCard>>,
        outputs: OutputsCard,
        /// Levels of the prediction at which a decision changes.
        thresholds: Vec<Threshold>,
        baseline: Option<Baseline>,
        /// Corrects the model's risks for the patients of one place.
        recalibration: Option<Recalibration>,
        /// What happened to patients at each level of the prediction, for when no cohort has outcomes.
        track_record: Vec<Band>,
        /// A scaler that the model's file lacks, by the model's name for each column that it scales.
        scaler: BTreeMap<String, Scaling>,
        author_predictions: AuthorPredictions,
        facts: Facts,
        /// False turns off the patient's view and handout, as for a grave outcome.
        patient_view: Option<bool>,
        /// The card's words in other languages, by language code.
        translations: BTreeMap<String, Translation>,
        /// By the model's name for each. A group of one-hot columns, a value that is entered
        /// unlogged, and an input that only a formula reads each have a new name.
        features: BTreeMap<String, FeatureCard>,
        /// What must hold across fields. A broken rule withholds the result.
        rules: Vec<RuleCard>,
    }
}

card_part! {
    Outcome {
        /// "Death"
        label: Option<String>,
        /// The model's class that is the outcome: "died". A binary model's one output is then that class.
        class: Option<Label>,
        /// "6 months"
        horizon: Option<String>,
        /// Whether more of the outcome is bad for the patient. Never assumed.
        adverse: Option<bool>,
        /// The outcome's column in a cohort file.
        column: Option<String>,
        /// What each word or code in that column means: "event", "no event", "unknown", or one of the model's classes.
        values: BTreeMap<String, String>,
        /// For a survival model, the column with the time of the outcome or of the last follow-up.
        time_column: Option<String>,
        /// What follows "will" in a patient's words: "have heart disease".
        plain: Option<String>,
        /// The UCUM code of the unit of a predicted value.
        unit: Option<String>,
        /// [lowest, highest] of a predicted value. A patient is not told one outside it.
        possible: Option<[f64; 2]>,
    }
}

/// A label, as the training data had it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a label must be text, a number, true or false")]
pub enum Label {
    Text(String),
    Number(f64),
    Truth(bool),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => f.write_str(&crate::format::number::exact(*number)),
            Self::Truth(truth) => write!(f, "{truth}"),
        }
    }
}

/// The patients whose prediction was at least `from` and below `to`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub patients: usize,
    pub events: usize,
}

/// The model is given the value less the mean, over the deviation.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scaling {
    pub mean: f64,
    pub deviation: f64,
}

card_part! {
    /// What the author's own code predicted. Unless Bedside gives the same, it gives nothing.
    AuthorPredictions {
        /// Their column in a cohort file. Without it, one with an obvious name is used. "" uses none.
        column: Option<String>,
        /// For a survival model, the time by which they give the risk.
        horizon: Option<f64>,
        cases: Vec<Case>,
    }
}

/// One patient, real or invented.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct Case {
    /// As a record in JSON has them.
    pub values: BTreeMap<String, Option<Label>>,
    /// With every digit that is known: 0.1234, or "12.30%".
    pub prediction: Label,
}

card_part! {
    Translation {
        title: Option<String>,
        /// As `outcome.label`.
        label: Option<String>,
        /// As `outcome.plain`.
        outcome: Option<String>,
        horizon: Option<String>,
        /// Each threshold's label, by the original label.
        thresholds: BTreeMap<String, String>,
        /// As `facts.purpose`.
        purpose: Option<String>,
        /// As `facts.population`.
        population: Option<String>,
        /// As `facts.validation`.
        validation: Option<String>,
        /// As `facts.owner`.
        owner: Option<String>,
        /// Each of `facts.warnings`, by its original.
        warnings: BTreeMap<String, String>,
        /// By the same names as the card's features.
        features: BTreeMap<String, FeatureTranslation>,
        /// Each rule's message, by its `require`.
        rules: BTreeMap<String, String>,
    }
}

card_part! {
    RuleCard {
        /// A condition on the card's features, written as in an equation: "sbp > dbp".
        require: String,
        /// What is said when it is broken. Without it, a sentence is made from the labels.
        message: Option<String>,
    }
}

card_part! {
    FeatureTranslation {
        /// Without it, a clinician is shown `plain`.
        label: Option<String>,
        plain: Option<String>,
        help: Option<String>,
        /// It serves every feature under the same heading.
        group: Option<String>,
        /// Each category's label.
        categories: BTreeMap<String, String>,
    }
}

card_part! {
    Threshold {
        /// On the prediction's own scale: 0.1 for a risk of 10%.
        value: Option<f64>,
        /// What it means to reach it.
        label: Option<String>,
    }
}

card_part! {
    /// A survival model's times and, if its file has none, its curve for a patient whose hazard ratio is 1.
    Baseline {
        /// A UCUM unit of time.
        unit: Option<String>,
        /// Ascending.
        times: Vec<f64>,
        /// The chance of being free of the outcome at each time.
        survival: Vec<f64>,
        /// The time at which risk is first shown. With listed times it is one of them, by default the last.
        horizon: Option<f64>,
        /// Set if Bedside estimated the curve, which then steps at its times and is known between them.
        from_cohort: Option<CohortFit>,
    }
}

/// How a baseline was estimated. A patient's log hazard ratio is slope * (margin - centre).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CohortFit {
    pub patients: usize,
    pub events: usize,
    pub slope: f64,
    pub centre: f64,
}

card_part! {
    Facts {
        purpose: Option<String>,
        /// Whom the model was trained on.
        population: Option<String>,
        validation: Option<String>,
        owner: Option<String>,
        version: Option<String>,
        warnings: Vec<String>,
    }
}

card_part! {
    FeatureCard {
        /// The clinician's name for it.
        label: Option<String>,
        /// Its name in everyday words.
        plain: Option<String>,
        /// What it is and where to find it, for a patient.
        help: Option<String>,
        /// Other headers that a record may give it.
        synonyms: Vec<String>,
        /// The UCUM code of the unit that the model was trained in.
        unit: Option<String>,
        /// The substance, for converting between mass and amount, if its code or name does not say.
        analyte: Option<String>,
        /// [lowest, highest]. A value outside it withholds the result.
        possible: Option<[f64; 2]>,
        /// [lowest, highest]. A value outside it is marked low or high.
        normal: Option<[f64; 2]>,
        /// [lowest, highest] in the model's study. A value outside it gets a notice.
        studied: Option<[f64; 2]>,
        /// Its value for the reference patient, whom an additive model compares with if there is no cohort.
        reference: Option<Label>,
        /// The standard deviation of its measurement error.
        error: Option<f64>,
        /// It is 1 for yes and 0 for no.
        yes_or_no: bool,
        /// By the model's label or number for each.
        categories: BTreeMap<String, CategoryCard>,
        /// For each category, the model's 0/1 column, or null for the one that has none.
        one_hot: BTreeMap<String, Option<String>>,
        /// How it is worked out from other entries, written as in an equation: "weight / (height / 100)^2".
        formula: Option<String>,
        /// What the model takes of the value. The rest of the entry describes the value as it is entered.
        transform: Option<Transform>,
        /// With `transform`, the model's name for the transformed value, if it is not the entry's: "log_crea".
        column: Option<String>,
        /// The heading that it comes under.
        group: Option<String>,
        /// Which way it can be changed. Without this, it cannot.
        change: Option<Change>,
        /// Which way the prediction is expected to go as it rises.
        effect: Option<Direction>,
        /// Whether training patients often lacked it. If not, a gap gets no single number.
        missing_in_training: Option<bool>,
        /// Numbers that a record writes for a gap, such as 999. Not those that the model was trained on as they are.
        missing_codes: Vec<f64>,
        /// The LOINC codes of its observations.
        loinc: Vec<String>,
        /// It is 1 while a condition with one of these SNOMED CT or ICD codes is open, and else 0.
        conditions: Vec<String>,
        /// The fact about a FHIR Patient that it is.
        patient: Option<PatientField>,
        /// An observation older than this is flagged. The default is 365.
        stale_after_days: Option<u32>,
    }
}

card_part! {
    CategoryCard {
        label: Option<String>,
        /// Other ways that a record may write it.
        synonyms: Vec<String>,
        /// The SNOMED CT or LOINC codes of a coded observation's value.
        codes: Vec<String>,
    }
}

impl FeatureCard {
    #[inline]
    pub fn is_yes_or_no(&self) -> bool {
        self.yes_or_no || !self.conditions.is_empty()
    }
}

card_choice!(Change: Up, Down, Either);
card_choice!(Direction: Up, Down);
card_choice!(PatientField: Age, Gender);
card_choice!(Transform: Log, Log10, Log2, Log1p, Sqrt);

#[cfg(test)]
mod tests {
    /// To rewrite the file: `UPDATE_SCHEMA=1 cargo test --lib schema`
    #[test]
    fn the_published_schema_is_current() {
        let mut schema = schemars::schema_for!(super::Card).to_value();
        schema["required"] = serde_json::json!(["format"]);
        schema["properties"]["format"] = serde_json::json!({ "const": super::Card::FORMAT });
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/card.schema.json");
        let text = format!("{schema:#}\n");
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == text,
            "docs/card.schema.json is out of date"
        );
    }
}
