//! Whether a response runs against what the card expects.

use crate::schema::{Direction, Feature, Quantity};
use crate::stats::extent;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, tsify::Tsify)]
pub struct Reversal {
    /// The feature's values between which it does.
    pub from: f64,
    pub to: f64,
    /// The change in the prediction between them.
    pub change: f64,
}

/// The largest move against the card's `effect` along a curve whose `grid` ascends. A wobble is let
/// pass: under a tenth of the curve's height, or half a point of risk.
pub fn reversal(
    feature: &Feature,
    quantity: Quantity,
    grid: &[f64],
    curve: &[f64],
) -> Option<Reversal> {
    let sign = if feature.card.effect? == Direction::Up { 1.0 } else { -1.0 };
    let [low, high] = extent(curve.iter().copied());
    let least = if quantity == Quantity::Probability {
        0.005_f64.min(0.05 * high)
    } else {
        1e-9 * high.abs()
    };
    let (mut peak, mut worst, mut fall) = (0, None, least.max(0.1 * (high - low)));
    for (place, &value) in curve.iter().enumerate() {
        if sign * value >= sign * curve[peak] {
            peak = place;
        } else if sign * (curve[peak] - value) > fall {
            (worst, fall) = (
                Some(Reversal { from: grid[peak], to: grid[place], change: value - curve[peak] }),
                sign * (curve[peak] - value),
            );
        }
    }
    worst
}
