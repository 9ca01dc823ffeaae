//! Interventional values for many rows, which share the work by their *pattern* at each leaf.
//!
//! A row's pattern is the set of the path's features that it fails. A patient and a background row
//! matter to a leaf only if they fail no feature in common. Then the patient takes the p features
//! that the background row fails, and leaves it the q that the patient fails, with the weights of
//! [`super::interventional`]. So each distinct pair of patterns is solved once. Only the patterns
//! that occur are kept, and one that no background row is left to pair with is dropped.

#![allow(clippy::needless_range_loop, reason = "one index runs over several short arrays")]

use ndarray::ArrayViewMut3;
use wide::{f64x2, u64x2};

use super::group::{bits, each_row};
use super::interventional::{GAIN, LOSS, Weights};
use super::paths::{At, scratch};
use super::{GROUP, Group, RowSet, TreeShap};
use crate::model::trees::Split;

/// A pattern has a bit for each feature on the path.
pub const DEEPEST: usize = u64::BITS as usize;

/// Two groups of patients go down together, since more patients share more patterns.
pub const MOST_PATIENTS: usize = 2 * GROUP;
type Patients = [u64x2; 2];
const NO_ONE: Patients = [u64x2::ZERO; 2];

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
    /// How many features they fail.
    failed: usize,
    /// The leaf's value, once for each.
    worth: f64,
}

/// One of the distinct features on a path.
struct Tested {
    player: usize,
    /// The background rows that pass every test of it.
    passing: RowSet,
}

/// Who goes to each side of one split.
struct Fork {
    /// The place of its feature on the path.
    slot: usize,
    /// `[whether they have failed that feature][way]`
    going: [[Patients; 2]; 2],
    /// `[side][whether patients fail that feature there]`: the background rows that can be their partners.
    allowed: [[RowSet; 2]; 2],
}

impl Fork {
    /// Those of a class who go one `way`, as they reach the branch on one `side`.
    #[inline(always)]
    fn reaching(&self, class: Class, way: usize, side: usize) -> Class {
        // Those who failed this feature before stay one class.
        let has_failed = class.pattern >> self.slot & 1 == 1;
        let fails = has_failed | (way != side);
        Class {
            pattern: class.pattern | u64::from(way != side) << self.slot,
            patients: both(class.patients, self.going[usize::from(has_failed)][way]),
            partners: class.partners & self.allowed[side][usize::from(fails)],
        }
    }
}

struct Descent<'a> {
    shap: TreeShap<'a>,
    splits: &'a [Split],
    /// The question of each split.
    asked: &'a [u32],
    /// The two groups of patients, and the background rows, that go right at each question.
    going_right: [&'a [RowSet]; 3],
    path: Vec<Tested>,
    /// The classes at each level of the path, end to end.
    classes: Vec<Class>,
    /// `[patient][place on the path]`, two places to a vector. A place is paid out when the path leaves it.
    owed: Vec<f64x2>,
    /// The vectors that a patient has in `owed`.
    width: usize,
    /// For each side of the current split, by their first row.
    twins: [[Twins; GROUP]; 2],
    /// Likewise: their worth at each place of their pattern.
    spread: Vec<f64x2>,
    weights: &'a Weights,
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
    weights: &Weights,
    values: ArrayViewMut3<f64>,
) {
    let first = &patients[0];
    let second = patients.get(1);
    let all = joined(first.everyone, second.map_or(0, |group| group.everyone));
    let everyone = Class { pattern: 0, patients: all, partners: background.everyone };
    // The spare vector keeps patients from sharing sets of the cache.
    let width = shap.features.min(DEEPEST).div_ceil(2).next_power_of_two().max(2) + 1;
    let mut descent = Descent {
        shap,
        splits: &[],
        asked: &[],
        going_right: [first, second.unwrap_or(first), background]
            .map(|group| &group.going_right[..]),
        path: Vec::new(),
        classes: vec![everyone],
        owed: vec![f64x2::ZERO; MOST_PATIENTS * width],
        width,
        twins: [[Twins::default(); GROUP]; 2],
        spread: Vec::new(),
        weights,
        values: values.into_slice().expect("values are row-major"),
        offset: 0,
        stride: shap.trees.ensemble.outputs() * shap.features,
    };
    for &index in trees {
        let tree = &shap.trees.ensemble.trees()[index];
        descent.splits = tree.splits();
        descent.offset = tree.output() * shap.features;
        descent.asked = shap.trees.ensemble.questions().asked_by(index);
        if let Some(root) = tree.root().split() {
            descent.visit(root, 0, background.everyone);
        }
    }
}

