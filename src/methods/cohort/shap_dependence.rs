//! Each patient's Shapley value for one feature, against the value itself (Lundberg et al., 2020).

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::partial_dependence::shown_grid;
use crate::Result;
use crate::audit::{Explained, Study};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place};
use crate::model::Scale;
use crate::narrate;
use crate::plot::{Chart, Drawing, FeatureAxis, Point, Ruler, Series, Style, Table, Tone};
use crate::present::estimate::amount;
use crate::present::{AboutCohort, Panel, jitter};
use crate::stats::{correlation, mean, order, spaced};
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;

const MOST_DOTS: usize = 800;

/// The options of SHAP dependence.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct ShapDependenceOptions {
    /// Required.
    pub feature: String,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ShapDependence {
    pub feature: String,
    /// The rows that were explained.
    pub rows: Vec<usize>,
    /// The feature's Shapley value in each, on the margin scale.
    pub values: Vec<f64>,
    /// The feature that it interacts with most.
    pub partner: Option<String>,
    /// Observed values, in the model's numbers. Missing is null.
    pub grid: Vec<f64>,
    /// The mean Shapley value of the patients between each of them and the one before.
    pub mean: Vec<f64>,
    /// For estimates: the root mean square of their standard errors.
    pub error: Option<f64>,
    pub provenance: Provenance,
    #[serde(skip)]
    index: usize,
}

impl Method for ShapDependenceOptions {
    type Context = CohortContext;
    type Output = ShapDependence;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<ShapDependence> {
        let study = context.study(progress).await?;
        let index = study.schema().feature(&self.feature)?;
        let explained = &*study.explained(progress).await?;
        let values = explained.values.column(index).to_vec();
        let own = feature_values(study, explained, index);
        let grid = shown_grid(study, index);
        Ok(ShapDependence {
            feature: study.name(index),
            rows: explained.rows.clone(),
            partner: partner(study, explained, index).map(|partner| study.name(partner)),
            mean: means_along(&grid, &own, &values),
            values,
            grid,
            error: explained.errors.as_ref().map(|errors| errors[index]),
            provenance: explained.provenance.clone(),
            index,
        })
    }

    fn provenance(&self, found: &ShapDependence, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &ShapDependence, about: &AboutCohort, panel: &mut Panel) {
        panel.error = error_sentence([found], about);
        found.present(about, panel);
    }
}

/// Empty unless they are estimates.
pub(super) fn error_sentence<'a>(
    all: impl IntoIterator<Item = &'a ShapDependence>,
    about: &AboutCohort,
) -> Text {
    let largest = about.largest_error(all.into_iter().filter_map(|own| own.error), Scale::Margin);
    largest.map(|error| say!(shap_dependence_error, error)).unwrap_or_default()
}

/// The explained patients' own values of a feature.
fn feature_values(study: Study, explained: &Explained, feature: usize) -> Vec<f64> {
    explained.rows.iter().map(|&row| study.cohort.rows[(row, feature)]).collect()
}

fn means_along(grid: &[f64], own: &[f64], shap: &[f64]) -> Vec<f64> {
    let mut by_point = vec![Vec::new(); grid.len()];
    for (&value, &shap) in own.iter().zip(shap) {
        let reaches = |point: &f64| *point >= value || (point.is_nan() && value.is_nan());
        if let Some(point) = grid.iter().position(reaches) {
            by_point[point].push(shap);
        }
    }
    by_point.into_iter().map(mean).collect()
}

