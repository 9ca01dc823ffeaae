//! What a card changes in a model's schema.

use std::collections::{BTreeMap, HashSet};

use super::read::suggestion;
use super::{Card, FeatureCard};
use crate::error::quoted;
use crate::schema::{
    Doubt, Feature, Gaps, HashedLabels, Kind, NameIndex, Quantity, Schema, Unseen,
};
use crate::{Error, Result};

/// What pandas and scikit-learn call the one-hot column of those who lack the value.
const GAP_CATEGORY: &str = "nan";

/// Where one of the model's own inputs comes from, once one-hot columns are one feature.
#[derive(Debug, Clone, Copy)]
pub enum Grouping {
    Feature(usize),
    /// 1 when the feature is this category, and else 0. `if_missing` stands for a missing category.
    Category {
        feature: usize,
        code: usize,
        if_missing: f64,
    },
}

fn fault(name: &str, fault: &str) -> Error {
    Error::Card(format!("feature {} {fault}", quoted(name)))
}

impl Card {
    /// Also says how to make the model's inputs, if the card has grouped any of them.
    pub fn apply_to(&self, schema: &Schema) -> Result<(Schema, Option<Vec<Grouping>>)> {
        let names = || schema.features.iter().map(|feature| feature.name.as_str());
        let index = NameIndex::new(names().enumerate());
        // For each of the model's inputs: the card's entry for it, and its category there.
        let mut claims = vec![None; schema.features.len()];
        for (name, card) in &self.features {
            let dummies = card
                .one_hot
                .values()
                .enumerate()
                .filter_map(|(code, column)| Some((column.as_ref()?, Some(code))));
            for (input, code) in dummies.chain(card.one_hot.is_empty().then_some((name, None))) {
                let place = index.find(input).ok_or_else(|| {
                    fault(input, &format!("is not in this model{}", suggestion(input, names())))
                })?;
                if code.is_some() && !schema.features[place].is_numeric() {
                    return Err(fault(input, "is not a column of 0 and 1"));
                }
                if claims[place].replace((name, card, code)).is_some() {
                    return Err(fault(input, "is described twice"));
                }
            }
        }
        let (mut features, mut groups, mut sources) =
            (Vec::<Feature>::new(), BTreeMap::new(), Vec::new());
        for (input, claim) in schema.features.iter().zip(claims) {
            let Some((name, card, Some(code))) = claim else {
                sources.push(Grouping::Feature(features.len()));
                features
                    .push(claim.map_or(Ok(input.clone()), |(_, card, _)| {
                        described(input.clone(), card)
                    })?);
                continue;
            };
            let feature = *groups.entry(name).or_insert(features.len());
            let of_gaps = card.one_hot.keys().position(|category| category == GAP_CATEGORY);
            if feature == features.len() {
                // All zeros may be a dropped category, even one that the card leaves out.
                let gaps = if of_gaps.is_some() { Gaps::Filled } else { Gaps::Unlearned };
                let kind = Kind::Category { categories: card.one_hot.keys().cloned().collect() };
                features.push(described(
                    Feature { unseen: Unseen::Rejected, gaps, ..Feature::new(name, kind) },
                    card,
                )?);
            }
            // All zeros is how pandas encodes a gap, unless they already mean the category that has no column.
            let has_reference = of_gaps.is_none() && card.one_hot.values().any(Option::is_none);
            features[feature].required |=
                has_reference && (input.required || input.missing_is_zero);
            sources.push(Grouping::Category {
                feature,
                code,
                if_missing: if has_reference { f64::NAN } else { f64::from(of_gaps == Some(code)) },
            });
        }
        self.check_against(schema, &features)?;
        let about = Self { features: BTreeMap::new(), ..self.clone() };
        Ok((Schema { features, about, ..schema.clone() }, (!groups.is_empty()).then_some(sources)))
    }

    fn check_against(&self, schema: &Schema, features: &[Feature]) -> Result<()> {
        let mut names = HashSet::new();
        if let Some(repeated) = features.iter().find(|feature| !names.insert(&feature.name)) {
            return Err(fault(&repeated.name, "is the name of both a group and another input"));
        }
        let quantity = schema.outputs[0].quantity;
        if (quantity == Quantity::Probability || self.baseline.is_some())
            && self
                .thresholds
                .iter()
                .filter_map(|t| t.value)
                .any(|value| !(0.0..=1.0).contains(&value))
        {
            return Err(Error::Card(
                "a threshold on a probability runs from 0 to 1: write 0.1 for 10%".to_owned(),
            ));
        }
        if self.baseline.is_some() && quantity != Quantity::HazardRatio {
            return Err(Error::Card(
                "it has a baseline curve, but this model does not give a hazard ratio".to_owned(),
            ));
        }
        Ok(())
    }
}

fn described(mut feature: Feature, card: &FeatureCard) -> Result<Feature> {
    let keys = || card.categories.keys();
    let unknown = |key: &str, hint: String| {
        fault(&feature.name, &format!("has no category {}{hint}", quoted(key)))
    };
    match &feature.kind {
        Kind::Category { categories } => {
            let known: HashSet<_> = categories.iter().collect();
            if let Some(key) = keys().find(|key| !known.contains(key)) {
                return Err(unknown(key, suggestion(key, categories.iter().map(String::as_str))));
            }
        }
        Kind::Unused => {}
        Kind::Number if card.categories.is_empty() && card.is_yes_or_no() => {
            feature.kind = Kind::Flag
        }
        _ if card.categories.is_empty() => {}
        // The card lists the labels that the file could not.
        Kind::Label { hashes } => {
            feature.kind =
                Kind::Label { hashes: hashes.completed(keys().map(|key| HashedLabels::hash(key))) }
        }
        kind @ (Kind::Number | Kind::Flag | Kind::Code { .. }) => {
            let code = |key: &String| {
                key.parse()
                    .ok()
                    .filter(|code: &f64| code.is_finite())
                    .ok_or_else(|| unknown(key, ": the model takes numbers here".to_owned()))
            };
            let mut codes = keys().map(code).collect::<Result<Vec<_>>>()?;
            if let Kind::Code { codes: Some(known) } = kind {
                codes.extend(known);
            }
            codes.sort_by(f64::total_cmp);
            codes.dedup();
            if let Some(Doubt::Codes { highest, names_zero: true }) = feature.doubt
                && codes.first() == Some(&1.0)
                && codes.last() == Some(&(f64::from(highest) + 1.0))
            {
                let problem = "has codes that count from 1, but the model's count from 0: take 1 from each, or list 0 too";
                return Err(fault(&feature.name, problem));
            }
            feature.kind = Kind::Code { codes: Some(codes) };
        }
    }
    Ok(Feature { card: card.clone(), ..feature })
}
