//! A dictionary's variables, matched with a model's features.

use std::collections::BTreeMap;

use super::{Dictionary, Variable};
use crate::schema::{FeatureCard, Schema};
use crate::words::Text;

/// What a dictionary says of one model.
#[derive(Debug, Clone, Default)]
pub struct Fitted {
    /// By the feature's place in the schema. A column of one of `groups` is here too, as a yes or no.
    pub features: BTreeMap<usize, Described>,
    pub groups: Vec<OneHotVariable>,
    /// The variables that are no feature, among them the outcome's.
    pub others: Vec<Variable>,
    /// About the whole dictionary: what was not understood, and what matches no feature.
    pub remarks: Vec<Text>,
}

/// What a dictionary says of one feature.
#[derive(Debug, Clone)]
pub struct Described {
    /// Any of `label`, `help`, `unit`, `possible`, `normal`, `yesOrNo`, `categories`, `oneHot` and `group`.
    /// The model accepts it. A range is set only if it has both ends.
    pub entry: FeatureCard,
    pub variable: Variable,
    /// "From line 4 of the dictionary."
    pub evidence: Text,
    /// What the author must be told: codes for a missing value, and whatever was not understood or does not fit.
    pub remarks: Vec<Text>,
}

/// A variable whose codes are the model's 0/1 columns.
#[derive(Debug, Clone)]
pub struct OneHotVariable {
    /// Its entry has `oneHot`, and goes under the variable's name.
    pub described: Described,
    /// The columns' places in the schema.
    pub columns: Vec<usize>,
}

impl Dictionary {
    /// `schema` is the model's own, with no card.
    pub fn fit(&self, _schema: &Schema) -> Fitted {
        Fitted { others: self.variables.clone(), remarks: self.unread.clone(), ..Fitted::default() }
    }
}
