//! One patient's ICE curve.

use serde::Serialize;
use tsify::Tsify;

use crate::methods::patient::scenarios::{Scenario, changed_features};
use crate::narrate;
use crate::plot::{Chart, Drawing, FeatureAxis, Ruler, Series, Style, Table, Tone};
use crate::present::AboutPatient;
use crate::stats::spaced;
use crate::words::{Text, say};
use crate::workspace::context::PatientContext;

const MOST_TABLE_ROWS: usize = 30;

/// The prediction at each of a feature's values, with the scenario's other changes kept.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ResponseCurve {
    pub feature: String,
    /// Ascending.
    pub values: Vec<f64>,
    pub predictions: Vec<f64>,
    #[serde(skip)]
    pub index: usize,
}

impl ResponseCurve {
    pub fn new(
        context: &PatientContext,
        scenario: &Scenario,
        index: usize,
        values: Vec<f64>,
    ) -> Self {
        let [values, predictions] = context.target().varied(scenario.row.view(), index, &values);
        Self { feature: context.name_of(index), values, predictions, index }
    }

    pub fn chart(&self, scenario: &Scenario, about: &AboutPatient) -> Chart {
        let feature = &about.schema.features[self.index];
        let label = narrate::label(feature);
        let noun = about.noun();
        let shown = spaced(MOST_TABLE_ROWS, self.values.len());
        let rows = shown.into_iter().map(|place| self.cells(place, about).into());

        let axis = FeatureAxis::new(feature, &self.values, about.seen(self.index));
        let mut series = vec![self.series(&axis, about)];
        let marker = |name: Text, tone, value: f64, prediction: f64| {
            let tooltip = say!(what_if_point, name = &name, figure = about.figure(prediction));
            let point = axis.point(value, prediction, 0.0).saying(tooltip);
            point.is_drawn().then(|| Series::new(name, Style::Markers, tone, [point]))
        };
        series.extend(marker(
            say!(what_if_now),
            Tone::Total,
            about.row()[self.index],
            about.prediction,
        ));
        if !changed_features(about, scenario.row.view()).is_empty() {
            let value = scenario.row[self.index];
            series.extend(marker(say!(what_if_changed), Tone::Warm, value, scenario.prediction));
        }
        let extremes = axis.extremes(&self.predictions, |end| about.figure(end));
        let heights = Ruler::predicted(&about.schema, about.output);
        Chart {
            caption: say!(caption_what_if, feature = &label),
            title: say!(what_if_chart_title, predicted = about.predicted(), feature = &label),
            summary: say!(what_if_chart_summary, noun, extremes),
            table: Table::new([label, noun.heading()], rows),
            drawing: Drawing::graph(axis.graph(heights, series)),
        }
    }

    /// A line, or a bar for each category.
    fn series(&self, axis: &FeatureAxis, about: &AboutPatient) -> Series {
        if !axis.is_named() {
            let points = axis.line(&self.predictions);
            return Series::new(Text::default(), Style::Line, Tone::Accent, points);
        }
        let bar = |place: usize| {
            let [name, figure] = self.cells(place, about);
            let point = axis.point(self.values[place], self.predictions[place], 0.0);
            point.saying(say!(what_if_point, name, figure))
        };
        Series::new(Text::default(), Style::Bars, Tone::Faint, (0..self.values.len()).map(bar))
    }

    /// A value, and its prediction.
    fn cells(&self, place: usize, about: &AboutPatient) -> [Text; 2] {
        let feature = &about.schema.features[self.index];
        [narrate::value(feature, self.values[place]), about.figure(self.predictions[place])]
    }
}
