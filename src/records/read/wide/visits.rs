//! A patient who has several whole rows, each with its date.

use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::NaiveDate;

use super::Table;
use crate::records::Records;
use crate::records::read::role::{Role, among, is_site, words};
use crate::records::read::time::{DateFault, DayOrder, Moment};
use crate::records::text::is_missing;
use crate::words::{Text, say};
use crate::{Error, Result};

/// A column with one of these words dates something other than its row.
const OF_OTHER_EVENTS: &str = "next due planned scheduled previous prior last first diagnosis dx \
    onset enrolment enrollment outcome event censor censored end created updated modified";
const OF_ROW: &str = "visit assessment collected collection sampled taken drawn measured encounter";

/// The columns that tell whose a row is, and when. They are places among the records' other columns.
pub struct Visits {
    /// Rows are one patient's if they agree in all of these. `None` is the column that names a row.
    keys: Vec<Option<usize>>,
    /// The likeliest first.
    times: Vec<usize>,
}

/// One patient's rows.
pub struct Dated {
    /// One for each date: the last of its day, unless the patient's own is of that day.
    pub rows: BTreeMap<NaiveDate, usize>,
    pub column: String,
    /// How many others there are, with no date or on a day that has a row.
    pub left_out: usize,
}

/// A row among its patient's.
#[derive(Debug, Clone, Copy, Default)]
pub struct Visit {
    pub date: Option<NaiveDate>,
    /// The patient's latest row, if that is known to be later than this.
    pub later: Option<usize>,
    /// Another of the patient's rows is as likely as this to be the latest.
    pub is_rivalled: bool,
}

impl Visits {
    pub(super) fn of(Table { header, binding, context, .. }: &Table) -> Option<Self> {
        let name = |place: usize| header.names[binding.others[place]].as_str();
        let places = || 0..binding.others.len();
        let patient_column = binding.patient_column?;
        let role = Role::of(&header.names[patient_column]);
        // Two sites may each have a patient 7, and two patients a surname.
        let is_key = |&place: &usize| {
            let own = Role::of(name(place));
            (own == role && role == Role::Patient)
                || (is_site(name(place)) && own != Role::Time)
                || binding.others[place] == patient_column
        };
        let mut keys: Vec<_> = places().filter(is_key).map(Some).collect();
        if binding.id_column == Some(patient_column) {
            keys.push(None);
        }
        let has_any = |place, list| words(name(place)).iter().any(|word| among(list, word));
        let outcome_time = context.schema.about.outcome.time_column.as_deref();
        let is_time = |&place: &usize| {
            Role::of(name(place)) == Role::Time
                && context.names.companion(name(place)).is_none()
                && Some(name(place)) != outcome_time
                && !has_any(place, OF_OTHER_EVENTS)
        };
        let (mut times, others): (Vec<_>, Vec<_>) =
            places().filter(is_time).partition(|&place| has_any(place, OF_ROW));
        times.extend(others);
        (!keys.is_empty()).then_some(Self { keys, times })
    }

    /// By the first column that gives `row`'s patient more than one date.
    pub fn dated(&self, records: &Records, row: usize) -> Result<Option<Dated>> {
        let cell = |place, row| cell(records, place, row);
        if !self.is_identified(records, row) {
            return Ok(None);
        }
        let is_own = |&other: &usize| self.key(records, other).eq(self.key(records, row));
        let own: Vec<_> = (0..records.len()).filter(is_own).collect();
        for &place in self.times.iter().filter(|_| own.len() > 1) {
            let column = &records.extras[place];
            let read = |order| -> Vec<_> {
                own.iter().map(|&row| Moment::of_cell(cell(place, row), order)).collect()
            };
            let ambiguous = |moments: &[std::result::Result<Moment, DateFault>]| {
                moments.iter().position(|moment| matches!(moment, Err(DateFault::Ambiguous)))
            };
            let mut moments = read(DayOrder::default());
            if ambiguous(&moments).is_some() {
                moments = read(DayOrder::shown_by(column.cells.iter().collect::<HashSet<_>>()));
            }
            if let Some(at) = ambiguous(&moments) {
                let fault = DateFault::Ambiguous.in_column(cell(place, own[at])).text();
                let dated_by = say!(course_dates_column, column = Text::quoted(&column.name));
                return Err(Error::Refused(dated_by.then(fault)));
            }
            let mut latest = BTreeMap::new();
            for (&other, moment) in own.iter().zip(moments) {
                let Ok(Moment { date, instant }) = moment else { continue };
                let rank = (other == row, instant, other);
                let known = latest.entry(date).or_insert(rank);
                *known = rank.max(*known);
            }
            if latest.len() > 1 {
                return Ok(Some(Dated {
                    left_out: own.len() - latest.len(),
                    rows: latest.into_iter().map(|(date, (.., row))| (date, row)).collect(),
                    column: column.name.clone(),
                }));
            }
        }
        Ok(None)
    }

    /// One for each row, or none if no patient has two.
    pub fn of_each_row(&self, records: &Records) -> Vec<Visit> {
        let mut patients = HashMap::<Vec<_>, Vec<_>>::new();
        for row in (0..records.len()).filter(|&row| self.is_identified(records, row)) {
            patients.entry(self.key(records, row).collect()).or_default().push(row);
        }
        if patients.values().all(|rows| rows.len() == 1) {
            return Vec::new();
        }
        let columns: Vec<_> = self.times.iter().map(|&place| moments(records, place)).collect();
        let mut visits = vec![Visit::default(); records.len()];
        for rows in patients.values() {
            // The likeliest column that has any of their dates. Another's order may not be the visits'.
            let column =
                columns.iter().find(|column| rows.iter().any(|&row| column[row].is_some()));
            let moment = |row: usize| column?[row]?.ok();
            let latest = rows.iter().filter_map(|&row| Some((moment(row)?.instant, row))).max();
            let later = |row: usize| {
                let (instant, latest) = latest?;
                (moment(row)?.instant < instant).then_some(latest)
            };
            let rivals = rows.iter().filter(|&&row| later(row).is_none()).count();
            for &row in rows {
                let date = moment(row).map(|moment| moment.date);
                let later = later(row);
                visits[row] = Visit { date, later, is_rivalled: later.is_none() && rivals > 1 };
            }
        }
        visits
    }

    fn key<'a>(&'a self, records: &'a Records, row: usize) -> impl Iterator<Item = &'a str> {
        self.keys.iter().map(move |key| match *key {
            Some(place) => cell(records, place, row),
            None => records.id(row).unwrap_or_default(),
        })
    }

    fn is_identified(&self, records: &Records, row: usize) -> bool {
        self.key(records, row).last().is_some_and(|own| !is_missing(own))
    }
}

fn cell(records: &Records, place: usize, row: usize) -> &str {
    records.extras[place].cells.get(records.number(row) - 1).unwrap_or_default()
}

/// Each row's, if its cell is a date. Visits share their dates, so each spelling is read once.
fn moments(records: &Records, place: usize) -> Vec<Option<std::result::Result<Moment, DateFault>>> {
    let texts: HashSet<_> = records.extras[place].cells.iter().collect();
    let read = |order| -> HashMap<_, _> {
        texts.iter().map(|&text| (text, Moment::of_cell(text, order))).collect()
    };
    let mut known = read(DayOrder::default());
    if known.values().any(|moment| matches!(moment, Err(DateFault::Ambiguous))) {
        known = read(DayOrder::shown_by(texts.iter().copied()));
    }
    known.retain(|_, moment| !matches!(moment, Err(DateFault::NotADate)));
    (0..records.len()).map(|row| known.get(cell(records, place, row)).copied()).collect()
}
