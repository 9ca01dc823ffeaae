//! A small background that stands for a large cohort.

use ndarray::{Array2, ArrayView2, Axis};

use crate::model::{Model, Scale};

/// Rows that are scored in order to choose among them.
const MOST_SCORED: usize = 4000;

/// `count` rows at evenly spaced quantiles of the prediction. Their mean prediction stays near the
/// cohort's, which a random draw of the same size does not ensure.
pub fn representative(model: &Model, cohort: ArrayView2<f64>, count: usize) -> Array2<f64> {
    let spread = |count: usize, among: usize| {
        (0..count.min(among))
            .map(move |i| ((i as f64 + 0.5) * among as f64 / count.min(among) as f64) as usize)
    };
    let scored = cohort.select(Axis(0), &spread(MOST_SCORED, cohort.nrows()).collect::<Vec<_>>());
    let predictions = model.predict(scored.view(), Scale::Response);
    let mut order: Vec<_> = (0..scored.nrows()).collect();
    order.sort_by(|&a, &b| predictions[(a, 0)].total_cmp(&predictions[(b, 0)]));
    scored.select(Axis(0), &spread(count, order.len()).map(|rank| order[rank]).collect::<Vec<_>>())
}
