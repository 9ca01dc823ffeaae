//! Prediction for a block of rows at a time.
//!
//! In a tree with at most 256 leaves, a leaf's number fits in a byte. Every split is then tested on
//! every row, bottom up, and selects one of its children's leaf numbers. Bigger trees are walked.

use ndarray::{ArrayView2, ArrayViewMut2, Axis};
use wide::i8x16;

use super::ranks::{BLOCK, Lane, Probe, Ranks};
use super::{Branch, Tree};

const SMALL: usize = 256;

pub struct Batch {
    trees: Vec<NumberedTree>,
}

/// Leaves have the numbers from 0, and splits those from `first_split`, children before parents.
struct NumberedTree {
    output: usize,
    leaves: Vec<f64>,
    first_split: usize,
    splits: Vec<(Probe, [u32; 2])>,
}

impl Batch {
    pub fn new(trees: &[Tree], ranks: &Ranks) -> Self {
        let numbered = |(index, tree)| NumberedTree::new(tree, ranks.probes(index));
        Self { trees: trees.iter().enumerate().map(numbered).collect() }
    }

    /// Adds the leaves that `rows` reach to `margins`, `[row][output]`.
    pub fn add_leaves(
        &self,
        ranks: &Ranks,
        rows: ArrayView2<f64>,
        mut margins: ArrayViewMut2<f64>,
    ) {
        let mut chosen = Box::new([Lane::default(); 2 * SMALL]);
        (0..SMALL).for_each(|leaf| chosen[leaf].fill(i8x16::splat(leaf as i8)));
        let mut sums = vec![[0.0; BLOCK]; margins.ncols()];
        let blocks = rows.axis_chunks_iter(Axis(0), BLOCK);
        for (rows, mut margins) in blocks.zip(margins.axis_chunks_iter_mut(Axis(0), BLOCK)) {
            let lanes = ranks.encode(rows);
            margins.indexed_iter().for_each(|((row, output), &margin)| sums[output][row] = margin);
            for tree in &self.trees {
                if tree.first_split == SMALL {
                    tree.select(&lanes, &mut chosen, &mut sums[tree.output]);
                } else {
                    tree.walk(&lanes, &mut sums[tree.output]);
                }
            }
            margins.indexed_iter_mut().for_each(|((row, output), m)| *m = sums[output][row]);
        }
    }
}

impl NumberedTree {
    fn new(tree: &Tree, probes: &[Probe]) -> Self {
        let count = tree.splits().len();
        let first_split = SMALL.max(count + 1);
        let mut leaves = if count == 0 { vec![tree.root().value] } else { Vec::new() };
        let mut number = |branch: Branch| match branch.split() {
            Some(place) => (first_split + count - 1 - place) as u32,
            None => {
                leaves.push(branch.value);
                leaves.len() as u32 - 1
            }
        };
        let bottom_up = tree.splits().iter().zip(probes).rev();
        let splits = bottom_up.map(|(split, &probe)| (probe, split.branches.map(&mut number)));
        Self { output: tree.output(), splits: splits.collect(), first_split, leaves }
    }

    /// `chosen` holds, for each node, the leaf that each row would reach from it.
    fn select(&self, lanes: &[Lane], chosen: &mut [Lane; 2 * SMALL], sums: &mut [f64; BLOCK]) {
        let mut last = chosen[0];
        for (slot, (probe, children)) in (SMALL..2 * SMALL).zip(&self.splits) {
            let [left, right] = children.map(|child| &chosen[child as usize % (2 * SMALL)]);
            let goes_right = probe.goes_right(lanes);
            last = std::array::from_fn(|part| goes_right[part].select(right[part], left[part]));
            chosen[slot] = last;
        }
        for (sum, &leaf) in sums.iter_mut().zip(bytemuck::cast_ref::<_, [u8; BLOCK]>(&last)) {
            *sum += self.leaves[usize::from(leaf)];
        }
    }

    /// Level by level, keeping only the rows that are still on their way. Nothing branches on a row.
    fn walk(&self, lanes: &[Lane], sums: &mut [f64; BLOCK]) {
        let bytes: &[[i8; BLOCK]] = bytemuck::cast_slice(lanes);
        let mut nodes = [(self.first_split + self.splits.len() - 1) as u32; BLOCK];
        let (mut walking, mut count) =
            (std::array::from_fn::<u8, BLOCK, _>(|row| row as u8), BLOCK);
        while count > 0 {
            let mut left = 0;
            for place in 0..count {
                let row = usize::from(walking[place % BLOCK]) % BLOCK;
                let (probe, children) = &self.splits[nodes[row] as usize - self.first_split];
                nodes[row] = children[usize::from(bytes[probe.lane as usize][row] > probe.rank)];
                walking[left % BLOCK] = row as u8;
                left += usize::from(nodes[row] as usize >= self.first_split);
            }
            count = left;
        }
        sums.iter_mut().zip(nodes).for_each(|(sum, leaf)| *sum += self.leaves[leaf as usize]);
    }
}
