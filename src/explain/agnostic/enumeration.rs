//! Exact values from every coalition of the features on which the patient and a background row differ.

use std::cell::RefCell;

use ndarray::{Array2, ArrayView2};

use super::{Game, Part, SLICE};
use crate::job::{BATCH_ROWS, Progress};
use crate::model::Scale;

/// The work so far for one patient. Each part plays a game against each background row in turn.
#[derive(Default)]
pub struct Enumeration {
    /// The games that have been credited.
    played: usize,
    /// `[coalition][output]`, of the next game's first coalitions.
    worths: Vec<f64>,
    /// `[output][feature]`
    sums: Vec<f64>,
}

/// `[output][feature]`
pub async fn values(
    state: &RefCell<Enumeration>,
    game: &Game<'_>,
    row: &[f64],
    progress: &Progress,
) -> Array2<f64> {
    let size = game.background.nrows();
    let games = game.parts.len() * size;
    state.borrow_mut().sums.resize(game.outputs.len() * row.len(), 0.0);
    loop {
        let played = state.borrow().played;
        if played == games {
            let sums = state.borrow().sums.clone();
            return game.shaped(sums) / size as f64;
        }
        state.borrow_mut().advance(game, row);
        progress.reach(played, games).await;
    }
}

impl Enumeration {
    /// Predicts one batch, and credits the games that it completes.
    fn advance(&mut self, game: &Game, row: &[f64]) {
        let size = game.background.nrows();
        let part = game.parts[self.played / size];
        let outputs = game.outputs.len();
        let most = ((SLICE / part.cost) as usize).clamp(16, 4 * BATCH_ROWS);
        let most = most.min((BATCH_ROWS * BATCH_ROWS).div_ceil(row.len()));

        let mut hybrids = Vec::with_capacity(most * row.len());
        let mut completed = Vec::new();
        let mut first = self.worths.len() / outputs;
        for other in game.background.outer_iter().skip(self.played % size) {
            let other = other.to_vec();
            let players = part.differing(row, &other);
            let last = (1 << players.len()).min(first + most - hybrids.len() / row.len());
            write_hybrids([&other, row], &players, first..last, &mut hybrids);
            if last < 1 << players.len() {
                break;
            }
            completed.push(players);
            first = 0;
        }
        let hybrids = ArrayView2::from_shape((hybrids.len() / row.len(), row.len()), &hybrids);
        let model = part.explainer.model();
        let mut margins = model.predict(hybrids.expect("they are whole rows"), Scale::Margin);
        let width = margins.ncols();
        let predictions = margins.as_slice_mut().expect("a new array is row-major");
        part.respond(predictions);
        for predictions in predictions.chunks_exact(width) {
            self.worths.extend(predictions[game.outputs.clone()].iter().copied());
        }

        let mut used = 0;
        for players in &completed {
            let worths = &self.worths[used..][..outputs << players.len()];
            credit(part, players, worths, outputs, &mut self.sums);
            used += worths.len();
        }
        self.worths.drain(..used);
        self.played += completed.len();
    }
}

/// A row for each coalition, whose bits say which `players` have the second of the `rows`' values.
fn write_hybrids(
    rows: [&[f64]; 2],
    players: &[usize],
    coalitions: std::ops::Range<usize>,
    hybrids: &mut Vec<f64>,
) {
    let mut hybrid = rows[0].to_vec();
    let mut before = 0;
    for coalition in coalitions {
        let changed = usize::BITS - (coalition ^ before).leading_zeros();
        for (bit, &feature) in players[..changed as usize].iter().enumerate() {
            hybrid[feature] = rows[coalition >> bit & 1][feature];
        }
        hybrids.extend_from_slice(&hybrid);
        before = coalition;
    }
}

/// Adds one game's Shapley values to `sums`.
fn credit(part: &Part, players: &[usize], worths: &[f64], outputs: usize, sums: &mut [f64]) {
    let count = players.len();
    // size!·(count − 1 − size)!/count!
    let weight = |size: usize| {
        (1..=size).map(|k| k as f64 / (count - k) as f64).product::<f64>() / count as f64
    };
    let weights: Vec<_> = (0..count).map(weight).collect();
    let features = sums.len() / outputs;
    for (player, &feature) in players.iter().enumerate() {
        let bit = 1 << player;
        for output in 0..outputs {
            let gain = |others: usize| {
                let without = others + (others & !(bit - 1));
                let worth = |coalition: usize| worths[coalition * outputs + output];
                weights[others.count_ones() as usize] * (worth(without | bit) - worth(without))
            };
            let value: f64 = (0..1 << (count - 1)).map(gain).sum();
            sums[output * features + feature] += part.weight * value;
        }
    }
}
