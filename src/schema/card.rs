//! The model card: a JSON file with what a model file lacks. docs/model-card.md describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::{NameIndex, Schema, nearest};
use crate::error::quoted;
use crate::{Error, Result, format, limits};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
#[tsify(hashmap_as_object)]
pub struct Card {
    pub format: u32,
    #[tsify(optional)]
    pub title: Option<String>,
    #[serde(default)]
    pub outcome: Outcome,
    #[serde(default)]
    pub features: BTreeMap<String, FeatureCard>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Outcome {
    pub label: Option<String>,
    pub horizon: Option<String>,
    /// Whether more of the outcome is bad for the patient. Never assumed.
    pub adverse: Option<bool>,
    /// The outcome's column in a cohort file.
    pub column: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct FeatureCard {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// A UCUM code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loinc: Vec<String>,
    /// A value outside this range withholds the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub possible: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patient: Option<PatientField>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Up,
    Down,
    Either,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum PatientField {
    Age,
    Gender,
}

impl Card {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        limits::CARD_BYTES.check(bytes.len())?;
        let text = format::text(bytes);
        let document: Value = serde_json::from_str(&text)
            .map_err(|error| Error::Card(format!("it is not valid JSON ({error})")))?;
        match document.get("format") {
            Some(format) if *format == FORMAT => {}
            Some(format) if format.as_u64().is_some_and(|n| n > u64::from(FORMAT)) => {
                return Err(Error::Card(format!("its format, {format}, needs a newer Bedside")));
            }
            _ => return Err(Error::Card(format!("it must have \"format\": {FORMAT}"))),
        }
        serde_json::from_str(&text).map_err(|error| Error::Card(with_suggestion(&error)))
    }

    pub fn apply_to(&self, schema: &mut Schema) -> Result<()> {
        let names: Vec<_> = schema.features.iter().map(|feature| feature.name.clone()).collect();
        let index = NameIndex::new(names.iter().map(String::as_str).enumerate());
        let mut described = vec![false; names.len()];
        for (name, card) in &self.features {
            let fault = |fault: &str| Error::Card(format!("feature {} {fault}", quoted(name)));
            let Some(position) = index.find(name) else {
                let hint = suggestion(name, names.iter().map(String::as_str));
                return Err(fault(&format!("is not in this model{hint}")));
            };
            if std::mem::replace(&mut described[position], true) {
                return Err(fault("is described twice"));
            }
            if [card.possible, card.normal].iter().flatten().any(|[low, high]| low > high) {
                return Err(fault("has a range that runs backwards; write [lowest, highest]"));
            }
            schema.features[position].card = card.clone();
        }
        schema.title.clone_from(&self.title);
        schema.outcome = self.outcome.clone();
        Ok(())
    }
}

/// serde lists the known keys after an unknown one, each between backticks.
fn with_suggestion(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let unknown =
        message.strip_prefix("unknown field `").and_then(|m| m.rsplit_once("`, expected"));
    let Some((key, known)) = unknown else {
        return message.chars().take(200).collect();
    };
    let hint = suggestion(key, known.split('`').skip(1).step_by(2));
    format!("it has an unknown key, {}{hint}", quoted(key))
}

fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    nearest(name, known).map_or(String::new(), |near| format!(" (did you mean {}?)", quoted(near)))
}
