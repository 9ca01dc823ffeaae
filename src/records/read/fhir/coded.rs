//! A bundle as histories: its encounters, with their diagnoses, procedures, drugs and measures.

use std::collections::HashMap;

use bedside_codes::{Clock, System};
use serde_json::Value;

use super::charts::{Chart, Charts};
use super::condition::RULED_OUT;
use super::doubt::{Doubt, verdict_on};
use super::entries::{Entries, Resource, is_withdrawn};
use super::observation;
use super::resource::{Coding, Concept, Reference, Status};
use crate::records::finding::{Cause, RawFinding};
use crate::records::notation::Notation;
use crate::records::read::asker::{SKIP, USE, Verdict};
use crate::records::read::coded::ledger::{Ledger, Line, Style, Written};
use crate::records::read::coded::system_named;
use crate::records::read::json::as_list;
use crate::records::read::role::among;
use crate::records::read::time::Moment;
use crate::records::{Finding, Question};
use crate::words::{Text, say};
use crate::{Error, Result};

const DRUGS: [&str; 4] =
    ["MedicationRequest", "MedicationStatement", "MedicationAdministration", "MedicationDispense"];
/// The likeliest to be the day of a visit first.
const TIMES: [&str; 12] = [
    "/period/start",
    "/actualPeriod/start",
    "/recordedDate",
    "/assertedDate",
    "/onsetDateTime",
    "/onsetPeriod/start",
    "/performedDateTime",
    "/performedPeriod/start",
    "/authoredOn",
    "/effectiveDateTime",
    "/effectivePeriod/start",
    "/whenHandedOver",
];
const NEVER_WAS: &str = "planned preparation draft not-done not-taken intended declined";
const TOOK_PLACE: &str =
    "completed in-progress active stopped on-hold finished arrived triaged onleave";

/// What a resource adds to its patient's account.
enum Added {
    Line(Line),
    Finding(Finding),
}

struct Reader<'l, 'a> {
    ledger: &'l Ledger<'a>,
    charts: Charts,
    /// By each name that a reference may give: an encounter's first name, and a medication's code.
    encounters: HashMap<String, String>,
    medications: HashMap<String, Value>,
    /// The encounters that list each condition or procedure.
    listings: HashMap<String, Vec<String>>,
}

/// Kept with a chart until the charts are final.
#[derive(Default)]
pub struct Coded(Vec<Added>);

pub fn read(text: &str, ledger: &mut Ledger) -> Result<()> {
    if text.starts_with('<') {
        return Err(Error::Refused(say!(fhir_in_xml)));
    }
    let takes = |wanted: &[System]| {
        let mut systems = ledger.wanted.vocabulary.systems().iter();
        systems.any(|own| wanted.contains(own) || [System::Other, System::Snomed].contains(own))
    };
    let mut kinds = vec!["Encounter"];
    kinds.extend(takes(&[System::Icd9, System::Icd10]).then_some("Condition"));
    let procedures = [System::Icd9Procedures, System::Icd10Procedures, System::Cpt];
    kinds.extend(takes(&procedures).then_some("Procedure"));
    kinds.extend(DRUGS.iter().filter(|_| takes(&[System::Rxnorm, System::Atc, System::Ndc])));
    let entries = Entries::read(text, &[&kinds[..], &["Medication"]].concat())?;

    let charts = Charts::new(entries.of_type("Patient"))?;
    let (encounters, medications, listings) = Default::default();
    let mut reader = Reader { ledger, charts, encounters, medications, listings };
    for resource in entries.of_type("Medication") {
        let medication: Value = resource.parse()?;
        reader.medications.extend(resource.names().map(|name| (name, medication["code"].clone())));
    }
    for resource in kinds.iter().flat_map(|kind| entries.of_type(kind)) {
        reader.resource(resource)?;
    }
    let mut charts = reader.charts;
    if !ledger.wanted.card.measures.is_empty() {
        let observations = observation::Reader::new(&entries, ledger.context)?;
        for resource in entries.of_type("Observation") {
            observations.read(resource, &mut charts)?;
        }
    }
    let charts = charts.finish()?;
    if charts.is_empty() {
        let reason = entries.incomplete.map(|doubt| doubt.sentence());
        return Err(Error::Refused(say!(fhir_no_patient).then(reason)));
    }
    ledger.keep_time(Clock::Dates)?;
    for (place, mut chart) in charts.into_iter().enumerate() {
        chart.doubts.extend(entries.incomplete.clone());
        // Two patients may share a name. A table beside the bundle knows them by their ids.
        let id = chart.id.take().unwrap_or_else(|| format!("\n{place}"));
        let account = ledger.account(&id, &chart.patient.id)?;
        enter(chart, account, ledger)?;
    }
    Ok(())
}

