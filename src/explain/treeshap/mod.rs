//! Exact Shapley values for sums of trees (Lundberg et al., 2020), on the margin scale.
//!
//! Path-dependent values and interactions are integrals of polynomials, which Gauss-Legendre
//! quadrature computes exactly and stably at any depth. docs/methods.md derives them.
//!
//! The players are the raw features: every column that comes from one of them plays as that one.
//! Adding up the values of a one-hot feature's columns afterwards would solve a different game.

mod block;
mod group;
mod interventional;
pub mod mixed;
mod paths;
mod patterns;
mod single;

use std::ops::Range;

use ndarray::{ArrayView2, ArrayViewMut2, ArrayViewMut3, ArrayViewMut4, Axis};

use block::BLOCK;
pub use group::GROUP;
pub use group::Group;
use group::RowSet;
use interventional::{Comparison, Weights};
pub use paths::Paths;
use patterns::MOST_PATIENTS;

use crate::job::Progress;
use crate::model::Trees;

/// Below this, the one-row kernel is quicker than a block's tables.
const FEWEST_BLOCK_ROWS: usize = 6;

/// A block holds a kilobyte for each pair of features.
const MOST_BLOCK_PAIR_FEATURES: usize = 128;
/// Below this, walking each row is quicker than sorting rows into patterns.
const FEWEST_PATTERN_ROWS: usize = 12;
/// Trees between two pauses.
const TREES_PER_STEP: usize = 64;

/// Each method takes raw rows, and writes into zeros.
#[derive(Clone, Copy)]
pub struct TreeShap<'a> {
    pub trees: Trees<'a>,
    pub features: usize,
    /// The only output that is wanted. The others' values stay zero.
    pub output: Option<usize>,
}

