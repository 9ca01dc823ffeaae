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
use crate::model::trees::Split;

/// A pattern has a bit for each feature on the path.
pub const DEEPEST: usize = u64::BITS as usize;

/// Two groups of patients go down together, since more patients share more patterns.
pub const MOST_PATIENTS: usize = 2 * GROUP;
type Patients = [u64; 4];

/// Patients with the same pattern so far.
#[derive(Clone, Copy)]
struct Class {
    pattern: u64,
    patients: Patients,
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
    /// The two groups of patients, and the background rows, that go right at each split.
    going_right: [&'a [RowSet]; 3],
    /// The path's distinct features, each with the background rows that pass it.
    path: Vec<(usize, RowSet)>,
    /// The classes at each level of the path, end to end.
    classes: Vec<Class>,
    /// For each feature on the path. All zero between classes.
    credits: [f64; DEEPEST],
    /// Room to list those that are not zero, each with its place among a patient's values.
    due: [(usize, f64); DEEPEST],
    /// For each side of the current split, by their first row. An entry is valid if `solved` has that row.
    twins: [[Twins; GROUP]; 2],
    solved: [RowSet; 2],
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
    patients: &[Group],
    background: &Group,
    values: ArrayViewMut3<f64>,
) {
    let mut weights = vec![std::array::from_fn(|q| 1.0 / (q + 1) as f64); DEEPEST + 1];
    for p in 1..=DEEPEST {
        weights[p] = std::array::from_fn(|q| weights[p - 1][q] * p as f64 / (p + q + 1) as f64);
    }
    let (first, second) = (&patients[0], patients.get(1));
    let all = words(first.everyone, second.map_or(0, |group| group.everyone));
    let everyone = Class { pattern: 0, patients: all, partners: background.everyone };
    let mut descent = Descent {
        shap,
        splits: &[],
        going_right: [&[]; 3],
        path: Vec::new(),
        classes: vec![everyone],
        credits: [0.0; DEEPEST],
        due: [(0, 0.0); DEEPEST],
        twins: [[Twins::default(); GROUP]; 2],
        solved: [0; 2],
        weights,
        values: values.into_slice().expect("values are row-major"),
        offset: 0,
        stride: shap.ensemble.outputs() * shap.features,
    };
    for &index in trees {
        let tree = &shap.ensemble.trees()[index];
        (descent.splits, descent.offset) = (tree.splits(), tree.output() * shap.features);
        descent.going_right =
            [first, second.unwrap_or(first), background].map(|group| &group.going_right[index][..]);
        if let Some(root) = tree.root().split() {
            descent.visit(root, 0, background.everyone);
        }
    }
}

fn words(low: RowSet, high: RowSet) -> Patients {
    [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
}

fn both(a: Patients, b: Patients) -> Patients {
    std::array::from_fn(|word| a[word] & b[word])
}

fn any(patients: Patients) -> bool {
    patients.into_iter().fold(0, |any, word| any | word) != 0
}

impl Descent<'_> {
    /// The classes that reach the split at `place` are those from `first` on.
    fn visit(&mut self, place: usize, first: usize, background: RowSet) {
        let (split, last) = (&self.splits[place], self.classes.len());
        let (player, known) = (self.shap.player(split), self.path.len());
        let slot = self.path.iter().position(|&(own, _)| own == player).unwrap_or(known);
        if slot == known {
            self.path.push((player, background));
        }
        let (bit, passed_before, [low, high, others]) =
            (1 << slot, self.path[slot].1, self.going_right.map(|sets| sets[place]));
        let (going, passing) = (
            [words(!low, !high), words(low, high)],
            [passed_before & !others, passed_before & others],
        );
        // Those of a class who go one `way`, as they reach the branch on one `side`.
        let reaching = |class: Class, way: usize, side: usize| match class.pattern & bit {
            0 if way == side => Class { patients: both(class.patients, going[way]), ..class },
            0 => Class {
                pattern: class.pattern | bit,
                patients: both(class.patients, going[way]),
                partners: class.partners & passing[side],
            },
            _ => Class {
                patients: if way == 0 { class.patients } else { [0; 4] },
                partners: class.partners & passing[side],
                ..class
            },
        };
        for (side, below) in (0..2).filter_map(|side| Some((side, split.branches[side].split()?))) {
            for index in first..last {
                let class = self.classes[index];
                self.classes.extend(
                    [0, 1]
                        .map(|way| reaching(class, way, side))
                        .into_iter()
                        .filter(|child| child.partners != 0 && any(child.patients)),
                );
            }
            if self.classes.len() > last {
                self.path[slot].1 = passing[side];
                self.visit(below, last, background);
                self.classes.truncate(last);
            }
        }
        // Two sibling leaves divide the patients alike, so their credits are handed out together.
        let is_leaf = split.branches.map(|branch| branch.split().is_none());
        self.solved = [0; 2];
        for (index, way) in (first..if is_leaf == [false; 2] { first } else { last })
            .flat_map(|index| [(index, 0), (index, 1)])
        {
            let (children, mut credited) =
                ([0, 1].map(|side| reaching(self.classes[index], way, side)), 0);
            if any(children[0].patients) {
                for side in (0..2).filter(|&side| is_leaf[side]) {
                    self.path[slot].1 = passing[side];
                    credited |=
                        self.solve(&children[side], split.branches[side].value, side, background);
                }
                self.hand_out(children[0].patients, credited);
            }
        }
        self.path[slot].1 = passed_before;
        self.path.truncate(known);
    }

    /// Adds a leaf's credits for one class, and says which features have any.
    #[inline]
    fn solve(&mut self, class: &Class, value: f64, side: usize, background: RowSet) -> u64 {
        let (q, mut partners, mut loss, mut credited) =
            (class.pattern.count_ones() as usize, class.partners, 0.0, 0);
        while partners != 0 {
            // Twins are all partners or none, so the first partner left is the first of its twins.
            let row = partners.trailing_zeros() as usize % GROUP;
            let bit = partners & partners.wrapping_neg();
            if self.solved[side] & bit == 0 {
                self.solved[side] |= bit;
                self.twins[side][row] = twins_of(bit, &self.path, background);
            }
            let Twins { pattern, rows, count } = self.twins[side][row];
            let (p, worth) = (pattern.count_ones() as usize, count * value);
            let gain = worth * self.weights[p.saturating_sub(1)][q];
            bits(pattern).for_each(|slot| self.credits[slot % DEEPEST] += gain);
            loss += worth * self.weights[p][q.saturating_sub(1)];
            (credited, partners) = (credited | pattern | class.pattern, partners & !rows);
        }
        bits(class.pattern).for_each(|slot| self.credits[slot % DEEPEST] -= loss);
        credited
    }

    #[inline]
    fn hand_out(&mut self, patients: Patients, credited: u64) {
        let mut count = 0;
        for slot in bits(credited) {
            self.due[count % DEEPEST] = (
                self.offset + self.path[slot].0,
                std::mem::take(&mut self.credits[slot % DEEPEST]),
            );
            count += 1;
        }
        for (word, patients) in patients.into_iter().enumerate().filter(|_| count > 0) {
            for patient in bits(patients) {
                let values = &mut self.values[(64 * word + patient) * self.stride..];
                self.due[..count].iter().for_each(|&(place, credit)| values[place] += credit);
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