fn enter(mut chart: Chart, account: usize, ledger: &mut Ledger) -> Result<()> {
    let context = ledger.context;
    let mut patient = std::mem::take(&mut chart.patient);
    chart.check_standing(&mut patient, context.reading())?;
    let sex = ledger.other_among(&["sex", "gender", "sexo"]).map(|name| ledger.column(name));
    let measures = ledger.wanted.card.measures.len();
    if sex.is_some() {
        chart.add_sex(&mut patient, measures, &context.options.answers)?;
    }
    for finding in patient.findings() {
        ledger.flag(account, &RawFinding::of_file(None, finding.cause.clone()), Text::default());
    }
    // A year alone would give an age that may be wrong.
    let born = chart
        .person
        .born()
        .filter(|_| chart.person.birth_date.as_ref().is_some_and(|own| own.len() > 7));
    ledger.accounts[account].born = born.map(|date| date.to_epoch_days().into());
    for added in chart.coded.0 {
        match added {
            Added::Line(line) => ledger.add(account, line)?,
            Added::Finding(finding) => ledger.note(account, finding),
        }
    }
    let reader = ledger.reader(Notation::TYPED);
    for own in patient.measures {
        let mut line = Line { time: own.time.map(Moment::days), ..Line::default() };
        let date = || own.time.map(|time| time.date.into()).unwrap_or_default();
        if own.feature == measures {
            line.cells.extend(sex.map(|column| (column, own.text)));
        } else if let Some(question) = own.question {
            ledger.flag(account, &RawFinding::of_file(None, Cause::Question(question)), date());
        } else {
            let cell = (own.feature, [&*own.text, &*own.unit]);
            line.measures.extend(ledger.measured(account, &reader, cell, &date)?);
        }
        ledger.add(account, line)?;
    }
    Ok(())
}

fn part<T: serde::de::DeserializeOwned + Default>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap_or_default()
}

impl Reader<'_, '_> {
    fn resource(&mut self, resource: &Resource) -> Result<()> {
        let mut value: Value = resource.parse()?;
        super::entries::drop_nulls(&mut value);
        let subject =
            if value["subject"].is_null() { &value["patient"] } else { &value["subject"] };
        let subject = resource.subject(&part::<Reference>(subject));
        let added = self.added(resource, &value)?;
        if let Some(chart) = self.charts.of(&subject, &self.ledger.context.options.answers)? {
            chart.coded.0.extend(added);
        }
        Ok(())
    }

