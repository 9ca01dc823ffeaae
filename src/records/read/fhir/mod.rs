//! FHIR R4: a row for each patient, by the codes in the model's card.
//!
//! An element that could change a value's meaning is understood, or becomes a [`doubt::Doubt`].
//! A doubt is put to the user only if the model would use the entry that has it.

mod cause;
mod charts;
mod coded;
mod condition;
mod doubt;
mod entries;
mod observation;
mod person;
mod resource;
mod specimen;
mod value;
mod versions;

use super::measures::{self, Patient};
use super::time::Moment;
use super::{Context, Reading};
use crate::records::Records;
use crate::records::finding::RawFinding;
use crate::records::notation::Notation;
use crate::schema::{Feature, PatientField};
use crate::words::say;
use crate::{Error, Result};
pub use cause::FhirCause;
pub use charts::Chart;
use charts::Charts;
pub(super) use coded::read as read_coded;
use entries::{Entries, Resource, is_withdrawn};
use resource::Encounter;

pub fn is_fhir(text: &str) -> bool {
    let mark = match text.as_bytes().first() {
        Some(b'{' | b'[') => "\"resourceType\"",
        Some(b'<') => "\"http://hl7.org/fhir\"",
        _ => return false,
    };
    memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some()
}

pub fn read(text: &str, context: Context) -> Result<Records> {
    if text.starts_with('<') {
        return Err(Error::Refused(say!(fhir_in_xml)));
    }
    let entries = Entries::read(text, &[])?;
    if !context.schema.features.iter().any(is_coded) {
        return Err(Error::Refused(say!(fhir_needs_codes)));
    }
    let mut charts = charts(&entries, context)?;
    let patients: Vec<_> =
        charts.iter_mut().map(|chart| std::mem::take(&mut chart.patient)).collect();
    if patients.is_empty() {
        let reason = entries.incomplete.map(|doubt| doubt.sentence());
        return Err(Error::Refused(say!(fhir_no_patient).then(reason)));
    }
    let mut of_file = Vec::new();
    if let Some(doubt) = entries.incomplete
        && let Some(cause) = doubt.cause(&context.options.answers)?
    {
        of_file.push(RawFinding::of_file(None, cause));
    }
    measures::records(patients, charts, Notation::TYPED, of_file, context.reading())
}

/// Whether the card says where a bundle has it.
fn is_coded(Feature { card, .. }: &Feature) -> bool {
    !card.loinc.is_empty() || !card.conditions.is_empty() || card.patient.is_some()
}

fn charts(entries: &Entries, context: Context) -> Result<Vec<Chart>> {
    let mut charts = Charts::new(entries.of_type("Patient"))?;
    let observations = observation::Reader::new(entries, context)?;
    for resource in entries.of_type("Observation") {
        observations.read(resource, &mut charts)?;
    }
    for resource in entries.of_type("Condition") {
        condition::read(resource, &mut charts, context)?;
    }
    for resource in entries.of_type("Encounter") {
        note_visit(resource, &mut charts);
    }
    charts.finish()
}

/// A visit only says how far the record runs, so one that cannot be read does no harm.
fn note_visit(resource: &Resource, charts: &mut Charts) -> Option<()> {
    let visit: Encounter = resource.parse().ok()?;
    let took_place = visit.status != "planned" && !is_withdrawn(&visit.status);
    let began = Moment::of_fhir(&visit.period.start.filter(|_| took_place)?)?;
    charts.known(&resource.subject(&visit.subject))?.patient.reach(Some(began.date));
    Some(())
}

impl Chart {
    /// Adds what depends on the date to its `patient`: the age, and the open conditions.
    pub(super) fn complete(&self, patient: &mut Patient, reading: Reading) -> Result<()> {
        let answers = &reading.options.answers;
        self.check_standing(patient, reading)?;
        observation::settle_undated(patient, reading)?;
        let as_of = patient.as_of(reading)?;
        for (feature, Feature { card, .. }) in reading.schema.features.iter().enumerate() {
            match card.patient {
                Some(PatientField::Gender) => self.add_sex(patient, feature, answers)?,
                Some(PatientField::Age) => {
                    self.add_age(patient, feature, card.unit.as_deref(), as_of)
                }
                None if card.conditions.is_empty() => {}
                None => self.add_condition(patient, feature, &card.conditions, as_of, answers)?,
            }
        }
        Ok(())
    }
}
