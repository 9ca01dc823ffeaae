//! Accumulated local effects (Apley and Zhu, 2020). Each patient is moved only across their own bin, so no
//! patient is tried who is far from a real one.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::workspace::context::CohortContext;
use ndarray::{ArrayView2, Axis};

use super::partial_dependence::shown_grid;
use crate::audit::Study;
use crate::explain::Setting;
use crate::methods::{Method, Place};
use crate::model::Scale;
use crate::narrate::{self, Effect};
use crate::plot::{Chart, Drawing, FeatureAxis, Ruler, Series, Style, Table, Tone};
use crate::present::{AboutCohort, Panel};
use crate::stats::{Distribution, extent, mean};
use crate::words::{Text, say};
use crate::{Error, Result};

/// The options of ALE.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct AleOptions {
    /// Required. It must be a number.
    pub feature: String,
    /// Their edges are observed quantiles. Default 20.
    pub bins: usize,
    /// The most rows to use, of which those that lack the value are left out. Default: all.
    pub sample: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Ale {
    pub feature: String,
    pub grid: Vec<f64>,
    /// `[grid point]`, centred on zero.
    pub effect: Vec<f64>,
    /// How many patients lie between each point and the one before.
    pub counts: Vec<usize>,
    pub provenance: Provenance,
    /// What is drawn, so that no extreme patient sets the axis.
    #[serde(skip)]
    shown_range: [f64; 2],
    #[serde(skip)]
    index: usize,
}

impl Default for AleOptions {
    fn default() -> Self {
        Self { feature: String::new(), bins: 20, sample: None }
    }
}

impl Method for AleOptions {
    type Context = CohortContext;
    type Output = Ale;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Ale> {
        let study = context.study(progress).await?;
        let index = study.schema().feature(&self.feature)?;
        let sample = study.sample_or_all(self.sample)?.values;
        let present: Vec<_> =
            (0..sample.nrows()).filter(|&row| !sample[(row, index)].is_nan()).collect();
        let rows = sample.select(Axis(0), &present);

        let allowed = study.cohort.of(index).sorted.len() / study.suppression.fewest.max(1);
        let bins = self.bins.min(allowed).clamp(1, rows.nrows().max(1));
        let grid = quantile_edges(&Distribution::new(rows.column(index)).sorted, bins);
        if grid.len() < 2 || !study.feature(index).is_numeric() {
            return Err(Error::Refused(say!(ale_needs_number)));
        }
        let (effect, counts) = accumulate(study, rows.view(), index, &grid, progress).await;
        let settings = [(Setting::Bins, bins as f64)];
        Ok(Ale {
            feature: study.name(index),
            grid,
            effect,
            counts,
            provenance: study.provenance(say!(method_local_effects), rows.nrows(), &settings),
            shown_range: extent(shown_grid(study, index)),
            index,
        })
    }

    fn provenance(&self, found: &Ale, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Ale, about: &AboutCohort, panel: &mut Panel) {
        found.present(about, panel);
    }
}

fn quantile_edges(sorted: &[f64], bins: usize) -> Vec<f64> {
    let edge = |edge: usize| {
        let rank = (edge as u64 * sorted.len() as u64).div_ceil(bins as u64) as usize;
        sorted.get(rank.saturating_sub(1)).copied()
    };
    let mut edges: Vec<_> = (0..=bins).filter_map(edge).collect();
    edges.dedup();
    edges
}

/// The centred effect at each point of `grid`, and the patients in the bin that ends there.
async fn accumulate(
    study: Study<'_>,
    rows: ArrayView2<'_, f64>,
    feature: usize,
    grid: &[f64],
    progress: &Progress,
) -> (Vec<f64>, Vec<usize>) {
    let bins: Vec<_> = rows.column(feature).iter().map(|&value| bin_of(grid, value)).collect();
    let mut to_start = |row: usize, values: &mut [f64]| values[feature] = grid[bins[row] - 1];
    let mut to_end = |row: usize, values: &mut [f64]| values[feature] = grid[bins[row]];
    let at_start = study.target().predict_changed(rows, &mut to_start, &progress.part(0, 2)).await;
    let at_end = study.target().predict_changed(rows, &mut to_end, &progress.part(1, 2)).await;

    let mut effect = vec![0.0; grid.len()];
    let mut counts = vec![0; grid.len()];
    for (row, &bin) in bins.iter().enumerate() {
        effect[bin] = effect[bin] + at_end[row] - at_start[row];
        counts[bin] += 1;
    }
    for bin in 1..grid.len() {
        effect[bin] = effect[bin - 1] + effect[bin] / counts[bin] as f64;
    }
    let centre = mean(bins.iter().map(|&bin| (effect[bin - 1] + effect[bin]) / 2.0));
    (effect.into_iter().map(|value| value - centre).collect(), counts)
}

/// The grid point at which a value's bin ends.
fn bin_of(grid: &[f64], value: f64) -> usize {
    grid.partition_point(|&edge| edge < value).clamp(1, grid.len() - 1)
}

impl Ale {
    pub(super) fn present(&self, about: &AboutCohort, panel: &mut Panel) {
        let [low, high] = self.shown_range;
        if low > high {
            panel.guide(say!(dependence_withheld));
            return;
        }
        let mut values: Vec<_> = self.grid.iter().map(|value| value.clamp(low, high)).collect();
        values.dedup();
        let guide = say!(caption_ale, feature = about.label(&self.feature));
        let chart = self.chart(&values, about).captioned(guide, [&self.provenance]);
        panel.chart(say!(ale_chart), about.titled(chart));
    }

    fn interpolated(&self, value: f64) -> f64 {
        let end = bin_of(&self.grid, value);
        let start = end - 1;
        let rise = self.effect[end] - self.effect[start];
        self.effect[start] + rise * (value - self.grid[start]) / (self.grid[end] - self.grid[start])
    }

    fn chart(&self, values: &[f64], about: &AboutCohort) -> Chart {
        let feature = about.feature(&self.feature);
        let curve: Vec<_> = values.iter().map(|&value| self.interpolated(value)).collect();
        let effect = about.effect(Scale::Response);
        let in_points = effect == Effect::Points;
        let scale = if in_points { 100.0 } else { 1.0 };
        let heights: Vec<_> = curve.iter().map(|change| scale * change).collect();

        let axis =
            FeatureAxis::new(feature, values, Some(about.cohort.population().of(self.index)));
        let line = Series::new(Text::default(), Style::Line, Tone::Accent, axis.line(&heights));
        let count: usize = self.counts.iter().sum();
        let ruler = Ruler::from_zero(about.with_unit(say!(
            ale_axis,
            noun = about.noun(),
            in_points,
            count
        )));
        let extremes = axis.extremes(&curve, |end| effect.text(end));
        let cells = |(&value, &change): (&f64, &f64)| {
            vec![narrate::plain_value(feature, value), effect.text(change)]
        };
        Chart {
            caption: Text::default(),
            title: say!(ale_title, feature = feature.label()),
            summary: say!(ale_summary, extremes),
            table: Table::new(
                [narrate::label(feature), say!(ale_effect)],
                values.iter().zip(&curve).map(cells),
            ),
            drawing: Drawing::graph(axis.graph(ruler, vec![line])),
        }
    }
}
