//! Path-dependent values. A split sends the patient their own way only if all its features are known,
//! and otherwise both ways, by cover. Rows that answer a tree's questions alike are solved together.

use std::collections::HashMap;

use ndarray::{Array1, ArrayView2, ArrayViewMutD, Axis};

use super::TREES_PER_STEP;
use super::dividends::{Fork, Ledger};
use crate::explain::treeshap::group::{GROUP, Group, bits, each_row};
use crate::job::Progress;
use crate::model::mixed::MixedTrees;
use crate::model::trees::Split;

/// Of all the ledgers together. Each takes 4 bytes.
const MOST_TRANSFERS: usize = 1 << 24;
/// With more questions in a tree, few rows answer them all alike.
const MOST_SHARED_QUESTIONS: usize = 12;
/// Their values stay in the cache while each tree is added to them.
const MOST_ROWS: usize = 2048;
/// Rows, times questions, that are answered at once.
const HELD_ANSWERS: usize = 1 << 23;

/// What is the same for every patient.
pub struct Paths {
    /// `[output]`
    pub baseline: Array1<f64>,
    ledgers: Vec<Ledger>,
    /// Each tree's ledger, if it has a split.
    by_tree: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
pub enum Effects {
    /// `[row][output][feature]`
    Values,
    /// `[row][output][feature][feature]`
    Interactions,
}

impl Paths {
    /// `None` if the trees have no covers, or are too large.
    pub fn new(trees: MixedTrees) -> Option<Self> {
        let MixedTrees { ensemble, mixing, .. } = trees;
        if !ensemble.has_covers() {
            return None;
        }
        let baseline = ensemble.expected_margins().into();
        let mut paths = Self { baseline, ledgers: Vec::new(), by_tree: Vec::new() };
        let mut known = HashMap::<Vec<Fork>, usize>::new();
        let mut size = 0;
        let mut players = vec![0; mixing.questions.len()];
        for (index, (tree, asked)) in ensemble.trees().iter().zip(&mixing.asked).enumerate() {
            if asked.players.len() > u64::BITS as usize {
                return None;
            }
            for &question in &asked.questions {
                let features = &mixing.questions[question].features;
                let bit =
                    |set: u64, player: &usize| set << 1 | u64::from(features.contains(player));
                players[question] = asked.players.iter().rev().fold(0, bit);
            }
            let fork = |(split, &question): (&Split, &u32)| Fork {
                players: players[question as usize],
                below: split.branches.each_ref().map(|it| it.split().map(|below| below as u32)),
            };
            let by_split = ensemble.questions().asked_by(index);
            let forks: Vec<_> = tree.splits().iter().zip(by_split).map(fork).collect();
            let mut place = known.get(&forks).copied();
            if place.is_none() && !forks.is_empty() {
                let ledger = Ledger::new(&forks).filter(|it| size + it.size() <= MOST_TRANSFERS)?;
                size += ledger.size();
                place = Some(paths.ledgers.len());
                known.insert(forks, paths.ledgers.len());
                paths.ledgers.push(ledger);
            }
            paths.by_tree.push(place);
        }
        Some(paths)
    }

    /// Writes into zeros.
    pub async fn write(
        &self,
        trees: MixedTrees<'_>,
        rows: ArrayView2<'_, f64>,
        effects: Effects,
        mut values: ArrayViewMutD<'_, f64>,
        progress: &Progress,
    ) {
        let values = values.as_slice_mut().expect("values are row-major");
        let size = (HELD_ANSWERS / trees.mixing.questions.len().max(1)).clamp(1, MOST_ROWS);
        let width = (values.len() / rows.nrows().max(1)).max(1);
        let batches =
            rows.axis_chunks_iter(Axis(0), size).zip(values.chunks_mut(width.saturating_mul(size)));
        for (index, (batch, values)) in batches.enumerate() {
            let progress = progress.part(index, rows.nrows().div_ceil(size));
            let mut batch = Batch::new(trees, batch, effects);
            for (tree, ledger) in self.by_tree.iter().enumerate() {
                if tree % TREES_PER_STEP == 0 {
                    progress.reach(tree, self.by_tree.len()).await;
                }
                if let Some(ledger) = *ledger {
                    batch.add_tree(tree, &self.ledgers[ledger], values);
                }
            }
        }
    }
}

struct Batch<'a> {
    trees: MixedTrees<'a>,
    effects: Effects,
    rows: usize,
    features: usize,
    /// `[question][row]`
    going_right: Vec<bool>,
    amounts: Vec<f64>,
}

