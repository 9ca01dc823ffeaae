//! Finding a table's header, and its row of units.

use std::collections::HashSet;

use csv::StringRecord;

use crate::records::notation::{Notation, Reading};
use crate::records::read::Context;
use crate::records::text::{is_dash, is_missing, truth};
use crate::schema::unit;

pub struct Header {
    /// How many features it names and, failing any, how much of the model's width it fills.
    pub score: (usize, usize),
    pub names: Vec<String>,
    /// From a row of units under it.
    pub units: Vec<String>,
    /// The number of the first row of values, among all rows.
    pub first_row: usize,
    /// The rows above it.
    pub titles: Vec<StringRecord>,
    /// The first few rows of values.
    pub sample: Vec<StringRecord>,
}

const SAMPLE_ROWS: usize = 20;

impl Header {
    /// The row that names the most features or, with no names to go by, the first as wide as the model.
    pub fn find(
        top: &[(usize, StringRecord)],
        separator: Option<u8>,
        context: Context,
    ) -> Option<Self> {
        let score = |cells: &StringRecord| {
            // A line of a table of measures may name its one feature twice, by code and in words.
            let features = cells.iter().filter_map(|name| {
                let names = context.names;
                let dummy = names.dummy(name).map(|(feature, code)| (feature, Some(code)));
                dummy.or_else(|| {
                    Some((names.feature(name).or_else(|| names.doubtful(name))?.0, None))
                })
            });
            let named = features.collect::<HashSet<_>>().len();
            let has_gaps = cells.iter().skip(1).any(|cell| cell.trim().is_empty());
            let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
            let width = if has_gaps && !is_values(cells) { filled } else { cells.len() };
            (named, if named > 0 { 0 } else { width.min(context.schema.features.len()) })
        };
        let (place, (number, cells)) =
            top.iter().enumerate().rev().max_by_key(|(_, (_, cells))| score(cells))?;
        let mut header = Self {
            score: score(cells),
            names: trimmed(cells),
            units: Vec::new(),
            first_row: number + 1,
            titles: top[..place].iter().map(|(_, cells)| cells.clone()).collect(),
            sample: top[place + 1..]
                .iter()
                .take(SAMPLE_ROWS)
                .map(|(_, cells)| cells.clone())
                .collect(),
        };
        if header.score.0 == 0 && is_values(cells) {
            // A row of values is no header: the columns are named by their places.
            (header.names, header.first_row) =
                ((1..=cells.len()).map(|place| format!("position {place}")).collect(), *number);
            return Some(header);
        }
        if header.score.0 > 0
            && separator.is_some_and(|separator| {
                header.is_short_of_row_numbers(&top[place + 1..], separator)
            })
        {
            header.names.insert(0, String::new());
        }
        let rows = [Some(place + 1), place.checked_sub(1)]
            .into_iter()
            .flatten()
            .filter_map(|place| top.get(place));
        if let Some((number, units)) =
            rows.into_iter().find(|(_, row)| header.has_units_in(row, context))
        {
            let bare = |cell: &str| {
                cell.trim().trim_matches(['(', ')']).trim_matches(['-', '–', '—', ':']).to_owned()
            };
            (header.units, header.first_row) =
                (units.iter().map(bare).collect(), header.first_row.max(number + 1));
        }
        Some(header)
    }

    /// Whether a column's first cells say something, and all pass a test.
    pub fn holds_only(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let cells = self.sample.iter().filter_map(|cells| cells.get(column)).map(str::trim);
        let mut filled = cells.filter(|cell| !is_missing(cell)).peekable();
        filled.peek().is_some() && filled.all(test)
    }

    /// R's `write.table` numbers its rows under no name. A decimal comma would also lengthen them.
    fn is_short_of_row_numbers(&self, rows: &[(usize, StringRecord)], separator: u8) -> bool {
        let is_numbered = |(place, (_, cells)): (usize, &(usize, StringRecord))| {
            cells.len() == self.names.len() + 1 && cells[0].trim().parse() == Ok(place + 1)
        };
        let has_point = |cell: &str| cell.contains('.') && cell.parse::<f64>().is_ok();
        rows.iter().enumerate().all(is_numbered)
            && rows.iter().any(|(_, cells)| !cells[self.names.len()].trim().is_empty())
            && (separator != b',' || rows.iter().any(|(_, cells)| cells.iter().any(has_point)))
    }

    /// Whether a row has units under the numeric features, and no number.
    fn has_units_in(&self, cells: &StringRecord, context: Context) -> bool {
        // With an identifier or a category beside them, dashes are a patient's.
        let is_rule = |cell: &str| cell.is_empty() || is_dash(cell.trim_matches(':'));
        if cells.as_slice().contains('-') && cells.iter().map(str::trim).all(is_rule) {
            return true;
        }
        // `Weight:, lb` is a title.
        if cells
            .iter()
            .any(|cell| cell.trim().strip_suffix(':').is_some_and(|key| context.names.knows(key)))
        {
            return false;
        }
        let numeric = |name: &str| {
            context
                .names
                .feature(name)
                .map(|(f, _)| f)
                .filter(|&f| context.schema.features[f].is_numeric())
        };
        let cells: Vec<_> = self
            .names
            .iter()
            .zip(cells)
            .filter_map(|(name, cell)| Some((numeric(name)?, cell.trim().trim_matches(['(', ')']))))
            .collect();
        let is_value = |&(_, cell): &(usize, &str)| {
            !unit::is_unit(cell)
                && cell.starts_with(|c: char| c.is_ascii_digit() || c == '<')
                && cell != "1"
        };
        // Y is also short for years.
        let is_unit = |&(feature, cell): &(usize, &str)| {
            context.names.converts(cell, feature) || (unit::is_unit(cell) && truth(cell).is_none())
        };
        !cells.iter().any(is_value) && cells.iter().any(is_unit)
    }
}

fn trimmed(cells: &StringRecord) -> Vec<String> {
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// Whether a row is all numbers, other than the 0, 1, 2 with which pandas heads a bare array.
pub fn is_values(cells: &StringRecord) -> bool {
    let is_value =
        |cell: &str| is_missing(cell) || Notation::TYPED.read(cell) != Reading::NotANumber;
    let index_column = usize::from(cells.get(0) == Some(""));
    let counts_up =
        cells.iter().skip(index_column).enumerate().all(|(i, cell)| cell == i.to_string());
    !counts_up && cells.iter().map(str::trim).all(is_value)
}
