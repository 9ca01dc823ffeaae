//! Estimators that combine the predictions of weighted members.

use ndarray::{Array2, s};

use crate::model::{Pipeline, Scale};

/// A member's `[row][output]`, for the rows in hand.
pub type Predict<'a> = &'a dyn Fn(&Pipeline, Scale) -> Array2<f64>;

pub fn mean(members: &[(f64, Pipeline)], predict: Predict) -> Array2<f64> {
    let weighted =
        members.iter().map(|(weight, member)| predict(member, Scale::Response) * *weight);
    // Adding zero turns a negative zero into zero.
    weighted.reduce(|sum, own| sum + &own).expect("there is a member") + 0.0
}

pub fn median(members: &[(f64, Pipeline)], predict: Predict) -> Array2<f64> {
    let weights: Vec<_> = members.iter().map(|&(weight, _)| weight).collect();
    let predictions: Vec<_> =
        members.iter().map(|(_, member)| predict(member, Scale::Response)).collect();
    Array2::from_shape_fn((predictions[0].nrows(), 1), |(row, _)| {
        let values = predictions.iter().map(|of_member| of_member[(row, 0)]);
        weighted_median(values.zip(weights.iter().copied()).collect())
    })
}

pub fn concatenated(members: &[(f64, Pipeline)], rows: usize, predict: Predict) -> Array2<f64> {
    let outputs: usize = members.iter().map(|(_, member)| member.estimator.outputs()).sum();
    let mut joined = Array2::zeros((rows, outputs));
    let mut first = 0;
    for (weight, member) in members {
        let predictions = predict(member, Scale::Response) * *weight;
        joined.slice_mut(s![.., first..first + predictions.ncols()]).assign(&predictions);
        first += predictions.ncols();
    }
    joined
}

/// Of values with their weights: the lowest at which half the weight has been passed.
fn weighted_median(mut values: Vec<(f64, f64)>) -> f64 {
    values.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let half = values.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
    let mut passed = 0.0;
    for (value, weight) in values {
        passed += weight;
        if passed >= half {
            return value;
        }
    }
    f64::NAN
}
