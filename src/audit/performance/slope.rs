//! Whether a group's predictions are too extreme or too timid.

use super::kind::Kind;
use super::scored::Scored;
use crate::stats::discrimination::recalibration;
use crate::stats::significance::p_value;

/// A slope within this factor of another is no different from it.
const LEAST_FACTOR: f64 = 2.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Slope {
    pub value: f64,
    pub error: f64,
}

pub(super) struct Miss {
    pub p: f64,
    pub is_steep: bool,
}

/// A calibration slope that is far from 1, and on the same side of the other patients' too.
/// An overfitted model's is low in every group, and a forest's high, which singles out none.
pub(super) fn miss(
    own: &Scored,
    whole: &Scored,
    is_member: &dyn Fn(usize) -> bool,
) -> Option<Miss> {
    let slope = Slope::of(own, &own.unit_weights()).filter(|_| own.is_large_enough())?;
    let is_steep = slope.value > 1.0;
    let against = |other: Slope| {
        let high = if is_steep { slope } else { other };
        let low = if is_steep { other } else { slope };
        (high.value >= LEAST_FACTOR * low.value.max(0.0))
            .then(|| p_value(high.value - low.value, high.error.hypot(low.error)))
    };
    let ideal = against(Slope { value: 1.0, error: 0.0 })?;
    let others: Vec<_> = whole.rows.iter().map(|&row| f64::from(!is_member(row))).collect();
    Some(Miss { p: ideal.max(against(Slope::of(whole, &others)?)?), is_steep })
}

impl Slope {
    /// Of the patients whose weight is 1.
    fn of(scored: &Scored, weights: &[f64]) -> Option<Self> {
        let slope = match scored.kind {
            Kind::Risk => {
                let fit = recalibration(&scored.log_odds, &scored.observed, weights, false);
                Self { value: fit.slope, error: fit.slope_error }
            }
            Kind::Amount => Self::of_amounts(scored, weights),
            Kind::Rank | Kind::Survival => return None,
        };
        (slope.value.is_finite() && slope.error.is_finite()).then_some(slope)
    }

    /// Least squares, with White's error. Its residuals are those of a slope of 1, since a fitted line
    /// would hide how widely skewed amounts vary.
    fn of_amounts(scored: &Scored, weights: &[f64]) -> Self {
        let total = |term: &dyn Fn(f64, f64) -> f64| {
            let patients = scored.predictions.iter().zip(&scored.observed).zip(weights);
            patients.map(|((&guess, &y), weight)| weight * term(guess, y - guess)).sum::<f64>()
        };
        let size = total(&|_, _| 1.0);
        let centre = total(&|guess, _| guess) / size;
        let bias = total(&|_, error| error) / size;
        let squares = total(&|guess, _| (guess - centre).powi(2));
        let product = |guess: f64, error: f64| (guess - centre) * (error - bias);
        Self {
            value: 1.0 + total(&product) / squares,
            error: total(&|guess, error| product(guess, error).powi(2)).sqrt() / squares,
        }
    }
}