impl<'a> Batch<'a> {
    fn new(trees: MixedTrees<'a>, rows: ArrayView2<f64>, effects: Effects) -> Self {
        let (count, features) = rows.dim();
        let mut going_right = vec![false; trees.mixing.questions.len() * count];
        for (index, rows) in rows.axis_chunks_iter(Axis(0), GROUP).enumerate() {
            let group = Group::new(trees.ensemble, trees.encode(rows).view());
            for (answers, rows) in going_right.chunks_mut(count).zip(&group.going_right) {
                each_row(rows & group.everyone, |row| answers[index * GROUP + row] = true);
            }
        }
        Self { trees, effects, rows: count, features, going_right, amounts: Vec::new() }
    }

    fn add_tree(&mut self, index: usize, ledger: &Ledger, values: &mut [f64]) {
        let tree = &self.trees.ensemble.trees()[index];
        let asked = &self.trees.mixing.asked[index];
        let by_split = self.trees.ensemble.questions().asked_by(index);
        let width = values.len() / self.rows;
        let first = tree.output() * (width / self.trees.ensemble.outputs());
        let cells = self.effects.cells(&asked.players, self.features);
        let patterns = self.patterns(&asked.questions);
        let mut solved = Vec::<f64>::new();
        // Where each pattern's cells are in `solved`.
        let mut starts = vec![None; patterns.as_ref().map_or(1, |_| 1 << asked.questions.len())];
        for (row, values) in values.chunks_exact_mut(width).enumerate() {
            let pattern = patterns.as_ref().map_or(0, |patterns| usize::from(patterns[row]));
            if patterns.is_none() {
                starts[0] = None;
                solved.clear();
            }
            let start = *starts[pattern].get_or_insert_with(|| {
                let start = solved.len();
                solved.resize(start + cells.len(), 0.0);
                let goes_right =
                    |split: usize| self.going_right[by_split[split] as usize * self.rows + row];
                for (set, amount) in ledger.dividends(tree, goes_right, &mut self.amounts) {
                    self.effects.share(set, amount, asked.players.len(), &mut solved[start..]);
                }
                start
            });
            for (&cell, value) in cells.iter().zip(&solved[start..]) {
                values[first + cell] += value;
            }
        }
    }

    /// Each row's answers to `questions` as bits, if it is worth sharing the work.
    fn patterns(&self, questions: &[usize]) -> Option<Vec<u16>> {
        if self.rows == 1 || questions.len() > MOST_SHARED_QUESTIONS {
            return None;
        }
        let mut patterns = vec![0_u16; self.rows];
        for &question in questions {
            let answers = &self.going_right[question * self.rows..];
            for (pattern, &goes_right) in patterns.iter_mut().zip(answers) {
                *pattern = *pattern << 1 | u16::from(goes_right);
            }
        }
        Some(patterns)
    }
}

impl Effects {
    /// Where a tree's players, or their pairs, are among one output's values.
    fn cells(self, players: &[usize], features: usize) -> Vec<usize> {
        match self {
            Self::Values => players.to_vec(),
            Self::Interactions => {
                players.iter().flat_map(|i| players.iter().map(move |j| i * features + j)).collect()
            }
        }
    }

    /// Adds a set's dividend to the cells of a tree with so many `players`.
    #[inline]
    fn share(self, set: u64, amount: f64, players: usize, cells: &mut [f64]) {
        let size = f64::from(set.count_ones());
        let each = amount / size;
        match self {
            Self::Values => bits(set).for_each(|player| cells[player] += each),
            Self::Interactions => {
                let pair = amount / (2.0 * (size - 1.0));
                let alone = if size > 1.0 { each - amount / 2.0 } else { each };
                for i in bits(set) {
                    bits(set)
                        .for_each(|j| cells[i * players + j] += if i == j { alone } else { pair });
                }
            }
        }
    }
}
