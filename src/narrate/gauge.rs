//! A small scale that sets a prediction among the average and the thresholds.

use serde::Serialize;
use tsify::Tsify;

use super::level_text;
use crate::schema::Quantity;
use crate::stats::extent;
use crate::words::Text;

/// Where a scale of probabilities may end. They are few, so that it seldom changes between patients.
const PROBABILITY_TOPS: [f64; 4] = [0.02, 0.1, 0.25, 0.5];
/// A scale that stops short of certainty leaves this much of itself free.
const HEADROOM: f64 = 0.1;

/// Each place runs from 0, at the scale's low end, to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Gauge {
    pub ends: [Text; 2],
    /// The places of the patient's lowest and highest prediction, which differ only for a range.
    pub own: [f64; 2],
    /// Null without a cohort, and until it has been scored.
    pub average: Option<GaugeMark>,
    /// From the lowest up.
    pub thresholds: Vec<GaugeMark>,
    /// All of it in words, for a reader who cannot see it.
    pub description: Text,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct GaugeMark {
    pub place: f64,
    pub figure: Text,
    /// "Average 46%"
    pub label: Text,
}

/// Round numbers on either side of some marks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Reach([f64; 2]);

impl Reach {
    pub fn of_probabilities(marks: impl IntoIterator<Item = f64>) -> Self {
        let [_, highest] = extent(marks);
        let top = PROBABILITY_TOPS.into_iter().find(|top| highest <= top * (1.0 - HEADROOM));
        Self([0.0, top.unwrap_or(1.0)])
    }

    pub fn of_amounts(marks: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = extent(marks);
        let width = [high - low, high.abs(), 1.0].into_iter().find(|&width| width > 0.0);
        let step = 10f64.powf((width.unwrap_or(1.0) / 2.0).log10().floor());
        let below = ((low / step).ceil() - 1.0) * step;
        let above = ((high / step).floor() + 1.0) * step;
        // A count or a time has nothing below 0.
        Self([if low >= 0.0 { below.max(0.0) } else { below }, above])
    }

    /// Amounts near the limit of a number have no scale.
    pub fn is_usable(self) -> bool {
        let [low, high] = self.0;
        high > low && (high - low).is_finite()
    }

    pub fn place(self, value: f64) -> f64 {
        let [low, high] = self.0;
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    pub fn ends(self, quantity: Quantity) -> [Text; 2] {
        self.0.map(|end| level_text(quantity, end))
    }
}
