//! The mean prediction if everyone had each value of a feature (Friedman, 2001), with each patient's own
//! curve (ICE; Goldstein et al., 2015).

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::workspace::context::CohortContext;
use serde_json::Value;

use super::reversals;
use crate::assess::direction::Reversal;
use crate::audit::Study;
use crate::audit::dependence::{curves, observed_grid};
use crate::explain::Setting;
use crate::methods::{Method, Place};
use crate::model::Scale;
use crate::narrate;
use crate::plot::{Chart, Drawing, FeatureAxis, Ruler, Series, Style, Table, Tone};
use crate::present::{AboutCohort, Panel};
use crate::records::Records;
use crate::stats::{order, spaced};
use crate::words::{Text, say};
use crate::workspace::cell;
use crate::{Error, Result};

const MOST_ICE_CURVES: usize = 40;
/// One point in so many of a patient's curve can be pointed at.
const POINTED_EVERY: usize = 3;

/// The options of partial dependence.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct PartialDependenceOptions {
    /// Required.
    pub feature: String,
    /// Default: observed values in the central 96%, and then missing.
    #[tsify(type = "ArrayLike<number | string | null> | null")]
    pub grid: Option<Vec<Value>>,
    /// The most rows to average over. Default: all.
    pub sample: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Dependence {
    pub feature: String,
    /// A category is its label, and missing is null.
    #[tsify(type = "(number | string | null)[]")]
    pub grid: Vec<Value>,
    /// `[grid point]`, on the response scale.
    pub mean: Vec<f64>,
    /// The largest standard error of a mean, against that over every row.
    pub error: f64,
    /// Those that were averaged over.
    pub rows: Vec<usize>,
    /// `[place in rows][grid point]`, flat.
    pub ice: Vec<f64>,
    /// Where the mean runs against the card's expected direction.
    pub reversal: Option<Reversal>,
    pub provenance: Provenance,
    /// The grid, in the model's numbers.
    #[serde(skip)]
    pub(super) values: Vec<f64>,
    #[serde(skip)]
    index: usize,
}

impl Method for PartialDependenceOptions {
    type Context = CohortContext;
    type Output = Dependence;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Dependence> {
        let study = context.study(progress).await?;
        let index = study.schema().feature(&self.feature)?;
        let grid = match &self.grid {
            Some(given) => {
                given.iter().map(|item| read_value(study, index, item)).collect::<Result<_>>()?
            }
            None => observed_grid(study, index),
        };
        let values = without_rare(study, index, grid);
        let sample = study.sample_or_all(self.sample)?;
        let found = curves(study, &sample, index, &values, progress).await?;
        let settings = [(Setting::GridPoints, values.len() as f64)];
        let provenance = Provenance {
            exact: sample.rows.len() == study.cohort.size(),
            ..study.provenance(say!(method_partial_dependence), sample.rows.len(), &settings)
        };
        Ok(Dependence {
            feature: study.name(index),
            grid: values.iter().map(|&value| study.feature(index).json(value)).collect(),
            mean: found.mean,
            error: found.error,
            rows: sample.rows,
            ice: found.ice,
            reversal: found.reversal,
            provenance,
            values,
            index,
        })
    }

    fn provenance(&self, found: &Dependence, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Dependence, about: &AboutCohort, panel: &mut Panel) {
        panel.error = error_sentence([found], about);
        found.present(about, panel);
    }
}

/// Empty unless one of them is of a sample.
pub(super) fn error_sentence<'a>(
    all: impl IntoIterator<Item = &'a Dependence>,
    about: &AboutCohort,
) -> Text {
    let largest = about.largest_error(all.into_iter().map(|own| own.error), Scale::Response);
    largest.map(|error| say!(dependence_error, error)).unwrap_or_default()
}

pub(super) fn shown_grid(study: Study, feature: usize) -> Vec<f64> {
    without_rare(study, feature, observed_grid(study, feature))
}

