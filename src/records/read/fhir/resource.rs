//! The elements of FHIR R4's Bundle, Patient, Observation, Condition and Encounter that are read.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bundle {
    pub resource_type: String,
    #[serde(default)]
    pub entry: Vec<Entry>,
    #[serde(default, rename = "type")]
    pub kind: String,
    #[serde(default)]
    pub link: Vec<Link>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Link {
    pub relation: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub full_url: Option<String>,
    /// Kept as text until its type is known: other resources use the same names for other shapes.
    pub resource: Option<Box<serde_json::value::RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Typed {
    pub resource_type: String,
    pub id: Option<String>,
    #[serde(default)]
    pub contained: Vec<Box<serde_json::value::RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Person {
    pub id: Option<String>,
    pub identifier: Vec<Identifier>,
    pub name: Vec<Name>,
    pub gender: Option<String>,
    pub birth_date: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Name {
    pub text: Option<String>,
    pub family: Option<String>,
    pub given: Vec<Option<String>>,
}

/// An Observation, or one of its components.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Observation {
    pub status: String,
    pub subject: Reference,
    /// Set when it is about someone or something else, such as a fetus.
    pub focus: Vec<IgnoredAny>,
    pub modifier_extension: Vec<IgnoredAny>,
    pub code: Concept,
    #[serde(alias = "effectiveInstant")]
    pub effective_date_time: Option<String>,
    pub effective_period: Period,
    pub issued: Option<String>,
    pub value_quantity: Option<Quantity>,
    pub value_codeable_concept: Option<Concept>,
    #[serde(
        alias = "valueBoolean",
        alias = "valueInteger",
        alias = "valueRange",
        alias = "valueRatio"
    )]
    pub value_string: Option<Value>,
    pub component: Vec<Observation>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    pub subject: Reference,
    pub modifier_extension: Vec<IgnoredAny>,
    pub code: Concept,
    pub clinical_status: Concept,
    pub verification_status: Concept,
    pub onset_date_time: Option<String>,
    pub onset_period: Period,
    pub recorded_date: Option<String>,
    pub abatement_date_time: Option<String>,
    pub abatement_period: Period,
    pub onset_age: Option<Quantity>,
    pub abatement_age: Option<Quantity>,
    #[serde(alias = "abatementRange")]
    pub abatement_string: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reference {
    pub reference: Option<String>,
    pub identifier: Option<Identifier>,
    pub display: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Identifier {
    pub system: String,
    pub value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Encounter {
    pub status: String,
    pub subject: Reference,
    pub period: Period,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Period {
    pub start: Option<String>,
    pub end: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Concept {
    pub coding: Vec<Coding>,
    pub text: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Coding {
    pub system: String,
    pub code: String,
    pub display: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Quantity {
    pub value: Option<f64>,
    pub comparator: String,
    pub unit: Option<String>,
    pub system: String,
    pub code: Option<String>,
}

impl Concept {
    pub fn is_any(&self, codes: &[&str]) -> bool {
        self.coding.iter().any(|coding| codes.contains(&coding.code.as_str()))
    }
}

impl Coding {
    /// An edition of a system follows its address after a slash.
    pub fn is_in(&self, systems: &[&str]) -> bool {
        systems
            .iter()
            .filter_map(|system| self.system.strip_prefix(system))
            .any(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}
