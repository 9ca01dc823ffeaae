//! What a card changes in a model's schema.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::problem::hint;
use super::{Card, CardProblem, FeatureCard, Transform};
use crate::Result;
use crate::schema::{
    Doubt, Feature, Gaps, HashedLabels, Kind, NameIndex, Quantity, Schema, Timing, Unseen,
    plain_name, repeated,
};
use crate::words::{Text, say};

/// What pandas and scikit-learn call the one-hot column of those who lack the value.
const GAP_CATEGORY: &str = "nan";

/// Where one of the model's own inputs comes from, once one-hot columns are one feature.
#[derive(Debug, Clone, Copy)]
pub enum Grouping {
    Feature(usize),
    /// The feature is entered as it was measured.
    Transformed(usize, Transform),
    /// 1 when the feature is this category, and else 0. `if_missing` stands for a missing category.
    Category {
        feature: usize,
        code: usize,
        if_missing: f64,
    },
}

/// The card's entry for one of the model's inputs.
#[derive(Clone, Copy)]
struct Claim<'a> {
    name: &'a String,
    card: &'a FeatureCard,
    /// The input's category, if the entry is a one-hot group.
    code: Option<usize>,
}

impl Card {
    /// Also says how to make the model's inputs, if they are not the features as they stand.
    pub fn apply_to(&self, schema: &Schema) -> Result<(Schema, Option<Vec<Grouping>>)> {
        let mut features = Vec::new();
        let mut groups = BTreeMap::new();
        let mut groupings = Vec::new();
        let read = self.names_read(schema)?;
        let sources = self.sources(schema, &read);
        for (input, claim) in schema.features.iter().zip(self.claims(schema, &sources)?) {
            let Some(Claim { name, card, code: Some(code) }) = claim else {
                let feature = of_input(input, claim, &read)?;
                groupings.push(match feature.card.transform {
                    Some(transform) => Grouping::Transformed(features.len(), transform),
                    None => Grouping::Feature(features.len()),
                });
                features.push(feature);
                continue;
            };
            let feature = *groups.entry(name).or_insert(features.len());
            if feature == features.len() {
                features.push(described(card.group_named(name), card)?);
            }
            let if_missing = card.column_if_missing(code);
            if if_missing.is_nan() && (input.required || input.missing_is_zero) {
                features[feature].required = true;
            }
            groupings.push(Grouping::Category { feature, code, if_missing });
        }
        for name in &sources {
            let card = &self.features[*name];
            features.push(described(card.source_named(name), card)?);
        }
        let is_reshaped = !sources.is_empty()
            || groupings.iter().any(|own| matches!(own, Grouping::Transformed(..)));
        if is_reshaped && !schema.named {
            return Err(CardProblem::at("", say!(card_sources_need_names)).into());
        }
        self.check_against(schema, &features)?;
        self.translate(&mut features);
        let about = Self { features: BTreeMap::new(), ..self.clone() };
        let described = Schema { features, about, ..schema.clone() };
        Ok((described, (is_reshaped || !groups.is_empty()).then_some(groupings)))
    }

    /// The entries that are none of the model's inputs, and that a formula or a rule has `read`.
    fn sources(&self, schema: &Schema, read: &BTreeSet<String>) -> BTreeSet<&String> {
        let index = schema.name_index();
        let is_source = |(name, card): &(&String, &FeatureCard)| {
            let has_columns = !card.one_hot.is_empty() || card.transform.is_some();
            !has_columns && index.find(name).is_none() && read.contains(&plain_name(name))
        };
        self.features.iter().filter(is_source).map(|(name, _)| name).collect()
    }

    /// For each of the model's inputs.
    fn claims(
        &self,
        schema: &Schema,
        sources: &BTreeSet<&String>,
    ) -> Result<Vec<Option<Claim<'_>>>> {
        let names = || schema.features.iter().map(|feature| feature.name.as_str());
        let index = NameIndex::new(names().enumerate());
        let mut claims = vec![None; schema.features.len()];
        for (entry, card) in self.features.iter().filter(|(name, _)| !sources.contains(name)) {
            for (input, code) in card.inputs(entry) {
                let name = || Text::quoted(input);
                let Some(place) = index.find(input) else {
                    let hint = hint(input, names());
                    return Err(CardProblem::of_feature(
                        entry,
                        "",
                        say!(card_unknown_feature, name = name(), hint),
                    )
                    .into());
                };
                let column = &schema.features[place];
                if code.is_some() && !column.is_numeric() && column.kind != Kind::Unused {
                    return Err(CardProblem::of_feature(
                        entry,
                        "oneHot",
                        say!(card_not_a_one_hot_column, name = name()),
                    )
                    .into());
                }
                if claims[place].replace(Claim { name: entry, card, code }).is_some() {
                    return Err(CardProblem::of_feature(
                        entry,
                        "",
                        say!(card_described_twice, name = name()),
                    )
                    .into());
                }
            }
        }
        Ok(claims)
    }

    fn check_against(&self, schema: &Schema, features: &[Feature]) -> Result<()> {
        if let Some(name) = repeated(features.iter().map(|feature| &feature.name)) {
            return Err(CardProblem::of_feature(
                name,
                "",
                say!(card_group_name_taken, name = Text::quoted(name)),
            )
            .into());
        }
        let quantity = schema.outputs[0].quantity;
        let has_curve = self.baseline.as_ref().is_some_and(|baseline| !baseline.times.is_empty());
        let are_risks =
            quantity == Quantity::Probability || has_curve || schema.timing == Timing::Curve;
        let mut levels = self.thresholds.iter().filter_map(|threshold| threshold.value);
        if are_risks && levels.any(|level| !(0.0..=1.0).contains(&level)) {
            return Err(
                CardProblem::at("thresholds", say!(card_threshold_not_a_probability)).into()
            );
        }
        Ok(())
    }
}

