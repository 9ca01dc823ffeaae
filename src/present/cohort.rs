//! What the presenter of a cohort's method is told, and the words and marks that they share.

use std::ops::Deref;

use super::{Audience, Subject};
use crate::model::{Link, Scale};
use crate::narrate;
use crate::plot::{Chart, Point};
use crate::records::Checked;
use crate::schema::{Quantity, unit};
use crate::words::{Text, say};

pub struct AboutCohort {
    pub subject: Subject,
    pub cohort: Checked,
    /// It words each count of patients.
    pub audience: Audience,
    /// `column "died"`, if the outcomes are in use and are from a column.
    pub outcome_columns: Option<Text>,
}

impl Deref for AboutCohort {
    type Target = Subject;

    fn deref(&self) -> &Subject {
        &self.subject
    }
}

impl AboutCohort {
    /// For a name that a result took from the schema.
    pub fn label(&self, feature: &str) -> Text {
        narrate::label(self.feature(feature))
    }

    /// The same, for a column that may not be one of the model's.
    pub fn column_label(&self, column: &str) -> Text {
        match self.schema.feature(column) {
            Ok(feature) => narrate::label(&self.schema.features[feature]),
            Err(_) => Text::verbatim(column),
        }
    }

    pub fn threshold_text(&self) -> Text {
        self.threshold.map(|threshold| self.level(threshold)).unwrap_or_default()
    }

    /// "a sample of 2,000 of the 9,105 patients"
    pub fn sampled(&self, sample: usize) -> Text {
        let count = self.cohort.len();
        if sample < count { say!(cohort_sample, sample, count) } else { say!(cohort_all, count) }
    }

    /// Of some standard errors. `None` if none is above zero.
    pub fn largest_error(&self, errors: impl Iterator<Item = f64>, scale: Scale) -> Option<Text> {
        let largest = errors.fold(0.0, f64::max);
        (largest > 0.0).then(|| self.effect(scale).error(largest))
    }

    /// What the margin is in.
    pub fn margin(&self) -> Text {
        match (self.link, self.schema.outputs[self.output].quantity) {
            (Link::Logistic { .. }, _) => say!(cohort_margin_log_odds),
            (Link::Survival { .. }, _) | (Link::Exp, Quantity::HazardRatio) => {
                say!(cohort_margin_log_hazard)
            }
            (Link::Exp, _) => say!(cohort_margin_log),
            (Link::Identity, Quantity::Probability) => say!(cohort_margin_probability),
            (Link::Identity, _) => self.unit().unwrap_or_else(|| say!(cohort_margin_score)),
            _ => say!(cohort_margin_score),
        }
    }

    /// Of a predicted amount, if the card gives one.
    fn unit(&self) -> Option<Text> {
        let code = self.schema.outcome(self.output)?.unit.as_deref()?;
        let is_amount = self.schema.shown_quantity(self.output) == Quantity::Value;
        Some(unit::name(code)).filter(|name| is_amount && !name.is_empty())
    }

    /// The title of an axis of predictions or outcomes.
    pub fn with_unit(&self, label: Text) -> Text {
        match self.unit() {
            Some(unit) => say!(plot_label_and_unit, label, unit),
            None => label,
        }
    }

    /// With what is predicted, since a saved plot must stand alone, and so must its description.
    pub fn titled(&self, chart: Chart) -> Chart {
        titled(chart, &self.predicted())
    }

    /// The same, with the outcomes that it rests on.
    pub fn titled_with_outcomes(&self, chart: Chart) -> Chart {
        let Some(columns) = &self.outcome_columns else { return self.titled(chart) };
        titled(chart, &say!(cohort_against, predicted = self.predicted(), columns))
    }

    /// Makes `point` the patient's in `row`, and tells their value of `feature`.
    pub fn dot(&self, point: Point, row: usize, feature: usize) -> Point {
        let own = &self.schema.features[feature];
        let value = narrate::value(own, self.cohort.row(row)[feature]);
        let tooltip =
            say!(cohort_dot, patient = self.cohort.name(row), feature = own.label(), value);
        Point { patient: Some(row), tooltip, ..point }
    }

    /// Where a patient's value ranks, from 0 to 1. `None` for a category or a gap.
    pub fn shade(&self, row: usize, feature: usize) -> Option<f64> {
        let value = self.cohort.row(row)[feature];
        if value.is_nan() || !self.schema.features[feature].is_numeric() {
            return None;
        }
        let seen = self.cohort.population().of(feature);
        let [below, _] = seen.ranks(value);
        let [below_highest, _] = seen.ranks(seen.quantile(1.0));
        Some(below as f64 / below_highest.max(1) as f64)
    }
}

fn titled(chart: Chart, subject: &Text) -> Chart {
    Chart {
        title: say!(cohort_chart_title, title = chart.title, subject),
        summary: chart.summary.then(say!(cohort_chart_subject, subject)),
        ..chart
    }
}

/// From −½ to ½, evenly spread however many are taken.
pub fn jitter(index: usize) -> f64 {
    const INVERSE_GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
    (index as f64 * INVERSE_GOLDEN_RATIO).fract() - 0.5
}
