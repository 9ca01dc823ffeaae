//! How a report opens: the headline, and the values that it rests on.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::model::additive::Interval;
use crate::narrate::{self, Headline};
use crate::plot::Table;
use crate::present::{AboutPatient, Panel};
use crate::words::{Text, say};
use crate::workspace::context::{Context, PatientContext};

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SummaryOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct PatientSummary {
    pub prediction: f64,
    pub headline: Headline,
    /// Null unless the model's file has its coefficients' covariance.
    pub interval: Option<Interval>,
    /// The same, in words.
    pub confidence: Option<Text>,
    pub track_record: Option<Text>,
    /// By feature. Null for one that is missing.
    #[tsify(type = "Record<string, number | string | null>")]
    pub values: BTreeMap<String, Value>,
}

impl Method for SummaryOptions {
    type Context = PatientContext;
    type Output = PatientSummary;

    fn place() -> Option<Place> {
        Place::within(Section::Opening, say!(summary_values))
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<PatientSummary> {
        let about = context.about(progress).await?;
        let named = |index: usize| {
            let feature = &about.schema.features[index];
            (feature.name.clone(), feature.json(about.row()[index]))
        };
        Ok(PatientSummary {
            prediction: context.prediction,
            headline: about.headline(),
            interval: context.interval(),
            confidence: context.interval_sentence(),
            track_record: context.track_sentence(),
            values: told(&about).map(named).collect(),
        })
    }

    fn provenance(&self, _: &PatientSummary, _: &PatientContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &PatientSummary, about: &AboutPatient, panel: &mut Panel) {
        let Headline { title, figure, sentence, threshold } = &found.headline;
        panel.heading(say!(summary_heading, title, figure));
        panel.text(sentence.clone());
        for sentence in found.confidence.iter().chain(threshold).chain(&found.track_record) {
            panel.text(sentence.clone());
        }
        panel.heading(say!(summary_values));
        let findings = about.patient.findings().map(|finding| finding.message);
        for warning in edits(about).into_iter().chain(findings) {
            panel.warn(warning);
        }
        panel.table(say!(summary_values), values(about));
    }
}

/// A trial value must not enter a chart as the patient's own.
pub fn edits(about: &AboutPatient) -> Option<Text> {
    let edit = |(name, recorded): (&String, &String)| {
        let feature = about.feature(name);
        let value = narrate::plain_value(feature, about.value_of(name));
        let is_recorded = !recorded.is_empty();
        // Nobody wrote down all the digits of a value that was worked out.
        let is_worked_out = feature.card.formula.is_some() || feature.card.transform.is_some();
        let recorded = match recorded.parse() {
            Ok(had) if is_worked_out && feature.is_numeric() => narrate::plain_value(feature, had),
            _ => Text::verbatim(recorded),
        };
        say!(summary_edit, feature = feature.label(), value, is_recorded, recorded)
    };
    let in_order = about.schema.features.iter().map(|feature| &feature.name);
    let edited = in_order.filter_map(|name| about.origin.record_had.get_key_value(name));
    let edits = Text::semicolons(edited.map(edit));
    (!edits.is_empty()).then(|| say!(summary_edits, edits))
}

/// With each one's date, in a record that has times.
fn values(about: &AboutPatient) -> Table {
    let dated = about.patient.sources().filter_map(|source| Some((source.feature, source.date?)));
    let dates: BTreeMap<_, _> = dated.collect();
    let cells = |index: usize| {
        let feature = &about.schema.features[index];
        let value = narrate::value(feature, about.row()[index]);
        let date = dates.get(&feature.name).map(|date| day(date)).unwrap_or_default();
        vec![narrate::label(feature), Text::commas([value, date])]
    };
    Table::new([say!(plot_measure), say!(plot_value)], told(about).map(cells))
}

/// The model's features, and the sources that the patient has.
fn told(about: &AboutPatient) -> impl Iterator<Item = usize> {
    let is_told =
        |&own: &usize| !about.schema.features[own].is_source || !about.row()[own].is_nan();
    about.schema.in_form_order().into_iter().filter(is_told)
}

/// An ISO date, in the reader's locale. One that gives only a month or a year stays as it is.
pub fn day(date: &str) -> Text {
    date.parse::<NaiveDate>().map_or_else(|_| Text::verbatim(date), Text::from)
}
