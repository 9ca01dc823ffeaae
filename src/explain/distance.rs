//! How unlike two patients are.

use ndarray::{ArrayView1, ArrayView2};

use crate::schema::Schema;

/// Euclidean, with each number in its standard deviations. A different category, or a value that only
/// one of the two lacks, counts as one.
pub struct Space {
    /// Each feature, and the reciprocal of its deviation. Infinite for a category.
    scales: Vec<(usize, f64)>,
}

impl Space {
    pub fn new(schema: &Schema, cohort: ArrayView2<f64>) -> Self {
        let scale = |feature: usize| {
            let present: ndarray::Array1<f64> =
                cohort.column(feature).iter().copied().filter(|value| !value.is_nan()).collect();
            let is_number = schema.features[feature].is_numeric()
                && present.iter().any(|&value| value != 0.0 && value != 1.0);
            (feature, if is_number { 1.0 / present.std(0.0) } else { f64::INFINITY })
        };
        Self { scales: schema.used().map(scale).collect() }
    }

    #[inline]
    pub fn squared(&self, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
        let term =
            |&(feature, scale): &(usize, f64)| match ((a[feature] - b[feature]) * scale).powi(2) {
                term if term.is_finite() => term,
                _ => f64::from(
                    a[feature] != b[feature] && !(a[feature].is_nan() && b[feature].is_nan()),
                ),
            };
        self.scales.iter().map(term).sum()
    }

    pub fn distance(&self, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
        self.squared(a, b).sqrt()
    }

    pub fn distances(&self, row: ArrayView1<f64>, others: ArrayView2<f64>) -> Vec<f64> {
        others.outer_iter().map(|other| self.distance(row, other)).collect()
    }
}
