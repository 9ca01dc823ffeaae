//! The distinct questions that an ensemble's splits ask, each answered for many rows at once.
//!
//! An answer is the set of rows that go right, as bits. A row is marked at the highest threshold
//! that it passes beyond, and one sweep down the column's thresholds gathers the marks.

#![allow(clippy::needless_range_loop, reason = "one index runs over several short arrays")]

use std::collections::{BTreeMap, HashMap};

use ndarray::ArrayView2;
use wide::{f64x2, u64x2};

use super::rule::NEAR_ZERO;
use super::{CodeSet, Rule, Test, Tree};

/// Rows in a vector of bits.
pub const VECTOR_ROWS: usize = 128;
/// Values that are ranked together.
pub(super) const RANKED: usize = u64::BITS as usize;

/// A bit for each of `128 * W` rows.
pub type Rows<const W: usize> = [u64x2; W];

pub struct Questions {
    pub(super) columns: Vec<Column>,
    /// `[tree][split]`: the number of its question.
    asked: Vec<Vec<u32>>,
    count: usize,
}

/// One column's questions. They are numbered on from the last column's: thresholds, then sets.
#[derive(Default)]
pub(super) struct Column {
    pub index: usize,
    /// Ascending. One that is asked with different gaps is there once for each.
    pub thresholds: Vec<f64>,
    /// One for each threshold.
    pub gaps: Vec<Gaps>,
    /// Each with the places of its codes in `codes`.
    pub sets: Vec<(Rule, Vec<u32>)>,
    /// Those of any set, ascending.
    codes: Vec<u32>,
}

/// What a question takes for missing, and where it sends it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Gaps(u8);

impl Gaps {
    const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    fn of(rule: &Rule) -> Self {
        Self(u8::from(rule.missing_goes_left) + 2 * u8::from(rule.zero_is_missing))
    }

    #[inline]
    pub fn go_left(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn include_zero(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline]
    fn place(self) -> usize {
        usize::from(self.0 % 4)
    }
}

impl Questions {
    pub fn new(trees: &[Tree]) -> Self {
        let rules: Vec<_> = trees.iter().flat_map(Tree::splits).map(|split| &split.rule).collect();
        let mut by_column = BTreeMap::<u32, Asked>::new();
        let mut repeats = Vec::new();
        for (split, rule) in (0_u32..).zip(&rules) {
            let asked = by_column.entry(rule.column).or_default();
            // In a symmetric tree nearly every split repeats its column's last, and needs no sorting.
            if let Some(last) = asked.last.filter(|&last| rules[last as usize] == *rule) {
                repeats.push((split, last));
                continue;
            }
            asked.last = Some(split);
            match &rule.test {
                Test::AtMost(threshold) => {
                    asked.thresholds.push((*threshold, Gaps::of(rule), split))
                }
                Test::Among(codes) => asked.sets.push((rule, codes, split)),
            }
        }
        let mut numbers = vec![0; rules.len()];
        let mut columns = Vec::new();
        let mut count = 0;
        for (index, asked) in by_column {
            let column = Column::new(index as usize, asked, count, &mut numbers);
            count += column.count();
            columns.push(column);
        }
        for (split, original) in repeats {
            numbers[split as usize] = numbers[original as usize];
        }
        let mut numbers = numbers.into_iter();
        let asked = trees.iter().map(|tree| numbers.by_ref().take(tree.splits().len()).collect());
        Self { columns, asked: asked.collect(), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The question of each split.
    pub fn asked_by(&self, tree: usize) -> &[u32] {
        &self.asked[tree]
    }

    pub(super) fn asked(&self) -> &[Vec<u32>] {
        &self.asked
    }

    /// Fills `answers`, one for each question, for at most `128 * W` rows. Bits past the last row
    /// mean nothing.
    pub fn answer<const W: usize>(&self, rows: ArrayView2<f64>, answers: &mut Vec<Rows<W>>) {
        answers.clear();
        answers.reserve(self.count);
        let mut values = vec![[0.0; RANKED]; rows.nrows().div_ceil(RANKED)];
        let mut marks = Vec::new();
        for column in &self.columns {
            let given = rows.column(column.index);
            for (row, value) in values.as_flattened_mut()[..given.len()].iter_mut().enumerate() {
                *value = given[row];
            }
            let detours = Detours::new(&values);
            column.answer_thresholds(&values, &detours, &mut marks, answers);
            column.answer_sets(&values, &detours, &mut marks, answers);
        }
    }
}

/// One column's splits, each with its number in the whole ensemble.
#[derive(Default)]
struct Asked<'a> {
    last: Option<u32>,
    thresholds: Vec<(f64, Gaps, u32)>,
    sets: Vec<(&'a Rule, &'a CodeSet, u32)>,
}

impl Column {
    /// Writes each split's question into `numbers`, counting from `first`.
    fn new(index: usize, mut asked: Asked, first: usize, numbers: &mut [u32]) -> Self {
        let mut column = Self { index, ..Self::default() };
        asked.thresholds.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (threshold, gaps, split) in asked.thresholds {
            if (column.thresholds.last(), column.gaps.last()) != (Some(&threshold), Some(&gaps)) {
                column.thresholds.push(threshold);
                column.gaps.push(gaps);
            }
            numbers[split as usize] = (first + column.count() - 1) as u32;
        }
        let mut known = HashMap::new();
        for (rule, codes, split) in asked.sets {
            numbers[split as usize] = *known.entry((codes, Gaps::of(rule))).or_insert_with(|| {
                column.sets.push((rule.clone(), codes.codes().collect()));
                (first + column.count() - 1) as u32
            });
        }
        column.codes = column.sets.iter().flat_map(|(_, codes)| codes).copied().collect();
        column.codes.sort_unstable();
        column.codes.dedup();
        for code in column.sets.iter_mut().flat_map(|(_, codes)| codes) {
            *code = column.codes.partition_point(|known| known < code) as u32;
        }
        column
    }

