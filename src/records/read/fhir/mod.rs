//! FHIR R4 bundles: a row for each patient, by the codes in the model's card.

mod charts;
mod entries;
mod problem;
mod resource;

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::Context;
use super::json::in_record;
use super::measures::{self, Measure, Patient};
use super::sheet::number_cell;
use super::time::Moment;
use crate::format::json;
use crate::records::Records;
use crate::records::finding::Problem;
use crate::records::notation::Notation;
use crate::schema::unit::Conversion;
use crate::schema::{Feature, FeatureCard, PatientField};
use crate::{Error, Result};
use charts::Charts;
use entries::Entries;
pub use problem::FhirProblem;
use resource::{Bundle, Coding, Condition, Encounter, Observation, Person, Quantity};

/// Each system's address, and its object identifiers.
const LOINC: [&str; 2] = ["http://loinc.org", "urn:oid:2.16.840.1.113883.6.1"];
const SNOMED: [&str; 2] = ["http://snomed.info/sct", "urn:oid:2.16.840.1.113883.6.96"];
const ICD: [&str; 3] = [
    "urn:oid:2.16.840.1.113883.6.3",
    "urn:oid:2.16.840.1.113883.6.90",
    "urn:oid:2.16.840.1.113883.6.103",
];

pub fn is_fhir(text: &str) -> bool {
    text.starts_with('{') && memchr::memmem::find(text.as_bytes(), b"\"resourceType\"").is_some()
}

/// Everything about one patient.
#[derive(Default)]
struct Chart {
    person: Person,
    has_address: bool,
    patient: Patient,
    conditions: Vec<Condition>,
}

pub fn read(text: &str, context: Context) -> Result<Records> {
    let features = &context.schema.features;
    let bundle: Bundle = json::read(text).map_err(in_record)?;
    if bundle.resource_type != "Bundle" {
        return Err(Error::Records(
            "This is one FHIR resource. Export the patient's record as a Bundle.".to_owned(),
        ));
    }
    if features.iter().all(|Feature { card, .. }| {
        card.loinc.is_empty() && card.conditions.is_empty() && card.patient.is_none()
    }) {
        return Err(Error::Records("A FHIR bundle is read by its codes. Add a model card that gives each feature's LOINC code.".to_owned()));
    }
    let mut by_code = HashMap::<&str, Vec<usize>>::new();
    for (index, feature) in features.iter().enumerate() {
        feature.card.loinc.iter().for_each(|code| by_code.entry(code).or_default().push(index));
    }

    let (mut charts, mut entries) = (Charts::default(), Entries::default());
    entries.add(bundle, 1)?;
    for entry in entries.of_type::<Person>("Patient") {
        let (address, person) = entry?;
        charts.add(address, person)?;
    }
    let observations: Vec<(_, Observation)> =
        entries.of_type("Observation").collect::<Result<_>>()?;
    let conditions: Vec<(_, Condition)> = entries.of_type("Condition").collect::<Result<_>>()?;
    let subjects = observations
        .iter()
        .map(|(_, o)| &o.subject)
        .chain(conditions.iter().map(|(_, c)| &c.subject));
    subjects.for_each(|subject| charts.meet(subject));
    for (_, observation) in observations {
        if ["cancelled", "entered-in-error"].contains(&observation.status.as_str())
            || !observation.focus.is_empty()
        {
            continue;
        }
        let patient = &mut charts.of(&observation.subject)?.patient;
        let period = &observation.effective_period;
        let time = first_time([
            &observation.effective_date_time,
            &period.end,
            &period.start,
            &observation.issued,
        ])?;
        patient.latest = patient.latest.max(time.map(|time| time.date));
        for part in [&observation].into_iter().chain(&observation.component) {
            for coding in part.code.coding.iter().filter(|coding| coding.is_in(&LOINC)) {
                for &feature in by_code.get(coding.code.as_str()).into_iter().flatten() {
                    refuse_modified(&observation.modifier_extension)?;
                    let source = format!("LOINC {}", coding.code);
                    patient.measures.extend(value(part, &features[feature].card).map(
                        |(text, unit)| Measure {
                            feature,
                            text,
                            unit,
                            time,
                            source,
                            ..Measure::default()
                        },
                    ));
                }
            }
        }
    }
    for (_, condition) in conditions {
        if !condition.verification_status.is_any(&["refuted", "entered-in-error", "differential"]) {
            let chart = charts.of(&condition.subject)?;
            chart.patient.latest = chart
                .patient
                .latest
                .max(condition.span(&chart.person)?.into_iter().flatten().max());
            chart.conditions.push(condition);
        }
    }
    // A visit only says how far the record runs, so one that cannot be read does no harm.
    for (_, visit) in entries.of_type::<Encounter>("Encounter").flatten() {
        let began = first_time([&visit.period.start]).ok().flatten().filter(|_| {
            !["planned", "cancelled", "entered-in-error"].contains(&visit.status.as_str())
        });
        if let Some((chart, began)) = charts.of(&visit.subject).ok().zip(began) {
            chart.patient.latest = chart.patient.latest.max(Some(began.date));
        }
    }
    if charts.charts.is_empty() {
        return Err(Error::Records("This FHIR bundle has no patient in it.".to_owned()));
    }
    let patients = charts
        .charts
        .into_iter()
        .map(|chart| chart.into_patient(context))
        .collect::<Result<_>>()?;
    measures::records(patients, Notation::TYPED, Vec::new(), context)
}

