//! TCAV (Kim et al., 2018): the direction that tells a concept's examples from other cases, and how the score
//! changes along it.
//!
//! The classifier is ridge regression in its dual form. That is linear in the labels, so one inverse serves
//! thousands of random sets, and gives each case's held-out prediction too.

use bedside_job::Progress;
use bedside_stats::ridge::penalised_inverse;
use bedside_stats::{doubled_ranks, mean, order, sample, seeded};
use ndarray::{Array1, Array2, aview1};

use crate::{centre, dot, unit};

/// Random sets between two pauses.
const BATCH: usize = 64;
/// A random set that is the concept's own must count as a tie, however its sums were rounded.
const TIE: f64 = 1e-9;

pub struct Contrast {
    /// About their mean, with the examples first.
    rows: Array2<f64>,
    examples: usize,
    /// The cases' whole variance, so that a layer's units do not matter.
    penalty: f64,
    /// Of the rows' products with each other, with the penalty.
    inverse: Array2<f64>,
}

pub struct Sensitivity {
    /// The share of cases whose score rises along the direction: the TCAV score.
    pub share: f64,
    /// The score's mean slope along it.
    pub slope: f64,
    /// That, times how far along it the examples lie from the other cases.
    pub effect: f64,
}

/// What random sets of as many cases give.
pub struct Chance {
    /// Two-sided.
    pub p: f64,
    /// The size that an effect must pass for `p` to be at most the level that was asked for.
    pub reach: f64,
}

impl Contrast {
    /// There are at least two of each, and all are a layer's finite values.
    pub async fn new(examples: &[&[f32]], others: &[&[f32]], progress: &Progress) -> Self {
        let all = [examples, others].concat();
        let (count, middle) = (all.len(), centre(&all));
        let centred = |(row, column): (usize, usize)| f64::from(all[row][column]) - middle[column];
        let rows = Array2::from_shape_fn((count, middle.len()), centred);
        let mut products = Array2::zeros((count, count));
        for a in 0..count {
            for b in 0..=a {
                products[(a, b)] = rows.row(a).dot(&rows.row(b));
                products[(b, a)] = products[(a, b)];
            }
            progress.reach(a, count).await;
        }
        let variance = mean(products.diag().iter().copied());
        let penalty = if variance > 0.0 { variance } else { 1.0 };
        let inverse = penalised_inverse(products, penalty);
        Self { rows, examples: examples.len(), penalty, inverse }
    }

    /// The concept activation vector, of length 1.
    pub fn direction(&self) -> Vec<f64> {
        let mut sum = Array1::zeros(self.rows.ncols());
        for (row, weight) in self.rows.outer_iter().zip(self.weights(&self.own())) {
            sum.scaled_add(weight, &row);
        }
        unit(sum.to_vec())
    }

    /// The AUROC of the examples against the others, each case by a direction that was found without it.
    pub fn separation(&self) -> f64 {
        let count = self.rows.nrows();
        let (all, weights) = (count as f64, self.weights(&self.own()));
        let held_out = |case: usize| {
            let label = f64::from(case < self.examples) - self.share();
            let kept = self.penalty * self.inverse[(case, case)] - 1.0 / all;
            // The other labels' mean leans against the case's own, so it is taken off.
            let along = label * all / (all - 1.0) - self.penalty * weights[case] / kept;
            (along / TIE).round()
        };
        let ranks = doubled_ranks(aview1(&Vec::from_iter((0..count).map(held_out))));
        let examples = self.examples as f64;
        (mean(ranks[..self.examples].iter().copied()) - examples) / 2.0 / (all - examples)
    }

    /// `slopes` are the score's gradients at the layer, for the cases that are asked about.
    pub fn sensitivity(&self, slopes: &[&[f32]]) -> Sensitivity {
        let direction = self.direction();
        let along: Vec<_> = slopes.iter().map(|own| dot(own, &direction)).collect();
        Sensitivity {
            share: mean(along.iter().map(|&slope| f64::from(slope > 0.0))),
            slope: mean(along.iter().copied()),
            effect: self.effect(&self.own(), &self.gains(slopes)),
        }
    }

    /// Each of the random `sets` is drawn from the examples and the others together, and gets its own
    /// direction. So the test is exact, where one that varies only the others is not.
    pub async fn chance(
        &self,
        slopes: &[&[f32]],
        sets: usize,
        level: f64,
        seed: u64,
        progress: &Progress,
    ) -> Chance {
        let (gains, mut random) = (self.gains(slopes), seeded(seed));
        let mut sizes = Vec::new();
        for set in 0..sets {
            let members = sample(self.examples, self.rows.nrows(), &mut random);
            sizes.push(self.effect(&members, &gains).abs());
            if set.is_multiple_of(BATCH) {
                progress.reach(set, sets).await;
            }
        }
        let own = self.effect(&self.own(), &gains).abs();
        let as_large = sizes.iter().filter(|&&size| size >= own * (1.0 - TIE)).count();
        let rank = (level * (sets + 1) as f64 + TIE) as usize;
        let reach = order(&sizes).get(sets - rank.min(sets)).map_or(f64::INFINITY, |&at| sizes[at]);
        Chance { p: (as_large + 1) as f64 / (sets + 1) as f64, reach }
    }

    fn own(&self) -> Vec<usize> {
        (0..self.examples).collect()
    }

    /// Of the cases that are examples.
    fn share(&self) -> f64 {
        self.examples as f64 / self.rows.nrows() as f64
    }

    /// Each row's, in the direction that tells `members` from the rest.
    fn weights(&self, members: &[usize]) -> Array1<f64> {
        // The rows are centred, so the inverse only divides the labels' mean by the penalty.
        let mut weights = Array1::from_elem(self.rows.nrows(), -self.share() / self.penalty);
        members.iter().for_each(|&member| weights += &self.inverse.row(member));
        weights
    }

    /// What the mean gradient makes of each row.
    fn gains(&self, slopes: &[&[f32]]) -> Array1<f64> {
        let slope = centre(slopes);
        self.rows.outer_iter().map(|row| row.dot(&aview1(&slope))).collect()
    }

    fn effect(&self, members: &[usize], gains: &Array1<f64>) -> f64 {
        let weights = self.weights(members);
        let mut along = &weights * -self.penalty - self.share();
        members.iter().for_each(|&member| along[member] += 1.0);
        // The rows' places along the direction sum to zero.
        let gap = mean(members.iter().map(|&member| along[member])) / (1.0 - self.share());
        let squared_length = weights.dot(&along);
        if squared_length > 0.0 { weights.dot(gains) * gap / squared_length } else { 0.0 }
    }
}
