//! Path-dependent values for a block of rows, with the split as the outer loop.
//!
//! At a split a row is in one of three states: it goes left, it goes right, or it has already failed
//! this feature. What each state does is worked out once for the block, and stays in registers
//! while a loop over that state's rows multiplies and adds.
//!
//! Going down, each branch gets the product of the weights and factors above it. Coming up, it gets
//! the sum over its leaves of value × product, and credits its feature with that sum times the change
//! of slope. Along a path those changes telescope, which takes care of repeated features.

#![allow(clippy::needless_range_loop, reason = "one index runs over several short arrays")]

use ndarray::{ArrayView2, ArrayViewMut3, ArrayViewMut4, Axis};
use wide::f64x2;

use super::group::bits;
use super::paths::{At, Paths, Points, Step, branch_place, by_width, scratch};
use super::{Group, TreeShap};
use crate::model::trees::{Branch, Split};

/// Rows in a block.
pub const BLOCK: usize = u64::BITS as usize;
/// The most pairs of points in one pass.
const WIDEST: usize = 4;

/// The rows that go left, those that go right, and those that have [`FAILED`] the feature.
type States = [u64; 3];
const FAILED: usize = 2;

pub struct Kernel<'a> {
    shap: TreeShap<'a>,
    paths: &'a Paths,
    memory: Vec<f64x2>,
    /// `[split]`
    states: Vec<States>,
    /// `[feature][row]`
    values: Vec<[f64x2; BLOCK]>,
    /// `[deeper feature][feature above it][row]`, or empty when pairs are not wanted.
    pairs: Vec<[f64x2; BLOCK]>,
}

impl<'a> Kernel<'a> {
    pub fn new(shap: TreeShap<'a>, paths: &'a Paths) -> Self {
        let values = vec![[f64x2::ZERO; BLOCK]; shap.features];
        Self { shap, paths, memory: Vec::new(), states: Vec::new(), values, pairs: Vec::new() }
    }

    /// Writes `values`, `[row][output][feature]`, for at most [`BLOCK`] rows.
    pub fn write_values(&mut self, rows: ArrayView2<f64>, mut values: ArrayViewMut3<f64>) {
        let group = Group::new(self.shap.trees.ensemble, rows);
        for output in self.shap.outputs() {
            let mut values = values.index_axis_mut(Axis(1), output);
            self.sum(output, &group);
            for (row, mut values) in values.outer_iter_mut().enumerate() {
                for (value, sums) in values.iter_mut().zip(&self.values) {
                    *value = sums[row].reduce_add();
                }
            }
        }
    }

    /// Writes `values`, `[row][output][feature][feature]`, for at most [`BLOCK`] rows.
    pub fn write_interactions(&mut self, rows: ArrayView2<f64>, mut values: ArrayViewMut4<f64>) {
        let group = Group::new(self.shap.trees.ensemble, rows);
        let count = self.values.len();
        self.pairs.resize(count * count, [f64x2::ZERO; BLOCK]);
        for output in self.shap.outputs() {
            let mut values = values.index_axis_mut(Axis(1), output);
            self.sum(output, &group);
            for (row, values) in values.outer_iter_mut().enumerate() {
                super::write_pairs(
                    values,
                    |i| self.values[i][row].reduce_add(),
                    |i, j| self.pairs[i * count + j][row].reduce_add(),
                );
            }
        }
    }

    fn sum(&mut self, output: usize, group: &Group) {
        let Self { shap, paths, .. } = *self;
        let ensemble = shap.trees.ensemble;
        for sums in self.values.iter_mut().chain(&mut self.pairs) {
            sums.fill(f64x2::ZERO);
        }
        for &index in ensemble.trees_of(output) {
            let paths = &paths.trees[index];
            self.find_states(ensemble.questions().asked_by(index), &paths.steps, group);
            for pass in paths.passes(WIDEST) {
                by_width!(pass, [1 2 3 4], self.tree(index));
            }
        }
    }

    fn find_states(&mut self, asked: &[u32], steps: &[Step], group: &Group) {
        let everyone = group.everyone as u64;
        self.states.clear();
        for (&question, step) in asked.iter().zip(steps) {
            let right = group.going_right[question as usize] as u64;
            let passed = if step.earlier == 0 {
                everyone
            } else {
                let (place, side) = branch_place(step.earlier as usize);
                self.states[place][side]
            };
            self.states.push([passed & !right, passed & right, everyone & !passed]);
        }
    }

