//! Accumulated local effects (Apley and Zhu, 2020). Each patient is moved only across their own bin, so no
//! patient is tried who is far from a real one.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::workspace::context::CohortContext;
use ndarray::Axis;

use super::partial_dependence::shown_grid;
use crate::audit::{Sample, Study};
use crate::explain::Setting;
use crate::methods::{Method, Place};
use crate::model::Scale;
use crate::narrate::{self, Effect};
use crate::plot::{Chart, Drawing, FeatureAxis, Ruler, Series, Style, Table, Tone};
use crate::present::{AboutCohort, Panel};
use crate::stats::{Distribution, extent, mean, mean_and_error};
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
    /// The standard error of the change from the first point to the last. No other change has a larger.
    pub error: f64,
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
        let Sample { mut rows, .. } = study.sample_or_all(self.sample)?;
        rows.retain(|&row| !study.cohort.rows[(row, index)].is_nan());
        let sample = Sample { values: study.cohort.rows.select(Axis(0), &rows), rows };
        let rows = &sample.values;

        let allowed = study.cohort.of(index).sorted.len() / study.suppression.fewest.max(1);
        let bins = self.bins.min(allowed).clamp(1, rows.nrows().max(1));
        let grid = quantile_edges(&Distribution::new(rows.column(index)).sorted, bins);
        if grid.len() < 2 || !study.feature(index).is_numeric() {
            return Err(Error::Refused(say!(ale_needs_number)));
        }
        let Accumulated { effect, counts, error } =
            accumulate(study, &sample, index, &grid, progress).await;
        let settings = [(Setting::Bins, bins as f64)];
        Ok(Ale {
            feature: study.name(index),
            grid,
            effect,
            counts,
            error,
            provenance: study.provenance(say!(method_local_effects), rows.nrows(), &settings),
            shown_range: extent(shown_grid(study, index)),
            index,
        })
    }

    fn provenance(&self, found: &Ale, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Ale, about: &AboutCohort, panel: &mut Panel) {
        panel.error = error_sentence([found], about);
        found.present(about, panel);
    }
}

pub(super) fn error_sentence<'a>(
    all: impl IntoIterator<Item = &'a Ale>,
    about: &AboutCohort,
) -> Text {
    let largest = about.largest_error(all.into_iter().map(|own| own.error), Scale::Response);
    largest.map(|error| say!(ale_error, error)).unwrap_or_default()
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

/// As in [`Ale`].
struct Accumulated {
    effect: Vec<f64>,
    counts: Vec<usize>,
    error: f64,
}

async fn accumulate(
    study: Study<'_>,
    sample: &Sample,
    feature: usize,
    grid: &[f64],
    progress: &Progress,
) -> Accumulated {
    let own = sample.values.column(feature);
    let bins: Vec<_> = own.iter().map(|&value| bin_of(grid, value)).collect();
    let key = study.key("bin ends").counts(&[feature]).counts(&sample.rows).numbers(grid);
    let edge = |place: usize, end: usize| grid[bins[place] - 1 + end];
    let predicting = async { study.variants(sample).predict(feature, 2, &edge, progress).await };
    let ends = study.kept.get_or_run(key, 2 * bins.len(), predicting).await;

    let mut rises = vec![Vec::new(); grid.len()];
    for (place, &bin) in bins.iter().enumerate() {
        rises[bin].push(ends[(place, 1)] - ends[(place, 0)]);
    }
    let mut effect = vec![0.0];
    let mut variance = 0.0;
    for (before, own) in rises[1..].iter().enumerate() {
        let (rise, error) = mean_and_error(own);
        effect.push(effect[before] + rise);
        // A lone patient shows no spread, so all of their rise is in doubt.
        variance += if own.len() > 1 { error * error } else { rise * rise };
    }
    let centre = mean(bins.iter().map(|&bin| (effect[bin - 1] + effect[bin]) / 2.0));
    Accumulated {
        effect: effect.into_iter().map(|value| value - centre).collect(),
        counts: rises.iter().map(Vec::len).collect(),
        error: f64::sqrt(variance),
    }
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
