//! Interventional Shapley values of a model that is known only through its predictions.

mod enumeration;
mod kernel;

use ndarray::{Array2, Array3, ArrayView1, ArrayView2, Axis, s};

use super::{Attribution, ShapOptions};
use crate::job::Progress;
use crate::model::{Model, Predictor};
use crate::{Result, limits};

/// 4,096 coalitions: about what KernelSHAP would need anyway.
const MOST_ENUMERATED: usize = 12;
/// Rows predicted between two pauses.
const BATCH: usize = 1024;

/// Fills in `result`, whose baseline is already there.
pub async fn explain(
    model: &Model,
    rows: ArrayView2<'_, f64>,
    background: ArrayView2<'_, f64>,
    options: ShapOptions,
    result: &mut Attribution,
    progress: &Progress,
) -> Result<()> {
    let players: Vec<_> = model.pipeline.features_read().into_iter().collect();
    limits::KERNEL_FEATURES.check(players.len())?;
    let (predictor, is_exact) = (model.on(options.scale), players.len() <= MOST_ENUMERATED);
    let mut errors = Array3::zeros(result.values.raw_dim());
    let (mut samples, mut converged) = (0, true);
    for (index, row) in rows.outer_iter().enumerate() {
        let progress = progress.part(index, rows.nrows());
        let game = Game {
            predictor: &predictor,
            row,
            background: background.view(),
            players: &players,
            outputs: result.baseline.len(),
        };
        let values = if is_exact {
            enumeration::values(&game, &progress).await
        } else {
            let estimate = kernel::estimate(&game, options.seed, &progress).await;
            (samples, converged) =
                (samples.max(estimate.coalitions), converged && estimate.converged);
            players
                .iter()
                .zip(estimate.errors.outer_iter())
                .for_each(|(&f, e)| errors.slice_mut(s![index, .., f]).assign(&e));
            estimate.values
        };
        players
            .iter()
            .zip(values.outer_iter())
            .for_each(|(&f, v)| result.values.slice_mut(s![index, .., f]).assign(&v));
    }
    let provenance = &mut result.provenance;
    provenance.method = if is_exact { "enumeration" } else { "KernelSHAP" }.to_owned();
    if !is_exact {
        (provenance.exact, provenance.seed) = (false, Some(options.seed));
        (provenance.samples, provenance.converged) = (Some(samples), Some(converged));
        result.errors = Some(errors);
    }
    Ok(())
}

/// A coalition is worth the mean prediction when its players take the row's values.
struct Game<'a> {
    predictor: &'a dyn Predictor,
    row: ArrayView1<'a, f64>,
    background: ArrayView2<'a, f64>,
    /// The features that the model reads. The others are worth nothing.
    players: &'a [usize],
    outputs: usize,
}

impl Game<'_> {
    /// `[coalition][output]`, where `includes(coalition, player)`.
    async fn worth(
        &self,
        coalitions: usize,
        includes: impl Fn(usize, usize) -> bool,
        progress: &Progress,
    ) -> Array2<f64> {
        let mut sums = Array2::zeros((coalitions, self.outputs));
        let parts = self.background.axis_chunks_iter(Axis(0), BATCH);
        let count = parts.len();
        for (index, part) in parts.enumerate() {
            let (size, progress) = (part.nrows(), progress.part(index, count));
            for first in (0..coalitions).step_by(BATCH / size) {
                progress.reach(first, coalitions).await;
                let batch = first..coalitions.min(first + BATCH / size);
                let mut hybrids = Array2::zeros((batch.len() * size, self.row.len()));
                for (coalition, mut hybrids) in
                    batch.clone().zip(hybrids.axis_chunks_iter_mut(Axis(0), size))
                {
                    hybrids.assign(&part);
                    for (_, &feature) in self
                        .players
                        .iter()
                        .enumerate()
                        .filter(|&(player, _)| includes(coalition, player))
                    {
                        hybrids.column_mut(feature).fill(self.row[feature]);
                    }
                }
                let predictions = self.predictor.predict(hybrids.view());
                for (coalition, predictions) in
                    batch.zip(predictions.axis_chunks_iter(Axis(0), size))
                {
                    sums.row_mut(coalition).scaled_add(1.0, &predictions.sum_axis(Axis(0)));
                }
            }
        }
        sums / self.background.nrows() as f64
    }
}
