//! Rules: conditions on a patient's values, and the tree that several methods find them with.

mod clause;

use ndarray::ArrayView1;

pub use bedside_rules::{Condition, Values, cart};
pub use clause::{Clause, band};

use super::Target;
use crate::schema::Schema;
use crate::stats::Population;

/// One patient, and the decision to explain: whether the prediction reaches `threshold`.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub target: Target<'a>,
    pub row: ArrayView1<'a, f64>,
    pub cohort: Population<'a>,
    pub threshold: f64,
    pub seed: u64,
}

impl Decision<'_> {
    pub fn is_above(self) -> bool {
        self.target.of(self.row) >= self.threshold
    }
}

/// The columns that a tree may split.
pub fn splittable(
    schema: &Schema,
    features: impl IntoIterator<Item = usize>,
) -> Vec<(usize, bool)> {
    features.into_iter().map(|feature| (feature, schema.features[feature].is_numeric())).collect()
}
