//! Interventional values for many rows, which share the work by their *pattern* at each leaf.
//!
//! A row's pattern is the set of the path's features that it fails. A patient and a background row
//! matter to a leaf only if they fail no feature in common. Then the patient takes the p features
//! that the background row fails, and leaves it the q that the patient fails, with the weights of
//! [`super::interventional`]. So each distinct pair of patterns is solved once. Only the patterns
//! that occur are kept, and one that no background row is left to pair with is dropped.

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
    going: [Patients; 2],
    /// The background rows that pass every test of that feature.
    passing: [RowSet; 2],
}

impl Fork {
    /// Those of a class who go one `way`, as they reach the branch on one `side`.
    #[inline(always)]
    fn reaching(&self, class: Class, way: usize, side: usize) -> Class {
        let bit = 1 << self.slot;
        let patients = both(class.patients, self.going[way]);
        let partners = class.partners & self.passing[side];
        match class.pattern & bit {
            0 if way == side => Class { patients, ..class },
            0 => Class { pattern: class.pattern | bit, patients, partners },
            // They failed this feature before, so they stay one class.
            _ => Class {
                patients: if way == 0 { class.patients } else { [0; 4] },
                partners,
                ..class
            },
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
    let all = words(first.everyone, second.map_or(0, |group| group.everyone));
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

fn words(low: RowSet, high: RowSet) -> Patients {
    [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
}

fn both(a: Patients, b: Patients) -> Patients {
    std::array::from_fn(|word| a[word] & b[word])
}

fn either(a: Patients, b: Patients) -> Patients {
    std::array::from_fn(|word| a[word] | b[word])
}

fn any(patients: Patients) -> bool {
    patients.into_iter().fold(0, |any, word| any | word) != 0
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
        let fork = Fork {
            slot,
            going: [words(!low, !high), words(low, high)],
            passing: [passed_before & !others, passed_before & others],
        };
        for (side, branch) in split.branches.iter().enumerate() {
            let Some(below) = branch.split() else { continue };
            for index in first..last {
                let class = self.classes[index];
                for child in [0, 1].map(|way| fork.reaching(class, way, side)) {
                    if child.partners != 0 && any(child.patients) {
                        self.classes.push(child);
                    }
                }
            }
            if self.classes.len() > last {
                self.path[slot].passing = fork.passing[side];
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
                17..=32 => Self::leaves::<16>,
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
            self.path[fork.slot].passing = fork.passing[side];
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
                for (word, patients) in patients.into_iter().enumerate() {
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
        let present = self.classes[first..].iter().map(|class| class.patients).fold([0; 4], either);
        let owed: &mut [f64] = bytemuck::cast_slice_mut(&mut self.owed);
        for (word, patients) in present.into_iter().enumerate() {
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
