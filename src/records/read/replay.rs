//! A file's dated measures, kept so that it can be read up to another date without being parsed again.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{NaiveDate, NaiveDateTime};

use super::Reading;
use super::fhir::Chart;
use super::measures::{self, Measure, Patient, Spelling};
use super::transformed::Transformed;
use crate::model::Model;
use crate::order::Order;
use crate::records::text::{is_dash, is_unmeasured};
use crate::records::{RecordOptions, Records};
use crate::schema::Schema;
use crate::{Result, limits};

pub struct Replay {
    dossiers: Vec<Dossier>,
    /// One for each patient of a bundle.
    charts: Vec<Chart>,
    spelling: Spelling,
    options: RecordOptions,
    /// As [`Transformed`] found them.
    pub(super) doubted: BTreeMap<usize, String>,
}

struct Dossier {
    /// Without the measures.
    patient: Patient,
    /// By feature, and then from the undated ones to the latest.
    measures: Vec<Measure>,
    /// Those on which a value is given, and last the one that the record was read up to.
    dates: Vec<NaiveDate>,
}

fn has_result(measure: &Measure) -> bool {
    let text = measure.text.trim();
    !is_unmeasured(text) && !is_dash(text)
}

impl Dossier {
    fn of_feature(&self, feature: usize) -> &[Measure] {
        let start = self.measures.partition_point(|measure| measure.feature < feature);
        let end = self.measures.partition_point(|measure| measure.feature <= feature);
        &self.measures[start..end]
    }

    /// A feature's measures that can bear on its value on `date`: the undated ones, and the others
    /// back to the time of the latest that surely has a result.
    fn in_force(&self, feature: usize, date: NaiveDate) -> Vec<&Measure> {
        let own = self.of_feature(feature);
        let (undated, dated) = own.split_at(own.partition_point(|measure| measure.time.is_none()));
        // They are in order of UTC, whose day may be one later than the record's own.
        let may_be_due = |measure: &Measure| {
            measure.time.is_some_and(|time| (time.instant.date() - date).num_days() <= 1)
        };
        let mut found = Vec::new();
        let mut since = None;
        for measure in dated[..dated.partition_point(may_be_due)].iter().rev() {
            let Some(time) = measure.time.filter(|time| time.date <= date) else { continue };
            if since.is_some_and(|since| time.instant < since) {
                break;
            }
            if has_result(measure) {
                since = Some(time.instant);
            }
            found.push(measure);
        }
        undated.iter().chain(found.into_iter().rev()).collect()
    }
}

impl Replay {
    /// Whether a file has dates, and is small enough to keep.
    pub(super) fn takes(patients: &[Patient]) -> bool {
        let measures: usize = patients.iter().map(|patient| patient.measures.len()).sum();
        patients.len() <= limits::FOLLOWED_PATIENTS
            && measures <= limits::FOLLOWED_MEASURES
            && patients.iter().any(|patient| patient.last_date().is_some())
    }

    /// `ends` has the date that each patient was read up to.
    pub(super) fn new(
        patients: Vec<Patient>,
        charts: Vec<Chart>,
        ends: Vec<Option<NaiveDate>>,
        spelling: Spelling,
        reading: Reading,
    ) -> Self {
        let mut dossiers = Vec::new();
        for (place, (mut patient, end)) in patients.into_iter().zip(ends).enumerate() {
            patient.latest = patient.last_date();
            let mut measures = std::mem::take(&mut patient.measures);
            measures.order_by_key(|own| (own.feature, own.time.map(|time| time.instant)));
            let mut dates = BTreeSet::new();
            dates.extend(measures.iter().filter_map(|measure| Some(measure.time?.date)));
            if let Some(chart) = charts.get(place) {
                for feature in &reading.schema.features {
                    dates.extend(chart.dates_of(&feature.card.conditions));
                }
            }
            let dates = dates.into_iter().filter(|&date| Some(date) < end).chain(end).collect();
            dossiers.push(Dossier { patient, measures, dates });
        }
        let options = reading.options.clone();
        Self { dossiers, charts, spelling, options, doubted: BTreeMap::new() }
    }

    pub fn patients(&self) -> usize {
        self.dossiers.len()
    }

    /// `patient` is a place in the file.
    pub fn dates(&self, patient: usize) -> &[NaiveDate] {
        &self.dossiers[patient].dates
    }

    /// Whether the record gives a feature with no date. A bundle's age and sex need none.
    pub fn has_undated(&self, patient: usize, feature: usize, schema: &Schema) -> bool {
        let codes = &schema.features[feature].card.conditions;
        let mut measures = self.dossiers[patient].of_feature(feature).iter();
        measures.any(|measure| measure.time.is_none() && has_result(measure))
            || self.charts.get(patient).is_some_and(|chart| chart.has_undated(codes))
    }

    /// When the entry that gives a feature on `date` was made.
    pub fn entry_time(
        &self,
        patient: usize,
        feature: usize,
        date: NaiveDate,
    ) -> Option<NaiveDateTime> {
        let in_force = self.dossiers[patient].in_force(feature, date);
        in_force.into_iter().find_map(|measure| Some(measure.time?.instant))
    }

    /// The file that `first` is from, read up to `date`. It has every patient, since the input check
    /// also judges a file as a whole.
    pub fn up_to(&self, date: NaiveDate, first: &Records, model: &Model) -> Result<Records> {
        let options = RecordOptions { as_of: Some(date.to_string()), ..self.options.clone() };
        let transformed = Transformed::new(&first.schema, &options.answers);
        transformed.doubted.replace(self.doubted.clone());
        let reading = Reading { schema: &transformed.widened, options: &options };
        let mut patients = Vec::new();
        for (place, dossier) in self.dossiers.iter().enumerate() {
            let mut patient = dossier.patient.clone();
            for feature in 0..reading.schema.features.len() {
                patient.measures.extend(dossier.in_force(feature, date).into_iter().cloned());
            }
            if let Some(chart) = self.charts.get(place) {
                chart.complete(&mut patient, reading)?;
            }
            patients.push(patient);
        }
        let rows = measures::rows(patients, self.spelling.clone(), reading)?;
        let mut records = transformed.narrowed(rows);
        records.check_like(first, model, &options.answers)?;
        Ok(records)
    }
}
