//! Interventional Shapley values of a model that is known only through its predictions.

mod enumeration;
mod kernel;

use std::ops::Range;

use ndarray::{Array1, Array2, Array3, ArrayView1, ArrayView2, Axis, s};

use super::{Attribution, Provenance, ShapOptions, Target};
use crate::job::{BATCH_ROWS, Progress};
use crate::model::{Model, Scale};
use crate::words::say;
use crate::{Result, limits};

/// 4,096 coalitions: about what KernelSHAP would need anyway.
pub const MOST_ENUMERATED: usize = 12;

/// The same against one row, where a coalition costs one prediction.
const MOST_ENUMERATED_CHANGES: usize = 15;

pub struct Estimate {
    /// Both `[player][output]`.
    pub values: Array2<f64>,
    pub errors: Array2<f64>,
    pub coalitions: usize,
    pub converged: bool,
}

impl Attribution {
    /// Takes one row's estimate, whose rows belong to `players`.
    pub(super) fn record(&mut self, row: usize, players: &[usize], estimate: &Estimate, seed: u64) {
        let errors = self.errors.get_or_insert_with(|| Array3::zeros(self.values.raw_dim()));
        for (player, &feature) in players.iter().enumerate() {
            self.values.slice_mut(s![row, .., feature]).assign(&estimate.values.row(player));
            errors.slice_mut(s![row, .., feature]).assign(&estimate.errors.row(player));
        }
        let provenance = &mut self.provenance;
        provenance.exact = false;
        provenance.seed = Some(seed);
        provenance.samples = provenance.samples.max(Some(estimate.coalitions));
        provenance.converged = Some(estimate.converged && provenance.converged != Some(false));
    }
}

/// Fills in `result`, whose baseline is already there.
pub async fn explain(
    model: &Model,
    rows: ArrayView2<'_, f64>,
    background: ArrayView2<'_, f64>,
    options: ShapOptions,
    result: &mut Attribution,
    progress: &Progress,
) -> Result<()> {
    let players: Vec<_> = model.features_read().into_iter().collect();
    limits::KERNEL_FEATURES.check(players.len())?;
    let is_exact = players.len() <= MOST_ENUMERATED;
    for (index, row) in rows.outer_iter().enumerate() {
        let progress = progress.part(index, rows.nrows());
        let game = Game {
            model,
            scale: options.scale,
            row,
            background: background.view(),
            players: &players,
            outputs: result.baseline.len(),
        };
        if is_exact {
            let values = enumeration::values(&game, &progress).await;
            for (&feature, values) in players.iter().zip(values.outer_iter()) {
                result.values.slice_mut(s![index, .., feature]).assign(&values);
            }
        } else {
            let estimate = kernel::estimate(&game, options.seed, &progress).await;
            result.record(index, &players, &estimate, options.seed);
        }
    }
    result.provenance.method =
        if is_exact { say!(method_enumeration) } else { say!(method_kernel_shap) };
    Ok(())
}

/// The Shapley values of `later` against `earlier` alone. The `players` are what differs between them.
pub async fn between(
    target: Target<'_>,
    [earlier, later]: [ArrayView1<'_, f64>; 2],
    players: &[usize],
    seed: u64,
    progress: &Progress,
) -> Result<Attribution> {
    limits::KERNEL_FEATURES.check(players.len())?;
    let Target { model, scale, .. } = target;
    let baseline = Array1::from(model.predict_row(earlier, scale));
    let outputs = baseline.len();
    let mut result = Attribution {
        baseline,
        values: Array3::zeros((1, outputs, later.len())),
        errors: None,
        provenance: Provenance::exact(say!(method_enumeration), model, scale).against(1),
    };
    let background = earlier.insert_axis(Axis(0));
    let game =
        Game { model, scale, row: later.view(), background: background.view(), players, outputs };
    if players.len() > MOST_ENUMERATED_CHANGES {
        result.record(0, players, &kernel::estimate(&game, seed, progress).await, seed);
        result.provenance.method = say!(method_kernel_shap);
    } else {
        let values = enumeration::values(&game, progress).await;
        for (&feature, values) in players.iter().zip(values.outer_iter()) {
            result.values.slice_mut(s![0, .., feature]).assign(&values);
        }
    }
    Ok(result)
}

/// A coalition is worth the mean prediction when its players take the row's values.
struct Game<'a> {
    model: &'a Model,
    scale: Scale,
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
        let parts = self.background.axis_chunks_iter(Axis(0), BATCH_ROWS);
        let count = parts.len();
        for (index, part) in parts.enumerate() {
            let progress = progress.part(index, count);
            let at_once = BATCH_ROWS / part.nrows();
            for first in (0..coalitions).step_by(at_once) {
                progress.reach(first, coalitions).await;
                let batch = first..coalitions.min(first + at_once);
                let hybrids = self.hybrids(part, batch.clone(), &includes);
                let predictions = self.model.predict(hybrids.view(), self.scale);
                let by_coalition = predictions.axis_chunks_iter(Axis(0), part.nrows());
                for (coalition, predictions) in batch.zip(by_coalition) {
                    sums.row_mut(coalition).scaled_add(1.0, &predictions.sum_axis(Axis(0)));
                }
            }
        }
        sums / self.background.nrows() as f64
    }

    /// For each coalition in turn, the `others` with the row's values for its players.
    fn hybrids(
        &self,
        others: ArrayView2<f64>,
        coalitions: Range<usize>,
        includes: impl Fn(usize, usize) -> bool,
    ) -> Array2<f64> {
        let mut hybrids = Array2::zeros((coalitions.len() * others.nrows(), self.row.len()));
        let by_coalition = hybrids.axis_chunks_iter_mut(Axis(0), others.nrows());
        for (coalition, mut rows) in coalitions.zip(by_coalition) {
            rows.assign(&others);
            for (player, &feature) in self.players.iter().enumerate() {
                if includes(coalition, player) {
                    rows.column_mut(feature).fill(self.row[feature]);
                }
            }
        }
        hybrids
    }
}
