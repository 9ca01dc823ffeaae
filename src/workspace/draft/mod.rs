//! A first card for a model, with what the model and a cohort can show. The rest is the author's.

mod groups;

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::{Slot, Workspace};
use crate::Result;
use crate::format::{capitalised, number};
use crate::model::Model;
use crate::records::{RecordOptions, Records};
use crate::schema::{Card, CategoryCard, Feature, FeatureCard, Kind, PatientField, plain_name};
use crate::stats::Distribution;
use groups::{Proposal, proposals};

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct Draft {
    /// The open card, if there is one, with an entry added for each feature that it lacks.
    pub card: Card,
    /// Columns that look like one variable.
    pub proposals: Vec<Proposal>,
    /// For each feature, what the cohort shows of it.
    pub hints: BTreeMap<String, String>,
}

impl Workspace {
    pub fn draft(&self) -> Result<Draft> {
        let file = self.files.get(&Slot::Model).ok_or_else(super::no_model)?;
        let model = Model::read(&file.bytes, &self.options)?;
        let schema = &model.schema;
        let read = |bytes: &[u8]| {
            Records::read(&model, bytes, &RecordOptions::default())
                .and_then(|all| all.select(&all.sound_rows()))
                .ok()
        };
        let cohort = self
            .files
            .get(&Slot::Cohort)
            .and_then(|file| read(&file.bytes))
            .filter(|cohort| !cohort.is_empty());
        let rows = cohort.as_ref().map(Records::unscreened);
        let mut card = self.card()?.unwrap_or(Card { format: Card::FORMAT, ..Card::default() });

        let grouped = card.features.values().flat_map(|feature| feature.one_hot.values().flatten());
        let grouped: std::collections::HashSet<_> =
            grouped.map(|column| plain_name(column)).collect();
        let described: std::collections::HashSet<_> =
            card.features.keys().map(|name| plain_name(name)).collect();
        let free =
            || {
                schema.features.iter().enumerate().filter(|(_, f)| {
                    f.kind != Kind::Unused && !grouped.contains(&plain_name(&f.name))
                })
            };
        let mut hints = BTreeMap::new();
        for (index, feature) in free() {
            let values = rows.map(|rows| Distribution::new(rows.column(index)).distinct());
            if !described.contains(&plain_name(&feature.name)) {
                card.features.insert(feature.name.clone(), first_entry(feature, values.as_deref()));
            }
            if let Some([low, .., high]) = values.as_deref().filter(|_| feature.is_numeric()) {
                hints.insert(
                    feature.name.clone(),
                    format!(
                        "{} to {} in the cohort",
                        number::rounded(*low, 4),
                        number::rounded(*high, 4)
                    ),
                );
            }
        }
        let free: Vec<_> = free().map(|(index, _)| index).collect();
        let cohort = self.files.get(&Slot::Cohort).map(|file| file.bytes.as_slice());
        Ok(Draft { proposals: proposals(&model, &free, &card, cohort), card, hints })
    }
}

/// It has no unit and no range: a guess at either could convert or refuse a value wrongly.
fn first_entry(feature: &Feature, values: Option<&[f64]>) -> FeatureCard {
    let seen = || {
        values
            .unwrap_or_default()
            .iter()
            .filter(|_| !feature.is_numeric())
            .map(|&value| feature.cell(value))
            .collect()
    };
    let categories: Vec<_> = feature
        .choices()
        .map_or_else(seen, |choices| choices.into_iter().map(|(cell, _)| cell).collect());
    FeatureCard {
        label: Some(capitalised(&feature.name.replace('_', " "))),
        categories: categories
            .into_iter()
            .map(|category| (category, CategoryCard::default()))
            .collect(),
        yes_or_no: feature.is_numeric() && values == Some(&[0.0, 1.0]),
        patient: match plain_name(&feature.name).as_str() {
            "age" => Some(PatientField::Age),
            "sex" | "gender" => Some(PatientField::Gender),
            _ => None,
        },
        ..FeatureCard::default()
    }
}
