//! A dictionary's variables, matched with a model's features.

use std::collections::{BTreeMap, HashSet};

use super::one_hot::Columns;
use super::wording::{trimmed, unnumbered};
use super::{Dictionary, Variable};
use crate::schema::{FeatureCard, NameIndex, Schema, nearest};
use crate::words::{MOST_LISTED, Text, say};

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
    pub fn fit(&self, schema: &Schema) -> Fitted {
        let mut fitted = Fitted { remarks: self.unread.clone(), ..Fitted::default() };
        let names = NameIndex::new(self.variables.iter().map(|own| own.name.as_str()).enumerate());
        let labels = self.variables.iter().map(|own| own.label.as_deref().unwrap_or_default());
        let labels = NameIndex::new(labels.enumerate());
        let mut matched = HashSet::new();
        // A model may have been trained on an export that has the labels for headings.
        for (index, is_by_label) in [(&names, false), (&labels, true)] {
            for (place, feature) in schema.features.iter().enumerate() {
                let as_label = || index.find(trimmed(unnumbered(&feature.name)));
                let found = index.find(&feature.name).or_else(|| is_by_label.then(as_label)?);
                let found = found.filter(|_| !fitted.features.contains_key(&place));
                let Some(found) = found.filter(|own| !(is_by_label && matched.contains(own)))
                else {
                    continue;
                };
                matched.insert(found);
                fitted.features.insert(place, self.variables[found].described(schema, place));
            }
        }
        let columns = Columns::new(schema, &fitted, &self.variables);
        for (place, variable) in self.variables.iter().enumerate() {
            if !matched.contains(&place) && !columns.describe(variable, &mut fitted) {
                fitted.others.push(variable.clone());
            }
        }
        // A score has no normal range to be mistaken for.
        let is_unnamed =
            |own: &&Described| own.variable.is_range_unnamed && own.entry.unit.is_some();
        let names =
            Text::listed(fitted.features.values().filter(is_unnamed).map(|own| &own.variable.name));
        fitted.remarks.extend((!names.is_empty()).then(|| say!(dictionary_unnamed_range, names)));
        fitted.list_unmatched(schema);
        fitted
    }
}

impl Fitted {
    fn list_unmatched(&mut self, schema: &Schema) {
        let lacking = schema.used().filter(|place| !self.features.contains_key(place));
        let lacking: Vec<_> = lacking.map(|place| schema.features[place].name.as_str()).collect();
        let others = || self.others.iter().map(|own| own.name.as_str());
        if !self.others.is_empty() {
            let count = self.others.len();
            self.remarks.push(say!(dictionary_no_features, count, names = Text::listed(others())));
        }
        if lacking.is_empty() {
            return;
        }
        self.remarks.push(say!(dictionary_lacks, names = Text::listed(&lacking)));
        for name in lacking.into_iter().take(MOST_LISTED) {
            let is_close = |near: &&str| {
                2 * near.len().min(name.len()) >= near.len().max(name.len())
                    && strsim::jaro_winkler(&name.to_lowercase(), &near.to_lowercase()) > 0.85
            };
            if let Some(near) = nearest(name, others())
                .filter(|own| own.len().max(name.len()) < 100)
                .filter(is_close)
            {
                let [name, near] = [name, near].map(Text::quoted);
                self.remarks.push(say!(dictionary_near_name, name, near));
            }
        }
    }
}
