//! Concepts in a network's own representation.
//!
//! A [`Probe`] reads one layer. A [`Contrast`] of examples with other cases gives a concept's direction
//! there, and tests it (TCAV). [`ace`] finds concepts that nobody has named, and [`Completeness`] says how much
//! of the score some concepts account for (ConceptSHAP). `docs/concepts.md` has each one's rule.

pub mod ace;
mod completeness;
mod contrast;
mod probe;

pub use completeness::{Completeness, MOST_PLAYERS};
pub use contrast::{Chance, Contrast, Sensitivity};
pub use probe::{Probe, Reading};

/// A layer's values, over all that are compared at once.
pub const MOST_VALUES: usize = 1 << 22;

fn dot(a: &[f32], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(&a, b)| f64::from(a) * b).sum()
}

/// Of length 1, unless it is all zeros.
fn unit(mut vector: Vec<f64>) -> Vec<f64> {
    let length = vector.iter().map(|value| value * value).sum::<f64>().sqrt();
    vector.iter_mut().for_each(|value| *value /= length.max(f64::MIN_POSITIVE));
    vector
}

/// Of rows of one length.
fn centre(rows: &[&[f32]]) -> Vec<f64> {
    let mut sums = vec![0.0; rows[0].len()];
    for row in rows {
        sums.iter_mut().zip(*row).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    sums.iter().map(|sum| sum / rows.len() as f64).collect()
}