    fn tree<const N: usize>(&mut self, points: &Points<N>, index: usize) {
        let tree = &self.shap.trees.ensemble.trees()[index];
        let levels: &mut [[At<N>; BLOCK]] = scratch(&mut self.memory, tree.depth() + 1);
        levels[0].fill(points.weight);
        let splits = tree.splits();
        let steps = &self.paths.trees[index].steps;
        let mut descent = Descent {
            points,
            splits,
            steps,
            states: &self.states,
            levels,
            values: &mut self.values,
            pairs: &mut self.pairs,
            above: Vec::new(),
        };
        // A loop rather than recursion, since a worker's stack is small and a tree may be deep.
        for (place, split) in splits.iter().enumerate() {
            descent.enter(place);
            if split.branches.iter().any(|branch| branch.split().is_some()) {
                descent.down(place);
                continue;
            }
            descent.up(place);
            let mut above = steps[place].above as usize;
            while above != 0 {
                let (parent, side) = branch_place(above);
                if side == 0 && splits[parent].branches[1].split().is_some() {
                    break;
                }
                descent.up(parent);
                above = steps[parent].above as usize;
            }
        }
    }
}

struct Descent<'a, const N: usize> {
    points: &'a Points<N>,
    splits: &'a [Split],
    steps: &'a [Step],
    states: &'a [States],
    /// Each row's product on the way down, replaced by its sum over leaves on the way up.
    levels: &'a mut [[At<N>; BLOCK]],
    values: &'a mut [[f64x2; BLOCK]],
    pairs: &'a mut [[f64x2; BLOCK]],
    /// For pairs: each split on the current path, and the change of slope on the path's branch of it.
    above: Vec<(usize, [At<N>; 2])>,
}

/// The places of some rows in their block.
#[inline(always)]
fn each(rows: u64) -> impl Iterator<Item = usize> {
    bits(rows).map(|row| row % BLOCK)
}

impl<'a, const N: usize> Descent<'a, N> {
    fn enter(&mut self, place: usize) {
        if place != 0 && !self.pairs.is_empty() {
            let (parent, side) = branch_place(self.steps[place].above as usize);
            let change = self.change(parent);
            self.above.truncate(self.steps[parent].depth.into());
            self.above.push((parent, [change.slope(side, 0), change.slope(side, 1)]));
        }
    }

    /// Passes the rows' products from a split to the splits just below it.
    #[inline(never)]
    fn down(&mut self, place: usize) {
        let change = self.change(place);
        let (here, below) = two_levels(self.levels, self.steps[place]);
        let [left_is_split, right_is_split] = change.leads_to_splits();
        for (state, &rows) in self.states[place].iter().enumerate().filter(|(_, rows)| **rows != 0)
        {
            let first = change.multiplier(usize::from(!left_is_split), state).0;
            if left_is_split && right_is_split {
                let second = change.multiplier(1, state).0;
                for row in each(rows) {
                    for i in 0..N {
                        let product = here[row].0[i];
                        below[row].0[i] = product * first[i];
                        here[row].0[i] = product * second[i];
                    }
                }
            } else {
                for row in each(rows) {
                    for i in 0..N {
                        below[row].0[i] = here[row].0[i] * first[i];
                    }
                }
            }
        }
    }

    /// Credits a split's feature, once everything below it has been summed.
    #[inline(never)]
    fn up(&mut self, place: usize) {
        self.gather_failed(place);
        if self.pairs.is_empty() {
            return self.gather(place, |_, _, _| {});
        }
        // Its credit, times the change of slope at each branch above it, is a pair's.
        let step = self.steps[place];
        let mut credits = [At::<N>::splat(0.0); BLOCK];
        self.gather(place, |row, i, credit| credits[row].0[i] = credit);
        let first = step.player as usize * self.values.len();
        let credited = !self.states[place][FAILED];
        for (above, changes) in &self.above[..step.depth.into()] {
            let pairs = &mut self.pairs[first + self.steps[*above].player as usize];
            for (&change, rows) in changes.iter().zip(self.states[*above]) {
                for row in each(rows & credited) {
                    pairs[row] += (credits[row] * change).fold();
                }
            }
        }
    }