impl TreeShap<'_> {
    fn outputs(self) -> Range<usize> {
        self.output.map_or(0..self.trees.ensemble.outputs(), |output| output..output + 1)
    }

    /// O(leaves × depth) for each row.
    pub async fn path_dependent(
        self,
        paths: &Paths,
        rows: ArrayView2<'_, f64>,
        mut values: ArrayViewMut3<'_, f64>,
        progress: &Progress,
    ) {
        if rows.nrows() < FEWEST_BLOCK_ROWS {
            let encoded = self.trees.columns.encode(rows);
            for (row, values) in encoded.outer_iter().zip(values.outer_iter_mut()) {
                single::add_values(self, paths, &row.to_vec(), values);
            }
            return;
        }
        let mut kernel = block::Kernel::new(self, paths);
        let blocks =
            rows.axis_chunks_iter(Axis(0), BLOCK).zip(values.axis_chunks_iter_mut(Axis(0), BLOCK));
        for (index, (block, values)) in blocks.enumerate() {
            progress.reach(index * BLOCK, rows.nrows()).await;
            kernel.write_values(self.trees.columns.encode(block).view(), values);
        }
    }

    /// O(leaves × depth²) for each row.
    pub async fn interactions(
        self,
        paths: &Paths,
        rows: ArrayView2<'_, f64>,
        mut values: ArrayViewMut4<'_, f64>,
        progress: &Progress,
    ) {
        if rows.nrows() >= FEWEST_BLOCK_ROWS && self.features <= MOST_BLOCK_PAIR_FEATURES {
            let mut kernel = block::Kernel::new(self, paths);
            let blocks = rows
                .axis_chunks_iter(Axis(0), BLOCK)
                .zip(values.axis_chunks_iter_mut(Axis(0), BLOCK));
            for (index, (block, values)) in blocks.enumerate() {
                progress.reach(index * BLOCK, rows.nrows()).await;
                kernel.write_interactions(self.trees.columns.encode(block).view(), values);
            }
            return;
        }
        let each_row = rows.axis_chunks_iter(Axis(0), 1).zip(values.outer_iter_mut());
        for (index, (row, values)) in each_row.enumerate() {
            progress.reach(index, rows.nrows()).await;
            let encoded = self.trees.columns.encode(row).row(0).to_vec();
            single::write_interactions(self, paths, &encoded, values);
        }
    }

    /// Encodes `rows`, and finds their way at every split.
    pub fn groups(self, rows: ArrayView2<f64>) -> Vec<Group> {
        let Trees { ensemble, columns } = self.trees;
        let groups = rows.axis_chunks_iter(Axis(0), GROUP);
        groups.map(|rows| Group::new(ensemble, columns.encode(rows).view())).collect()
    }

    /// `prepared` is the first of the background's [`Self::groups`], or none of them.
    pub async fn interventional(
        self,
        rows: ArrayView2<'_, f64>,
        background: ArrayView2<'_, f64>,
        prepared: &[Group],
        mut values: ArrayViewMut3<'_, f64>,
        progress: &Progress,
    ) {
        let weights = &Weights::new(self);
        if background.nrows() == 1 && rows.nrows() > 1 {
            return self.against_one(rows, background, weights, values, progress).await;
        }
        let group_count = background.nrows().div_ceil(GROUP);
        let batch_count = rows.nrows().div_ceil(MOST_PATIENTS);
        for (index, others) in background.axis_chunks_iter(Axis(0), GROUP).enumerate() {
            let progress = progress.part(index, group_count);
            let others = match prepared.get(index) {
                Some(group) => group,
                None => &self.groups(others)[0],
            };
            let batches = rows
                .axis_chunks_iter(Axis(0), MOST_PATIENTS)
                .zip(values.axis_chunks_iter_mut(Axis(0), MOST_PATIENTS));
            for (index, (batch, values)) in batches.enumerate() {
                let progress = progress.part(index, batch_count);
                self.add_sums(batch, others, weights, values, &progress).await;
            }
        }
        values /= background.nrows() as f64;
    }

    /// The places of the wanted outputs' trees.
    fn wanted_trees(self) -> Vec<usize> {
        self.outputs().flat_map(|output| self.trees.ensemble.trees_of(output)).copied().collect()
    }

    /// Here it is the rows that go down the trees together.
    async fn against_one(
        self,
        rows: ArrayView2<'_, f64>,
        background: ArrayView2<'_, f64>,
        weights: &Weights,
        mut values: ArrayViewMut3<'_, f64>,
        progress: &Progress,
    ) {
        let row = &self.trees.columns.encode(background).row(0).to_vec();
        let trees = self.wanted_trees();
        let parts = rows.axis_chunks_iter(Axis(0), GROUP);
        for (index, (part, mut values)) in
            parts.zip(values.axis_chunks_iter_mut(Axis(0), GROUP)).enumerate()
        {
            let progress = progress.part(index, rows.nrows().div_ceil(GROUP));
            let group = &self.groups(part)[0];
            for (step, some) in trees.chunks(TREES_PER_STEP).enumerate() {
                progress.reach(step * TREES_PER_STEP, trees.len()).await;
                Comparison { shap: self, trees: some, weights, row, group }
                    .add_each(values.view_mut());
            }
        }
    }

    /// Adds the values of at most [`MOST_PATIENTS`] rows against each row of one group.
    async fn add_sums(
        self,
        rows: ArrayView2<'_, f64>,
        background: &Group,
        weights: &Weights,
        mut values: ArrayViewMut3<'_, f64>,
        progress: &Progress,
    ) {
        let trees = self.trees.ensemble.trees();
        let patients = (rows.nrows() >= FEWEST_PATTERN_ROWS).then(|| self.groups(rows));
        let encoded = self.trees.columns.encode(rows);
        let wanted = self.wanted_trees();
        for (step, some) in wanted.chunks(TREES_PER_STEP).enumerate() {
            progress.reach(step * TREES_PER_STEP, wanted.len()).await;
            let mut walked = some.to_vec();
            if let Some(patients) = &patients {
                let is_shallow = |tree: &mut usize| trees[*tree].depth() <= patterns::DEEPEST;
                let shallow: Vec<_> = walked.extract_if(.., is_shallow).collect();
                patterns::add_sums(
                    self,
                    &shallow,
                    patients,
                    background,
                    weights,
                    values.view_mut(),
                );
            }
            if walked.is_empty() {
                continue;
            }
            for (row, values) in encoded.outer_iter().zip(values.outer_iter_mut()) {
                let row = &row.to_vec();
                Comparison { shap: self, trees: &walked, weights, row, group: background }
                    .add_sums(values);
            }
        }
    }
}

/// Fills `[feature][feature]` from each feature's value, and each pair's sum with the first feature deeper.
fn write_pairs(
    mut values: ArrayViewMut2<f64>,
    value: impl Fn(usize) -> f64,
    pair: impl Fn(usize, usize) -> f64,
) {
    for (i, mut row) in values.outer_iter_mut().enumerate() {
        for j in (0..row.len()).filter(|&j| j != i) {
            row[j] = (pair(i, j) + pair(j, i)) / 2.0;
        }
        row[i] = value(i) - row.sum();
    }
}
