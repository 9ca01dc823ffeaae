//! Partial dependence (Friedman, 2001), and the single patients' curves that it averages (ICE).

use super::{Sample, Study};
use crate::assess::direction::{Reversal, reversal};
use crate::job::Progress;
use crate::model::check_finite;
use crate::order::Order;
use crate::stats::{mean_and_error, order};
use crate::{Result, limits};

pub const GRID_POINTS: usize = 30;
const MOST_LEVELS: usize = 15;
/// The quantiles between which a grid lies.
const CENTRAL: [f64; 2] = [0.02, 0.98];
/// A level that so many patients have is on the grid, however extreme it is.
const COMMON_LEVEL: usize = 10;

pub struct Curves {
    /// `[grid point]`
    pub mean: Vec<f64>,
    /// The largest standard error of a mean, against that over the whole cohort.
    pub error: f64,
    /// `[row][grid point]`, flat.
    pub ice: Vec<f64>,
    /// Where the mean runs against the card's expected direction.
    pub reversal: Option<Reversal>,
}

/// Observed values only: over the central 96%, or the commonest categories. Missing comes last, if it occurs.
pub fn observed_grid(study: Study, feature: usize) -> Vec<f64> {
    let seen = study.cohort.of(feature);
    let is_numeric = study.feature(feature).is_numeric();
    let mut grid = if is_numeric && seen.has_more_levels_than(MOST_LEVELS) {
        seen.grid(GRID_POINTS, CENTRAL)
    } else {
        let mut levels: Vec<_> = seen.levels().collect();
        levels.order_by_key(|&(_, count)| std::cmp::Reverse(count));
        if is_numeric && levels.len() > 2 {
            let [low, high] = CENTRAL.map(|share| seen.quantile(share));
            levels.retain(|&(level, count)| count >= COMMON_LEVEL || (low..=high).contains(&level));
        }
        levels.into_iter().take(MOST_LEVELS).map(|(level, _)| level).collect()
    };
    grid.sort_by(f64::total_cmp);
    if seen.missing > 0 {
        grid.push(f64::NAN);
    }
    grid.retain(|&value| study.may_print(feature, value));
    grid
}

/// Every row of `sample` is predicted at every point of `grid`.
pub async fn curves(
    study: Study<'_>,
    sample: &Sample,
    feature: usize,
    grid: &[f64],
    progress: &Progress,
) -> Result<Curves> {
    let size = limits::RESULT_VALUES.check_product(&[sample.rows.len(), grid.len()])?;
    let key = study.key("curves").counts(&[feature]).counts(&sample.rows).numbers(grid);
    let predicting = async {
        study.variants(sample).predict(feature, grid.len(), &|_, point| grid[point], progress).await
    };
    let ice = study.kept.get_or_run(key, size, predicting).await;
    let (means, errors): (Vec<_>, Vec<_>) =
        ice.columns().into_iter().map(|own| mean_and_error(&own.to_vec())).unzip();
    check_finite(&means)?;
    let left_out = 1.0 - sample.rows.len() as f64 / study.cohort.size() as f64;
    Ok(Curves {
        reversal: reversal_along(study, feature, grid, &means),
        mean: means,
        error: errors.into_iter().fold(f64::NAN, f64::max) * left_out.sqrt(),
        ice: ice.iter().copied().collect(),
    })
}

/// The card's directions are those of its outcome, and say nothing of another class.
fn reversal_along(study: Study, feature: usize, grid: &[f64], curve: &[f64]) -> Option<Reversal> {
    if !study.schema().is_outcome(study.output) {
        return None;
    }
    let mut points = order(grid);
    points.retain(|&point| !grid[point].is_nan());
    let values: Vec<_> = points.iter().map(|&point| grid[point]).collect();
    let heights: Vec<_> = points.iter().map(|&point| curve[point]).collect();
    reversal(study.feature(feature), study.quantity(), &values, &heights)
}
