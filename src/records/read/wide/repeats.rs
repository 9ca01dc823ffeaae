//! A patient whose record is spread over several rows, as REDCap's repeating instruments are.
//!
//! Rows that are each whole, as for visits, are each a record, and nothing is asked.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use csv::StringRecord;
use xxhash_rust::xxh3::xxh3_64;

use super::{Survey, Table, cell};
use crate::Result;
use crate::records::Question;
use crate::records::read::asker::Reply;
use crate::records::text::is_missing;

/// The identifiers that more than one row has, by their hashes.
#[derive(Default)]
pub struct Ids {
    seen: HashSet<u64>,
    repeated: HashSet<u64>,
}

fn hash(id: &str) -> u64 {
    xxh3_64(id.trim().as_bytes())
}

impl Ids {
    pub fn observe(&mut self, id: &str) {
        if !is_missing(id.trim()) && !self.seen.insert(hash(id)) {
            self.repeated.insert(hash(id));
        }
    }
}

type Rows = Vec<(Option<usize>, StringRecord)>;

#[derive(Default)]
struct Patient {
    /// For each feature, how many of the rows have it.
    rows_with: Vec<u8>,
    /// If they are to be merged, with the row that counts most first.
    rows: Rows,
}

impl Patient {
    /// Whether a row has only a part of the record: it shares no feature with the others, or lacks a
    /// third of them.
    fn is_part(&self, table: &Table, cells: &StringRecord) -> bool {
        let features =
            || table.binding.given.iter().zip(&self.rows_with).filter(|(_, rows)| **rows > 0);
        let lacks = features().filter(|(given, _)| !given.has_value(cells)).count();
        let all = features().count();
        let is_disjoint = || features().all(|(given, &rows)| rows == 1 || !given.has_value(cells));
        (1..all).contains(&lacks)
            && (table.binding.marks_repeats || is_disjoint() || (lacks > 1 && 3 * lacks >= all))
    }
}

#[derive(Default)]
pub struct Repeats {
    column: usize,
    patients: HashMap<String, Patient>,
    open: Option<Rc<Question>>,
}

impl Repeats {
    pub fn find(table: &Table, survey: &Survey) -> Result<Self> {
        let is_possible = !survey.ids.repeated.is_empty() && !table.context.options.unchecked;
        let Some(column) = table.binding.patient_column.filter(|_| is_possible) else {
            return Ok(Self::default());
        };
        let mut patients = HashMap::<_, Patient>::new();
        let is_repeat = |line: Option<usize>, id: &str| {
            survey.ids.repeated.contains(&hash(id))
                && !line.is_some_and(|line| survey.summaries.contains(&line))
        };
        table.each_row(|line, cells| {
            let id = cell(cells, column).trim();
            if is_repeat(line, id) {
                let patient = patients.entry(id.to_owned()).or_default();
                patient.rows_with.resize(table.binding.given.len(), 0);
                for (rows, given) in patient.rows_with.iter_mut().zip(&table.binding.given) {
                    *rows = rows.saturating_add(given.has_value(cells).into());
                }
            }
            Ok(())
        })?;
        let mut has_parts = false;
        table.each_row(|_, cells| {
            let patient = patients.get(cell(cells, column).trim());
            has_parts = has_parts || patient.is_some_and(|patient| patient.is_part(table, cells));
            Ok(())
        })?;
        if !has_parts {
            return Ok(Self::default());
        }
        let text = || {
            "This patient is repeated on several rows, and this one lacks values that another has. \
             Are a patient's rows one record?"
                .to_owned()
        };
        let choices = [
            ("last", "Yes: take each measure from the last row that has it"),
            ("first", "Yes: take each measure from the first row that has it"),
            ("separate", "No: each row is a record of its own"),
        ];
        let order = match table.context.asker.ask("rows".to_owned(), text, &choices)? {
            Reply::Open(question) => return Ok(Self { column, patients, open: Some(question) }),
            Reply::Answered("separate") => return Ok(Self::default()),
            Reply::Answered(order) => order,
        };
        table.each_row(|line, cells| {
            let id = cell(cells, column).trim();
            if let Some(patient) = patients.get_mut(id).filter(|_| is_repeat(line, id)) {
                patient.rows.push((line, cells.clone()));
            }
            Ok(())
        })?;
        if order == "last" {
            patients.values_mut().for_each(|patient| patient.rows.reverse());
        }
        Ok(Self { column, patients, open: None })
    }

    /// For a row that is to be merged: all the patient's rows at the first of them, and then none.
    pub fn take_merged(&mut self, cells: &StringRecord) -> Option<Rows> {
        let patient = self.patients.get_mut(cell(cells, self.column).trim())?;
        self.open.is_none().then(|| std::mem::take(&mut patient.rows))
    }

    pub fn question(&self, table: &Table, cells: &StringRecord) -> Option<Rc<Question>> {
        let patient = self.patients.get(cell(cells, self.column).trim())?;
        self.open.clone().filter(|_| patient.is_part(table, cells))
    }
}