    /// For a row that has failed the feature, the split changes no slope and gives no credit.
    #[inline(always)]
    fn gather_failed(&mut self, place: usize) {
        let (here, below) = two_levels(self.levels, self.steps[place]);
        let [left, right] = &self.splits[place].branches;
        // A branch to a split has no value.
        let leaves = left.share * left.value + right.share * right.value;
        let rows = each(self.states[place][FAILED]);
        match (left.split(), right.split()) {
            (None, None) => rows.for_each(|row| here[row] = here[row] * At::splat(leaves)),
            (left, right) => {
                let kept = At::splat(if left.and(right).is_some() { 1.0 } else { leaves });
                rows.for_each(|row| here[row] = here[row] * kept + below[row]);
            }
        }
    }

    /// `keep` is given each row's credit at each pair of points.
    #[inline(always)]
    fn gather(&mut self, place: usize, mut keep: impl FnMut(usize, usize, f64x2)) {
        let change = self.change(place);
        let step = self.steps[place];
        let (here, below) = two_levels(self.levels, step);
        let values = &mut self.values[step.player as usize];
        for (state, &rows) in self.states[place][..FAILED].iter().enumerate() {
            // Runs over the rows, with what gives a credit and a sum from what is here and below.
            macro_rules! rows {
                (|$i:ident, $here:ident, $below:pat_param| $found:expr) => {
                    for row in each(rows) {
                        let mut value = values[row];
                        for $i in 0..N {
                            let ($here, $below) = (here[row].0[$i], below[row].0[$i]);
                            let (credit, sum) = $found;
                            here[row].0[$i] = sum;
                            value += credit;
                            keep(row, $i, credit);
                        }
                        values[row] = value;
                    }
                };
            }
            match change.leads_to_splits() {
                _ if rows == 0 => {}
                [false, false] => {
                    let left = change.leaf(0, state);
                    let right = change.leaf(1, state);
                    let At(sum) = left + right;
                    let At(credit) = left * change.slope(0, state) + right * change.slope(1, state);
                    rows!(|i, product, _| (product * credit[i], product * sum[i]));
                }
                [true, true] => {
                    let slopes = [change.slope(0, state).0, change.slope(1, state).0];
                    rows!(|i, right, left| (
                        left * slopes[0][i] + right * slopes[1][i],
                        left + right
                    ));
                }
                [left_is_split, right_is_split] => {
                    let At(sum) = change.leaf(left_is_split.into(), state);
                    let At(outer) = change.slope(left_is_split.into(), state);
                    let At(inner) = change.slope(right_is_split.into(), state);
                    rows!(|i, product, below| {
                        let leaf = product * sum[i];
                        (leaf * outer[i] + below * inner[i], leaf + below)
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn change(&self, place: usize) -> Change<'a, N> {
        let share = self.steps[place].share;
        let inverse = At::splat(1.0) / self.points.passed_factor(share);
        Change { points: self.points, branches: &self.splits[place].branches, share, inverse }
    }
}

/// Where a split's rows are kept, and where those of the split below it are.
#[inline(always)]
fn two_levels<T>(levels: &mut [T], step: Step) -> (&mut T, &mut T) {
    let (upper, lower) = levels.split_at_mut(usize::from(step.depth) + 1);
    (&mut upper[usize::from(step.level)], &mut lower[0])
}

/// What a split does to its feature, whose share and 1 / factor were these before it.
struct Change<'a, const N: usize> {
    points: &'a Points<N>,
    branches: &'a [Branch; 2],
    share: f64,
    inverse: At<N>,
}

/// Each is of the branch on one `side`, for the rows in one `state`.
impl<const N: usize> Change<'_, N> {
    #[inline(always)]
    fn leads_to_splits(&self) -> [bool; 2] {
        [self.branches[0].split().is_some(), self.branches[1].split().is_some()]
    }

    #[inline(always)]
    fn multiplier(&self, side: usize, state: usize) -> At<N> {
        let cover = self.branches[side].share;
        if state == FAILED {
            return At::splat(cover);
        }
        let passed = At::splat(f64::from(state == side));
        (self.points.t * passed + self.points.rest * At::splat(self.share * cover)) * self.inverse
    }

    /// The change of slope, for rows that have not failed.
    #[inline(always)]
    fn slope(&self, side: usize, state: usize) -> At<N> {
        let share = self.share * self.branches[side].share;
        let after = if state == side {
            At::splat(1.0 - share) / self.points.passed_factor(share)
        } else {
            self.points.failed_slope
        };
        after - At::splat(1.0 - self.share) * self.inverse
    }

    /// What a leaf adds to the sum, for a product of 1.
    #[inline(always)]
    fn leaf(&self, side: usize, state: usize) -> At<N> {
        self.multiplier(side, state) * At::splat(self.branches[side].value)
    }
}
