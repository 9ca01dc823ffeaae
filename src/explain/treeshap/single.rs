//! Path-dependent values and interactions for one row: a sweep down each tree and a sweep back up.
//!
//! Going down, each split gets the product of the weights and factors above it. Coming up, it gets
//! the sum over its leaves of value × the factors below it. A factor is a line in t, and factor ×
//! slope is that line's gradient, so a feature's first split on a path needs no division. A later
//! split divides the feature's old factor out and takes back its old slope, which telescopes.

#![allow(clippy::needless_range_loop, reason = "one index runs over several short arrays")]

use ndarray::{ArrayViewMut2, ArrayViewMut3, Axis};
use wide::f64x2;

use super::TreeShap;
use super::paths::{At, Paths, Points, Step, branch_place, by_width, scratch};
use crate::model::trees::{Bound, Tree};

/// The most pairs of points in one pass.
const WIDEST: usize = 8;

struct Sweep<'a> {
    row: &'a [f64],
    readings: Vec<f64>,
    memory: Vec<f64x2>,
    /// A split is one past its place, and the right side of place 0 leads into the root.
    lines: Vec<Lines>,
    /// `[feature]`
    values: Vec<f64x2>,
    /// `[deeper feature][feature above it]`, or empty when pairs are not wanted.
    pairs: Vec<f64>,
}

/// For each branch of a split, its factor, `at_zero + gradient * t`, times its value if it ends in a leaf.
#[derive(Clone, Copy, Default)]
struct Lines {
    at_zero: f64x2,
    gradient: f64x2,
    /// 1 if the row passes this test of the feature and every earlier one, else 0.
    passed: f64x2,
    /// Whether the factor takes the place of an earlier one of the same feature.
    replaces: bool,
}

/// The same, for one branch.
struct Line {
    at_zero: f64,
    gradient: f64,
    passed: f64,
}

#[inline(always)]
fn line(lines: &[Lines], branch: u32) -> Line {
    let Lines { at_zero, gradient, passed, .. } = &lines[branch.div_ceil(2) as usize];
    let of_side = |both: &f64x2| both.as_array()[(branch as usize + 1) % 2];
    Line { at_zero: of_side(at_zero), gradient: of_side(gradient), passed: of_side(passed) }
}

/// Adds to `values`, `[output][feature]`.
pub fn add_values(shap: TreeShap, paths: &Paths, row: &[f64], mut values: ArrayViewMut2<f64>) {
    for output in shap.outputs() {
        let mut values = values.row_mut(output);
        let sweep = Sweep::run(shap, paths, row, output, values.len(), 0);
        for (value, sum) in values.iter_mut().zip(sweep.values) {
            *value += sum.reduce_add();
        }
    }
}

/// Writes `values`, `[output][feature][feature]`.
pub fn write_interactions(
    shap: TreeShap,
    paths: &Paths,
    row: &[f64],
    mut values: ArrayViewMut3<f64>,
) {
    let count = values.dim().1;
    for output in shap.outputs() {
        let sweep = Sweep::run(shap, paths, row, output, count, count * count);
        super::write_pairs(
            values.index_axis_mut(Axis(0), output),
            |i| sweep.values[i].reduce_add(),
            |i, j| sweep.pairs[i * count + j],
        );
    }
}

impl<'a> Sweep<'a> {
    fn run(
        shap: TreeShap,
        paths: &Paths,
        row: &'a [f64],
        output: usize,
        features: usize,
        pairs: usize,
    ) -> Self {
        let values = vec![f64x2::ZERO; features];
        let pairs = vec![0.0; pairs];
        let mut sweep = Self {
            row,
            readings: Bound::readings(row),
            memory: Vec::new(),
            lines: Vec::new(),
            values,
            pairs,
        };
        let ensemble = shap.trees.ensemble;
        for &index in ensemble.trees_of(output) {
            let paths = &paths.trees[index];
            sweep.route(&ensemble.trees()[index], &paths.steps);
            for pass in paths.passes(WIDEST) {
                by_width!(pass, [1 2 3 4 5 6 7 8], sweep.tree(&paths.steps));
            }
        }
        sweep
    }

