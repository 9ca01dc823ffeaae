//! Interventional values for many rows, which share the work by their *pattern* at each leaf.
//!
//! A row's pattern is the set of the path's features that it fails. A patient and a background row
//! matter to a leaf only if they fail no feature in common. Then the patient takes the p features
//! that the background row fails, and leaves it the q that the patient fails, with the weights of
//! [`super::interventional`]. So each distinct pair of patterns is solved once. Only the patterns
//! that occur are kept, and one that no background row is left to pair with is dropped.

use ndarray::ArrayViewMut3;

use super::group::bits;
use super::{GROUP, Group, RowSet, TreeShap};
use crate::model::trees::{Branch, Split};

/// A pattern has a bit for each feature on the path.
pub const DEEPEST: usize = u64::BITS as usize;

/// Patients with the same pattern so far.
#[derive(Clone, Copy)]
struct Class {
    pattern: u64,
    patients: RowSet,
    /// The background rows that pass every feature in the pattern.
    partners: RowSet,
}

/// Background rows with the same pattern at a leaf.
#[derive(Clone, Copy, Default)]
struct Twins {
    pattern: u64,
    rows: RowSet,
    count: f64,
}

struct Descent<'a> {
    shap: TreeShap<'a>,
    splits: &'a [Split],
    /// The patients, and the background rows, that go right at each split.
    going_right: [&'a [RowSet]; 2],
    /// The path's distinct features, each with the background rows that pass it.
    path: Vec<(usize, RowSet)>,
    /// The classes at each level of the path, end to end.
    classes: Vec<Class>,
    /// By their first row. An entry is valid at the current leaf if `solved` has that row.
    twins: [Twins; GROUP],
    /// `[p][q]` is p!·q!/(p + q + 1)!
    weights: Vec<[f64; DEEPEST + 1]>,
    /// `[patient][output][feature]`
    values: &'a mut [f64],
    /// Where the current output starts for a patient, and the distance between patients.
    offset: usize,
    stride: usize,
}

/// Adds, to `values`, each patient's values against every row of `background`.
pub fn add_sums(
    shap: TreeShap,
    trees: &[usize],
    patients: &Group,
    background: &Group,
    values: ArrayViewMut3<f64>,
) {
    let mut weights = vec![std::array::from_fn(|q| 1.0 / (q + 1) as f64); DEEPEST + 1];
    for p in 1..=DEEPEST {
        weights[p] = std::array::from_fn(|q| weights[p - 1][q] * p as f64 / (p + q + 1) as f64);
    }
    let everyone = Class { pattern: 0, patients: patients.everyone, partners: background.everyone };
    let mut descent = Descent {
        shap,
        splits: &[],
        going_right: [&[], &[]],
        path: Vec::new(),
        classes: vec![everyone],
        twins: [Twins::default(); GROUP],
        weights,
        values: values.into_slice().expect("values are row-major"),
        offset: 0,
        stride: shap.ensemble.outputs() * shap.features,
    };
    for &index in trees {
        let tree = &shap.ensemble.trees()[index];
        (descent.splits, descent.offset) = (tree.splits(), tree.output() * shap.features);
        descent.going_right = [&patients.going_right[index], &background.going_right[index]];
        descent.visit(tree.root(), 0, background.everyone);
    }
}

impl Descent<'_> {
    /// The classes that reach `branch` are those from `first` on.
    fn visit(&mut self, branch: &Branch, first: usize, background: RowSet) {
        let Some(place) = branch.split() else { return self.leaf(branch.value, first, background) };
        let (split, last) = (&self.splits[place], self.classes.len());
        let (player, known) = (self.shap.player(split), self.path.len());
        let slot = self.path.iter().position(|&(own, _)| own == player).unwrap_or(known);
        if slot == known {
            self.path.push((player, background));
        }
        let (bit, passed_before) = (1 << slot, self.path[slot].1);
        for (side, branch) in split.branches.iter().enumerate() {
            let [patients, others] =
                self.going_right.map(|sets| if side == 1 { sets[place] } else { !sets[place] });
            let passing = passed_before & others;
            self.path[slot].1 = passing;
            for index in first..last {
                let class = self.classes[index];
                let staying = if class.pattern & bit == 0 { class.patients & patients } else { 0 };
                if staying != 0 {
                    self.classes.push(Class { patients: staying, ..class });
                }
                if staying != class.patients && class.partners & passing != 0 {
                    self.classes.push(Class {
                        pattern: class.pattern | bit,
                        patients: class.patients & !staying,
                        partners: class.partners & passing,
                    });
                }
            }
            if self.classes.len() > last {
                self.visit(branch, last, background);
                self.classes.truncate(last);
            }
        }
        self.path[slot].1 = passed_before;
        self.path.truncate(known);
    }

    fn leaf(&mut self, value: f64, first: usize, background: RowSet) {
        let (mut solved, mut credits) = (0, [0.0; DEEPEST]);
        for class in &self.classes[first..] {
            let (q, mut partners) = (class.pattern.count_ones() as usize, class.partners);
            let (mut loss, mut gaining) = (0.0, 0);
            while partners != 0 {
                // Twins are all partners or none, so the first partner left is the first of its twins.
                let row = partners.trailing_zeros() as usize % GROUP;
                let bit = partners & partners.wrapping_neg();
                if solved & bit == 0 {
                    solved |= bit;
                    self.twins[row] = twins_of(bit, &self.path, background);
                }
                let Twins { pattern, rows, count } = self.twins[row];
                let p = pattern.count_ones() as usize;
                loss += count * self.weights[p][q.saturating_sub(1)];
                let gain = count * self.weights[p.saturating_sub(1)][q];
                bits(pattern).for_each(|slot| credits[slot % DEEPEST] += gain);
                gaining |= pattern;
                partners &= !rows;
            }
            let halves = [class.patients as u64, (class.patients >> 64) as u64];
            for slot in bits(gaining | class.pattern) {
                let gain = std::mem::take(&mut credits[slot % DEEPEST]);
                let credit = value * (gain - loss * (class.pattern >> slot & 1) as f64);
                let place = self.offset + self.path[slot].0;
                bits(halves[0])
                    .for_each(|patient| self.values[patient * self.stride + place] += credit);
                bits(halves[1]).for_each(|patient| {
                    self.values[(64 + patient) * self.stride + place] += credit
                });
            }
        }
    }
}

/// `row` is one row's bit.
fn twins_of(row: RowSet, path: &[(usize, RowSet)], everyone: RowSet) -> Twins {
    let (mut pattern, mut rows) = (0, everyone);
    for (slot, &(_, passing)) in path.iter().enumerate() {
        let fails = passing & row == 0;
        pattern |= u64::from(fails) << slot;
        rows &= passing ^ if fails { RowSet::MAX } else { 0 };
    }
    Twins { pattern, rows, count: rows.count_ones().into() }
}
