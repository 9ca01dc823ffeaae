//! Which columns of a table of measures say whose each line is.
//!
//! No list of names is complete, so a column is also judged by how it divides the lines.

use std::collections::HashMap;

use chrono::NaiveDate;
use xxhash_rust::xxh3::xxh3_64;

use super::Table;
use crate::Result;
use crate::records::finding::{Cause, RawFinding};
use crate::records::read::Context;
use crate::records::read::asker::Verdict;
use crate::records::read::cells::Cells;
use crate::records::read::doubt::Doubt;
use crate::records::read::role::{Role, is_site};
use crate::records::read::sheet::{Row, trimmed_cell};
use crate::records::read::time::{DayOrder, Moment};
use crate::records::text::{is_missing, is_unmeasured};
use crate::schema::{Feature, PatientField};

/// The roles of the columns that may say who the patient is, the likeliest first.
const CANDIDATES: [Role; 6] =
    [Role::Identifier, Role::Episode, Role::Unknown, Role::Measure, Role::Harmless, Role::Specimen];

/// How one column divides the lines into groups.
#[derive(Default)]
struct Division {
    column: usize,
    /// A sheet often names the patient only on the first of their lines.
    current: Option<u64>,
    /// The first measure of each group.
    groups: HashMap<u64, u64>,
    /// The first group of each feature.
    features: HashMap<usize, u64>,
    /// Some group has several measures, as a patient does and a row number does not.
    spans: bool,
    /// Some feature is in several groups.
    overlaps: bool,
    /// Some cell is no code: it has no digit.
    has_words: bool,
    /// Some line has no cell.
    has_gaps: bool,
    /// The first line has no cell.
    is_ruled_out: bool,
}

impl Division {
    fn observe(&mut self, cell: &str, measure: u64, feature: Option<usize>) {
        if !is_missing(cell) {
            self.current = Some(xxh3_64(cell.as_bytes()));
            self.has_words |= !cell.contains(char::is_numeric);
        }
        self.has_gaps |= is_missing(cell);
        let Some(group) = self.current else {
            self.is_ruled_out |= feature.is_some();
            return;
        };
        self.spans |= *self.groups.entry(group).or_insert(measure) != measure;
        if let Some(feature) = feature {
            self.overlaps |= *self.features.entry(feature).or_insert(group) != group;
        }
    }

    /// With one feature, nothing can span.
    fn groups_measures(&self) -> bool {
        self.spans || (self.features.len() == 1 && self.overlaps)
    }

    /// Whether its groups could be patients, given the column's role.
    fn may_be_patients(&self, role: Role, traits: &Traits) -> bool {
        let groups_measures = !self.is_ruled_out && self.groups_measures();
        match role {
            Role::Identifier => false,
            Role::Unknown => groups_measures && (self.overlaps || !self.has_words),
            // A measure's code goes with its name, and a patient's does not.
            Role::Measure => self.spans && self.overlaps && !self.has_words && !self.has_gaps,
            _ => groups_measures && self.overlaps && traits.differ,
        }
    }
}

/// Ages and sexes, which show whether the lines could all be one patient's.
#[derive(Default)]
struct Traits {
    /// For each feature, the first value and its date.
    firsts: HashMap<usize, (String, Option<NaiveDate>)>,
    differ: bool,
}

impl Traits {
    /// `feature` is the one that the line is of.
    fn observe_line(&mut self, cells: &Cells, feature: Option<usize>, table: Table) {
        let Table { columns, context, .. } = table;
        let beside = columns.features.iter().map(|(column, named)| (named.feature, *column));
        for (index, column) in beside.chain(feature.zip(Some(columns.values[0]))) {
            let value = trimmed_cell(cells, column);
            self.observe(index, &context.schema.features[index], value, || columns.time(cells));
        }
    }

    fn observe(&mut self, index: usize, feature: &Feature, value: &str, time: impl Fn() -> String) {
        let is = |field, name: &str| {
            feature.card.patient == Some(field) || feature.name.eq_ignore_ascii_case(name)
        };
        let is_age = is(PatientField::Age, "age");
        if self.differ || is_unmeasured(value) || !(is_age || is(PatientField::Gender, "sex")) {
            return;
        }
        let date = || Moment::of_cell(&time(), DayOrder::DAY_FIRST).ok().map(|moment| moment.date);
        let (first, first_date) =
            self.firsts.entry(index).or_insert_with(|| (value.to_owned(), date()));
        if first == value {
            return;
        }
        let is_in_years = feature.unit().is_none_or(|unit| unit == "years");
        self.differ = match (first.parse::<f64>(), value.parse::<f64>()) {
            (Ok(first), Ok(age)) if is_age => {
                let days = first_date.zip(date()).map(|(first, date)| (date - first).num_days());
                // A birthday may fall between any two days, and a day may have been read as a month.
                is_in_years && (age - first).abs() >= 2.0 + days.unwrap_or(0).abs() as f64 / 365.0
            }
            _ => !is_age && initial(first) != initial(value),
        };
    }
}

