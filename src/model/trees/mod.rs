//! Sums of decision trees, in one form for every library.

mod lock_step;
pub mod questions;
pub mod ranks;
mod rule;
mod sieve;
mod tree;
mod walk;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

pub use rule::{Bound, CodeSet, Rule, Test};
pub use tree::{Branch, LeafSize, Node, Split, Tree};

use crate::{Error, Result, limits};
use lock_step::LockStep;
use questions::Questions;
use ranks::Ranks;
use sieve::Sieve;

#[derive(Serialize, Deserialize)]
pub struct Ensemble {
    trees: Vec<Tree>,
    /// One for each output.
    intercepts: Vec<f64>,
    /// For each output, its trees' places.
    by_output: Vec<Vec<usize>>,
    columns: usize,
    /// Columns without which there is no prediction. They may come after those that are split on.
    needed: Vec<usize>,
    #[serde(skip)]
    prepared: Prepared,
}

/// The forms that kernels for many rows work on. Each is made when it is first needed.
#[derive(Default)]
struct Prepared {
    questions: OnceCell<Questions>,
    ranks: OnceCell<Ranks>,
    /// On the size of each output's sum of leaves.
    bounds: OnceCell<Vec<f64>>,
    sieve: OnceCell<Sieve>,
    lock_step: OnceCell<LockStep>,
}

/// Below this, walking each row is quicker than ranking a block.
const FEWEST_BATCH_ROWS: usize = 12;
/// The time to sift a vector of rows at one split, and to take one row one step down a tree.
const SPLIT_TIME: u64 = 3;
const STEP_TIME: u64 = 2;

impl Ensemble {
    /// Takes the trees one at a time, so that a limit is met before the memory is taken.
    pub fn new(
        trees: impl IntoIterator<Item = Result<Tree>>,
        intercepts: Vec<f64>,
        columns: usize,
    ) -> Result<Self> {
        if intercepts.iter().any(|&intercept| !tree::is_sane(intercept)) {
            return Err(Error::damaged("its starting score is not a usable number"));
        }
        let mut checked = Vec::new();
        let mut nodes = 0;
        let mut by_output = vec![Vec::new(); intercepts.len()];
        for (number, tree) in trees.into_iter().enumerate() {
            let tree = tree.and_then(|tree| tree.within(columns, intercepts.len()));
            let tree = tree.map_err(|error| match error {
                Error::Damaged(cause) => Error::Damaged(format!("in tree {number}, {cause}")),
                other => other,
            })?;
            nodes = limits::NODES.check(nodes + 2 * tree.splits().len() + 1)?;
            limits::TREES.check(number + 1)?;
            by_output[tree.output()].push(number);
            checked.push(tree);
        }
        Ok(Self {
            trees: checked,
            intercepts,
            by_output,
            columns,
            needed: Vec::new(),
            prepared: Prepared::default(),
        })
    }

    pub fn needing(self, needed: Vec<usize>) -> Self {
        Self { needed, ..self }
    }

    pub fn needed(&self) -> &[usize] {
        &self.needed
    }

    pub fn constant(margin: f64) -> Self {
        Self::new([], vec![margin], 0).expect("a constant has no trees to fault")
    }

    /// Its margins are `whole` less this one's.
    pub fn taken_from(&self, whole: f64) -> Self {
        // Unlike a minus sign, this makes no negative zero.
        self.mapped(|leaf| 0.0 - leaf, |intercept| whole - intercept)
            .expect("only signs have changed")
    }

    /// The same splits, with other values in the leaves and other intercepts.
    pub fn mapped(
        &self,
        leaf: impl Fn(f64) -> f64,
        intercept: impl Fn(f64) -> f64,
    ) -> Result<Self> {
        let intercepts = self.intercepts.iter().copied().map(intercept).collect();
        Self::new(self.trees.iter().map(|tree| tree.mapped(&leaf)), intercepts, self.columns)
            .map(|mapped| mapped.needing(self.needed.clone()))
    }

    pub fn trees(&self) -> &[Tree] {
        &self.trees
    }

