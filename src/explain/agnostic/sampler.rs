//! An estimate from draws: which background row is drawn next, and when to stop.
//!
//! The rows take turns, in a random order. Nothing here depends on the clock or on who is asking, so
//! an estimate that was paused, or shown while rough, ends with the same digits.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ndarray::{Array2, Axis};
use rand::seq::SliceRandom;

use super::draws::Starts;
use super::tally::{Spread, Tally};
use super::{Game, MOMENT, SLICE};
use crate::job::Progress;
use crate::stats::{Random, extent, seeded};

/// The largest standard error of a risk. A quarter of a point is over three times as much.
const POINTS: f64 = 0.0008;
/// For a small risk, a share of the values' range, but no less than is worth showing.
const RISK_SHARE: f64 = 0.01;
const FINEST_POINTS: f64 = 0.000_01;
/// The largest standard error of anything else, as a share of the values' range.
const SHARE: f64 = 0.005;

/// With fewer, a rare order that matters is too often missed, and the errors look small.
const FEWEST_DRAWS: usize = 256;
const FEWEST_ROUGH_DRAWS: usize = 12;
/// The errors of a whole background rest on the repeats alone, and a few rows hold most noise.
const FEWEST_ROUGH_REPEATS: usize = 32;
const MOST_DRAWS: usize = 60_000;
const MOST_STEPS: usize = 4_000_000;
/// Values that are held for the rows that have been drawn.
const MOST_HELD: usize = 1 << 24;
/// Rows that are prepared together. A background of no more is always drawn whole.
pub const BLOCK: usize = 256;
/// So many rows are drawn once before any is drawn twice.
const FIRST_ROWS: usize = 32;

/// When to stop.
#[derive(Debug, Clone, Copy)]
pub enum Goal {
    /// When the errors are small. While some rows have not been drawn, they may be `slack` times larger.
    Accuracy {
        slack: f64,
    },
    Draws(usize),
}

#[derive(Clone)]
pub struct Estimate {
    /// Both `[output][feature]`.
    pub values: Array2<f64>,
    pub errors: Array2<f64>,
    pub orders: usize,
    /// `None` unless it has aimed at an accuracy, and stopped.
    pub converged: Option<bool>,
}

/// What is known of one patient before any draw.
pub struct Known<'a> {
    pub row: &'a [f64],
    /// `[output][feature]`: the values of the parts that are exact.
    pub exact: Array2<f64>,
    /// `[output]`: what the other parts' values must add up to.
    pub totals: Vec<f64>,
}

/// The work so far for one patient.
pub struct Sampler {
    goal: Goal,
    random: Random,
    /// The background's rows, in the order of their turns. A place is an index into it.
    rows: Vec<usize>,
    /// The first has only the rows that a first answer needs, since each costs nearly a draw to prepare.
    blocks: Vec<Rc<Starts>>,
    first_block: usize,
    /// The place that is drawn next, and how many draws each has by the end of this round.
    place: usize,
    quota: usize,
    /// The draws that have been given to each place so far.
    given: Vec<usize>,
    /// Places that are drawn out of turn, from the last, for the sake of a rare feature.
    owed: Vec<usize>,
    tally: Tally,
    /// The number of draws at which the errors are next looked at.
    wanted: usize,
    found: Option<Estimate>,
}

/// With `is_rough` it stops after a moment's work, if it has not finished by then.
pub async fn estimate(
    state: &RefCell<Sampler>,
    game: &Game<'_>,
    known: &Known<'_>,
    is_rough: bool,
    progress: &Progress,
) -> Estimate {
    let rough_draws = rough_draws(game);
    loop {
        let (draws, block, starts) = {
            let sampler = state.borrow();
            let draws = sampler.tally.draws();
            if let Some(found) = &sampler.found {
                return found.clone();
            }
            if is_rough && draws >= rough_draws && sampler.has_errors() {
                return sampler.so_far(game, known).0;
            }
            let block = sampler.block();
            (draws, block, sampler.blocks.get(block).cloned())
        };
        // The number of draws is not known beforehand.
        let progress = progress.rest(draws, draws + 2 * FEWEST_DRAWS).still();
        let Some(starts) = starts else {
            let places = state.borrow().places_of(block);
            let rows = game.background.select(Axis(0), &state.borrow().rows[places]);
            let starts = Starts::new(game, known.row, rows, &progress).await;
            // Another job may have got there during a pause.
            let blocks = &mut state.borrow_mut().blocks;
            if blocks.len() == block {
                blocks.push(Rc::new(starts));
            }
            continue;
        };
        state.borrow_mut().advance(game, known, &starts);
        progress.reach(0, 1).await;
    }
}

fn rough_draws(game: &Game) -> usize {
    ((MOMENT / game.cost_of_draw()) as usize).max(FEWEST_ROUGH_DRAWS)
}

impl Sampler {
    pub fn new(game: &Game, goal: Goal, seed: u64) -> Self {
        let size = game.background.nrows();
        let mut random = seeded(seed);
        let mut rows: Vec<_> = (0..size).collect();
        rows.shuffle(&mut random);
        let wanted = match goal {
            Goal::Accuracy { .. } if size <= BLOCK => FEWEST_DRAWS.max(2 * size),
            Goal::Accuracy { .. } => FEWEST_DRAWS,
            Goal::Draws(count) => count.max(Tally::FEWEST),
        };
        let first_block = if matches!(goal, Goal::Draws(_)) { wanted } else { rough_draws(game) };
        Self {
            goal,
            random,
            rows,
            blocks: Vec::new(),
            first_block: first_block.min(BLOCK),
            place: 0,
            quota: 1,
            given: vec![0; size],
            owed: Vec::new(),
            tally: Tally::new(game.outputs.len() * game.background.ncols()),
            wanted,
            found: None,
        }
    }

