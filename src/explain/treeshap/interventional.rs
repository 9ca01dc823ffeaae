//! Interventional values between one row and a group, which goes down each tree together as a bitset.
//!
//! A member of the group matters to a leaf only if it and the row fail no feature of the path in
//! common. If the member fails p features and the row q, a leaf of value v gives the row
//! v·(p − 1)!·q!/(p + q)! for each of the p, and takes v·p!·(q − 1)!/(p + q)! for each of the q.
//!
//! Each member keeps running totals of those gains and losses. A feature that is first failed at a
//! branch is owed all that the totals grow by below it, so no split is visited twice.

use ndarray::{ArrayViewMut2, ArrayViewMut3};
use wide::f64x2;

use super::group::each_row;
use super::{GROUP, Group, RowSet, TreeShap};
use crate::model::trees::{Branch, Split};

/// The places of a gain and a loss in their vector.
pub const GAIN: usize = 0;
pub const LOSS: usize = 1;

/// A leaf's gain and loss for a value of 1.
pub struct Weights {
    /// `[q][p]`
    table: Vec<f64x2>,
    width: usize,
}

impl Weights {
    pub fn new(shap: TreeShap) -> Self {
        let deepest = shap.trees.ensemble.trees().iter().map(|tree| tree.depth()).max();
        Self::up_to(deepest.unwrap_or(0).min(shap.features))
    }

    /// For paths with at most so many features.
    pub fn up_to(features: usize) -> Self {
        let width = features + 1;
        let mut table = Vec::with_capacity(width * width);
        for q in 0..width {
            // p!·q!/(p + q)!
            let mut weight = 1.0;
            for p in 0..width {
                let among = |count: usize| if count > 0 { weight / count as f64 } else { 0.0 };
                table.push([among(p), among(q)].into());
                weight *= (p + 1) as f64 / (p + q + 1) as f64;
            }
        }
        Self { table, width }
    }

    /// The gain and the loss for each p.
    #[inline(always)]
    pub fn with(&self, q: usize) -> &[f64x2] {
        &self.table[q * self.width..][..self.width]
    }
}

/// One row and a group, and the trees on which they are compared.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub shap: TreeShap<'a>,
    pub trees: &'a [usize],
    pub weights: &'a Weights,
    /// Encoded.
    pub row: &'a [f64],
    pub group: &'a Group,
}

impl Comparison<'_> {
    /// Adds the row's values against every member to `values`, `[output][feature]`.
    pub fn add_sums(self, values: ArrayViewMut2<f64>) {
        self.walk::<false>(values.into_slice().expect("values are row-major"));
    }

    /// Adds each member's values against the row, which are the row's against it, negated, to
    /// `values`, `[member][output][feature]`.
    pub fn add_each(self, values: ArrayViewMut3<f64>) {
        self.walk::<true>(values.into_slice().expect("values are row-major"));
    }

    fn walk<const EACH: bool>(self, values: &mut [f64]) {
        let Self { shap, trees, group, .. } = self;
        let ensemble = shap.trees.ensemble;
        let mut walk = Walk::<EACH> {
            comparison: self,
            splits: &[],
            asked: &[],
            passing: vec![Some(group.everyone); shap.features],
            totals: [f64x2::ZERO; GROUP],
            failed: [0; GROUP],
            values,
            offset: 0,
            stride: ensemble.outputs() * shap.features,
        };
        for &index in trees {
            let tree = &ensemble.trees()[index];
            walk.splits = tree.splits();
            walk.asked = ensemble.questions().asked_by(index);
            walk.offset = tree.output() * shap.features;
            walk.totals = [f64x2::ZERO; GROUP];
            walk.visit(tree.root(), group.everyone, 0);
        }
    }
}

/// With `EACH`, every member has values of its own.
struct Walk<'a, const EACH: bool> {
    comparison: Comparison<'a>,
    splits: &'a [Split],
    /// The question of each split.
    asked: &'a [u32],
    /// For each feature, the members that pass all its tests on the path. `None` once the row has failed one.
    passing: Vec<Option<RowSet>>,
    /// Each member's gains and losses in this tree so far.
    totals: [f64x2; GROUP],
    /// How many features of the path each member fails.
    failed: [u32; GROUP],
    values: &'a mut [f64],
    /// Where the current output starts in a row's values, and the distance between rows.
    offset: usize,
    stride: usize,
}

impl<const EACH: bool> Walk<'_, EACH> {
    /// The losses below a branch that the `live` members reach, and the row with `q` features failed.
    #[cfg_attr(not(debug_assertions), inline(always))] // unoptimised, deep trees would fill the stack
    fn visit(&mut self, branch: &Branch, live: RowSet, q: usize) -> f64 {
        if live == 0 {
            return 0.0;
        }
        if let Some(place) = branch.split() {
            return self.fork(place, live, q);
        }
        let weights = self.comparison.weights.with(q);
        let value = f64x2::splat(branch.value);
        let mut sum = f64x2::ZERO;
        each_row(live, |member| {
            let worth = value * weights[self.failed[member] as usize];
            self.totals[member] += worth;
            sum += worth;
        });
        sum.as_array()[LOSS]
    }

    /// Only splits cost a call.
    fn fork(&mut self, place: usize, live: RowSet, q: usize) -> f64 {
        let Comparison { shap, row, group, .. } = self.comparison;
        let split = &self.splits[place];
        let feature = shap.trees.player(split);
        let side = usize::from(split.rule.goes_right(row[split.rule.column as usize]));
        let own = &split.branches[side];
        let other = &split.branches[1 - side];
        let going_right = group.going_right[self.asked[place] as usize];
        let differing = going_right ^ RowSet::from(side as u8).wrapping_neg();
        let Some(passing) = self.passing[feature] else {
            return self.visit(own, live & !differing, q) + self.visit(other, live & differing, q);
        };
        let leaving = live & passing & differing;
        if leaving == 0 {
            return self.visit(own, live, q);
        }

        self.passing[feature] = Some(passing & !differing);
        let before = self.tally(leaving, feature, GAIN, -1);
        let losses = self.visit(own, live, q);
        let gain = before + self.tally(leaving, feature, GAIN, 1);

        self.passing[feature] = None;
        if EACH {
            self.tally(leaving, feature, LOSS, -1);
        }
        let loss = self.visit(other, leaving, q + 1);
        self.passing[feature] = Some(passing);
        if EACH {
            self.tally(leaving, feature, LOSS, 1);
        } else {
            self.values[self.offset + feature] += gain - loss;
        }
        losses + loss
    }

    /// Counts one `part` of some members' totals toward a feature: with the `sign` −1 on the way
    /// into a branch, and 1 on the way out. Between the two, those who gain fail one more feature.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tally(&mut self, members: RowSet, feature: usize, part: usize, sign: i32) -> f64 {
        let mut sum = 0.0;
        let to_member = f64::from(if part == GAIN { -sign } else { sign });
        let first = self.offset + feature;
        each_row(members, |member| {
            let total = self.totals[member].as_array()[part];
            if EACH {
                self.values[member * self.stride + first] += to_member * total;
            }
            if part == GAIN {
                self.failed[member] = self.failed[member].wrapping_add_signed(-sign);
            }
            sum += total;
        });
        f64::from(sign) * sum
    }
}
