//! A target statistic: how often the outcome followed a combination of labels and tests in training.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;

use ndarray::{ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Statistic {
    pub parts: Vec<Part>,
    pub hash: KeyHash,
    /// `unseen` and `prior` are such pairs too.
    pub counts: Rc<KeyCounts>,
    pub unseen: [f32; 2],
    pub prior: [f32; 2],
    pub shift: f32,
    pub scale: f32,
}

/// For each key, the good count and the total.
pub type KeyCounts = HashMap<u64, [f32; 2], BuildHasherDefault<Stirred>>;

/// A key is a hash already. The standard hasher would take most of a look-up's time.
#[derive(Default)]
pub struct Stirred(u64);

impl Hasher for Stirred {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = (self.0 ^ key ^ (key >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.rotate_left(32)
    }
}

/// A polynomial hash modulo 2^64, which makes one key of a combination's parts.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct KeyHash {
    pub multiplier: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// An input that holds a label's hash.
    Label(usize),
    Above {
        input: usize,
        border: f32,
        missing_is_above: bool,
    },
    Is {
        input: usize,
        hash: i32,
    },
}

impl Statistic {
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().map(Part::input)
    }

    /// The same for two values of an input only if they give the same keys.
    pub fn reading(&self, input: usize, value: f64) -> u64 {
        let with_answer = |answers: u64, part: &Part| match part {
            Part::Label(_) => None,
            _ => Some(answers.checked_mul(2)? + part.of(value) as u64),
        };
        let mut parts = self.parts.iter().filter(|part| part.input() == input);
        parts.try_fold(1, with_answer).unwrap_or(value.to_bits())
    }

    #[inline]
    pub fn of(&self, row: ArrayView1<f64>) -> f64 {
        let with_part = |key, part: &Part| self.hash.fold(key, part.of(row[part.input()]));
        let key = self.parts.iter().fold(0, with_part);
        self.value(*self.counts.get(&key).unwrap_or(&self.unseen)).into()
    }

    #[inline]
    fn value(&self, [good, total]: [f32; 2]) -> f32 {
        ((good + self.prior[0]) / (total + self.prior[1]) + self.shift) * self.scale
    }

    /// Each key keeps one value on the same side of every threshold, in place of its counts. A key on
    /// the same sides as an unseen one is dropped.
    pub fn coarsen(&mut self, mut thresholds: Vec<f64>) {
        thresholds.sort_by(f64::total_cmp);
        let coarse = |counts: [f32; 2]| {
            let value = self.value(counts);
            let passed = thresholds.partition_point(|&threshold| threshold < f64::from(value));
            let stand_in = match thresholds.get(passed) {
                _ if !value.is_finite() => value,
                Some(&threshold) if f64::from(threshold as f32) <= threshold => threshold as f32,
                Some(&threshold) => (threshold as f32).next_down(),
                None => (thresholds[passed - 1] as f32).next_up(),
            };
            [stand_in, 1.0]
        };
        let unseen = coarse(self.unseen);
        let counts = self.counts.iter().map(|(&key, &counts)| (key, coarse(counts)));
        let counts = Rc::new(counts.filter(|(_, counts)| *counts != unseen).collect());
        self.counts = counts;
        self.unseen = unseen;
        self.prior = [0.0; 2];
        self.shift = 0.0;
        self.scale = 1.0;
    }
}

/// Some rows' counts in the last table that was used. Statistics that differ only in their priors
/// come one after another, and share the look-ups.
pub struct Lookups<'a, 'r> {
    rows: ArrayView2<'r, f64>,
    last: Option<&'a Statistic>,
    keys: Vec<u64>,
    counts: Vec<[f32; 2]>,
}

impl<'a, 'r> Lookups<'a, 'r> {
    pub fn new(rows: ArrayView2<'r, f64>) -> Self {
        Self { rows, last: None, keys: Vec::new(), counts: Vec::new() }
    }

    /// Adds each row's value to `values`.
    pub fn extend(&mut self, values: &mut Vec<f64>, statistic: &'a Statistic) {
        let Statistic { parts, hash, counts, unseen, .. } = statistic;
        let is_shared = |last: &Statistic| {
            Rc::ptr_eq(&last.counts, counts)
                && (&last.parts, &last.hash, &last.unseen) == (parts, hash, unseen)
        };
        if !self.last.replace(statistic).is_some_and(is_shared) {
            self.keys.clear();
            self.keys.resize(self.rows.nrows(), 0);
            for part in parts {
                let inputs = self.rows.column(part.input());
                for (row, key) in self.keys.iter_mut().enumerate() {
                    *key = hash.fold(*key, part.of(inputs[row]));
                }
            }
            self.counts.clear();
            self.counts.extend(self.keys.iter().map(|key| *counts.get(key).unwrap_or(unseen)));
        }
        values.extend(self.counts.iter().map(|&counts| f64::from(statistic.value(counts))));
    }
}

impl KeyHash {
    /// A key with one more part.
    #[inline]
    pub fn fold(self, key: u64, part: i32) -> u64 {
        let Self { multiplier } = self;
        multiplier.wrapping_mul(key.wrapping_add(multiplier.wrapping_mul(part as u64)))
    }
}

impl Part {
    #[inline]
    fn input(&self) -> usize {
        let (Self::Label(input) | Self::Above { input, .. } | Self::Is { input, .. }) = *self;
        input
    }

    #[inline]
    fn of(&self, value: f64) -> i32 {
        match *self {
            Self::Label(_) => value as i32,
            Self::Above { missing_is_above, .. } if value.is_nan() => missing_is_above.into(),
            Self::Above { border, .. } => (value as f32 > border).into(),
            Self::Is { hash, .. } => (value == f64::from(hash)).into(),
        }
    }
}