fn first_time<const N: usize>(candidates: [&Option<String>; N]) -> Result<Option<Moment>> {
    candidates.into_iter().flatten().next().map(|text| Moment::of_fhir(text)).transpose()
}

/// The specification forbids ignoring a modifier extension.
fn refuse_modified<T>(extensions: &[T]) -> Result<()> {
    if extensions.is_empty() {
        return Ok(());
    }
    Err(Error::Records("An entry that the model needs has a modifierExtension, which may change its meaning. Enter that value by hand.".to_owned()))
}

/// An observation's value as a cell, and its unit.
fn value(observation: &Observation, card: &FeatureCard) -> Option<(String, String)> {
    if let Some(quantity) = &observation.value_quantity {
        let code =
            quantity.code.as_ref().filter(|_| quantity.system == "http://unitsofmeasure.org");
        let unit =
            code.or(quantity.unit.as_ref()).or(quantity.code.as_ref()).cloned().unwrap_or_default();
        return Some((format!("{}{}", quantity.comparator, number_cell(quantity.value?)), unit));
    }
    if let Some(concept) = &observation.value_codeable_concept {
        let is_coded =
            |codes: &[String]| concept.coding.iter().any(|coding| codes.contains(&coding.code));
        let category = card
            .categories
            .iter()
            .find(|(_, category)| is_coded(&category.codes))
            .map(|(key, _)| key);
        let shown = || {
            concept
                .text
                .as_ref()
                .or(concept.coding.iter().find_map(|coding| coding.display.as_ref()))
        };
        return Some((
            category
                .or_else(shown)
                .cloned()
                .or_else(|| Some(format!("code {}", concept.coding.first()?.code)))?,
            String::new(),
        ));
    }
    let plain = observation.value_string.as_ref()?;
    Some((plain.as_str().map_or_else(|| plain.to_string(), str::to_owned), String::new()))
}

