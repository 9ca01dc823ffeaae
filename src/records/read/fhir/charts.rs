//! Which patient each entry is about.

use std::collections::HashMap;

use super::coded::Coded;
use super::condition::Diagnosis;
use super::doubt::Doubt;
use super::entries::Resource;
use super::resource::{Identifier, Person, Reference};
use crate::records::Answers;
use crate::records::finding::Cause;
use crate::records::read::asker::Verdict;
use crate::records::read::measures::Patient;
use crate::words::say;
use crate::{Error, Result};

/// The other types that an observation's subject may have.
const NOT_PATIENTS: [&str; 3] = ["Group", "Device", "Location"];

/// Everything about one patient.
#[derive(Default)]
pub struct Chart {
    pub person: Person,
    pub patient: Patient,
    pub diagnoses: Vec<Diagnosis>,
    /// What a history takes of it.
    pub coded: Coded,
    /// Its resource's.
    pub id: Option<String>,
    /// Those about the whole patient.
    pub doubts: Vec<Doubt>,
    has_address: bool,
    /// The chart that this one's entries go to, when both are of one person.
    merged_into: Option<usize>,
}

#[derive(Default)]
pub struct Charts {
    charts: Vec<Chart>,
    /// By each way of referring to the patient. `None` where two share one.
    places: HashMap<String, Option<usize>>,
    /// The one patient whom the file describes, if it describes only one.
    only: Option<usize>,
    /// Contained patients join only when an entry is about them.
    contained: HashMap<String, Person>,
    /// An entry with no subject was taken to be about the only patient.
    has_assumed: bool,
}

impl Identifier {
    fn key(&self) -> String {
        format!("{}|{}", self.system, self.value)
    }
}

impl Reference {
    /// The surest first. A name serves only when there is nothing else.
    fn keys(&self) -> Vec<String> {
        let address = self.reference.as_deref().map(|address| match address.split_once('?') {
            Some((_, query)) => searched(query).unwrap_or(address.to_owned()),
            None => address.to_owned(),
        });
        let keys: Vec<_> =
            address.into_iter().chain(self.identifier.as_ref().map(Identifier::key)).collect();
        if keys.is_empty() { self.display.iter().cloned().collect() } else { keys }
    }

    fn is_of_no_patient(&self) -> bool {
        let in_address = self.reference.as_deref().and_then(|address| address.rsplit('/').nth(1));
        self.kind.as_deref().or(in_address).is_some_and(|kind| NOT_PATIENTS.contains(&kind))
    }
}

/// The key in a conditional reference, such as `Patient?identifier=urn:mrn|77`.
fn searched(query: &str) -> Option<String> {
    let escapes =
        [("%7C", "|"), ("%7c", "|"), ("%3A", ":"), ("%3a", ":"), ("%2F", "/"), ("%2f", "/")];
    let query = escapes.iter().fold(query.to_owned(), |text, (escape, c)| text.replace(escape, c));
    match query.split_once('=').filter(|_| !query.contains('&'))? {
        ("identifier", token) if token.contains('|') => Some(token.to_owned()),
        ("identifier", value) => Some(format!("|{value}")),
        ("_id", id) => Some(format!("Patient/{id}")),
        _ => None,
    }
}

/// `Patient/7`, from an address that ends in it.
fn relative(address: &str) -> Option<&str> {
    address.rfind("/Patient/").map(|at| &address[at + 1..])
}

impl Person {
    fn full_name(&self) -> Option<String> {
        let name = self.name.first()?;
        let parts =
            || name.given.iter().chain([&name.family]).flatten().cloned().collect::<Vec<_>>();
        Some(name.text.clone().unwrap_or_else(|| parts().join(" ")))
    }

    fn could_be(&self, other: &Self) -> bool {
        let agree = |own: &Option<String>, other: &Option<String>| {
            own.is_none() || other.is_none() || own == other
        };
        agree(&self.birth_date, &other.birth_date) && agree(&self.gender, &other.gender)
    }

