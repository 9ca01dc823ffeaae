//! Elementary effects (Morris, 1991; Campolongo et al., 2007). Each path starts at random levels, and moves
//! every feature once, in a random order.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::audit::Study;
use crate::job::Progress;
use crate::stats::proportion::Estimate;
use crate::stats::{Distribution, Random, mean_and_error};

pub const LEVELS: usize = 4;
/// A move is of half the levels, up or down.
const MOVE: usize = LEVELS / 2;
/// The same, on a scale from 0 at the lowest level to 1 at the highest.
const JUMP: f64 = MOVE as f64 / (LEVELS - 1) as f64;
/// Predictions for the whole screening.
const BUDGET: usize = 20_000;
/// It is given one part in this many of a method's time.
const PARTS: usize = 4;

pub struct Screened {
    pub feature: usize,
    pub mu_star: Estimate,
    pub sigma: f64,
}

pub fn paths_for(study: Study, features: usize) -> usize {
    (study.affordable(BUDGET, PARTS) / (features + 1)).clamp(10, 500)
}

pub async fn screen(
    study: Study<'_>,
    players: &[usize],
    paths: usize,
    random: &mut Random,
    progress: &Progress,
) -> Vec<Screened> {
    let grid: Vec<_> =
        players.iter().map(|&feature| level_values(study.cohort.of(feature))).collect();
    let steps = players.len() + 1;
    let mut levels = vec![0usize; players.len()];
    let mut turns: Vec<usize> = Vec::new();
    // For each step of each path: who moves, and how far.
    let mut moves = Vec::new();
    let mut fill = |index: usize, row: &mut [f64]| {
        if let Some(turn) = (index % steps).checked_sub(1) {
            let player = turns[turn];
            levels[player] = (levels[player] + MOVE) % LEVELS;
            moves.push((player, if levels[player] >= MOVE { JUMP } else { -JUMP }));
        } else {
            levels.fill_with(|| random.random_range(0..LEVELS));
            turns = (0..players.len()).collect();
            turns.shuffle(random);
        }
        for (player, &feature) in players.iter().enumerate() {
            row[feature] = grid[player][levels[player]];
        }
    };
    let start = study.cohort.rows.row(0);
    let walked = study.target().predict_made(start, paths * steps, &mut fill, progress).await;
    // `[player][path]`
    let mut effects = vec![Vec::new(); players.len()];
    for (step, (player, jump)) in walked.chunks(steps).flat_map(|path| path.windows(2)).zip(moves) {
        effects[player].push((step[1] - step[0]) / jump);
    }
    players
        .iter()
        .zip(&effects)
        .map(|(&feature, effects)| Screened::new(feature, effects))
        .collect()
}

impl Screened {
    fn new(feature: usize, effects: &[f64]) -> Self {
        let sizes: Vec<_> = effects.iter().map(|effect| effect.abs()).collect();
        let (mean_size, size_error) = mean_and_error(&sizes);
        let (_, error) = mean_and_error(effects);
        Self {
            feature,
            mu_star: Estimate::around(mean_size, size_error),
            sigma: error * (effects.len() as f64).sqrt(),
        }
    }
}

/// The middle of each quarter of the values that are present.
fn level_values(seen: &Distribution) -> [f64; LEVELS] {
    let values: [f64; LEVELS] =
        std::array::from_fn(|level| seen.quantile((level as f64 + 0.5) / LEVELS as f64));
    let usual = values[0];
    if usual != values[LEVELS - 1] {
        return values;
    }
    // Nearly all have one value, so half the levels stand for the rest.
    let rest: Vec<_> = seen.sorted.iter().copied().filter(|&value| value != usual).collect();
    let Some(&other) = rest.get(rest.len() / 2) else { return values };
    std::array::from_fn(|level| if level < MOVE { usual.min(other) } else { usual.max(other) })
}