    /// The row's side is a number here, so no branch and no address waits for its values.
    #[inline(never)]
    fn route(&mut self, tree: &Tree, steps: &[Step]) {
        self.lines.resize(self.lines.len().max(steps.len() + 1), Lines::default());
        let lines = &mut self.lines[..=steps.len()];
        lines[0] = Lines {
            at_zero: f64x2::ONE,
            gradient: f64x2::ZERO,
            passed: f64x2::ONE,
            replaces: false,
        };
        static SIDES: [f64x2; 2] = [f64x2::from_array([1.0, 0.0]), f64x2::from_array([0.0, 1.0])];
        let readings = &self.readings[..];
        for (place, step) in steps.iter().enumerate() {
            let goes_left = match readings.get(step.reading as usize) {
                Some(&value) => value <= step.threshold,
                None => {
                    let rule = &tree.splits()[place].rule;
                    !rule.goes_right(self.row[rule.column as usize])
                }
            };
            let side = SIDES[usize::from(!goes_left)];
            // Once the row has failed this feature, the split only divides by cover.
            let live = line(lines, step.earlier).passed;
            let replaces = (step.earlier != 0) & (live != 0.0);
            let live = f64x2::splat(live);
            let worths = f64x2::from(step.worths);
            let shared = live * (worths * step.share);
            let passed = live * side;
            lines[place + 1] = Lines {
                at_zero: shared + (f64x2::ONE - live) * worths,
                gradient: passed * f64x2::from(step.values) - shared,
                passed,
                replaces,
            };
        }
    }

    /// Each pair of points is finished before the next is begun, so that few registers are needed.
    #[inline(never)]
    fn tree<const N: usize>(&mut self, points: &Points<N>, steps: &[Step]) {
        // In both lists a split is one past its place. Place 0 is above the root, and below a leaf.
        let places = steps.len() + 1;
        let (products, sums) = scratch::<At<N>>(&mut self.memory, 2 * places).split_at_mut(places);
        let sums = &mut sums[..places];
        products[0] = points.weight;
        sums[0] = At::splat(1.0);
        let lines = &self.lines[..places];
        let values = &mut self.values[..];
        let t = &points.t.0;

        for (place, step) in steps.iter().enumerate() {
            let Line { at_zero, gradient, .. } = line(lines, step.above);
            let parent = step.above.div_ceil(2) as usize;
            for i in 0..N {
                products[place + 1].0[i] = products[parent].0[i] * (t[i] * gradient + at_zero);
            }
            if lines[place + 1].replaces {
                for i in 0..N {
                    // Kept for the way up.
                    let inverse = 1.0 / (t[i] * (1.0 - step.share) + step.share);
                    sums[place + 1].0[i] = inverse;
                    products[place + 1].0[i] *= inverse;
                }
            }
        }

        for (place, step) in steps.iter().enumerate().rev() {
            let at_zero = lines[place + 1].at_zero.as_array();
            let at_zero = [f64x2::splat(at_zero[0]), f64x2::splat(at_zero[1])];
            let gradient = lines[place + 1].gradient.as_array();
            let gradient = [f64x2::splat(gradient[0]), f64x2::splat(gradient[1])];
            let below = |sums: &[At<N>], i: usize| {
                let left = sums[step.below[0] as usize].0[i];
                let right = sums[step.below[1] as usize].0[i];
                let gradient = left * gradient[0] + right * gradient[1];
                (left * at_zero[0] + right * at_zero[1] + t[i] * gradient, gradient)
            };
            let mut value = values[step.player as usize];
            let mut keep = |sums: &mut [At<N>], i: usize, (sum, gradient): (f64x2, f64x2)| {
                let credit = products[place + 1].0[i] * gradient;
                value += credit;
                sums[place + 1].0[i] = sum;
                products[place + 1].0[i] = credit;
            };
            if lines[place + 1].replaces {
                for i in 0..N {
                    let (sum, gradient) = below(sums, i);
                    let sum = sum * sums[place + 1].0[i];
                    keep(sums, i, (sum, gradient - sum * (1.0 - step.share)));
                }
            } else {
                for i in 0..N {
                    let found = below(sums, i);
                    keep(sums, i, found);
                }
            }
            values[step.player as usize] = value;
        }
        if !self.pairs.is_empty() {
            self.add_pairs(points, steps);
        }
    }

    /// A split's credit, times the change of slope at each branch above it, is a pair's.
    #[inline(never)]
    fn add_pairs<const N: usize>(&mut self, points: &Points<N>, steps: &[Step]) {
        // The sweep up left the credits in place of the products, and has done with the sums.
        let places = steps.len() + 1;
        let (credits, changes) =
            scratch::<At<N>>(&mut self.memory, 2 * places).split_at_mut(places);
        let lines = &self.lines[..];
        let slope = |line: &Line, share: f64| {
            if line.passed == 0.0 {
                points.failed_slope
            } else {
                At::splat(1.0 - share) / points.passed_factor(share)
            }
        };
        let mut players_above = Vec::new();
        for (place, step) in steps.iter().enumerate().skip(1) {
            let (parent, _) = branch_place(step.above as usize);
            let parent = &steps[parent];
            let above = line(lines, step.above);
            players_above.truncate(usize::from(parent.depth));
            changes[players_above.len()] =
                slope(&above, above.at_zero) - slope(&line(lines, parent.earlier), parent.share);
            players_above.push(parent.player as usize);
            for (&change, &player) in changes.iter().zip(&players_above) {
                self.pairs[step.player as usize * self.values.len() + player] +=
                    (credits[place + 1] * change).fold().reduce_add();
            }
        }
    }
}
