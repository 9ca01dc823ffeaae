//! A first card for a model, with what the model and a cohort can show. The rest is the author's.

mod groups;
mod proposal;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use tsify::Tsify;

use super::{Slot, Workspace};
use crate::Result;
use crate::format::capitalised;
use crate::model::Model;
use crate::records::{Checked, RecordOptions, Records, not_this_models};
use crate::schema::{Card, CategoryCard, Feature, FeatureCard, PatientField, Schema, plain_name};
use crate::stats::Distribution;
use crate::words::{Number, Text, say};
use groups::{OneHotGroup, proposals};
pub use proposal::Confirmation;
use proposal::{Certainty, ClassShare, Proposal};

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct Draft {
    /// The open card, or a blank one.
    pub in_use: Card,
    /// What it would be with every proposal confirmed and no question answered.
    pub proposed: Card,
    /// Those of its `column`, `class`, `words`, `time` and `title` that apply, in that order.
    pub outcome: Vec<Proposal>,
    /// A classifier's, in the model's order.
    pub classes: Vec<ClassShare>,
    /// The cohort's columns that are no features.
    pub columns: Vec<String>,
    /// One for each field of the card in use, in the model's order.
    pub features: Vec<Proposal>,
    /// Columns of 0 and 1 that look like one variable.
    pub groups: Vec<Proposal>,
    /// Inputs that are better worked out than typed, such as a logarithm or BMI.
    pub derived: Vec<Proposal>,
    /// Rules across fields.
    pub rules: Vec<Proposal>,
    /// What concerns no one proposal, such as a dictionary that fits few features.
    pub remarks: Vec<Text>,

    // The four below go once the editor no longer reads them.
    /// The open card, if there is one, with an entry added for each feature that it lacks.
    pub card: Card,
    /// Whether any entry was added, so that `card` is not yet the card in use.
    pub adds_features: bool,
    /// Columns that look like one variable.
    pub proposals: Vec<OneHotGroup>,
    /// For each feature, what the cohort shows of it.
    pub hints: BTreeMap<String, Text>,
}

impl Workspace {
    /// The card to edit, with what the model and the cohort propose for it.
    pub(crate) fn draft(&self) -> Result<Draft> {
        let file = self.files.get(&Slot::Model).ok_or_else(super::no_model)?;
        let model = Model::read(&file.bytes, &self.options)?;
        let cohort_bytes = self.files.get(&Slot::Cohort).map(|file| file.bytes.as_slice());
        let cohort = cohort_bytes.and_then(|bytes| sound_part(&model, bytes));
        let rows = cohort.as_ref().map(Checked::rows);
        let mut card = self.card()?.unwrap_or(Card { format: Card::FORMAT, ..Card::default() });

        let in_use = card.clone();
        let mut features = Vec::new();
        let described: HashSet<_> = card.features.keys().map(|name| plain_name(name)).collect();
        let ungrouped = ungrouped(&model.schema, &card);
        let mut hints = BTreeMap::new();
        let mut adds_features = false;
        for &index in &ungrouped {
            let feature = &model.schema.features[index];
            let values = rows.map(|rows| Distribution::new(rows.column(index)).distinct());
            let values = values.unwrap_or_default();
            if !described.contains(&plain_name(&feature.name)) {
                card.features.insert(feature.name.clone(), first_entry(feature, &values));
                adds_features = true;
            }
            let mut gives = Card::default();
            let is_pending = !described.contains(&plain_name(&feature.name));
            if is_pending {
                gives.features.insert(feature.name.clone(), first_entry(feature, &values));
            }
            features.push(Proposal {
                id: format!("feature:{}", feature.name),
                name: feature.name.clone(),
                gives,
                is_pending,
                certainty: Certainty::Unknown,
                evidence: Vec::new(),
                remarks: Vec::new(),
                seen: None,
                codes: Vec::new(),
                question: None,
                replaces: Vec::new(),
            });
            if let [low, .., high] = values[..]
                && feature.is_numeric()
            {
                let low = Number::rounded(low, 4);
                let high = Number::rounded(high, 4);
                hints.insert(feature.name.clone(), say!(draft_range_seen, low, high));
            }
        }
        let proposals = proposals(&model, &ungrouped, &card, cohort_bytes);
        Ok(Draft {
            in_use,
            proposed: card.clone(),
            outcome: Vec::new(),
            classes: Vec::new(),
            columns: Vec::new(),
            features,
            groups: Vec::new(),
            derived: Vec::new(),
            rules: Vec::new(),
            remarks: Vec::new(),
            card,
            adds_features,
            proposals,
            hints,
        })
    }

    /// The card with these proposals and answers. It is not opened.
    pub(crate) fn confirmed(&self, confirmation: &Confirmation) -> Result<Card> {
        let draft = self.draft()?;
        let mut card = confirmation.card.clone().unwrap_or(draft.in_use);
        let is_confirmed = |own: &Proposal| {
            confirmation.only.as_ref().is_none_or(|only| only.contains(&own.id))
                && !confirmation.except.contains(&own.id)
        };
        for proposal in draft.features.into_iter().filter(is_confirmed) {
            card.features.extend(proposal.gives.features);
        }
        Ok(card)
    }
}

/// The patients who pass the input check with no card, if any do.
fn sound_part(model: &Model, cohort: &[u8]) -> Option<Checked> {
    let options = RecordOptions { answers: [not_this_models()].into(), ..RecordOptions::default() };
    Records::read(model, cohort, &options).ok()?.sound().ok()
}

/// The features that the model uses, and that are in none of the card's one-hot groups.
fn ungrouped(schema: &Schema, card: &Card) -> Vec<usize> {
    let columns = card.features.values().flat_map(|feature| feature.one_hot.values().flatten());
    let grouped: HashSet<_> = columns.map(|column| plain_name(column)).collect();
    let is_grouped = |index: usize| grouped.contains(&plain_name(&schema.features[index].name));
    schema.used().filter(|&index| !is_grouped(index)).collect()
}

/// It has no unit and no range: a guess at either could convert or refuse a value wrongly.
/// `values` are those that the cohort has.
fn first_entry(feature: &Feature, values: &[f64]) -> FeatureCard {
    let categories = match feature.choices() {
        Some(choices) => choices.into_iter().map(|(cell, _)| cell).collect(),
        None if feature.is_numeric() => Vec::new(),
        None => values.iter().map(|&value| feature.cell(value)).collect(),
    };
    let blank = |category| (category, CategoryCard::default());
    FeatureCard {
        label: Some(capitalised(&feature.name.replace('_', " "))),
        categories: categories.into_iter().map(blank).collect(),
        yes_or_no: feature.is_numeric() && values == [0.0, 1.0],
        patient: match plain_name(&feature.name).as_str() {
            "age" => Some(PatientField::Age),
            "sex" | "gender" => Some(PatientField::Gender),
            _ => None,
        },
        ..FeatureCard::default()
    }
}