impl FeatureCard {
    /// The model's inputs that the entry called `name` describes, each with its category in a group.
    fn inputs<'a>(&'a self, name: &'a str) -> Vec<(&'a str, Option<usize>)> {
        if self.one_hot.is_empty() {
            return vec![(self.column.as_deref().unwrap_or(name), None)];
        }
        let columns = self.one_hot.values().enumerate();
        columns.filter_map(|(code, column)| Some((column.as_deref()?, Some(code)))).collect()
    }

    /// The one feature that its one-hot columns become.
    fn group_named(&self, name: &str) -> Feature {
        // All zeros may be a dropped category, even one that the card leaves out.
        let gaps =
            if self.one_hot.contains_key(GAP_CATEGORY) { Gaps::Filled } else { Gaps::Unlearned };
        let kind = Kind::Category { categories: self.one_hot.keys().cloned().collect() };
        Feature { unseen: Unseen::Rejected, gaps, ..Feature::new(name, kind) }
    }

    /// What the column of category `code` holds for a patient who lacks the value.
    fn column_if_missing(&self, code: usize) -> f64 {
        match self.one_hot.keys().position(|category| category == GAP_CATEGORY) {
            Some(of_gaps) => f64::from(of_gaps == code),
            // All zeros is how pandas encodes a gap, unless they already mean the category that has no column.
            None if self.one_hot.values().any(Option::is_none) => f64::NAN,
            None => 0.0,
        }
    }
}

/// The feature for one of the model's inputs that is in no group. `read` is what formulas and rules name.
fn of_input(input: &Feature, claim: Option<Claim>, read: &BTreeSet<String>) -> Result<Feature> {
    let is_source = input.kind == Kind::Unused && read.contains(&plain_name(&input.name));
    let Some(Claim { name, card, .. }) = claim else {
        let source = || FeatureCard::default().source_named(&input.name);
        return Ok(if is_source { source() } else { input.clone() });
    };
    let feature = match card.transform {
        Some(transform) if input.is_numeric() => transform.entered(name, input),
        Some(_) => {
            return Err(CardProblem::of_feature(
                name,
                "transform",
                say!(card_transformed_category, name = Text::quoted(name)),
            )
            .into());
        }
        None if is_source => card.source_named(&input.name),
        None => input.clone(),
    };
    described(feature, card)
}

fn described(feature: Feature, card: &FeatureCard) -> Result<Feature> {
    let kind = match &feature.kind {
        Kind::Category { categories } => {
            check_categories(&feature.name, categories, card)?;
            feature.kind
        }
        Kind::Number if card.categories.is_empty() && card.is_yes_or_no() => Kind::Flag,
        Kind::Unused => feature.kind,
        _ if card.categories.is_empty() => feature.kind,
        // The card lists the labels that the file could not.
        Kind::Label { hashes } => {
            let listed = card.categories.keys().map(|label| HashedLabels::hash(label));
            Kind::Label { hashes: hashes.completed(listed) }
        }
        Kind::Number | Kind::Flag | Kind::Code { .. } => {
            Kind::Code { codes: Some(codes(&feature, card)?) }
        }
    };
    let feature = Feature { kind, card: card.clone(), ..feature };
    match &card.reference {
        Some(value) if feature.kind != Kind::Unused && feature.reference().is_none() => {
            let [name, value] = [&feature.name, &value.to_string()].map(|text| Text::quoted(text));
            Err(CardProblem::of_feature(
                &feature.name,
                "reference",
                say!(card_impossible_reference, name, value),
            )
            .into())
        }
        _ => Ok(feature),
    }
}

fn check_categories(name: &str, categories: &[String], card: &FeatureCard) -> Result<()> {
    let known: HashSet<_> = categories.iter().collect();
    let Some(key) = card.categories.keys().find(|key| !known.contains(key)) else { return Ok(()) };
    let (feature, name) = (name, Text::quoted(name));
    let hint = hint(key, categories.iter().map(String::as_str));
    Err(CardProblem::of_feature(
        feature,
        "categories",
        say!(card_unknown_category, name, category = Text::quoted(key), hint),
    )
    .into())
}

/// The card's codes with the model's own, in ascending order.
fn codes(feature: &Feature, card: &FeatureCard) -> Result<Vec<f64>> {
    let name = Text::quoted(&feature.name);
    let mut codes = Vec::new();
    for key in card.categories.keys() {
        let Some(code) = key.parse().ok().filter(|code: &f64| code.is_finite()) else {
            let category = Text::quoted(key);
            return Err(CardProblem::of_feature(
                &feature.name,
                "categories",
                say!(card_category_not_a_number, name, category),
            )
            .into());
        };
        codes.push(code);
    }
    if let Kind::Code { codes: Some(known) } = &feature.kind {
        codes.extend(known);
    }
    codes.sort_by(f64::total_cmp);
    codes.dedup();
    if let Some(Doubt::Codes { highest, names_zero: true }) = feature.doubt
        && codes.first() == Some(&1.0)
        && codes.last() == Some(&(f64::from(highest) + 1.0))
    {
        return Err(CardProblem::of_feature(
            &feature.name,
            "categories",
            say!(card_codes_from_one, name),
        )
        .into());
    }
    Ok(codes)
}
