//! Prediction for hundreds of rows at a time, with each row as one bit.
//!
//! Number a tree's leaves from left to right. Each split stands between two neighbours, and *cuts*
//! the rows into those that end to its left and to its right. The rows past a cut are those past
//! the cut on the split's right, and those past the cut on its left that go right at it. Each cut
//! flips one digit of a Gray code, so the cuts give every row's leaf number, a digit at a time.

#![allow(clippy::needless_range_loop, reason = "one index runs over several short arrays")]

use ndarray::{ArrayView2, ArrayViewMut2, Axis};
use wide::u64x2;

use super::questions::{Questions, Rows, VECTOR_ROWS};
use super::{Branch, Tree};

/// The vectors of rows that are sifted together, when there are enough.
const WIDE: usize = 4;
/// The binary digits of a leaf's number.
const DIGITS: usize = 16;
/// A byte numbers the places where a path's cuts are kept.
const PLACES: usize = 256;
/// The places of the cuts before the first leaf and after the last. Those of splits follow, by depth.
const EVERYONE: u8 = 0;
const NO_ONE: u8 = 1;
/// Leaves that one byte can number.
const SMALL: usize = 256;

pub struct Sieve {
    trees: Vec<CutTree>,
    /// Every tree's leaves, and then padding, so that any byte can index a small tree's.
    leaves: Vec<f64>,
}

struct CutTree {
    output: usize,
    first_leaf: usize,
    /// Each comes before those below it.
    cuts: Vec<Cut>,
}

#[derive(Clone, Copy)]
struct Cut {
    question: u32,
    /// Where its rows are kept, and where those of the cuts on either side of its leaves are.
    place: u8,
    before: u8,
    after: u8,
    /// The digit that it flips.
    digit: u8,
}

impl Sieve {
    pub fn takes(tree: &Tree) -> bool {
        tree.splits().len() < 1 << DIGITS && tree.depth() <= PLACES - 2
    }

    /// It [`Self::takes`] each of the trees.
    pub fn new(trees: &[Tree], questions: &Questions) -> Self {
        let mut leaves = Vec::new();
        let cut = |(index, tree): (usize, &Tree)| {
            let cuts = Vec::with_capacity(tree.splits().len());
            let mut cut = CutTree { output: tree.output(), first_leaf: leaves.len(), cuts };
            cut.add(tree, questions.asked_by(index), tree.root(), [EVERYONE, NO_ONE], &mut leaves);
            cut
        };
        let trees = trees.iter().enumerate().map(cut).collect();
        leaves.extend([0.0; SMALL]);
        Self { trees, leaves }
    }

    /// What one split costs for this many rows, in splits of a single vector.
    pub fn cost(rows: usize) -> usize {
        let vectors = rows.div_ceil(VECTOR_ROWS);
        vectors / WIDE * 2 + (vectors % WIDE).min(2)
    }

    /// Adds the leaves that `rows` reach to `margins`, `[row][output]`.
    pub fn add_leaves(
        &self,
        questions: &Questions,
        rows: ArrayView2<f64>,
        margins: ArrayViewMut2<f64>,
    ) {
        let rest = rows.nrows() % (WIDE * VECTOR_ROWS);
        let many = rows.nrows() - if rest <= VECTOR_ROWS { rest } else { 0 };
        let (rows, last_rows) = rows.split_at(Axis(0), many);
        let (margins, last_margins) = margins.split_at(Axis(0), many);
        self.sift::<WIDE>(questions, rows, margins);
        self.sift::<1>(questions, last_rows, last_margins);
    }

    fn sift<const W: usize>(
        &self,
        questions: &Questions,
        rows: ArrayView2<f64>,
        mut margins: ArrayViewMut2<f64>,
    ) {
        let mut answers = Vec::new();
        let mut past = [[u64x2::ZERO; W]; PLACES];
        past[usize::from(EVERYONE)] = [u64x2::MAX; W];
        let parts = rows.axis_chunks_iter(Axis(0), W * VECTOR_ROWS);
        for (rows, mut margins) in parts.zip(margins.axis_chunks_iter_mut(Axis(0), W * VECTOR_ROWS))
        {
            questions.answer(rows, &mut answers);
            let vectors = rows.nrows().div_ceil(VECTOR_ROWS);
            // `[output][vector][seat]`
            let mut sums = vec![[[0.0; VECTOR_ROWS]; W]; margins.ncols()];
            for ((row, output), &margin) in margins.indexed_iter() {
                sums[output][row / VECTOR_ROWS][seat(row)] = margin;
            }
            for tree in &self.trees {
                let sums = &mut sums[tree.output][..vectors];
                tree.add_leaves(&answers, &mut past, &self.leaves[tree.first_leaf..], sums);
            }
            for ((row, output), margin) in margins.indexed_iter_mut() {
                *margin = sums[output][row / VECTOR_ROWS][seat(row)];
            }
        }
    }
}