/// The number that best accounts for how a feature's Shapley values differ among patients who have much
/// the same value of it.
fn partner(study: Study, explained: &Explained, feature: usize) -> Option<usize> {
    let ranked = order(&feature_values(study, explained, feature));
    let window_size = (ranked.len() / 10).clamp(10, 50);
    let strength = |other: usize| {
        let others = feature_values(study, explained, other);
        let within = |window: &[usize]| {
            let present = window.iter().filter(|&&place| !others[place].is_nan());
            let (shap, theirs): (Vec<_>, Vec<_>) =
                present.map(|&place| (explained.values[(place, feature)], others[place])).unzip();
            correlation(&shap, &theirs).powi(2) * shap.len() as f64
        };
        ranked.chunks(window_size).map(within).sum::<f64>()
    };
    let is_ordered = |other: usize| {
        study.feature(other).is_numeric() || study.cohort.of(other).levels().count() == 2
    };
    let mut candidates = study.target().players();
    candidates.retain(|&other| other != feature && is_ordered(other));
    let strengths = candidates.into_iter().map(|other| (other, strength(other)));
    let strongest =
        strengths.filter(|&(_, strength)| strength > 0.0).max_by(|(_, a), (_, b)| a.total_cmp(b));
    strongest.map(|(other, _)| other)
}

impl ShapDependence {
    pub(super) fn present(&self, about: &AboutCohort, panel: &mut Panel) {
        panel.of_patients(|panel| {
            panel.chart(say!(shap_dependence_chart), about.titled(self.chart(about)));
        });
    }

    fn chart(&self, about: &AboutCohort) -> Chart {
        let feature = about.feature(&self.feature);
        let partner = self.partner.as_ref().and_then(|name| about.schema.feature(name).ok());
        let axis =
            FeatureAxis::new(feature, &self.grid, Some(about.cohort.population().of(self.index)));
        let dot = |place: usize| {
            let row = self.rows[place];
            let mut point =
                axis.point(about.cohort.row(row)[self.index], self.values[place], jitter(place));
            point.shade = partner.and_then(|partner| about.shade(row, partner));
            about.dot(point, row, self.index)
        };
        let drawn = spaced(MOST_DOTS, self.rows.len());
        let mut dots: Vec<_> = drawn.iter().copied().map(dot).collect();
        dots.retain(Point::is_drawn);
        let beyond = drawn.len() - dots.len();
        let guide = say!(caption_shap_dependence, feature = about.label(&self.feature))
            .then((beyond > 0).then(|| say!(caption_beyond_axis, count = beyond)));
        let heights =
            say!(shap_dependence_axis, margin = about.margin(), sample = about.sampled(dots.len()));
        let category = partner.filter(|&partner| !about.schema.features[partner].is_numeric());
        let series = match category {
            Some(partner) => by_category(dots, partner, about),
            None => vec![Series::new(Text::default(), Style::Dots, Tone::Accent, dots)],
        };
        let mut graph = axis.graph(Ruler::from_zero(heights), series);
        let partner = self.partner.as_ref().map(|name| about.label(name));
        graph.shade = partner.clone().filter(|_| category.is_none());

        let summary = match partner {
            Some(partner) => {
                say!(shap_dependence_summary_shaded, feature = feature.label(), partner)
            }
            None => say!(shap_dependence_summary, feature = feature.label()),
        };
        let cells = |(&value, &mean): (&f64, &f64)| {
            vec![narrate::plain_value(feature, value), amount(mean)]
        };
        Chart {
            caption: Text::default(),
            title: say!(shap_dependence_title, feature = feature.label()),
            summary,
            table: Table::new(
                [narrate::label(feature), say!(shap_dependence_mean)],
                self.grid.iter().zip(&self.mean).map(cells),
            ),
            drawing: Drawing::graph(graph),
        }
        .captioned(guide, [&self.provenance])
    }
}

/// One series of patients' dots for each value of `feature` among them.
fn by_category(dots: Vec<Point>, feature: usize, about: &AboutCohort) -> Vec<Series> {
    let own = &about.schema.features[feature];
    let mut levels = about.cohort.population().of(feature).distinct();
    levels.push(f64::NAN);
    let series = |(place, level): (usize, f64)| {
        let has_it = |dot: &&Point| {
            let value = dot.patient.map_or(f64::NAN, |row| about.cohort.row(row)[feature]);
            value == level || (value.is_nan() && level.is_nan())
        };
        let name = say!(beeswarm_row, feature = own.label(), category = narrate::value(own, level));
        Series::new(name, Style::Dots, Tone::Nth(place), dots.iter().filter(has_it).cloned())
    };
    levels.into_iter().enumerate().map(series).filter(|own| !own.points.is_empty()).collect()
}
