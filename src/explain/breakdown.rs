//! Break-down (Staniak and Biecek, 2018): the features are set to the patient's one after another,
//! strongest first. Unlike Shapley values, the steps depend on that order.

use ndarray::{Array1, Array3, ArrayView1, ArrayView2, Axis};

use super::{Attribution, Provenance, Target};
use crate::job::{BATCH_ROWS, Progress};
use crate::model::Walk;
use crate::stats::{by_size, mean};
use crate::words::say;

/// The mean prediction over `starts` after each step of each of `orders`, which switch features to
/// `row`'s. No row on the way is written out, so the cost need not grow as the square of the features.
pub async fn mean_steps(
    target: Target<'_>,
    row: ArrayView1<'_, f64>,
    starts: ArrayView2<'_, f64>,
    orders: std::slice::Chunks<'_, usize>,
    progress: &Progress,
) -> Vec<f64> {
    let steps: usize = orders.clone().map(<[usize]>::len).sum();
    let mut sums = vec![0.0_f64; steps];
    let size = (BATCH_ROWS / steps.max(1)).max(1);
    for (index, batch) in starts.axis_chunks_iter(Axis(0), size).enumerate() {
        progress.reach(index * size, starts.nrows()).await;
        let from = |start| orders.clone().map(move |order| Walk { start, order: order.to_vec() });
        let walks: Vec<_> = (0..batch.nrows()).flat_map(from).collect();
        let predictions = target.model.walker(row, batch, target.scale).predict(&walks);
        for (step, prediction) in predictions.column(target.output).iter().enumerate() {
            sums[step % steps] += prediction;
        }
    }
    sums.into_iter().map(|sum| sum / starts.nrows() as f64).collect()
}

/// The features that the model reads, by how far the patient's value alone moves the mean prediction.
pub async fn strongest_first(
    target: Target<'_>,
    row: ArrayView1<'_, f64>,
    background: ArrayView2<'_, f64>,
    progress: &Progress,
) -> Vec<usize> {
    let players = target.players();
    let baseline = mean(target.predict(background));
    let mut effects = mean_steps(target, row, background, players.chunks(1), progress).await;
    effects.iter_mut().for_each(|effect| *effect -= baseline);
    by_size(&effects).into_iter().map(|player| players[player]).collect()
}

/// Only the target's output is filled in.
pub async fn break_down(
    target: Target<'_>,
    row: ArrayView1<'_, f64>,
    background: ArrayView2<'_, f64>,
    order: &[usize],
    progress: &Progress,
) -> Attribution {
    let outputs = target.schema().outputs.len();
    let baseline = mean(target.predict(background));
    let mut values = Array3::zeros((1, outputs, row.len()));
    let whole = order.chunks(order.len().max(1));
    let means = mean_steps(target, row, background, whole, progress).await;
    let mut reached = baseline;
    for (&feature, next) in order.iter().zip(means) {
        values[(0, target.output, feature)] = next - reached;
        reached = next;
    }
    let provenance = Provenance::exact(say!(method_break_down), target.model, target.scale)
        .against(background.nrows());
    Attribution { baseline: Array1::from_elem(outputs, baseline), values, errors: None, provenance }
}