    fn count(&self) -> usize {
        self.thresholds.len() + self.sets.len()
    }

    fn answer_thresholds<const W: usize>(
        &self,
        values: &[[f64; RANKED]],
        detours: &Detours<W>,
        marks: &mut Vec<Rows<W>>,
        answers: &mut Vec<Rows<W>>,
    ) {
        clear(marks, self.thresholds.len() + 1);
        for (word, values) in values.iter().enumerate() {
            for (bit, rank) in ranks_among(&self.thresholds, values).into_iter().enumerate() {
                words(&mut marks[rank])[word] |= 1 << bit;
            }
        }
        let mut beyond = [u64x2::MAX; W];
        answers.extend(marks.iter().zip(&self.gaps).map(|(marked, &gaps)| {
            for part in 0..W {
                beyond[part] ^= marked[part];
            }
            detours.applied(gaps, beyond)
        }));
    }

    fn answer_sets<const W: usize>(
        &self,
        values: &[[f64; RANKED]],
        detours: &Detours<W>,
        marks: &mut Vec<Rows<W>>,
        answers: &mut Vec<Rows<W>>,
    ) {
        if self.sets.is_empty() {
            return;
        }
        clear(marks, self.codes.len());
        for (row, &value) in values.as_flattened().iter().enumerate() {
            if let Some(Ok(place)) =
                CodeSet::code(value).map(|code| self.codes.binary_search(&code))
            {
                words(&mut marks[place])[row / RANKED] |= 1 << (row % RANKED);
            }
        }
        for (rule, places) in &self.sets {
            let mut outside = [u64x2::MAX; W];
            for &place in places {
                for (outside, &marked) in outside.iter_mut().zip(&marks[place as usize]) {
                    *outside &= !marked;
                }
            }
            answers.push(detours.applied(Gaps::of(rule), outside));
        }
    }
}

/// For each kind of [`Gaps`], the rows that are not missing, and the missing ones that go right.
struct Detours<const W: usize>([(Rows<W>, Rows<W>); 4]);

impl<const W: usize> Detours<W> {
    fn new(values: &[[f64; RANKED]]) -> Self {
        let none = [u64x2::ZERO; W];
        let mut missing = [none; 2];
        for (word, values) in values.iter().enumerate() {
            let [mut gaps, mut zeros] = [0, 0];
            for &pair in values.as_chunks::<2>().0.iter().rev() {
                let pair = f64x2::from(pair);
                gaps = gaps << 2 | u64::from(pair.is_nan().to_bitmask());
                zeros = zeros << 2
                    | u64::from(pair.abs().simd_le(f64x2::splat(NEAR_ZERO)).to_bitmask());
            }
            words(&mut missing[0])[word] = gaps;
            words(&mut missing[1])[word] = gaps | zeros;
        }
        Self(Gaps::ALL.map(|gaps| {
            let missing = missing[usize::from(gaps.include_zero())];
            (missing.map(|part| !part), if gaps.go_left() { none } else { missing })
        }))
    }

    /// The rows that go right, given those whose values would.
    #[inline(always)]
    fn applied(&self, gaps: Gaps, mut rows: Rows<W>) -> Rows<W> {
        let (present, sent_right) = &self.0[gaps.place()];
        for part in 0..W {
            rows[part] = rows[part] & present[part] | sent_right[part];
        }
        rows
    }
}

fn clear<const W: usize>(marks: &mut Vec<Rows<W>>, count: usize) {
    marks.clear();
    marks.resize(count, [u64x2::ZERO; W]);
}

#[inline(always)]
fn words<const W: usize>(rows: &mut Rows<W>) -> &mut [u64] {
    bytemuck::cast_slice_mut(rows)
}

/// How many thresholds lie below each value. Several binary searches advance together, without
/// branches, so that they overlap in the processor.
pub(super) fn ranks_among(thresholds: &[f64], values: &[f64; RANKED]) -> [usize; RANKED] {
    let mut ranks = [0; RANKED];
    let mut span = thresholds.len();
    while span > 0 {
        let half = span.div_ceil(2);
        for (rank, &value) in ranks.iter_mut().zip(values) {
            *rank += half * usize::from(thresholds[*rank + half - 1] < value);
        }
        span -= half;
    }
    ranks
}