#[inline(always)]
fn joined(low: RowSet, high: RowSet) -> Patients {
    bytemuck::cast([low, high])
}

#[inline(always)]
fn words(patients: Patients) -> [u64; 4] {
    bytemuck::cast(patients)
}

#[inline(always)]
fn both(a: Patients, b: Patients) -> Patients {
    [a[0] & b[0], a[1] & b[1]]
}

#[inline(always)]
fn either(a: Patients, b: Patients) -> Patients {
    [a[0] | b[0], a[1] | b[1]]
}

#[inline(always)]
fn any(patients: Patients) -> bool {
    bytemuck::cast::<_, RowSet>(patients[0] | patients[1]) != 0
}

impl Descent<'_> {
    /// The classes that reach the split at `place` are those from `first` on.
    fn visit(&mut self, place: usize, first: usize, background: RowSet) {
        let split = &self.splits[place];
        let last = self.classes.len();
        let player = self.shap.trees.player(split);
        let known = self.path.len();
        let slot = self.path.iter().position(|tested| tested.player == player).unwrap_or(known);
        if slot == known {
            self.path.push(Tested { player, passing: background });
        }
        let passed_before = self.path[slot].passing;
        let [low, high, others] = self.going_right.map(|sets| sets[self.asked[place] as usize]);
        let passing = [passed_before & !others, passed_before & others];
        let fork = Fork {
            slot,
            going: [[joined(!low, !high), joined(low, high)], [[u64x2::MAX; 2], NO_ONE]],
            allowed: [[background, passing[0]], [background, passing[1]]],
        };
        for (side, branch) in split.branches.iter().enumerate() {
            let Some(below) = branch.split() else { continue };
            // Each is written, and kept only if it matters: that is hard for the processor to foresee.
            self.classes.resize(last + 2 * (last - first), self.classes[0]);
            let (classes, children) = self.classes.split_at_mut(last);
            let mut kept = 0;
            for &class in &classes[first..] {
                for way in 0..2 {
                    let child = fork.reaching(class, way, side);
                    children[kept] = child;
                    kept += usize::from((child.partners != 0) & any(child.patients));
                }
            }
            self.classes.truncate(last + kept);
            if self.classes.len() > last {
                self.path[slot].passing = passing[side];
                self.visit(below, last, background);
                self.classes.truncate(last);
            }
        }
        if split.branches.iter().any(|branch| branch.split().is_none()) {
            // Loops of a fixed length keep the credits in registers, and have no branch to mispredict.
            let leaves = match self.path.len() {
                ..=4 => Self::leaves::<2>,
                5..=6 => Self::leaves::<3>,
                7..=8 => Self::leaves::<4>,
                9..=10 => Self::leaves::<5>,
                11..=12 => Self::leaves::<6>,
                13..=16 => Self::leaves::<8>,
                17..=20 => Self::leaves::<10>,
                21..=32 => Self::leaves::<16>,
                _ => Self::leaves::<32>,
            };
            leaves(self, split, &fork, first, background);
        }
        self.path[slot].passing = passed_before;
        if slot == known {
            self.pay(slot, player, first);
            self.path.pop();
        }
    }

    /// Two sibling leaves divide the patients alike, so their credits are handed out together.
    fn leaves<const WIDTH: usize>(
        &mut self,
        split: &Split,
        fork: &Fork,
        first: usize,
        background: RowSet,
    ) {
        let spread = scratch::<[At<WIDTH>; GROUP]>(&mut self.spread, 2);
        let classes = &self.classes[first..];
        // The first row of each set of twins. Twins are all partners or none.
        let mut firsts = [0; 2];
        let partnered = classes.iter().fold(0, |rows, class| rows | class.partners);
        for side in (0..2).filter(|&side| split.branches[side].split().is_none()) {
            self.path[fork.slot].passing = fork.allowed[side][1];
            let mut rest = partnered;
            while rest != 0 {
                let row = rest.trailing_zeros() as usize % GROUP;
                let bit = rest & rest.wrapping_neg();
                let (pattern, rows) = twins_of(row, &self.path, background);
                let worth = split.branches[side].value * f64::from(rows.count_ones());
                self.twins[side][row] = Twins { failed: pattern.count_ones() as usize, worth };
                spread[side][row] = at_places(pattern, worth);
                firsts[side] |= bit;
                rest &= !rows;
            }
        }
        for &class in classes {
            for way in 0..2 {
                let patients = fork.reaching(class, way, 0).patients;
                if !any(patients) {
                    continue;
                }
                let mut credits = At::<WIDTH>::splat(0.0);
                for side in 0..2 {
                    let Class { pattern, partners, .. } = fork.reaching(class, way, side);
                    let partners = partners & firsts[side];
                    if partners == 0 {
                        continue;
                    }
                    let weights = self.weights.with(pattern.count_ones() as usize);
                    let mut loss = 0.0;
                    each_row(partners, |row| {
                        let Twins { failed, worth } = self.twins[side][row];
                        let weights = weights[failed].as_array();
                        let gain = f64x2::splat(weights[GAIN]);
                        for pair in 0..WIDTH {
                            credits.0[pair] += spread[side][row].0[pair] * gain;
                        }
                        loss += worth * weights[LOSS];
                    });
                    credits = credits - at_places(pattern, loss);
                }
                for (word, patients) in words(patients).into_iter().enumerate() {
                    for patient in bits(patients) {
                        let owed = &mut self.owed[(64 * word + patient) * self.width..][..WIDTH];
                        for (owed, credit) in owed.iter_mut().zip(credits.0) {
                            *owed += credit;
                        }
                    }
                }
            }
        }
    }

    /// Moves what the classes from `first` on are owed for a place of the path into their values.
    fn pay(&mut self, slot: usize, player: usize, first: usize) {
        let present = self.classes[first..].iter().map(|class| class.patients).fold(NO_ONE, either);
        let owed: &mut [f64] = bytemuck::cast_slice_mut(&mut self.owed);
        for (word, patients) in words(present).into_iter().enumerate() {
            for patient in bits(patients).map(|place| 64 * word + place) {
                self.values[patient * self.stride + self.offset + player] +=
                    std::mem::take(&mut owed[2 * patient * self.width + slot]);
            }
        }
    }
}

