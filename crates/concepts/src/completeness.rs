//! ConceptSHAP (Yeh et al., 2020): how much of the score can be recovered from some concepts alone, and each
//! one's Shapley value in that.

use bedside_attribution::{Game, Method, Play};
use bedside_job::Progress;
use bedside_stats::ridge::penalised_inverse;
use bedside_stats::{mean, mean_and_error};
use ndarray::{Array1, Array2, aview1};

/// Every set of them is tried.
pub const MOST_PLAYERS: usize = 10;
/// For concepts of variance 1. It only keeps two that are alike from cancelling each other.
const PENALTY: f64 = 1.0;

/// Each figure comes with its standard error over the cases.
pub struct Completeness {
    /// R², with each case's score predicted by a fit to the others.
    pub whole: (f64, f64),
    /// They add up to it.
    pub shares: Vec<(f64, f64)>,
}

impl Completeness {
    /// Each of `amounts` has how much of one concept each case shows. `None` if the scores do not vary, or
    /// there are no concepts or too many.
    pub async fn of(amounts: &[Vec<f64>], scores: &[f64], progress: &Progress) -> Option<Self> {
        let players = Some(amounts.len()).filter(|&count| count <= MOST_PLAYERS)?;
        scores.iter().find(|&&score| score != scores[0])?;
        let steps = Some(1 << MOST_PLAYERS);
        let play = Play { steps, affordable: 0, seed: 0, draws_sizes: false };
        let game = Game::new(Method::Shapley, players, &play).ok()?;
        let columns: Vec<_> = amounts.iter().map(|own| standardised(own)).collect();
        let scores = standardised(scores);
        let mut losses = vec![Vec::new(); scores.len()];
        for turn in 0..game.turns() {
            let kept = columns.iter().zip(game.kept(turn)).filter(|own| own.1).map(|own| own.0);
            let misses = held_out_misses(&Vec::from_iter(kept), &scores);
            losses.iter_mut().zip(misses).for_each(|(own, miss)| own.push(miss * miss));
            progress.part(0, 2).reach(turn, game.turns()).await;
        }
        // Shapley values are linear, so each case has its own, and their spread gives the error.
        let mut gains = Vec::new();
        for (case, own) in losses.iter().enumerate() {
            gains.push(game.shares(own, progress).await.values);
            progress.part(1, 2).reach(case, losses.len()).await;
        }
        let unaided = mean(losses.iter().map(|own| own[0]));
        let share_of = |gain: &dyn Fn(&[f64]) -> f64| {
            let share = -mean(gains.iter().map(|own| gain(own))) / unaided;
            let influence = |(own, loss): (&Vec<f64>, &Vec<f64>)| gain(own) + share * loss[0];
            let influences = Vec::from_iter(gains.iter().zip(&losses).map(influence));
            (share, mean_and_error(&influences).1 / unaided)
        };
        Some(Self {
            whole: share_of(&|own| own.iter().sum()),
            shares: (0..players).map(|player| share_of(&|own| own[player])).collect(),
        })
    }
}

/// All zeros if they do not vary.
fn standardised(values: &[f64]) -> Array1<f64> {
    let middle = mean(values.iter().copied());
    let centred = &aview1(values) - middle;
    let deviation = (centred.dot(&centred) / values.len() as f64).sqrt();
    if deviation > 1e-12 * middle.abs() { centred / deviation } else { centred * 0.0 }
}

/// Of ridge regression, with each case left out in turn. The columns and scores are centred.
fn held_out_misses(columns: &[&Array1<f64>], scores: &Array1<f64>) -> Vec<f64> {
    let count = columns.len();
    let products = Array2::from_shape_fn((count, count), |(a, b)| columns[a].dot(columns[b]));
    let inverse = if count == 0 { products } else { penalised_inverse(products, PENALTY) };
    let mut misses = scores.clone();
    let mut kept = vec![1.0 - 1.0 / scores.len() as f64; scores.len()];
    for (column, weights) in columns.iter().zip(inverse.outer_iter()) {
        let mut solved = Array1::zeros(scores.len());
        columns.iter().zip(weights).for_each(|(own, &weight)| solved.scaled_add(weight, own));
        misses.scaled_add(-solved.dot(scores), column);
        kept.iter_mut().zip(solved.iter().zip(*column)).for_each(|(own, (a, b))| *own -= a * b);
    }
    misses.iter().zip(kept).map(|(miss, kept)| miss / kept).collect()
}
