//! The ROC, precision-recall, calibration and decision curves, of one model or of several overlaid.

mod calibration;
mod decision;
mod ranking;

pub use calibration::calibration;
pub use decision::highest_threshold;

use super::horizon_text;
use crate::audit::performance::{Appraisal, FigureName, Gap};
use crate::plot::{Chart, Table, Tone};
use crate::present::AboutCohort;
use crate::stats::proportion::Estimate;
use crate::words::{Text, say};

const MOST_TABLE_ROWS: usize = 20;

/// One model's part in a chart. The models of a chart were judged on the same patients.
pub struct Plotted<'a> {
    /// Empty for a model that stands alone. Its figures are then on the plot, and not in the legend.
    pub name: Text,
    pub found: &'a Appraisal,
    /// Its figures less the first model's.
    pub difference: &'a [Gap],
}

/// Those that apply, each with its short name. `has_local_fit` is whether any of the models has one.
pub fn all(models: &[Plotted], about: &AboutCohort, has_local_fit: bool) -> Vec<(Text, Chart)> {
    // A saved figure goes on without the page's warnings.
    let cautioned = |chart: Chart| {
        let caption = chart.caption.then(has_local_fit.then(|| say!(curve_local_fit)));
        Chart { caption, ..chart }
    };
    let charts = [
        (say!(roc_title), ranking::roc(models, about)),
        (say!(precision_recall_title), ranking::precision_recall(models, about)),
        (say!(calibration_chart), calibration(models, about).map(cautioned)),
        (say!(decision_curve_title), decision::decision_curve(models, about).map(cautioned)),
    ];
    let fewest = about.audience.fewest();
    let is_coarse = fewest > 0 && models.iter().any(|model| model.found.events.is_some());
    let captioned = |chart: Chart| {
        let caption = chart.caption.then(is_coarse.then(|| say!(curve_coarse, fewest)));
        Chart { caption, ..chart }
    };
    charts.into_iter().filter_map(|(name, chart)| Some((name, captioned(chart?)))).collect()
}

impl<'a> Plotted<'a> {
    pub fn alone(found: &'a Appraisal) -> Self {
        Self { name: Text::default(), found, difference: &[] }
    }

    fn is_alone(&self) -> bool {
        self.name.is_empty()
    }

    fn estimate(&self, figure: FigureName) -> Option<Estimate> {
        self.found.figures.get(&figure).copied().filter(|own| own.value.is_finite())
    }

    /// With its name before it, unless it is alone.
    fn named(&self, figures: Text) -> Text {
        if self.is_alone() || figures.is_empty() {
            return self.name.clone().then(figures);
        }
        say!(curve_of_model, name = &self.name, figures)
    }
}

/// Those that have a curve, each with the tone that it has in every chart.
fn having<'a, 'b>(
    models: &'a [Plotted<'b>],
    has_curve: fn(&Appraisal) -> bool,
) -> Vec<(&'a Plotted<'b>, Tone)> {
    let toned = models.iter().zip((0..).map(Tone::Nth));
    toned.filter(|(model, _)| has_curve(model.found)).collect()
}

/// "600 patients, 250 events", and then any horizon.
fn sample_notes(found: &Appraisal, about: &AboutCohort) -> Vec<Text> {
    let count = found.patients;
    let sample = match found.at_horizon.map(|counts| counts.events).or(found.events) {
        Some(events) => {
            say!(curve_patients_and_events, count, events = about.audience.count(events))
        }
        None => say!(curve_patients, count),
    };
    let horizon = horizon_text(found, about).map(|time| say!(curve_horizon, time));
    [sample].into_iter().chain(horizon).collect()
}

/// Each model's rows in turn, after a column of their names.
fn table_by_model(
    drawn: &[(&Plotted, Tone)],
    columns: [Text; 2],
    rows: &dyn Fn(&Appraisal) -> Vec<[Text; 2]>,
) -> Table {
    let mut table = Table::default();
    let is_named = !drawn[0].0.is_alone();
    table.columns.extend(is_named.then(|| say!(curve_model)));
    table.columns.extend(columns);
    for (model, _) in drawn {
        let name = is_named.then(|| model.name.clone());
        let named = |cells: [Text; 2]| name.clone().into_iter().chain(cells).collect();
        table.rows.extend(rows(model.found).into_iter().map(named));
    }
    table
}
