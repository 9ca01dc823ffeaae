//! Path-dependent values and interactions for one row: a sweep down each tree and a sweep back up.
//!
//! Going down, each branch gets the product of the weights and factors above it. Coming up, it
//! gets the sum over its leaves of value × product, and credits its feature with that sum times the
//! change of slope. Along a path those changes telescope, which takes care of repeated features.
//! Neither sweep branches on the row's values.

use ndarray::{ArrayViewMut2, ArrayViewMut3};
use wide::f64x2;

use super::paths::{At, Paths, Points, Step, branch_number, branch_place, by_width, scratch};
use crate::model::trees::{Ensemble, Tree};

struct Sweep<'a> {
    row: &'a [f64],
    memory: Vec<f64x2>,
    turns: Vec<Turn>,
    /// For each branch that the row passes, with every earlier test of its feature: its split's
    /// place in the list of inverses. For a branch that it fails, 0.
    passed: Vec<u32>,
    /// `[feature]`
    values: Vec<f64x2>,
    /// `[deeper feature][feature above it]`, or empty when pairs are not wanted.
    pairs: Vec<f64x2>,
}

/// What the row does at a split.
#[derive(Clone, Copy, Default)]
struct Turn {
    side: u32,
    /// The place of 1 / the feature's factor before the split.
    before: u32,
    /// 1, or 0 if the row has already failed this feature. Then the split only divides by cover.
    live: f64,
    /// 1 − the feature's share, before the split and after it.
    lacks: [f64; 2],
}

/// Places in the list of inverses that hold 1: for a failed feature, and for one not yet tested.
const FAILED: u32 = 0;
const UNTESTED: u32 = 1;
const FIRST_SPLIT: usize = 2;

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
                values[j] =
                    (sweep.pairs[i * count + j] + sweep.pairs[j * count + i]).reduce_add() / 2.0;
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
        let (values, pairs) = (vec![f64x2::ZERO; features], vec![f64x2::ZERO; pairs]);
        let mut sweep =
            Self { row, memory: Vec::new(), turns: Vec::new(), passed: Vec::new(), values, pairs };
        for &index in ensemble.trees_of(output) {
            let (tree, paths) = (&ensemble.trees()[index], &paths.trees[index]);
            sweep.route(tree, &paths.steps);
            for pass in paths.passes.iter() {
                by_width!(pass, sweep.tree(&paths.steps, tree.depth()));
            }
        }
        sweep
    }

    fn route(&mut self, tree: &Tree, steps: &[Step]) {
        self.turns.resize(steps.len(), Turn::default());
        self.passed.resize(branch_number(steps.len(), 0), FAILED);
        self.passed[0] = UNTESTED;
        for (place, ((split, step), turn)) in
            tree.splits().iter().zip(steps).zip(&mut self.turns).enumerate()
        {
            let side = usize::from(split.rule.goes_right(self.row[split.rule.column as usize]));
            let before = self.passed[step.earlier as usize];
            let is_live = u32::from(before != FAILED);
            self.passed[branch_number(place, side)] = is_live * (FIRST_SPLIT + place) as u32;
            self.passed[branch_number(place, 1 - side)] = FAILED;
            let live = f64::from(is_live);
            *turn = Turn {
                side: side as u32,
                before,
                live,
                lacks: [step.share, step.share * step.covers[side]]
                    .map(|share| live * (1.0 - share)),
            };
        }
    }

    fn tree<const N: usize>(&mut self, points: Points<N>, steps: &[Step], depth: usize) {
        let branches = branch_number(steps.len(), 0);
        let memory: &mut [At<N>] =
            scratch(&mut self.memory, branches + FIRST_SPLIT + steps.len() + depth);
        let (products, rest) = memory.split_at_mut(branches);
        let (inverses, changes_above) = rest.split_at_mut(FIRST_SPLIT + steps.len());
        let one = At::splat(1.0);
        (products[0], inverses[FAILED as usize], inverses[UNTESTED as usize]) =
            (points.weight, one, one);

        let sweep = || steps.iter().zip(&self.turns).enumerate();
        for (place, (step, turn)) in sweep() {
            let side = turn.side as usize % 2;
            let base = products[step.above as usize] * inverses[turn.before as usize];
            // A live factor is t·s + (1 − t)·share. A dead one is just the cover.
            let (share, dead) = (turn.live * step.share, 1.0 - turn.live);
            let taken =
                At::splat((share + dead) * step.covers[side]) + points.t * At::splat(turn.lacks[1]);
            let other = At::splat((share + dead) * step.covers[1 - side])
                - points.t * At::splat(share * step.covers[1 - side]);
            products[branch_number(place, side)] = base * taken;
            products[branch_number(place, 1 - side)] = base * other;
            // A dead split's inverse is only multiplied by 0, so it merely has to be finite.
            inverses[FIRST_SPLIT + place] = one / (taken + At::splat(dead));
        }

        // The slope before a split, and after each of its branches.
        let slopes = |place: usize, turn: &Turn| {
            let before = inverses[turn.before as usize] * At::splat(turn.lacks[0]);
            (
                before,
                inverses[FIRST_SPLIT + place] * At::splat(turn.lacks[1]),
                points.failed_slope * At::splat(turn.live),
            )
        };
        for (place, (step, turn)) in sweep().rev() {
            let side = turn.side as usize % 2;
            // Below a split, the product has already been replaced by the sum over leaves.
            let [taken, other] = [side, 1 - side]
                .map(|side| products[branch_number(place, side)] * At::splat(step.values[side]));
            let (before, after_taken, after_other) = slopes(place, turn);
            let credit = taken * (after_taken - before) + other * (after_other - before);
            self.values[step.player as usize] += credit.fold();
            products[step.above as usize] = taken + other;
            // The left branch's place is free now, and keeps the credit for the pairs.
            products[branch_number(place, 0)] = credit;
        }
        if self.pairs.is_empty() {
            return;
        }

        // A split's credit, times the change of slope at each branch above it, is a pair's.
        let (features, mut players_above) = (self.values.len(), vec![0; depth]);
        for (place, (step, turn)) in sweep().skip(1) {
            let ((parent, side), level) =
                (branch_place(step.above as usize), usize::from(step.depth));
            let (before, after_taken, after_other) = slopes(parent, &self.turns[parent]);
            changes_above[level - 1] = [after_other, after_taken]
                [usize::from(side as u32 == self.turns[parent].side)]
                - before;
            players_above[level - 1] = steps[parent].player as usize;
            if turn.live != 0.0 {
                let (credit, pairs) = (
                    products[branch_number(place, 0)],
                    &mut self.pairs[step.player as usize * features..][..features],
                );
                for (&change, &player) in changes_above[..level].iter().zip(&players_above) {
                    pairs[player] += (credit * change).fold();
                }
            }
        }
    }
}