    fn next_place(&self) -> usize {
        self.owed.last().copied().unwrap_or(self.place)
    }

    /// The one that the next place is in.
    fn block(&self) -> usize {
        (self.next_place() + BLOCK - self.first_block) / BLOCK
    }

    fn places_of(&self, block: usize) -> Range<usize> {
        let end = self.first_block + block * BLOCK;
        end.saturating_sub(BLOCK)..end.min(self.rows.len())
    }

    fn has_errors(&self) -> bool {
        let repeats = match self.goal {
            Goal::Accuracy { .. } => FEWEST_ROUGH_REPEATS,
            // A plot pools the errors of its many patients.
            Goal::Draws(_) => Tally::FEWEST,
        };
        self.tally.has_errors(self.rows.len(), repeats)
    }

    /// Takes a batch of draws from the block that `starts` are.
    fn advance(&mut self, game: &Game, known: &Known, starts: &Starts) {
        let width = game.outputs.len() * known.row.len();
        let most = ((SLICE / game.cost_of_draw()) as usize).min(MOST_HELD / 16 / width);
        let count = most.clamp(4, BLOCK).min(self.wanted - self.tally.draws());
        let places = self.places_of(self.block());
        let mut turns = Vec::new();
        while turns.len() < count && places.contains(&self.next_place()) {
            turns.push(self.owed.pop().unwrap_or_else(|| self.take_turn()) - places.start);
        }
        let credits = starts.draw(game, known.row, &turns, &mut self.random);
        for (start, credits) in turns.into_iter().zip(credits.outer_iter()) {
            self.tally.add(places.start + start, credits.as_slice().expect("a row is a slice"));
        }
        if self.tally.draws() == self.wanted {
            self.review(game, known);
        }
    }

    /// The place whose turn it is.
    fn take_turn(&mut self) -> usize {
        let size = self.rows.len();
        let taken = self.place;
        self.given[taken] += 1;
        // In the first round a few rows are drawn twice, to tell the orders' noise from the rows'.
        let stride = (size / 128).max(2);
        let is_twice = |place: usize| place >= FIRST_ROWS && place.is_multiple_of(stride);
        while self.given[self.place] >= self.quota.max(1 + usize::from(is_twice(self.place))) {
            self.place = (self.place + 1) % size;
            if self.place == 0 {
                // Draws from one row are cheaper together.
                self.quota += (self.quota / 4).clamp(1, 8);
            }
        }
        taken
    }

    /// Finishes, or says how many draws are wanted.
    fn review(&mut self, game: &Game, known: &Known) {
        let draws = self.tally.draws();
        if !self.has_errors() {
            self.wanted += 1;
            return;
        }
        let Goal::Accuracy { slack } = self.goal else {
            self.found = Some(self.so_far(game, known).0);
            return;
        };
        let steps = 2 * game.parts.iter().map(|part| part.players.len()).max().unwrap_or(1);
        let most = (MOST_STEPS / steps).clamp(4 * FEWEST_DRAWS, MOST_DRAWS);
        self.owed = self.tally.owed(game, known.row, &self.rows);
        self.owed.truncate(most.saturating_sub(draws));
        if !self.owed.is_empty() {
            self.wanted += self.owed.len();
            return;
        }
        let (estimate, order_errors) = self.so_far(game, known);
        let tolerances = tolerances(&estimate.values, game.is_risk);
        let order_excess = excess(&order_errors, &tolerances);
        let excess = order_excess.max(excess(&estimate.errors, &tolerances) / slack);

        let is_full = self.tally.rows() < self.rows.len() && self.tally.held() > MOST_HELD;
        let is_finite = estimate.values.iter().all(|value| value.is_finite());
        if excess <= 1.0 || draws >= most || is_full || !is_finite {
            self.found = Some(Estimate { converged: Some(excess <= 1.0), ..estimate });
            return;
        }
        // Errors fall faster while there are new rows to draw.
        let fastest = if self.tally.rows() < self.rows.len() { 1.4 } else { 3.0 };
        let growth = (1.03 * excess * excess).min(fastest).max(1.1);
        self.wanted = ((draws as f64 * growth) as usize).min(most);
    }

    /// With the part of its errors that is due to the orders.
    fn so_far(&self, game: &Game, known: &Known) -> (Estimate, Array2<f64>) {
        let Spread { values, errors, order_errors } = self.tally.spread(game, known, &self.rows);
        let estimate = Estimate {
            values: values + &known.exact,
            errors,
            orders: 2 * self.tally.draws(),
            converged: None,
        };
        (estimate, order_errors)
    }
}

/// The largest standard error that is good enough for each output. Risks share one scale.
fn tolerances(values: &Array2<f64>, is_risk: bool) -> Vec<f64> {
    let range = |values: &mut dyn Iterator<Item = &f64>| {
        let [low, high] = extent(values.copied().chain([0.0]));
        high - low
    };
    if is_risk {
        let tolerance = (RISK_SHARE * range(&mut values.iter())).clamp(FINEST_POINTS, POINTS);
        return vec![tolerance; values.nrows()];
    }
    values.outer_iter().map(|own| SHARE * range(&mut own.iter()) + f64::EPSILON).collect()
}

/// The largest error, as a multiple of its tolerance.
fn excess(errors: &Array2<f64>, tolerances: &[f64]) -> f64 {
    let excesses = errors.indexed_iter().map(|((output, _), error)| error / tolerances[output]);
    excesses.fold(0.0, f64::max)
}