impl CutTree {
    /// Adds the cuts and the leaves below `branch`, which lie between the cuts at two places.
    fn add(
        &mut self,
        tree: &Tree,
        asked: &[u32],
        branch: &Branch,
        [before, after]: [u8; 2],
        leaves: &mut Vec<f64>,
    ) {
        let Some(split) = branch.split() else { return leaves.push(branch.value) };
        let [left, right] = &tree.splits()[split].branches;
        let place = before.max(after) + 1;
        let index = self.cuts.len();
        self.cuts.push(Cut { question: asked[split], place, before, after, digit: 0 });
        self.add(tree, asked, left, [before, place], leaves);
        self.cuts[index].digit = (leaves.len() - self.first_leaf).trailing_zeros() as u8;
        self.add(tree, asked, right, [place, after], leaves);
    }

    #[inline(never)]
    fn add_leaves<const W: usize>(
        &self,
        answers: &[Rows<W>],
        past: &mut [Rows<W>; PLACES],
        leaves: &[f64],
        sums: &mut [[f64; VECTOR_ROWS]],
    ) {
        let mut gray = [[u64x2::ZERO; W]; DIGITS];
        for cut in &self.cuts {
            let going_right = &answers[cut.question as usize];
            let digit = &mut gray[usize::from(cut.digit) % DIGITS];
            for part in 0..W {
                let rows = past[usize::from(cut.before)][part] & going_right[part]
                    | past[usize::from(cut.after)][part];
                past[usize::from(cut.place)][part] = rows;
                digit[part] ^= rows;
            }
        }
        let (low, high) = gray.split_at(8);
        for (part, sums) in sums.iter_mut().enumerate().take(W) {
            let mut above = u64x2::ZERO;
            match leaves.first_chunk::<SMALL>() {
                Some(leaves) if self.cuts.len() < SMALL => {
                    let numbers = bytes(low, part, &mut above);
                    for (sums, numbers) in sums.as_chunks_mut::<16>().0.iter_mut().zip(&numbers) {
                        for (sum, &number) in sums.iter_mut().zip(numbers) {
                            *sum += leaves[usize::from(number)];
                        }
                    }
                }
                _ => {
                    let high = bytes(high, part, &mut above);
                    let low = bytes(low, part, &mut above);
                    let numbers = high.as_flattened().iter().zip(low.as_flattened());
                    for (sum, (&high, &low)) in sums.iter_mut().zip(numbers) {
                        *sum += leaves[usize::from(high) << 8 | usize::from(low)];
                    }
                }
            }
        }
    }
}

/// Eight digits of a Gray code, as a binary byte for each row in its [`seat`]. `above` is the binary
/// digit above them, and becomes their lowest.
#[inline(always)]
fn bytes<const W: usize>(gray: &[Rows<W>], part: usize, above: &mut u64x2) -> [[u8; 16]; 8] {
    let mut digits = [u64x2::ZERO; 8];
    for (digit, gray) in digits.iter_mut().zip(gray).rev() {
        *above ^= gray[part];
        *digit = *above;
    }
    transpose::<1>(&mut digits, 0x55);
    transpose::<2>(&mut digits, 0x33);
    transpose::<4>(&mut digits, 0x0f);
    bytemuck::cast(digits)
}

/// One of the three steps that transpose each byte's square of bits.
#[inline(always)]
fn transpose<const STEP: usize>(square: &mut [u64x2; 8], mask: u8) {
    let mask = u64x2::splat(u64::from_le_bytes([mask; 8]));
    for pair in 0..4 {
        let first = pair / STEP * 2 * STEP + pair % STEP;
        let swapped = (square[first] >> STEP as u32 ^ square[first + STEP]) & mask;
        square[first + STEP] ^= swapped;
        square[first] ^= swapped << STEP as u32;
    }
}

/// Where the transposition leaves a row of its vector.
#[inline]
fn seat(row: usize) -> usize {
    row % 8 * 16 + row % VECTOR_ROWS / 8
}