impl Chart {
    /// Adds what depends on the date: the age, and the open conditions.
    fn into_patient(self, context: Context) -> Result<Patient> {
        let Self { person, mut patient, conditions, .. } = self;
        // The latest is by instant, and an observation with none is taken only if no other has one.
        let dated: HashSet<_> = patient
            .measures
            .iter()
            .filter(|measure| measure.time.is_some())
            .map(|measure| measure.feature)
            .collect();
        patient
            .measures
            .retain(|measure| measure.time.is_some() || !dated.contains(&measure.feature));
        let as_of = patient.as_of(context)?;
        for (feature, Feature { card, .. }) in context.schema.features.iter().enumerate() {
            let (text, unit, source) = match card.patient {
                Some(PatientField::Gender) => (
                    person.gender.clone().filter(|gender| gender != "unknown"),
                    "",
                    "Patient.gender".to_owned(),
                ),
                Some(PatientField::Age) => (
                    match person.age(as_of)?.transpose() {
                        Ok(years) => years.map(|years| years.to_string()),
                        Err(problem) => {
                            patient.problems.push((Some(feature), Problem::Fhir(problem)));
                            continue;
                        }
                    },
                    "a",
                    "Patient.birthDate".to_owned(),
                ),
                None if card.conditions.is_empty() => continue,
                None => {
                    let mut open = None;
                    for condition in &conditions {
                        if let Some(code) =
                            condition.code_among(&card.conditions).filter(|_| open.is_none())
                        {
                            refuse_modified(&condition.modifier_extension)?;
                            let since = condition.span(&person)?[0]
                                .map_or(String::new(), |onset| format!(", since {onset}"));
                            open = condition
                                .is_open(&person, as_of)?
                                .then(|| format!("condition {code}{since}"));
                        }
                    }
                    (
                        Some(open.is_some().to_string()),
                        "",
                        open.unwrap_or("no open condition".to_owned()),
                    )
                }
            };
            patient.measures.extend(text.map(|text| Measure {
                feature,
                text,
                unit: unit.to_owned(),
                source,
                ..Measure::default()
            }));
        }
        Ok(patient)
    }
}

impl Person {
    /// Completed years.
    fn age(
        &self,
        as_of: Option<NaiveDate>,
    ) -> Result<Option<std::result::Result<u32, FhirProblem>>> {
        let Some(born) = first_time([&self.birth_date])? else { return Ok(None) };
        let years = as_of
            .ok_or(FhirProblem::NoDateForAge)
            .and_then(|as_of| as_of.years_since(born.date).ok_or(FhirProblem::BeforeBirth));
        Ok(Some(years))
    }
}

impl Condition {
    /// Its onset and its abatement, where those are dated.
    fn span(&self, person: &Person) -> Result<[Option<NaiveDate>; 2]> {
        let born = first_time([&person.birth_date])?.map(|time| time.date);
        let at = |age: &Option<Quantity>| {
            let age = age.as_ref()?;
            let months = Conversion::between(age.code.as_ref().or(age.unit.as_ref())?, "mo", None)?
                .apply(age.value?);
            born?.checked_add_months(chrono::Months::new(months as u32))
        };
        let onset =
            first_time([&self.onset_date_time, &self.onset_period.start, &self.onset_period.end])?;
        let recorded = first_time([&self.recorded_date])?;
        let abatement = first_time([
            &self.abatement_date_time,
            &self.abatement_period.end,
            &self.abatement_period.start,
        ])?;
        let [onset, recorded, abatement] =
            [onset, recorded, abatement].map(|time| time.map(|time| time.date));
        Ok([onset.or(at(&self.onset_age)).or(recorded), abatement.or(at(&self.abatement_age))])
    }

    fn is_open(&self, person: &Person, as_of: Option<NaiveDate>) -> Result<bool> {
        let [onset, abatement] = self.span(person)?;
        let is_over = self.abatement_string.is_some()
            || self.abatement_age.is_some()
            || self.clinical_status.is_any(&["inactive", "remission", "resolved"]);
        Ok(onset <= as_of && if abatement.is_some() { abatement > as_of } else { !is_over })
    }

    /// An ICD code also covers those below it: E11 covers E11.9. SNOMED's do not nest that way.
    fn code_among(&self, wanted: &[String]) -> Option<&str> {
        let covers = |own: &Coding, wanted: &String| match own.system.to_lowercase().contains("icd")
            || own.is_in(&ICD)
        {
            true => own.code.replace('.', "").starts_with(&wanted.replace('.', "")),
            false => own.code == *wanted && own.is_in(&SNOMED),
        };
        self.code
            .coding
            .iter()
            .find(|own| wanted.iter().any(|wanted| !wanted.is_empty() && covers(own, wanted)))
            .map(|own| own.code.as_str())
    }
}
