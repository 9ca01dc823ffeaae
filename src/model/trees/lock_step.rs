//! Prediction with trees that have far more leaves than there are rows: the rows walk them together.

use ndarray::{ArrayView2, ArrayViewMut2, Axis};

use super::ranks::{BLOCK, Lane, Probe, Ranks};
use super::{Branch, Tree};

/// Rows that walk together, so that their memory reads overlap.
const ABREAST: usize = 8;
/// Ranked rows that are held at once. They stay in the cache while each tree is used on them all.
const HELD_BYTES: usize = 600_000;

pub struct LockStep(Vec<NumberedTree>);

/// The leaves come first, each leading to itself, and then the splits, children before parents.
struct NumberedTree {
    output: usize,
    leaves: Vec<f64>,
    nodes: Vec<(Probe, [u32; 2])>,
}

impl LockStep {
    pub fn new(trees: &[Tree], ranks: &Ranks) -> Self {
        let numbered = |(index, tree)| NumberedTree::new(tree, ranks.probes(index));
        Self(trees.iter().enumerate().map(numbered).collect())
    }

    /// Adds the leaves that `rows` reach to `margins`, `[row][output]`.
    pub fn add_leaves(
        &self,
        ranks: &Ranks,
        rows: ArrayView2<f64>,
        mut margins: ArrayViewMut2<f64>,
    ) {
        let held = BLOCK * (HELD_BYTES / (BLOCK * ranks.lanes().max(1))).clamp(1, 32);
        let parts = rows.axis_chunks_iter(Axis(0), held);
        for (rows, mut margins) in parts.zip(margins.axis_chunks_iter_mut(Axis(0), held)) {
            let blocks: Vec<_> =
                rows.axis_chunks_iter(Axis(0), BLOCK).map(|block| ranks.encode(block)).collect();
            for tree in &self.0 {
                let mut margins = margins.column_mut(tree.output);
                for first in (0..rows.nrows()).step_by(ABREAST) {
                    let reached = tree.walk(&blocks[first / BLOCK], first % BLOCK);
                    for (row, leaf) in (first..rows.nrows()).zip(reached) {
                        margins[row] += tree.leaves[leaf];
                    }
                }
            }
        }
    }
}

impl NumberedTree {
    fn new(tree: &Tree, probes: &[Probe]) -> Self {
        let count = tree.splits().len();
        let mut leaves = Vec::from_iter((count == 0).then_some(tree.root().value));
        let mut number = |branch: Branch| match branch.split() {
            Some(place) => (2 * count - place) as u32,
            None => {
                leaves.push(branch.value);
                (leaves.len() - 1) as u32
            }
        };
        let resting = (0..=count as u32).map(|leaf| (Probe { lane: 0, rank: 0 }, [leaf; 2]));
        let bottom_up = tree.splits().iter().zip(probes).rev();
        let splits = bottom_up.map(|(split, &probe)| (probe, split.branches.map(&mut number)));
        let nodes = resting.chain(splits).collect();
        Self { output: tree.output(), leaves, nodes }
    }

    /// The rows from `first` on step together until all are at leaves. Nothing else branches on a row.
    #[inline]
    fn walk(&self, lanes: &[Lane], first: usize) -> [usize; ABREAST] {
        let bytes: &[[i8; BLOCK]] = bytemuck::cast_slice(lanes);
        let first = first % BLOCK / ABREAST * ABREAST; // spares the bounds checks
        let mut nodes = [self.nodes.len() - 1; ABREAST];
        while nodes.iter().fold(false, |walking, &node| walking | (node >= self.leaves.len())) {
            for (row, node) in nodes.iter_mut().enumerate() {
                let (probe, children) = &self.nodes[*node];
                let goes_right = bytes[probe.lane as usize][first + row] > probe.rank;
                *node = children[usize::from(goes_right)] as usize;
            }
        }
        nodes
    }
}