    fn added(&mut self, resource: &Resource, value: &Value) -> Result<Vec<Added>> {
        let answers = &self.ledger.context.options.answers;
        let is_encounter = resource.kind == "Encounter";
        let referred = |own: &Value| Some(resource.resolved(own["reference"].as_str()?));
        let drug =
            referred(&value["medicationReference"]).and_then(|own| self.medications.get(&own));
        let mut concepts =
            [&value["code"], &value["medicationCodeableConcept"]].into_iter().chain(drug);
        let concept: Concept = concepts.find(|own| !own.is_null()).map(part).unwrap_or_default();
        let mut codes = Vec::from_iter((!is_encounter).then(|| self.written(&concept)));
        // One address serves both of ICD-9-CM's lists.
        for code in codes.iter_mut().filter(|_| resource.kind == "Procedure") {
            code.system = code
                .system
                .map(|own| if own == System::Icd9 { System::Icd9Procedures } else { own });
        }

        let status = value["status"].as_str().unwrap_or("completed").to_lowercase();
        let known = [&RULED_OUT[..], &["confirmed"]].concat();
        let verification = part::<Status>(&value["verificationStatus"]).among(&known);
        let is_void = is_withdrawn(&status) || among(NEVER_WAS, &status);
        let is_refused = value["doNotPerform"] == true || value["intent"] == "proposal";
        let ruled_out = verification.as_deref().filter(|own| RULED_OUT.contains(own));
        let void =
            ruled_out.or(is_void.then_some(&status)).or(is_refused.then_some("doNotPerform"));
        if let Some(status) = void {
            let notice = Finding::notice(say!(history_left_out, status = Text::quoted(status)));
            return Ok(Vec::from_iter((!is_encounter).then_some(Added::Finding(notice))));
        }

        let mut added = Vec::new();
        let is_taken = |own: &Written| self.is_known(own);
        let reasons = as_list(&value["reasonCode"]).iter().filter(|_| is_encounter);
        let reasons: Vec<_> =
            reasons.map(|own| self.written(&part(own))).filter(is_taken).collect();
        if !reasons.is_empty() {
            let choices = [(USE, say!(yes)), (SKIP, say!(no))];
            let question =
                Question::new("reasonCode".to_owned(), say!(history_ask_reasons), choices);
            match question.answer(answers)? {
                Some(USE) => codes = reasons,
                Some(_) => {}
                None => added.push(Added::Finding(Finding::asking(question))),
            }
        }
        let mut doubts = resource.doubts.clone();
        doubts.extend(
            (!among(TOOK_PLACE, &status) && !is_encounter).then_some(Doubt::Status(status)),
        );
        if let Some((status, code)) =
            verification.filter(|own| own != "confirmed").zip(codes.first())
        {
            doubts.push(Doubt::ConditionStatus { code: code.text.clone(), status });
        }
        let moment =
            |pointer: &str| Some(Moment::of_fhir(value.pointer(pointer)?.as_str()?)?.days());
        // A doubt is put to the user only if the model would use the entry that has it.
        if is_encounter || codes.iter().any(is_taken) {
            match verdict_on(&doubts, answers)? {
                Verdict::Use => {}
                Verdict::Skip => return Ok(added),
                Verdict::Open(question) => {
                    added.push(Added::Finding(Finding::asking((*question).clone())))
                }
            }
        }

        let mut visits = Vec::new();
        if is_encounter {
            let visit = resource.names().next().unwrap_or_default();
            self.encounters.extend(resource.names().map(|name| (name, visit.clone())));
            for listed in
                as_list(&value["diagnosis"]).iter().filter_map(|own| referred(&own["condition"]))
            {
                self.listings.entry(listed).or_default().push(visit.clone());
            }
            visits.push(visit);
        } else {
            let own = referred(&value["encounter"]).or_else(|| referred(&value["context"]));
            visits.extend(own.map(|own| self.encounters.get(&own).cloned().unwrap_or(own)));
            visits.extend(
                resource.names().filter_map(|name| self.listings.get(&name)).flatten().cloned(),
            );
            visits.resize(visits.len().max(1), String::new());
        }
        let (time, end) = (TIMES.iter().find_map(|own| moment(own)), moment("/period/end"));
        for visit in visits {
            added.push(Added::Line(Line {
                visit,
                time,
                end,
                codes: codes.clone(),
                ..Line::default()
            }));
        }
        Ok(added)
    }

    fn is_known(&self, written: &Written) -> bool {
        let readings = self.ledger.wanted.vocabulary.readings(
            &written.text,
            written.system,
            false,
            [false; 2],
        );
        !readings.exact.is_empty()
    }

    /// Its codings say the same thing, so one is enough: one that the model has, or else one in the model's system.
    fn written(&self, concept: &Concept) -> Written {
        let written =
            |text: &String, system| Written { text: text.clone(), system, style: Style::default() };
        let all: Vec<_> =
            concept.coding.iter().map(|own| written(&own.code, own.coded_system())).collect();
        let systems = self.ledger.wanted.vocabulary.systems();
        let in_system = all.iter().find(|own| own.system.is_some_and(|own| systems.contains(&own)));
        let best = all.iter().find(|own| self.is_known(own)).or(in_system).or(all.first()).cloned();
        best.unwrap_or_else(|| {
            written(concept.text.as_ref().unwrap_or(&"?".to_owned()), Some(System::Other))
        })
    }
}

impl Coding {
    /// `None` if it names none.
    fn coded_system(&self) -> Option<System> {
        let numbered = [
            (&super::condition::ICD_9[..], System::Icd9),
            (&super::condition::ICD_10, System::Icd10),
            (&super::resource::SNOMED, System::Snomed),
            (&["2.16.840.1.113883.6.104"], System::Icd9Procedures),
            (
                &["2.16.840.1.113883.6.4", "www.cms.gov/medicare/coding/icd10"],
                System::Icd10Procedures,
            ),
            (&["2.16.840.1.113883.6.88"], System::Rxnorm),
            (&["2.16.840.1.113883.6.12"], System::Cpt),
        ];
        let known = numbered.iter().find(|own| self.is_in(own.0)).map(|own| own.1);
        let named = known.or_else(|| system_named(&self.system)).unwrap_or(System::Other);
        (!self.system.is_empty()).then_some(named)
    }
}
