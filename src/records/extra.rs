//! A table's other columns: outcomes, and whatever patients may be grouped by.

use std::collections::HashSet;

use csv::StringRecord;

use super::Records;
use super::notation::{Notation, Reading};
use super::text::{is_unmeasured, truth};
use crate::error::{listed, quoted};
use crate::schema::NameIndex;
use crate::{Error, Result};

pub struct Extra {
    pub name: String,
    /// One for each row of the file.
    pub cells: StringRecord,
    pub notation: Notation,
}

impl Records {
    /// A column of this name, all "yes", marks a file's patients as invented.
    pub const INVENTED: &str = "synthetic";

    pub fn other_columns(&self) -> impl Iterator<Item = &str> {
        self.extras.iter().map(|extra| extra.name.as_str())
    }

    /// As the file spells it.
    pub fn column_name(&self, name: &str) -> Option<&str> {
        Some(&self.extra(name).ok()?.name)
    }

    pub fn is_invented(&self) -> bool {
        self.texts(Self::INVENTED).is_ok_and(|cells| cells.iter().all(|&cell| cell == "yes"))
    }

    /// Rows with one identifier are one patient's.
    pub fn count_patients(&self, rows: &[usize]) -> usize {
        rows.iter().map(|&row| self.id(row).ok_or(row)).collect::<HashSet<_>>().len()
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.extra(name).is_ok()
    }

    fn extra(&self, name: &str) -> Result<&Extra> {
        let place = NameIndex::new(self.other_columns().enumerate()).find(name);
        let only = place.filter(|&place| {
            self.other_columns().filter(|other| *other == self.extras[place].name).count() == 1
        });
        only.map(|place| &self.extras[place]).ok_or_else(|| {
            Error::Argument(format!(
                "The file has no single column {}. Besides the model's, it has: {}.",
                quoted(name),
                listed(self.other_columns())
            ))
        })
    }

    /// A column's cells, as they are written.
    pub fn written(&self, name: &str) -> Result<Vec<&str>> {
        let cells = &self.extra(name)?.cells;
        let cell = |number: Option<usize>| cells.get(number? - 1);
        Ok(self.origins.iter().map(|origin| cell(origin.number).unwrap_or_default()).collect())
    }

    /// A column's cells. A missing one is empty.
    pub fn texts(&self, name: &str) -> Result<Vec<&str>> {
        let cells = self.written(name)?.into_iter();
        Ok(cells.map(|text| if is_unmeasured(text) { "" } else { text }).collect())
    }

    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        let (texts, mut notation) = (self.texts(name)?, self.extra(name)?.notation);
        texts.iter().for_each(|text| notation.observe(text));
        let number = |(row, text): (usize, &&str)| match notation.read(text) {
            _ if text.is_empty() => Ok(f64::NAN),
            Reading::Number(value) | Reading::Thousands(value) if value.is_finite() => Ok(value),
            _ => truth(text).ok_or_else(|| {
                self.unreadable(row, name, text, "a number that can be read in only one way")
            }),
        };
        texts.iter().enumerate().map(number).collect()
    }

    fn unreadable(&self, row: usize, column: &str, text: &str, wanted: &str) -> Error {
        Error::Records(format!(
            "{}, column {}: {} is not {wanted}.",
            self.name(row),
            quoted(column),
            quoted(text)
        ))
    }
}
