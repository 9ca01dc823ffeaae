//! Arithmetic on a list of values for each of a network's inputs.

use bedside_stats::Random;
use rand::RngExt;
use rand_distr::StandardNormal;

/// A flat list for each input, in the model's own layout.
pub type Values = Vec<Vec<f32>>;

pub fn zeros_like(values: &[Vec<f32>]) -> Values {
    values.iter().map(|own| vec![0.0; own.len()]).collect()
}

#[inline]
pub fn zip(a: &[f32], b: &[f32], join: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    a.iter().zip(b).map(|(&a, &b)| join(a, b)).collect()
}

pub fn product(a: &[Vec<f32>], b: &[Vec<f32>]) -> Values {
    a.iter().zip(b).map(|(a, b)| zip(a, b, |a, b| a * b)).collect()
}

pub fn difference(a: &[Vec<f32>], b: &[Vec<f32>]) -> Values {
    a.iter().zip(b).map(|(a, b)| zip(a, b, |a, b| a - b)).collect()
}

/// `position` of the way from `start` to `end`. What they share stays exact, as a table's index must.
pub fn between(start: &[Vec<f32>], end: &[Vec<f32>], position: f64) -> Values {
    let [rest, share] = [1.0 - position, position].map(|it| it as f32);
    let mix = |a: f32, b: f32| if a == b { a } else { rest * a + share * b };
    start.iter().zip(end).map(|(a, b)| zip(a, b, mix)).collect()
}

pub fn add_scaled(sums: &mut [Vec<f32>], factor: f64, terms: &[Vec<f32>]) {
    let factor = factor as f32;
    for (sums, terms) in sums.iter_mut().zip(terms) {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
    }
}

pub fn total(values: &[Vec<f32>]) -> f64 {
    values.iter().flatten().map(|&value| f64::from(value)).sum()
}

/// The Euclidean length.
pub fn norm(values: &[Vec<f32>]) -> f64 {
    values.iter().flatten().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt()
}

/// Nothing is no share of nothing.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if part == 0.0 { 0.0 } else { part / whole.max(f64::MIN_POSITIVE) }
}

pub fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().copied().map(f64::from).collect()
}

/// The lowest and the highest.
pub fn extent(values: &[f32]) -> [f32; 2] {
    bedside_stats::extent(values.iter().copied().map(f64::from)).map(|end| end as f32)
}

/// With Gaussian noise, of the given standard deviation for each input.
pub fn noisy(values: &[Vec<f32>], deviations: &[f32], random: &mut Random) -> Values {
    let mut values = values.to_vec();
    for (values, deviation) in values.iter_mut().zip(deviations) {
        for value in values {
            *value += deviation * random.sample::<f64, _>(StandardNormal) as f32;
        }
    }
    values
}

pub fn sizes(values: &[f32]) -> Vec<f32> {
    values.iter().map(|value| value.abs()).collect()
}