/// `amount` at each place of `pattern`, and zero elsewhere.
#[inline(always)]
fn at_places<const WIDTH: usize>(pattern: u64, amount: f64) -> At<WIDTH> {
    static PLACES: [f64x2; 4] = [
        f64x2::from_array([0.0, 0.0]),
        f64x2::from_array([1.0, 0.0]),
        f64x2::from_array([0.0, 1.0]),
        f64x2::from_array([1.0, 1.0]),
    ];
    let mut amounts = At::splat(amount);
    for (pair, amount) in amounts.0.iter_mut().enumerate() {
        *amount *= PLACES[(pattern >> (2 * pair) & 3) as usize];
    }
    amounts
}

/// A background row's pattern, and the rows that share it.
#[inline(always)]
fn twins_of(row: usize, path: &[Tested], everyone: RowSet) -> (u64, RowSet) {
    let mut pattern = 0;
    let mut rows: u64x2 = bytemuck::cast(everyone);
    for Tested { passing, .. } in path.iter().rev() {
        let words: &[u64; 2] = bytemuck::cast_ref(passing);
        let fails = !words[row / 64 % 2] >> (row % 64) & 1;
        pattern = pattern << 1 | fails;
        rows &= u64x2::from(*words) ^ u64x2::splat(fails.wrapping_neg());
    }
    (pattern, bytemuck::cast(rows))
}
