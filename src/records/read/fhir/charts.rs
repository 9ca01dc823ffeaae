//! Which patient each entry of a bundle is about.

use std::collections::HashMap;

use super::Chart;
use super::resource::{Identifier, Person, Reference};
use crate::records::read::measures::Patient;
use crate::{Error, Result};

#[derive(Default)]
pub struct Charts {
    pub charts: Vec<Chart>,
    /// By each way of referring to the patient. `None` where two share one.
    places: HashMap<String, Option<usize>>,
}

impl Identifier {
    fn key(&self) -> String {
        format!("{}|{}", self.system, self.value)
    }
}

impl Reference {
    /// Without any version.
    fn key(&self) -> Option<String> {
        let address =
            self.reference.as_ref().and_then(|address| address.split("/_history/").next());
        address
            .map(str::to_owned)
            .or_else(|| self.identifier.as_ref().map(Identifier::key))
            .or_else(|| self.display.clone())
    }
}

impl Person {
    fn full_name(&self) -> Option<String> {
        let name = self.name.first()?;
        let parts =
            || name.given.iter().chain([&name.family]).flatten().cloned().collect::<Vec<_>>();
        Some(name.text.clone().unwrap_or_else(|| parts().join(" ")))
    }
}

impl Charts {
    pub fn add(&mut self, address: Option<&str>, person: Person) -> Result<()> {
        let (place, relative) =
            (self.charts.len(), person.id.as_ref().map(|id| format!("Patient/{id}")));
        // A search may list one patient twice.
        if let Some(&known) = address.or(relative.as_deref()).and_then(|key| self.places.get(key)) {
            let facts = |person: &Person| {
                (person.birth_date.clone(), person.gender.clone(), person.full_name())
            };
            return match known.filter(|&known| facts(&self.charts[known].person) == facts(&person)) {
                Some(_) => Ok(()),
                None => Err(Error::Records("Two different patients in this bundle have the same id. Export one patient at a time.".to_owned())),
            };
        }
        let others = person.identifier.iter().map(Identifier::key).chain(person.full_name());
        for key in address.map(str::to_owned).into_iter().chain(relative).chain(others) {
            self.places
                .entry(key)
                .and_modify(|other| *other = other.filter(|&other| other == place))
                .or_insert(Some(place));
        }
        let id = person.full_name().or(person.id.clone()).unwrap_or_default();
        self.charts.push(Chart {
            patient: Patient { id, ..Patient::default() },
            has_address: address.is_some(),
            person,
            conditions: Vec::new(),
        });
        Ok(())
    }

    /// A subject who is not among the bundle's patients is another patient.
    pub fn meet(&mut self, subject: &Reference) {
        let Some(key) = subject.key().filter(|key| !self.places.contains_key(key)) else { return };
        // A full address may be that of a patient whose own is not given.
        let by_id = key.rfind("/Patient/").and_then(|at| *self.places.get(&key[at + 1..])?);
        let place =
            by_id.filter(|&place| !std::mem::replace(&mut self.charts[place].has_address, true));
        self.places.insert(key.clone(), place.or(Some(self.charts.len())));
        self.charts.extend(place.is_none().then(|| Chart {
            patient: Patient { id: key, ..Patient::default() },
            ..Chart::default()
        }));
    }

    pub fn of(&mut self, subject: &Reference) -> Result<&mut Chart> {
        let place = subject
            .key()
            .map_or((self.charts.len() == 1).then_some(0), |key| *self.places.get(&key)?);
        let unclear = || {
            Error::Records("An entry in this bundle does not say which patient it is about. Export one patient at a time.".to_owned())
        };
        place.map(|place| &mut self.charts[place]).ok_or_else(unclear)
    }
}