    pub fn intercepts(&self) -> &[f64] {
        &self.intercepts
    }

    pub fn trees_of(&self, output: usize) -> &[usize] {
        &self.by_output[output]
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn outputs(&self) -> usize {
        self.intercepts.len()
    }

    pub fn columns_read(&self) -> BTreeSet<usize> {
        let mut is_read = vec![false; self.columns];
        for split in self.trees.iter().flat_map(Tree::splits) {
            is_read[split.rule.column as usize] = true;
        }
        (0..self.columns)
            .filter(|&column| is_read[column])
            .chain(self.needed.iter().copied())
            .collect()
    }

    /// The columns that are split at more than one point.
    pub fn graded_columns(&self) -> impl Iterator<Item = usize> {
        let mut lowest = vec![f64::INFINITY; self.columns];
        let mut highest = vec![f64::NEG_INFINITY; self.columns];
        for Split { rule, .. } in self.trees.iter().flat_map(Tree::splits) {
            // A split beyond every number only sets the gaps apart.
            if let Test::AtMost(threshold @ -1e30..1e30) = rule.test {
                let column = rule.column as usize;
                // In WebAssembly, `min` and `max` are calls.
                if threshold < lowest[column] {
                    lowest[column] = threshold;
                }
                if threshold > highest[column] {
                    highest[column] = threshold;
                }
            }
        }
        (0..self.columns).filter(move |&column| lowest[column] < highest[column])
    }

    pub fn split_count(&self) -> usize {
        self.trees().iter().map(|tree| tree.splits().len()).sum()
    }

    /// Whether every tree knows how its training data divided, as path-dependent values need.
    pub fn has_covers(&self) -> bool {
        self.trees.iter().all(Tree::has_covers)
    }

    /// Each output's mean margin over the training data, by the trees' covers.
    pub fn expected_margins(&self) -> Vec<f64> {
        let mut margins = self.intercepts.clone();
        for tree in &self.trees {
            margins[tree.output()] += tree.expected_value();
        }
        margins
    }

    pub(crate) fn questions(&self) -> &Questions {
        self.prepared.questions.get_or_init(|| Questions::new(&self.trees))
    }

    pub(crate) fn ranks(&self) -> &Ranks {
        self.prepared.ranks.get_or_init(|| Ranks::new(self.questions()))
    }

    /// Sifting visits every split, and walking only those on the rows' paths.
    fn is_quicker_sifted(&self, rows: usize) -> bool {
        let total = |size: fn(&Tree) -> usize| self.trees.iter().map(size).sum::<usize>() as u64;
        let sifting = total(|tree| tree.splits().len()) * Sieve::cost(rows) as u64 * SPLIT_TIME;
        let walking = total(Tree::depth) * rows as u64 * STEP_TIME;
        sifting <= walking && self.trees.iter().all(Sieve::takes)
    }

    /// `[row][column]` to `[row][output]`. All routes add the same numbers in the same order.
    pub fn margins(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        let shape = (rows.nrows(), self.outputs());
        let mut margins = Array2::from_shape_fn(shape, |(_, output)| self.intercepts[output]);
        for &column in &self.needed {
            for (row, _) in rows.column(column).iter().enumerate().filter(|(_, it)| it.is_nan()) {
                margins.row_mut(row).fill(f64::NAN);
            }
        }
        let Prepared { sieve, lock_step, .. } = &self.prepared;
        if rows.nrows() < FEWEST_BATCH_ROWS {
            for (row, mut margins) in rows.outer_iter().zip(margins.outer_iter_mut()) {
                let row = row.to_vec();
                for tree in &self.trees {
                    margins[tree.output()] += tree.value(&row);
                }
            }
        } else if self.is_quicker_sifted(rows.nrows()) {
            let sieve = sieve.get_or_init(|| Sieve::new(&self.trees, self.questions()));
            sieve.add_leaves(self.questions(), rows, margins.view_mut());
        } else {
            let lock_step = lock_step.get_or_init(|| LockStep::new(&self.trees, self.ranks()));
            lock_step.add_leaves(self.ranks(), rows, margins.view_mut());
        }
        margins
    }
}
