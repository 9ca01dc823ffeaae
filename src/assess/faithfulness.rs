//! Whether the values that an explanation ranks highest are those that move the model.

use ndarray::{ArrayView1, ArrayView2, Axis};
use serde::Serialize;
use tsify::Tsify;

use crate::explain::Target;
use crate::explain::breakdown::mean_steps;
use crate::job::Progress;
use crate::stats::{by_size, correlation, mean};

/// How many of an explanation's reasons count as its top ones.
pub const TOP: usize = 3;
const LEAST_CORRELATION: f64 = 0.6;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Faithfulness {
    /// How far the prediction moves, on average, when the top and when the bottom reasons are replaced.
    pub top: f64,
    pub bottom: f64,
    /// Between each value, and what replacing its feature alone takes away.
    pub correlation: f64,
    pub passed: bool,
}

/// `contributions` has one for each feature.
pub async fn faithfulness(
    target: Target<'_>,
    row: ArrayView1<'_, f64>,
    contributions: &[f64],
    background: ArrayView2<'_, f64>,
    progress: &Progress,
) -> Faithfulness {
    let players = target.players();
    let own = target.of(row);
    let mut claimed: Vec<_> = players.iter().map(|&feature| contributions[feature]).collect();

    let ranked: Vec<_> = by_size(&claimed).into_iter().map(|player| players[player]).collect();
    let count = TOP.min(ranked.len() / 2);
    let mut moved = Vec::new();
    for features in [&ranked[..count.max(1).min(ranked.len())], &ranked[ranked.len() - count..]] {
        let others = target.without(row, features, background, &progress.still()).await;
        moved.push(mean(others.into_iter().map(|other| (own - other).abs())));
    }
    let [top, bottom] = [moved[0], moved[1]];

    let mut found = vec![0.0_f64; players.len()];
    for (done, other) in background.outer_iter().enumerate() {
        let progress = progress.part(done, background.nrows());
        let start = row.insert_axis(Axis(0));
        let without = mean_steps(target, other, start, players.chunks(1), &progress).await;
        for (found, without) in found.iter_mut().zip(without) {
            *found += (own - without) / background.nrows() as f64;
        }
    }
    // Replacing nothing takes nothing away, which gives even one feature a correlation.
    claimed.push(0.0);
    found.push(0.0);
    let correlation = correlation(&claimed, &found);
    let passed = top > bottom && correlation >= LEAST_CORRELATION;
    Faithfulness { top, bottom, correlation, passed }
}