fn initial(word: &str) -> Option<char> {
    word.to_lowercase().chars().next()
}

/// Where one identifier's lines are from.
struct Whereabouts {
    first_site: u64,
    has_moved: bool,
    traits: Traits,
}

#[derive(Default)]
pub struct Identity {
    /// Together, they say who the patient is.
    pub columns: Vec<usize>,
    pub questions: Vec<RawFinding>,
}

impl Identity {
    pub fn find(table: Table) -> Result<Self> {
        let columns = table.columns.with_role(Role::Patient).collect();
        let mut found = Self { columns, ..Self::default() };
        if found.columns.is_empty() {
            found.add_by_divisions(table)?;
        } else {
            found.add_site(table)?;
        }
        Ok(found)
    }

    /// For a table with no column that is called the patient's.
    fn add_by_divisions(&mut self, table: Table) -> Result<()> {
        let Table { columns, context, .. } = table;
        let (divisions, traits) = survey(table)?;
        let mut patients = 0;
        for division in &divisions {
            let role = columns.roles[division.column];
            let groups = division.groups.len();
            let is_sure = match role {
                Role::Identifier => division.groups_measures() || groups == 1,
                // One patient may have several stays, each with only some of the measures.
                Role::Episode => patients == 0 && (division.overlaps || groups == 1),
                _ => false,
            };
            let is_possible =
                role == Role::Episode || (patients <= 1 && division.may_be_patients(role, &traits));
            let divides = is_possible && groups > patients.max(1);
            let doubt = Doubt::PatientColumn(&columns.header[division.column]);
            if is_sure || (divides && self.confirms(doubt, context)?) {
                self.columns.push(division.column);
                patients = patients.max(groups);
            }
        }
        if traits.differ && patients <= 1 && self.questions.is_empty() {
            self.confirms(Doubt::OnePatient, context)?;
        }
        Ok(())
    }

    /// Each site may number its patients from 1. Ages and sexes tell that from a transfer.
    fn add_site(&mut self, table: Table) -> Result<()> {
        let Table { columns, context, .. } = table;
        let mut sites = (0..columns.header.len())
            .filter(|column| is_site(&columns.header[*column]) && !self.columns.contains(column));
        let Some(site) = sites.next() else { return Ok(()) };
        let mut patients = HashMap::<Vec<u64>, Whereabouts>::new();
        table.each_line(|Row { cells, .. }| {
            let Some(named) = columns.feature(cells, context) else { return Ok(()) };
            let hash = |column: usize| xxh3_64(trimmed_cell(cells, column).as_bytes());
            let id = self.columns.iter().map(|&column| hash(column)).collect();
            let patient = patients.entry(id).or_insert_with(|| Whereabouts {
                first_site: hash(site),
                has_moved: false,
                traits: Traits::default(),
            });
            patient.has_moved |= patient.first_site != hash(site);
            patient.traits.observe_line(cells, Some(named.feature), table);
            Ok(())
        })?;
        let is_shared = patients.values().any(|patient| patient.has_moved && patient.traits.differ);
        if is_shared && self.confirms(Doubt::PatientColumn(&columns.header[site]), context)? {
            self.columns.insert(0, site);
        }
        Ok(())
    }

    /// Whether the user has said yes. A question that is open is kept.
    fn confirms(&mut self, doubt: Doubt, context: Context) -> Result<bool> {
        Ok(match context.asker.ask(doubt)? {
            Verdict::Use => true,
            Verdict::Skip => false,
            Verdict::Open(question) => {
                self.questions.push(RawFinding::of_file(None, Cause::Question(question)));
                false
            }
        })
    }
}

/// How each of the [`CANDIDATES`] divides the lines, and the traits of them all.
fn survey(table: Table) -> Result<(Vec<Division>, Traits)> {
    let Table { columns, context, .. } = table;
    let candidates = CANDIDATES.into_iter().flat_map(|role| columns.with_role(role));
    let mut divisions: Vec<_> = candidates
        .filter(|&column| column != columns.measures[0])
        .map(|column| Division { column, ..Division::default() })
        .collect();
    let mut traits = Traits::default();
    table.each_line(|Row { cells, .. }| {
        let feature = columns.feature(cells, context).map(|named| named.feature);
        let measure = xxh3_64(trimmed_cell(cells, columns.measures[0]).as_bytes());
        for division in &mut divisions {
            division.observe(trimmed_cell(cells, division.column), measure, feature);
        }
        traits.observe_line(cells, feature, table);
        Ok(())
    })?;
    Ok((divisions, traits))
}
