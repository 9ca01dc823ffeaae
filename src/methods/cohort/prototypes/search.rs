//! Two greedy searches for a few patients.

use ndarray::{Array2, ArrayView1, Axis};

use crate::audit::Explained;
use crate::stats::by_size;

/// A patient's explanation shows the features that are among its few largest.
pub const SHOWN_FEATURES: usize = 4;
const WEIGHING_ROUNDS: usize = 200;

/// Up to `count` rows, each with the share of importance that it and those before it show.
pub fn submodular_pick(explained: &Explained, count: usize) -> Vec<(usize, f64)> {
    let shown: Vec<_> = explained.values.outer_iter().map(shown_features).collect();
    // Of each feature that has yet to be shown.
    let mut worth: Vec<_> = explained.importance().iter().map(|own| own.sqrt()).collect();
    let total: f64 = worth.iter().sum();
    let mut picked = Vec::new();
    while picked.len() < count {
        let gain = |place: usize| shown[place].iter().map(|&feature| worth[feature]).sum::<f64>();
        // Reversed, so that the first of equals wins.
        let best = (0..shown.len()).rev().max_by(|&a, &b| gain(a).total_cmp(&gain(b)));
        let Some(best) = best.filter(|&best| gain(best) > 0.0) else { break };
        for &feature in &shown[best] {
            worth[feature] = 0.0;
        }
        picked.push((explained.rows[best], 1.0 - worth.iter().sum::<f64>() / total));
    }
    picked
}

/// Ascending, so that patients who show the same features have the very same gain.
fn shown_features(contributions: ArrayView1<f64>) -> Vec<usize> {
    let largest = by_size(&contributions.to_vec()).into_iter().take(SHOWN_FEATURES);
    let mut shown: Vec<_> = largest.filter(|&feature| contributions[feature] != 0.0).collect();
    shown.sort_unstable();
    shown
}

/// Up to `count` rows of `kernel`, with weights that add up to 1.
pub fn protodash(kernel: &Array2<f64>, count: usize) -> Vec<(usize, f64)> {
    let size = kernel.nrows();
    let likeness = kernel.sum_axis(Axis(0)) / size as f64;
    let gradient = |chosen: &[(usize, f64)], row: usize| {
        let matched = chosen.iter().map(|&(other, weight)| weight * kernel[(row, other)]);
        likeness[row] - matched.sum::<f64>()
    };
    let mut chosen: Vec<(usize, f64)> = Vec::new();
    while chosen.len() < count {
        let free = (0..size).filter(|row| chosen.iter().all(|(other, _)| other != row));
        let steepest = free.max_by(|&a, &b| gradient(&chosen, a).total_cmp(&gradient(&chosen, b)));
        let Some(steepest) = steepest else { break };
        chosen.push((steepest, 0.0));
        // Non-negative least squares, one weight at a time. The kernel's diagonal is 1.
        for place in (0..chosen.len()).cycle().take(WEIGHING_ROUNDS * chosen.len()) {
            let (row, weight) = chosen[place];
            chosen[place] = (row, (weight + gradient(&chosen, row)).max(0.0));
        }
    }
    chosen.retain(|&(_, weight)| weight > 0.0);
    let total: f64 = chosen.iter().map(|(_, weight)| weight).sum();
    chosen.into_iter().map(|(row, weight)| (row, weight / total)).collect()
}

#[cfg(test)]
mod tests {
    use ndarray::aview1;

    use super::*;

    #[test]
    fn the_same_features_are_shown_in_one_order_whatever_their_sizes() {
        for values in [[1.0, 0.1, -2.0, 3.0, 4.0], [4.0, 0.0, 3.0, 2.0, -1.0]] {
            assert_eq!(shown_features(aview1(&values)), [0, 2, 3, 4]);
        }
    }
}