/// Few values are drawn by name, each with its count, so those that too few patients have are left out.
fn without_rare(study: Study, feature: usize, mut grid: Vec<f64>) -> Vec<f64> {
    grid.retain(|&value| study.may_print(feature, value));
    if FeatureAxis::new(study.feature(feature), &grid, None).is_named() {
        let seen = study.cohort.of(feature);
        grid.retain(|&value| study.suppression.allows(seen.count(value)));
    }
    grid
}

/// A category is read as a record's would be. A number is taken as it is, since a curve may go anywhere.
fn read_value(study: Study, feature: usize, given: &Value) -> Result<f64> {
    if let Some(number) = given.as_f64().filter(|_| study.feature(feature).is_numeric()) {
        return Ok(number);
    }
    Records::typed_value(&study.model().schema, feature, &cell(given))
        .map_err(|error| Error::Argument(format!("In the grid: {error}")))
}

impl Dependence {
    pub(super) fn present(&self, about: &AboutCohort, panel: &mut Panel) {
        if self.values.is_empty() {
            panel.guide(say!(dependence_withheld));
            return;
        }
        if let Some(reversal) = self.reversal {
            panel.warn(reversals::warning(&self.feature, reversal, about));
        }
        let guide = say!(caption_dependence, feature = about.label(&self.feature));
        panel.chart(
            say!(dependence_chart),
            about.titled(self.chart(about)).captioned(guide, [&self.provenance]),
        );
    }

    fn chart(&self, about: &AboutCohort) -> Chart {
        let feature = about.feature(&self.feature);
        let seen = about.cohort.population().of(self.index);
        let values = self.ascending(&self.values);
        let means = self.ascending(&self.mean);
        let axis = FeatureAxis::new(feature, &values, Some(seen));
        let mut series = Vec::new();
        if !axis.is_named() {
            series = self.ice_series(&axis, about);
            series.push(Series::new(
                say!(dependence_average),
                Style::Line,
                Tone::Accent,
                axis.line(&means),
            ));
        }
        let mut markers = Vec::new();
        let mut rows = Vec::new();
        for (&value, &mean) in values.iter().zip(&means) {
            let name = narrate::plain_value(feature, value);
            let figure = about.figure(mean);
            if axis.is_named() || value.is_nan() {
                let tooltip = say!(cohort_named_value, name = &name, value = &figure);
                markers.push(axis.point(value, mean, 0.0).saying(tooltip));
            }
            rows.push(vec![name, figure]);
        }
        series.push(Series::new(Text::default(), Style::Markers, Tone::Accent, markers));

        let noun = about.noun();
        let heights = Ruler {
            label: about.with_unit(
                say!(dependence_axis, noun, sample = about.sampled(self.rows.len())).capitalised(),
            ),
            ..Ruler::predicted(&about.schema, about.output)
        };
        let extremes = axis.extremes(&means, |end| about.figure(end));
        Chart {
            caption: Text::default(),
            title: say!(dependence_title, feature = feature.label()),
            summary: say!(dependence_summary, noun, extremes),
            table: Table::new([narrate::label(feature), say!(cohort_average, noun)], rows),
            drawing: Drawing::graph(axis.graph(heights, series)),
        }
    }

    /// What is given for each grid point, by ascending value. A program's grid may be in any order.
    fn ascending(&self, by_point: &[f64]) -> Vec<f64> {
        order(&self.values).into_iter().map(|point| by_point[point]).collect()
    }

    /// Only the first is named in the legend.
    fn ice_series(&self, axis: &FeatureAxis, about: &AboutCohort) -> Vec<Series> {
        let drawn = spaced(MOST_ICE_CURVES, self.rows.len());
        let mut name = say!(dependence_ice, count = drawn.len());
        let mut series = Vec::new();
        for place in drawn {
            let row = self.rows[place];
            let own = &self.ice[place * self.values.len()..][..self.values.len()];
            let mut curve = axis.line(&self.ascending(own));
            for point in curve.iter_mut().step_by(POINTED_EVERY) {
                point.patient = Some(row);
                point.tooltip = about.cohort.name(row);
            }
            series.push(Series::new(std::mem::take(&mut name), Style::Line, Tone::Faint, curve));
        }
        series
    }
}
