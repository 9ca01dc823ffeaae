//! One patient's visits, and the changes that a what-if makes to them.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    /// The oldest first.
    pub visits: Vec<Visit>,
    pub clock: Clock,
    /// The day of birth, on the visits' clock.
    pub born: Option<f64>,
}

/// What a visit's `time` is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Clock {
    /// Whole days since 1 January 1970.
    Dates,
    /// Days from any start.
    Days,
    /// A number that only puts it in order.
    #[default]
    Numbers,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Visit {
    pub time: f64,
    /// Places in the vocabulary, in the record's order. Only the token for unknowns may be there twice.
    pub codes: Vec<usize>,
    /// Places among the card's measures, each once, with values in the card's units.
    pub measures: Vec<(usize, f64)>,
}

/// What a person reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Code { visit: usize, code: usize },
    Measure { visit: usize, measure: usize },
}

/// No edit moves a visit or takes one away, so a visit's place is the same before and after.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Edit {
    Remove {
        visit: usize,
        code: usize,
    },
    Add {
        visit: usize,
        code: usize,
    },
    Move {
        visit: usize,
        code: usize,
        to: usize,
    },
    /// With no value, it was not measured.
    Measure {
        visit: usize,
        measure: usize,
        value: Option<f64>,
    },
}

impl Item {
    pub fn visit(self) -> usize {
        match self {
            Self::Code { visit, .. } | Self::Measure { visit, .. } => visit,
        }
    }
}

impl Visit {
    pub fn count(&self) -> usize {
        self.codes.len() + self.measures.len()
    }

    /// Nothing happens if it is already there.
    pub fn add(&mut self, code: usize) {
        if !self.codes.contains(&code) {
            self.codes.push(code);
        }
    }

    pub fn value(&self, measure: usize) -> Option<f64> {
        self.measures.iter().find(|own| own.0 == measure).map(|own| own.1)
    }

    fn remove(&mut self, code: usize) -> Result<()> {
        let place = self.codes.iter().position(|&own| own == code);
        self.codes.remove(place.ok_or(Error::BadEdit("the visit does not have that code"))?);
        Ok(())
    }
}

impl History {
    /// Visits numbered from 1, with these codes.
    pub fn of_codes(visits: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let visit = |(codes, time)| Visit { time: f64::from(time), codes, measures: Vec::new() };
        Self { visits: visits.into_iter().zip(1..).map(visit).collect(), ..Self::default() }
    }

    /// Visit by visit, codes before measures. An input's owners are places in this list.
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for (visit, own) in self.visits.iter().enumerate() {
            items.extend(own.codes.iter().map(|&code| Item::Code { visit, code }));
            items.extend(own.measures.iter().map(|&(measure, _)| Item::Measure { visit, measure }));
        }
        items
    }

    /// With only the items for which `kept` is true. Every visit stays.
    pub fn keeping(&self, kept: &[bool]) -> Self {
        let mut history = self.clone();
        let mut kept = kept.iter();
        for visit in &mut history.visits {
            visit.codes.retain(|_| kept.next() == Some(&true));
            visit.measures.retain(|_| kept.next() == Some(&true));
        }
        history
    }

    /// After each of the edits in turn.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self> {
        let mut history = self.clone();
        for &edit in edits {
            match edit {
                Edit::Remove { visit, code } => history.visit(visit)?.remove(code)?,
                Edit::Add { visit, code } => history.visit(visit)?.add(code),
                Edit::Move { visit, code, to } => {
                    history.visit(visit)?.remove(code)?;
                    history.visit(to)?.add(code);
                }
                Edit::Measure { visit, measure, value } => {
                    if value.is_some_and(|value| !value.is_finite()) {
                        return Err(Error::BadEdit("the value is not a number"));
                    }
                    let measures = &mut history.visit(visit)?.measures;
                    let place = measures.iter().position(|own| own.0 == measure);
                    let replaced = place.map_or(measures.len()..measures.len(), |at| at..at + 1);
                    measures.splice(replaced, value.map(|value| (measure, value)));
                }
            }
        }
        Ok(history)
    }

    fn visit(&mut self, place: usize) -> Result<&mut Visit> {
        self.visits.get_mut(place).ok_or(Error::BadEdit("there is no such visit"))
    }
}
