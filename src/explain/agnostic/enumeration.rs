//! Exact values from every coalition: 2^players × background rows predictions.

use ndarray::Array2;

use super::Game;
use crate::job::Progress;

/// `[player][output]`
pub async fn values(game: &Game<'_>, progress: &Progress) -> Array2<f64> {
    let players = game.players.len();
    let worth =
        game.worth(1 << players, |coalition, player| coalition >> player & 1 == 1, progress).await;
    // size!·(players − 1 − size)!/players!
    let weight = |size: usize| {
        (1..=size).map(|k| k as f64 / (players - k) as f64).product::<f64>() / players as f64
    };
    let weights: Vec<_> = (0..players).map(weight).collect();
    Array2::from_shape_fn((players, game.outputs), |(player, output)| {
        let without = (0..worth.nrows()).filter(|coalition| coalition >> player & 1 == 0);
        let gain = |coalition: usize| {
            worth[(coalition | 1 << player, output)] - worth[(coalition, output)]
        };
        without.map(|coalition| weights[coalition.count_ones() as usize] * gain(coalition)).sum()
    })
}
