//! A patient whose record is spread over several rows, as REDCap's repeating instruments are.
//!
//! Rows that are each whole, as for visits, are each a record, and nothing is asked.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Survey, Table};
use crate::Result;
use crate::records::Question;
use crate::records::read::cells::Cells;
use crate::records::read::doubt::{Doubt, LAST, SEPARATE};
use crate::records::read::sheet::{HeldRow, Row, trimmed_cell};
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
    pub fn has_repeats(&self) -> bool {
        !self.repeated.is_empty()
    }

    pub fn observe(&mut self, id: &str) {
        if !is_missing(id.trim()) && !self.seen.insert(hash(id)) {
            self.repeated.insert(hash(id));
        }
    }
}

#[derive(Default)]
struct Patient {
    /// For each feature, how many of the rows have it.
    rows_with: Vec<u8>,
    /// If they are to be merged, with the row that counts most first.
    rows: Vec<HeldRow>,
}

impl Patient {
    /// Whether a row has only a part of the record: it shares no feature with the others, or lacks a
    /// third of them.
    fn is_part(&self, table: &Table, cells: &Cells) -> bool {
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
        let is_possible = survey.ids.has_repeats() && !table.context.options.unchecked;
        let Some(column) = table.binding.patient_column.filter(|_| is_possible) else {
            return Ok(Self::default());
        };
        let mut repeats = Self { column, ..Self::default() };
        repeats.count_values(table, survey)?;
        if !repeats.has_parts(table)? {
            return Ok(Self::default());
        }
        let question = table.context.asker.question(Doubt::Rows);
        match question.answer(&table.context.options.answers)? {
            None => repeats.open = Some(question),
            Some(SEPARATE) => return Ok(Self::default()),
            Some(order) => repeats.gather(table, survey, order == LAST)?,
        }
        Ok(repeats)
    }

    fn id<'t>(&self, cells: &'t Cells) -> &'t str {
        trimmed_cell(cells, self.column)
    }

    /// Finds the patients who have several rows.
    fn count_values(&mut self, table: &Table, survey: &Survey) -> Result<()> {
        let given = &table.binding.given;
        table.each_row(|row| {
            let id = self.id(row.cells);
            if survey.ids.repeated.contains(&hash(id)) && !survey.is_summary(row) {
                let patient = self.patients.entry(id.to_owned()).or_default();
                patient.rows_with.resize(given.len(), 0);
                for (rows, given) in patient.rows_with.iter_mut().zip(given) {
                    *rows = rows.saturating_add(given.has_value(row.cells).into());
                }
            }
            Ok(())
        })
    }

    fn is_part(&self, table: &Table, cells: &Cells) -> bool {
        self.patients.get(self.id(cells)).is_some_and(|patient| patient.is_part(table, cells))
    }

    fn has_parts(&self, table: &Table) -> Result<bool> {
        let mut has_parts = false;
        table.each_row(|row| {
            has_parts = has_parts || self.is_part(table, row.cells);
            Ok(())
        })?;
        Ok(has_parts)
    }

    fn gather(&mut self, table: &Table, survey: &Survey, last_counts_most: bool) -> Result<()> {
        table.each_row(|row @ Row { line, cells }| {
            let id = self.id(cells);
            if let Some(patient) = self.patients.get_mut(id).filter(|_| !survey.is_summary(row)) {
                patient.rows.push(HeldRow { line, cells: cells.clone() });
            }
            Ok(())
        })?;
        if last_counts_most {
            for patient in self.patients.values_mut() {
                patient.rows.reverse();
            }
        }
        Ok(())
    }

    /// For a row that is to be merged: all the patient's rows at the first of them, and then none.
    pub fn take_merged(&mut self, cells: &Cells) -> Option<Vec<HeldRow>> {
        if self.patients.is_empty() {
            return None;
        }
        let patient = self.patients.get_mut(trimmed_cell(cells, self.column))?;
        self.open.is_none().then(|| std::mem::take(&mut patient.rows))
    }

    pub fn question(&self, table: &Table, cells: &Cells) -> Option<Rc<Question>> {
        self.open.clone().filter(|_| self.is_part(table, cells))
    }
}
