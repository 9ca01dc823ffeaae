//! The prediction on its natural scale.

use serde::Serialize;
use tsify::Tsify;

use super::meaning::{estimated_baseline, why_a_score};
use super::recalibration::recalibrated_briefly;
use super::{Frequency, denominator, figure, level_text, predicted, prediction};
use crate::schema::{Quantity, Schema, unit};
use crate::words::{Text, say};

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Headline {
    /// "Risk of death within 6 months"
    pub title: Text,
    /// "81%"
    pub figure: Text,
    pub sentence: Text,
    /// Where it stands against the card's decision thresholds.
    pub threshold: Option<Text>,
}

impl Headline {
    pub fn new(schema: &Schema, output: usize, value: f64) -> Self {
        Self::beside(schema, output, value, None, &[])
    }

    /// `group` is the reference group's name and its mean prediction. `levels` are thresholds other
    /// than the card's.
    pub fn beside(
        schema: &Schema,
        output: usize,
        value: f64,
        group: Option<(Text, f64)>,
        levels: &[f64],
    ) -> Self {
        let quantity = schema.shown_quantity(output);
        let total = denominator(value, group.as_ref().map(|&(_, average)| average));
        let frequency = (quantity == Quantity::Probability)
            .then(|| how_many(schema, output, Frequency::new(value, total)));
        let meaning = frequency.unwrap_or_default().then(caveats(schema, output, [value; 2]));
        let comparison = group.map(|(name, average)| average_of(name, quantity, average, total));
        let threshold = schema.threshold_for(output, value);
        Self {
            title: predicted(schema, output).capitalised(),
            figure: figure(schema, output, value, levels),
            sentence: meaning.then(comparison),
            threshold: threshold.map(|(level, label)| {
                side_of(quantity, value, level, label.map(|own| schema.threshold_label(own)))
            }),
        }
    }
}

/// What a figure, or a range between two, must not be read without. A plain risk needs nothing.
pub(super) fn caveats(schema: &Schema, output: usize, ends: [f64; 2]) -> Text {
    meaning(schema, output).then(impossibility(schema, output, ends))
}

pub(super) fn impossibility(schema: &Schema, output: usize, ends: [f64; 2]) -> Option<Text> {
    let is_possible = ends.into_iter().all(|end| schema.is_possible(output, end));
    (!is_possible).then(|| say!(headline_impossible))
}

/// An amount's, if the card gives it.
pub(super) fn unit_of(schema: &Schema, output: usize) -> Option<Text> {
    let is_amount = matches!(schema.shown_quantity(output), Quantity::Value | Quantity::Time);
    schema.about.outcome.unit.as_deref().filter(|_| is_amount).map(unit::name)
}

fn meaning(schema: &Schema, output: usize) -> Text {
    if let Some(unit) = unit_of(schema, output) {
        return say!(headline_unit, unit);
    }
    match schema.shown_quantity(output) {
        Quantity::Probability => {
            recalibrated_briefly(schema).or_else(|| estimated_baseline(schema)).unwrap_or_default()
        }
        Quantity::HazardRatio => say!(headline_hazard_ratio),
        Quantity::Count => say!(headline_count),
        Quantity::Value => say!(headline_value),
        Quantity::Time => say!(headline_time),
        Quantity::LogTime => say!(headline_log_time),
        Quantity::Class => say!(headline_class),
        Quantity::Score => why_a_score(schema).unwrap_or_else(|| say!(headline_score)),
    }
}

pub(super) fn how_many(schema: &Schema, output: usize, frequency: Frequency) -> Text {
    let Frequency { bound, count, total } = frequency;
    let Some(plain) = schema.outcome_verb(output) else {
        return say!(headline_frequency, bound, count, total);
    };
    let horizon = schema.horizon(output);
    let has_horizon = horizon.is_some();
    let horizon = horizon.unwrap_or_default();
    say!(headline_plain_frequency, bound, count, total, plain, has_horizon, horizon)
}

pub(super) fn average_of(group: Text, quantity: Quantity, average: f64, total: usize) -> Text {
    if quantity != Quantity::Probability {
        return say!(headline_average, group, average = prediction(quantity, average));
    }
    let Frequency { bound, count, total } = Frequency::new(average, total);
    say!(headline_average_frequency, group, bound, count, total)
}

/// Which side of a threshold the patient is on.
pub fn side_of(quantity: Quantity, value: f64, level: f64, label: Option<Text>) -> Text {
    say!(
        headline_threshold,
        reaches = value >= level,
        level = level_text(quantity, level),
        has_label = label.is_some(),
        label = label.unwrap_or_default(),
    )
}