    /// Takes the facts that only another record of the same person has.
    fn complete_from(&mut self, other: Self) {
        self.birth_date = self.birth_date.take().or(other.birth_date);
        self.gender = self.gender.take().or(other.gender);
        self.deceased_date_time = self.deceased_date_time.take().or(other.deceased_date_time);
        self.deceased_boolean.0 |= other.deceased_boolean.0;
    }
}

impl Charts {
    pub fn new<'r>(patients: impl Iterator<Item = &'r Resource>) -> Result<Self> {
        let mut charts = Self::default();
        for resource in patients {
            match &resource.address {
                Some(address) if resource.is_contained => {
                    charts.contained.insert(address.clone(), resource.parse()?);
                }
                _ if resource.is_contained => {}
                _ => charts.add(resource)?,
            }
        }
        for place in 0..charts.charts.len() {
            charts.follow_links(place);
        }
        let standing: Vec<_> = (0..charts.charts.len())
            .filter(|&place| charts.charts[place].merged_into.is_none())
            .collect();
        charts.only = standing.first().copied().filter(|_| standing.len() == 1);
        Ok(charts)
    }

    fn add(&mut self, resource: &Resource) -> Result<()> {
        let person: Person = resource.parse()?;
        // A search may list one patient twice.
        if let Some(&known) = resource.names().next().and_then(|key| self.places.get(&key)) {
            let is_same = |&known: &usize| {
                let other = &self.charts[known].person;
                other.could_be(&person) && other.full_name() == person.full_name()
            };
            let Some(known) = known.filter(is_same) else {
                return Err(Error::Refused(say!(fhir_shared_id)));
            };
            self.charts[known].person.complete_from(person);
            self.charts[known].doubts.extend_from_slice(&resource.doubts);
            return Ok(());
        }
        // Exports swap the forms `urn:uuid:7` and `Patient/7`.
        let address = resource.address.as_deref().unwrap_or_default();
        let by_uuid = address.strip_prefix("urn:uuid:").map(|id| format!("Patient/{id}"));
        let as_uuid = resource.id.as_ref().map(|id| format!("urn:uuid:{id}"));
        let keys = resource.names().chain(relative(address).map(str::to_owned));
        let place = self.open(keys.chain(by_uuid).chain(as_uuid), person, resource.id.clone());
        self.charts[place].has_address = address.starts_with("http");
        self.charts[place].doubts.clone_from(&resource.doubts);
        Ok(())
    }

    fn open(
        &mut self,
        keys: impl Iterator<Item = String>,
        person: Person,
        id: Option<String>,
    ) -> usize {
        let place = self.charts.len();
        let identifiers =
            person.identifier.iter().filter(|identifier| !identifier.value.is_empty());
        let identifiers = identifiers.flat_map(|own| [own.key(), format!("|{}", own.value)]);
        for key in keys.chain(identifiers).chain(person.full_name()) {
            self.places
                .entry(key)
                .and_modify(|other| *other = other.filter(|&other| other == place))
                .or_insert(Some(place));
        }
        let patient =
            Patient::new(person.full_name().or(id.clone()).unwrap_or_default(), Vec::new());
        self.charts.push(Chart { patient, person, id, ..Chart::default() });
        place
    }

    /// Every type of `Patient.link` says that the two records are of one person.
    fn follow_links(&mut self, place: usize) {
        for link in std::mem::take(&mut self.charts[place].person.link) {
            let own = self.standing(place);
            let Some(other) = self.find(&link.other) else {
                if let Some(key) = link.other.keys().into_iter().next() {
                    self.places.entry(key).or_insert(Some(own));
                }
                if link.kind == "replaced-by" {
                    self.charts[own].doubts.push(Doubt::Replaced);
                }
                continue;
            };
            let defers = ["replaced-by", "refer"].contains(&link.kind.as_str());
            let [kept, merged] = if defers { [other, own] } else { [own, other] };
            let is_sure = link.kind.starts_with("replace")
                || self.charts[own].person.could_be(&self.charts[other].person);
            if kept != merged && is_sure {
                self.merge(merged, kept);
            }
        }
    }

    /// The merged chart keeps only its links, which may be yet to follow.
    fn merge(&mut self, merged: usize, kept: usize) {
        let mut facts = std::mem::take(&mut self.charts[merged].person);
        self.charts[merged].person.link = std::mem::take(&mut facts.link);
        self.charts[merged].merged_into = Some(kept);
        self.charts[kept].person.complete_from(facts);
    }

    /// The chart that a chain of merges ends in.
    fn standing(&mut self, mut place: usize) -> usize {
        while let Some(next) = self.charts[place].merged_into {
            // Halving the chain keeps the next look-up short.
            self.charts[place].merged_into = self.charts[next].merged_into.or(Some(next));
            place = next;
        }
        place
    }

    fn find(&mut self, subject: &Reference) -> Option<usize> {
        let keys = subject.keys();
        let known = keys.iter().find_map(|key| *self.places.get(key)?);
        let place = known.or_else(|| self.claim_address(keys.first()?))?;
        Some(self.standing(place))
    }

    /// A full address may be that of a patient whose own is not given. The first to come is taken.
    fn claim_address(&mut self, address: &str) -> Option<usize> {
        let place = (*self.places.get(relative(address)?)?)?;
        if self.charts[place].has_address {
            return None;
        }
        self.charts[place].has_address = true;
        self.places.insert(address.to_owned(), Some(place));
        Some(place)
    }

    /// The chart of a patient who is already known, for an entry that only shows how far it runs.
    pub fn known(&mut self, subject: &Reference) -> Option<&mut Chart> {
        let place = if subject.keys().is_empty() { self.sole() } else { self.find(subject) }?;
        Some(&mut self.charts[place])
    }

    /// Whom an entry with no subject is about.
    fn sole(&self) -> Option<usize> {
        self.only.or((self.charts.len() == 1).then_some(0))
    }

    /// For an entry that the model needs. `None` if it is not about a patient.
    pub fn of(&mut self, subject: &Reference, answers: &Answers) -> Result<Option<&mut Chart>> {
        if subject.is_of_no_patient() {
            return Ok(None);
        }
        let place = match (self.find(subject), subject.keys().into_iter().next()) {
            (Some(place), _) => Some(place),
            (None, None) => {
                self.has_assumed = true;
                self.sole()
            }
            (None, Some(key)) if self.places.contains_key(&key) => None,
            (None, Some(key)) => Some(self.meet(key, answers)?),
        };
        place.map(|place| Some(&mut self.charts[place])).ok_or_else(unclear)
    }

    /// A subject who is not among the file's patients.
    fn meet(&mut self, key: String, answers: &Answers) -> Result<usize> {
        let person = self.contained.remove(&key).unwrap_or_default();
        let identified = |identifier: &Identifier| *self.places.get(&identifier.key())?;
        let namesake = || *self.places.get(&person.full_name()?)?;
        let known = person.identifier.iter().find_map(identified).or_else(|| {
            namesake().filter(|_| person.identifier.is_empty() && person.birth_date.is_some())
        });
        // Another id on the same server is certainly another patient. Anything else may be ours.
        let is_other = key.starts_with("Patient/")
            || relative(&key).is_some_and(|relative| !self.places.contains_key(relative));
        let (place, verdict) = match (known, self.only.filter(|_| !is_other)) {
            (Some(known), _) if self.charts[known].person.could_be(&person) => {
                (known, Verdict::Use)
            }
            (_, Some(only)) => (only, Doubt::Subject(key.clone()).verdict(answers)?),
            _ => return Ok(self.open([key.clone()].into_iter(), person, Some(key))),
        };
        if matches!(verdict, Verdict::Use) {
            self.places.insert(key, Some(place));
            return Ok(self.standing(place));
        }
        let stranger = self.open([key.clone()].into_iter(), person, Some(key));
        if let Verdict::Open(question) = verdict {
            for place in [place, stranger] {
                self.charts[place].patient.flag(None, Cause::Question(question.clone()));
            }
        }
        Ok(stranger)
    }

    pub fn finish(mut self) -> Result<Vec<Chart>> {
        self.charts.retain(|chart| chart.merged_into.is_none());
        if self.has_assumed && self.charts.len() > 1 { Err(unclear()) } else { Ok(self.charts) }
    }
}

fn unclear() -> Error {
    Error::Refused(say!(fhir_no_subject))
}
