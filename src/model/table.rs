//! A score for each combination of a few binned values, such as a pair of an explainable boosting machine.

use ndarray::{ArrayD, Axis, IxDyn};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// One past the last bin of an axis is the mean over the training patients' bins.
    scores: ArrayD<f64>,
}

impl Table {
    /// `weights` are the training patients in each cell. Only their means are kept.
    pub fn new(scores: &ArrayD<f64>, weights: Option<&ArrayD<f64>>) -> Result<Self> {
        if scores.is_empty() || weights.is_some_and(|weights| weights.dim() != scores.dim()) {
            return Err(Error::damaged("a term's weights do not have the shape of its scores"));
        }
        let shape: Vec<_> = scores.shape().iter().map(|bins| bins + 1).collect();
        let mut all = ArrayD::from_elem(IxDyn(&shape), f64::NAN);
        for absent in 0..1usize << scores.ndim() {
            let is_absent = |axis: usize| absent >> axis & 1 == 1;
            let mut means = scores.clone();
            if absent > 0 {
                let Some(weights) = weights else { break };
                let (averaged, kept): (Vec<_>, Vec<_>) =
                    (0..scores.ndim()).partition(|&axis| is_absent(axis));
                let shares = summed(weights.clone(), &kept) / weights.sum();
                means = summed(means * &shares, &averaged);
            }
            let cells = all.slice_each_axis_mut(|axis| {
                let bins = axis.len - 1;
                if is_absent(axis.axis.index()) { (bins..).into() } else { (..bins).into() }
            });
            means.assign_to(cells);
        }
        Ok(Self { scores: all })
    }

    /// What stands for the training patients' bins along an axis. It scores NaN if they are unknown.
    pub fn averaged_bin(&self, axis: usize) -> f64 {
        (self.scores.shape()[axis] - 1) as f64
    }

    /// `bin` gives the bin along each axis.
    #[inline]
    pub fn at(&self, bin: impl Fn(usize) -> f64) -> f64 {
        let mut cell = 0;
        for (axis, &length) in self.scores.shape().iter().enumerate() {
            let bin = bin(axis);
            if !(0.0..length as f64).contains(&bin) {
                return f64::NAN;
            }
            cell = cell * length + bin as usize;
        }
        self.scores.as_slice().expect("the scores are row-major")[cell]
    }
}

/// Each of `axes` is left with a length of 1.
fn summed(values: ArrayD<f64>, axes: &[usize]) -> ArrayD<f64> {
    axes.iter().fold(values, |values, &axis| values.sum_axis(Axis(axis)).insert_axis(Axis(axis)))
}
