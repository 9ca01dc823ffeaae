//! Path-dependent values and interactions for one row: a sweep down each tree and a sweep back up.
//!
//! Going down, each branch gets the product of the weights and factors above it. Coming up, it
//! gets the sum over its leaves of value × product, and credits its feature with that sum times the
//! change of slope. Along a path those changes telescope, which takes care of repeated features.

use ndarray::{ArrayViewMut2, ArrayViewMut3};
use wide::f64x2;

use super::paths::{At, Paths, Points, Step, branch_number, branch_place, by_width, scratch};
use crate::model::trees::{Ensemble, Tree};

/// What is known of a branch, as indexes into its `[At; 4]`.
const PRODUCT: usize = 0;
/// The slope after the branch, less the slope before it.
const CHANGE: usize = 1;
/// The slope and 1 / factor after the branch, if the row passes it.
const SLOPE: usize = 2;
const INVERSE: usize = 3;

struct Sweep<'a> {
    row: &'a [f64],
    memory: Vec<f64x2>,
    /// For each branch, 1 if the row passes it and every earlier test of its feature, else 0.
    passes: Vec<f64>,
    /// `[feature]`
    values: Vec<f64x2>,
    /// `[deeper feature][feature above it]`, or empty when pairs are not wanted.
    pairs: Vec<f64>,
}

/// Adds to `values`, `[output][feature]`.
pub fn add_values(ensemble: &Ensemble, paths: &Paths, row: &[f64], mut values: ArrayViewMut2<f64>) {
    for (output, mut values) in values.outer_iter_mut().enumerate() {
        let sweep = Sweep::run(ensemble, paths, row, output, values.len(), 0);
        values.iter_mut().zip(sweep.values).for_each(|(value, sum)| *value += sum.reduce_add());
    }
}

/// Writes `values`, `[output][feature][feature]`.
pub fn write_interactions(
    ensemble: &Ensemble,
    paths: &Paths,
    row: &[f64],
    mut values: ArrayViewMut3<f64>,
) {
    let count = values.dim().1;
    for (output, mut values) in values.outer_iter_mut().enumerate() {
        let sweep = Sweep::run(ensemble, paths, row, output, count, count * count);
        for (i, mut values) in values.outer_iter_mut().enumerate() {
            for j in (0..count).filter(|&j| j != i) {
                values[j] = (sweep.pairs[i * count + j] + sweep.pairs[j * count + i]) / 2.0;
            }
            values[i] = sweep.values[i].reduce_add() - values.sum();
        }
    }
}

impl<'a> Sweep<'a> {
    fn run(
        ensemble: &Ensemble,
        paths: &Paths,
        row: &'a [f64],
        output: usize,
        features: usize,
        pairs: usize,
    ) -> Self {
        let (values, pairs) = (vec![f64x2::ZERO; features], vec![0.0; pairs]);
        let mut sweep = Self { row, memory: Vec::new(), passes: Vec::new(), values, pairs };
        for &index in ensemble.trees_of(output) {
            let (tree, paths) = (&ensemble.trees()[index], &paths.trees[index]);
            for pass in paths.passes.iter() {
                by_width!(pass, sweep.tree(tree, &paths.steps));
            }
        }
        sweep
    }

    fn tree<const N: usize>(&mut self, points: Points<N>, tree: &Tree, steps: &[Step]) {
        let count = branch_number(steps.len(), 0);
        let branches: &mut [[At<N>; 4]] = scratch(&mut self.memory, count);
        self.passes.resize(count, 0.0);
        let (zero, one) = (At::splat(0.0), At::splat(1.0));
        (branches[0], self.passes[0]) = ([points.weight, zero, zero, one], 1.0);

        for (place, (split, step)) in tree.splits().iter().zip(steps).enumerate() {
            let side = usize::from(split.rule.goes_right(self.row[split.rule.column as usize]));
            let [taken, other] = [side, 1 - side].map(|side| split.branches[side].share);
            let (product, earlier) =
                (branches[step.above as usize][PRODUCT], &branches[step.earlier as usize]);
            let (old_slope, old_inverse) = (earlier[SLOPE], earlier[INVERSE]);
            // `live` is 0 once the row has failed this feature. The split then only divides by cover.
            let live = self.passes[step.earlier as usize];
            let factor = points.passed_factor(step.share * taken);
            let inverse = one / factor;
            let slope = At::splat(1.0 - step.share * taken) * inverse;
            let (is_live, is_dead) = (At::splat(live), At::splat(1.0 - live));
            let scale = is_live * old_inverse;
            let to_taken = scale * factor + is_dead * At::splat(taken);
            let to_other =
                (scale * points.rest * At::splat(step.share) + is_dead) * At::splat(other);

            let (taken, other) = (branch_number(place, side), branch_number(place, 1 - side));
            branches[taken] = [product * to_taken, is_live * (slope - old_slope), slope, inverse];
            branches[other] =
                [product * to_other, is_live * (points.failed_slope - old_slope), zero, zero];
            (self.passes[taken], self.passes[other]) = (live, 0.0);
        }

        for (place, (split, step)) in tree.splits().iter().zip(steps).enumerate().rev() {
            let [(left, left_change), (right, right_change)] = [0, 1].map(|side| {
                let (branch, known) =
                    (&split.branches[side], &branches[branch_number(place, side)]);
                // Below a split, the product has already been replaced by the sum over leaves.
                (
                    known[PRODUCT] * At::splat(branch.split().map_or(branch.value, |_| 1.0)),
                    known[CHANGE],
                )
            });
            branches[step.above as usize][PRODUCT] = left + right;
            let (feature, credit) =
                (step.player as usize, left * left_change + right * right_change);
            self.values[feature] += credit.fold();

            let mut above = if self.pairs.is_empty() { 0 } else { step.above as usize };
            while above != 0 {
                let parent = branch_place(above).0;
                let pair = feature * self.values.len() + steps[parent].player as usize;
                self.pairs[pair] += (credit * branches[above][CHANGE]).fold().reduce_add();
                above = steps[parent].above as usize;
            }
        }
    }
}
