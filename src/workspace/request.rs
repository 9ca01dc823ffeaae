//! What a method is asked about. The workspace settles whatever is left unsaid.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use super::Filter;
use crate::network::Changes;
use crate::present::{Audience, NamedFile};
use crate::records::{Column, EVENT, NO_EVENT, OutcomeOptions, Records, UNKNOWN};
use crate::schema::Schema;

#[wasm_bindgen(typescript_custom_section)]
const EDITS: &str = "export type Edits = Record<string, string>;";

/// Typed values, by feature.
pub type Edits = BTreeMap<String, String>;

/// The patient and the settings that every method shares.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Request {
    /// The row of the record file. With no file, the patient is what has been typed.
    pub row: usize,
    /// The row is the cohort's instead.
    pub in_cohort: bool,
    /// Which part of a long recording. Default: the one whose prediction is highest.
    pub window: Option<usize>,
    /// Values typed over the row's own.
    pub edits: BTreeMap<String, String>,
    /// A what-if of a history, or a typed text. The case is then the changed one.
    #[tsify(type = "CaseChanges")]
    pub changes: Changes,
    /// They narrow the group that this patient is compared with, and have no part in a cohort's methods.
    pub filters: Vec<Filter>,
    /// A reference patient's values, as they would be typed, for an additive model with no cohort.
    pub reference: BTreeMap<String, String>,
    /// Default: the card's outcome, or else the patient's likeliest class, or else the first.
    pub output: Option<usize>,
    /// Default: the card's, or else even odds, or else a round number near the cohort's average.
    pub threshold: Option<f64>,
    /// For methods that draw samples.
    pub seed: u32,
    /// A patient's Shapley values may stop after a moment's work. Their provenance then says so.
    pub rough: bool,
    /// The cohort's outcomes. Default: the card's column. An empty name is none.
    #[tsify(type = "string | (number | boolean | string | null)[] | null")]
    pub outcomes: Option<Cells>,
    /// When they happened, for a survival model. Default: the card's column. An empty name is none.
    #[tsify(type = "string | (number | boolean | string | null)[] | null")]
    pub times: Option<Cells>,
    /// The time by which a cohort's outcomes are judged. Default: the model's own, if it is at one.
    pub horizon: Option<f64>,
    /// A second cohort's outcomes. Default: the column that `outcomes` names, or else the card's.
    #[tsify(type = "string | (number | boolean | string | null)[] | null")]
    pub second_outcomes: Option<Cells>,
    /// Its times. Default: the column that `times` names, or else the card's.
    #[tsify(type = "string | (number | boolean | string | null)[] | null")]
    pub second_times: Option<Cells>,
    /// What each word or code of the outcomes means. Default: the card's `outcome.values`.
    #[tsify(type = "Record<string, string | number | boolean | null>")]
    pub outcome_values: BTreeMap<String, Value>,
    /// Who will see the answer.
    pub audience: Audience,
    /// The files that a program read, for captions and reports to name.
    pub files: Vec<NamedFile>,
    /// How many rows of the cohort's file a program could not use, for the report to say.
    pub left_out: usize,
}

/// A column's name, or a value for each row.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct Cells(pub(crate) Column);

impl TryFrom<Value> for Cells {
    type Error = &'static str;

    fn try_from(given: Value) -> Result<Self, Self::Error> {
        match given {
            Value::String(name) => Ok(Self(Column::Named(name))),
            Value::Array(cells) => Ok(Self(Column::Given(cells.iter().map(cell).collect()))),
            _ => Err("it must be a column's name, or an array with a value for each row"),
        }
    }
}

impl Cells {
    /// `None` if they are given row by row.
    pub(crate) fn name(&self) -> Option<&str> {
        self.0.name()
    }
}

impl From<&str> for Cells {
    fn from(column: &str) -> Self {
        Self(Column::Named(column.to_owned()))
    }
}

/// A program's value, as a file would spell it.
pub(crate) fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl Request {
    /// Whether it says anything of a cohort.
    pub(super) fn concerns_cohort(&self) -> bool {
        !self.filters.is_empty()
            || self.outcomes.is_some()
            || self.times.is_some()
            || !self.outcome_values.is_empty()
    }

    /// The same, with the second cohort's outcomes as its own.
    pub(super) fn of_second_cohort(&self) -> Self {
        let named = |cells: &Option<Cells>| cells.clone().filter(|cells| cells.name().is_some());
        Self {
            outcomes: self.second_outcomes.clone().or_else(|| named(&self.outcomes)),
            times: self.second_times.clone().or_else(|| named(&self.times)),
            ..self.clone()
        }
    }

    /// Where a cohort's outcomes are, and what their words mean.
    pub(super) fn outcome_options(
        &self,
        cohort: &Records,
        schema: &Schema,
        output: usize,
    ) -> OutcomeOptions {
        let card = OutcomeOptions::of_card(cohort, schema, output);
        let chosen = |asked: &Option<Cells>, cards: Option<Column>| match asked {
            None => cards,
            Some(Cells(Column::Named(name))) if name.is_empty() => None,
            Some(Cells(column)) => Some(column.clone()),
        };
        let meaning = |meaning: &Value| match meaning {
            Value::Null => UNKNOWN.to_owned(),
            Value::Bool(true) => EVENT.to_owned(),
            Value::Bool(false) => NO_EVENT.to_owned(),
            other => cell(other),
        };
        let values = self.outcome_values.iter();
        OutcomeOptions {
            outcomes: chosen(&self.outcomes, card.outcomes),
            times: chosen(&self.times, card.times),
            values: values.map(|(word, given)| (word.clone(), meaning(given))).collect(),
        }
    }
}
