//! What a card's ranges say of a value.

use super::FeatureCard;
use crate::schema::unit::Conversion;
use crate::schema::{Quantity, Schema};

impl Schema {
    /// Whether a patient could have this amount. A regression knows no bounds, and may predict a stay of
    /// -4 days. Unless the card gives a range, a duration or a count is taken to start from 0.
    pub fn is_possible(&self, output: usize, prediction: f64) -> bool {
        let outcome = &self.about.outcome;
        // Seconds and less measure intervals such as the QT, where a model may predict a change.
        let is_duration = |unit: &str| {
            Conversion::between(unit, "min", None).is_some_and(|minutes| minutes.apply(1.0) > 0.5)
        };
        match (self.outputs[output].quantity, outcome.possible) {
            (Quantity::Value | Quantity::Count | Quantity::Time, Some([low, high])) => {
                (low..=high).contains(&prediction)
            }
            (Quantity::Count | Quantity::Time, None) => prediction >= 0.0,
            (Quantity::Value, None) => {
                prediction >= 0.0 || !outcome.unit.as_deref().is_some_and(is_duration)
            }
            _ => true,
        }
    }
}

impl FeatureCard {
    pub fn is_abnormal(&self, value: f64) -> bool {
        self.normal.is_some_and(|[low, high]| value < low || value > high)
    }

    /// Whether a patient may be pointed from `own` to `goal`: within the normal range, or on the way to it.
    pub fn is_fit_goal(&self, own: f64, goal: f64) -> bool {
        self.normal.is_none_or(|[low, high]| !(goal < low.min(own) || goal > high.max(own)))
    }
}
