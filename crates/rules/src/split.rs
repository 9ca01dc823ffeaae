//! The best split of one node of a regression tree.
//!
//! A number is split at the roundest value that fits, and a category against the rest. Missing values
//! go to the side that suits them best.

use std::ops::{Add, Sub};

use bedside_stats::rounding::roundest;
use ndarray::ArrayView2;

use super::cart::{Node, Splittable};
use super::{Condition, Values};

pub struct Split {
    /// The fall in squared error.
    pub gain: f64,
    pub sides: [Condition; 2],
}

#[derive(Clone, Copy)]
struct Candidate {
    feature: usize,
    is_number: bool,
    /// The highest value on the left, or its one category. `None` if only gaps go left.
    value: Option<f64>,
    gaps: Gaps,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gaps {
    /// The node has none.
    Unseen,
    Left,
    Right,
}

/// Of targets, measured from the node's mean.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: f64,
    sum: f64,
}

/// One feature's candidates, each with its gain over the targets so far.
struct Contest {
    fewest_rows: f64,
    candidates: Vec<(Candidate, f64)>,
    /// The place of the next one, for this target.
    next: usize,
}

pub fn best_split(
    rows: ArrayView2<f64>,
    targets: &[&[f64]],
    node: &Node,
    columns: Splittable,
    fewest_rows: usize,
) -> Option<Split> {
    // Those that differ within the node, each with its mean and its tally.
    let mut varying = Vec::new();
    let mut scatter = 0.0;
    for (&target, &mean) in targets.iter().zip(&node.means) {
        let centred = || node.rows.iter().map(|&row| target[row] - mean);
        let all = Tally::of(centred());
        let own: f64 = centred().map(|value| value.powi(2)).sum();
        if own > 1e-20 * mean.powi(2) * all.count {
            varying.push((target, mean, all));
            scatter += own;
        }
    }
    if node.count < 2 * fewest_rows || varying.is_empty() {
        return None;
    }
    let fewest_rows = fewest_rows.max(1) as f64;
    let mut contest = Contest { fewest_rows, candidates: Vec::new(), next: 0 };
    let (mut best, mut most) = (None, 1e-9 * scatter);
    let mut present = Vec::with_capacity(node.count);
    for &(feature, is_number) in columns {
        let pairs = node.rows.iter().map(|&row| (rows[(row, feature)], row));
        present.clear();
        present.extend(pairs.filter(|(value, _)| !value.is_nan()));
        present.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(target, mean, all) in &varying {
            let tally =
                |pairs: &[(f64, usize)]| Tally::of(pairs.iter().map(|it| target[it.1] - mean));
            contest.try_feature(feature, is_number, &present, all, tally);
        }
        for (candidate, gain) in contest.candidates.drain(..) {
            if gain > most {
                (best, most) = (Some(candidate), gain);
            }
        }
    }
    Some(Split { gain: most, sides: best?.sides(rows, node) })
}

impl Contest {
    /// `present` are the feature's recorded values, ascending, each with its row.
    fn try_feature(
        &mut self,
        feature: usize,
        is_number: bool,
        present: &[(f64, usize)],
        all: Tally,
        tally: impl Fn(&[(f64, usize)]) -> Tally,
    ) {
        self.next = 0;
        let candidate = |value, gaps| Candidate { feature, is_number, value, gaps };
        let missing = all - tally(present);
        self.consider(all, missing, candidate(None, Gaps::Left));
        let mut left = Tally::default();
        for run in present.chunk_by(|a, b| a.0 == b.0) {
            left = if is_number { tally(run) + left } else { tally(run) };
            if left.count >= present.len() as f64 {
                continue;
            }
            let value = Some(run[0].0);
            if missing.count > 0.0 {
                self.consider(all, left, candidate(value, Gaps::Right));
                self.consider(all, left + missing, candidate(value, Gaps::Left));
            } else {
                self.consider(all, left, candidate(value, Gaps::Unseen));
            }
        }
    }

    #[inline]
    fn consider(&mut self, all: Tally, left: Tally, candidate: Candidate) {
        let right = all - left;
        if left.count.min(right.count) < self.fewest_rows {
            return;
        }
        let gain = left.sum.powi(2) / left.count + right.sum.powi(2) / right.count;
        match self.candidates.get_mut(self.next) {
            Some((_, sum)) => *sum += gain,
            None => self.candidates.push((candidate, gain)),
        }
        self.next += 1;
    }
}

impl Candidate {
    fn sides(self, rows: ArrayView2<f64>, node: &Node) -> [Condition; 2] {
        let Self { feature, is_number, value, gaps } = self;
        let [left, right] = match value {
            None => [Values::Among(Vec::new()), Values::Between(f64::NEG_INFINITY, f64::INFINITY)],
            Some(value) if is_number => {
                let values = node.rows.iter().map(|&row| rows[(row, feature)]);
                let next = values.filter(|&other| other > value).fold(f64::INFINITY, f64::min);
                let bound = roundest(value, next);
                [Values::Between(f64::NEG_INFINITY, bound), Values::Between(bound, f64::INFINITY)]
            }
            Some(value) => [Values::Among(vec![value]), Values::Except(vec![value])],
        };
        [
            Condition { feature, values: left, or_missing: gaps == Gaps::Left },
            Condition { feature, values: right, or_missing: gaps == Gaps::Right },
        ]
    }
}

impl Tally {
    fn of(targets: impl Iterator<Item = f64>) -> Self {
        targets.fold(Self::default(), |tally, sum| tally + Self { count: 1.0, sum })
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { count: self.count + other.count, sum: self.sum + other.sum }
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { count: self.count - other.count, sum: self.sum - other.sum }
    }
}
