//! One of the models whose values add up to the whole's.

use std::rc::Rc;

use crate::explain::Explainer;
use crate::model::estimator::Curve;
use crate::model::{Link, Member, Scale};

/// In nanoseconds: to draw a step, take it through the link, and credit it.
const STEP_OVERHEAD: f64 = 40.0;
/// A step changes one feature, so it costs about this many times less than a prediction.
const STEP_SAVING: f64 = 2.0;

pub struct Part {
    pub weight: f64,
    pub explainer: Explainer,
    pub link: Link,
    calibration: Option<Curve>,
    /// The features that it reads. The others are worth nothing to it.
    pub players: Vec<usize>,
    /// Of one prediction, in nanoseconds.
    pub cost: f64,
}

impl Part {
    pub fn new(Member { weight, model, calibration }: Member) -> Self {
        Self {
            weight,
            link: model.link(),
            calibration,
            players: model.features_read().into_iter().collect(),
            cost: model.cost() as f64 + STEP_OVERHEAD,
            explainer: Explainer::direct(Rc::new(model)),
        }
    }

    /// Whether its structure gives its values.
    pub fn is_exact(&self) -> bool {
        self.has_exact_margins() && self.link.is_linear() && self.calibration.is_none()
    }

    /// Whether its margins' exact values are a guide to its predictions'.
    pub fn rescales(&self) -> bool {
        self.has_exact_margins()
            && !matches!(self.link, Link::Step | Link::StepAtZero | Link::Sorted)
    }

    fn has_exact_margins(&self) -> bool {
        self.explainer.is_additive_on(Scale::Margin)
    }

    /// Turns the margins of one row after another into their predictions.
    pub fn respond(&self, margins: &mut [f64]) {
        self.link.apply_to_rows(margins, self.explainer.model().schema.outputs.len());
        if let Some(curve) = &self.calibration {
            margins.iter_mut().for_each(|margin| *margin = curve.at(*margin));
        }
    }

    /// The players on which two rows differ. No other needs a step.
    pub fn differing(&self, row: &[f64], other: &[f64]) -> Vec<usize> {
        self.players.iter().copied().filter(|&at| differ(row[at], other[at])).collect()
    }

    /// Of an order and its reverse, in nanoseconds.
    pub fn cost_of_draw(&self) -> f64 {
        2.0 * self.players.len() as f64 * (self.cost / STEP_SAVING + STEP_OVERHEAD)
    }
}

#[inline]
pub fn differ(a: f64, b: f64) -> bool {
    a.to_bits() != b.to_bits() && !(a.is_nan() && b.is_nan())
}
