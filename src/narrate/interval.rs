//! A prediction's confidence interval.

use super::{prediction, range};
use crate::model::additive::{Interval, Uncertain};
use crate::schema::{Quantity, Schema};
use crate::words::{Text, say};

/// `None` if an end is no number.
pub fn confidence(schema: &Schema, interval: Interval) -> Option<Text> {
    let Interval { of, value, low, high, .. } = interval;
    let ends = |quantity| range([low, high].map(|end| prediction(quantity, end)));
    let sentence = (low.is_finite() && high.is_finite()).then(|| match of {
        Uncertain::Prediction => say!(interval_prediction, range = ends(schema.shown_quantity(0))),
        Uncertain::HazardRatio => say!(
            interval_hazard_ratio,
            value = prediction(Quantity::HazardRatio, value),
            range = ends(Quantity::HazardRatio)
        ),
    })?;
    Some(sentence.then(schema.is_recalibrated().then(|| say!(recalibration_taken_as_exact))))
}
